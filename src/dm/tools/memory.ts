import { z } from "zod";
import { MAX_NOTE_LENGTH, MAX_SUBJECT_LENGTH, noteByKey, noteKey } from "../../store/notes.js";
import { verbatim } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { plain } from "../../text/rich.js";
import { escapeText, tag } from "../markup.js";
import { fitLines } from "../memory/fit.js";
import { newNote } from "../memory/notes.js";
import { writePersonal } from "../memory/personal-files.js";
import { findNotes, findQuotes, noteTag } from "../memory/recall.js";
import { searchReferences, searchRulebook } from "../memory/references.js";
import { defineTool, type Tool } from "./tool.js";

const MAX_QUERY_LENGTH = 500;
/** The entries that one search finds in the rules share this many bytes. */
const RULES_ROOM = 2000;

const remember = defineTool({
  name: "remember",
  description:
    "Silently note one lasting fact. about: a character's name (for their player's wishes too) or anything in the world. replaces: the id of a note this makes untrue. Notes are secret, unless known: the player said or saw all of it, and may read it.",
  input: z.object({
    about: z.string().trim().min(1).max(MAX_SUBJECT_LENGTH),
    note: z.string().trim().min(1).max(MAX_NOTE_LENGTH),
    replaces: z.string().trim().optional(),
    known: z.boolean().optional(),
  }),
  run({ context: { ledger, turn, whisper }, entries, call }, { about, note: text, replaces, known }) {
    call.noteKey = noteKey(turn, about, text);
    const old = replaces ? noteByKey(ledger, replaces, whisper) : undefined;
    if (replaces && !old)
      refuse(verbatim(`No ${whisper ? "private " : ""}note has that id. Search for it, or leave replaces out.`));
    const note = newNote(ledger, turn, { about, text, by: "dm", replaces: old?.body.key, known });
    entries.push(note);
    return `Noted as ${note.key}.`;
  },
});

const search = defineTool({
  name: "search",
  lookup: "history",
  description: "Search your notes, all past turns and the campaign's files by key words.",
  input: z.object({ query: z.string().trim().min(1).max(MAX_QUERY_LENGTH) }),
  async run({ context }, { query }) {
    const { passages, unread } = await searchReferences(context.campaign, query, { isDm: true });
    const { entries, related } = await searchRulebook(context.campaign.settings.rules, query, {
      locale: "en",
      isDm: true,
    });
    const found = [
      ...entries.map(({ title, lines }) =>
        tag("rule", { name: title }, escapeText(fitLines(lines.map(plain), RULES_ROOM / entries.length).join("\n"))),
      ),
      ...(related.length ? [escapeText(`The rules also have: ${related.join(", ")}.`)] : []),
      ...findNotes(context, query).map(noteTag),
      ...findQuotes(context, { text: query, throughTurn: context.ledger.lastTurn }),
      ...passages.map(({ path, heading, text }) =>
        tag("reference", { path, heading: heading || undefined }, escapeText(text)),
      ),
    ];
    return [
      found.join("\n") || "Nothing found. Try other words.",
      ...unread.map(({ en }) => `Not searched: ${en}`),
    ].join("\n");
  },
});

const write = defineTool({
  name: "write",
  lookup: "file",
  description: "In a whisper only: save a whole file under skills/<skill>/memory/, or delete a file or folder there.",
  input: z.object({ path: z.string(), text: z.string().optional(), delete: z.boolean().optional() }),
  run({ context, entries }, { path, text, delete: deleting }) {
    const content = deleting ? null : (text ?? refuse(verbatim("Give the file's text, or set delete.")));
    entries.push(...writePersonal(context, path, content));
    return deleting ? `Files deleted: ${entries.length}.` : "Saved.";
  },
});

export const memoryTools: Tool[] = [remember, search, write];
