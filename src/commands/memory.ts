import { clip, oneLine } from "../base/strings.js";
import type { Button } from "../delivery/post.js";
import { excerpt, queryStems } from "../dm/memory/excerpt.js";
import { newNote } from "../dm/memory/notes.js";
import { exists, nextVersion, pathOf } from "../dm/memory/personal-files.js";
import { isKnown, quoteOf } from "../store/entries.js";
import { latestNotes, MAX_NOTE_LENGTH, type Note, notesLabelled, standingNote } from "../store/notes.js";
import type { PersonalFile } from "../store/personal-files.js";
import { search } from "../store/search.js";
import { foldCase } from "../store/terms.js";
import { viewEntries, viewTurn } from "../store/visibility.js";
import { updateMemory } from "../table/memory.js";
import { gmText } from "../text/gm.js";
import { inBrackets, listOf } from "../text/language.js";
import { memoryText } from "../text/memory.js";
import { refuse } from "../text/refusal.js";
import { bold, type Line } from "../text/rich.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

const PER_PAGE = 10;
/** The filter must fit in a button's id. */
const MAX_FILTER_LENGTH = 64;
const PASSAGE_LENGTH = 240;
const NO_LIMIT = -1;

/** Lists the notes that the caller may see: their own first, then for a GM the world's, and never another's whispers. */
function notesFor(ctx: CommandContext): Note[] {
  const { ledger } = ctx.table;
  const { id } = ctx.person;
  const mine = { kind: "player", name: id } as const;
  return visibleTo(ctx, [
    ...notesLabelled(ledger, mine, id, NO_LIMIT),
    ...notesLabelled(ledger, mine, null, NO_LIMIT),
    ...(ctx.isGm ? latestNotes(ledger, NO_LIMIT).filter(({ body }) => body.user !== id) : []),
  ]);
}

function filesFor({ table, person }: CommandContext): PersonalFile[] {
  return table.env.people.filesOf(person.id, table.ledger).filter(exists);
}

function visibleTo(ctx: CommandContext, entries: Note[]): Note[] {
  return viewEntries(entries, ctx.isGm ? "gm" : "player", ctx.person.id);
}

function lineFor(ctx: CommandContext, item: Note | PersonalFile, number: number): Line {
  if (!("body" in item)) return [`${number}. `, bold(pathOf(item)), ` (${ctx.t(memoryText.whispered)})`];
  const { body, turn, whisper } = item;
  const source = [ctx.t(memoryText.turn(turn)), ...(whisper ? [ctx.t(memoryText.whispered)] : [])];
  return [`${number}. `, bold(body.about), ` ${body.text}${ctx.t(inBrackets(listOf(source)))}`];
}

/** Searches the story as the table saw it, for a table where no model takes notes. */
function passagesAbout({ table: { ledger }, t }: CommandContext, text: string): Line[] {
  const found = search(ledger, { text, index: "story", whisper: null, limit: PER_PAGE }).map(({ entry }) => entry);
  const seen = found.flatMap(({ id, turn }) => viewTurn(ledger.turns(turn)).filter((entry) => entry.id === id));
  return seen
    .sort((a, b) => a.id - b.id)
    .flatMap(({ turn, body }): Line[] => {
      if (body.type !== "message" && body.type !== "narration") return [];
      const words = excerpt(oneLine(body.text), queryStems(text), PASSAGE_LENGTH);
      return [[bold(t(memoryText.turn(turn))), ` ${quoteOf({ ...body, text: words })}`]];
    });
}

/** A GM who also plays is shown the DM's secret notes only after asking for `spoilers`. */
async function list(ctx: CommandContext, start: number, filter: string, spoilers = false): Promise<void> {
  const withholds = ctx.isGm && !spoilers && ctx.actor.me !== undefined;
  const notes = notesFor(ctx).filter(({ body }) => !withholds || isKnown(body));
  const ask: Button[] = withholds
    ? [{ label: ctx.t(gmText.secretNotesButton), control: "memory-secrets", subject: `0:${filter}` }]
    : [];
  await ctx.table.env.people.gatherFiles(ctx.person.id, ctx.table.ledger);
  const entries = [...filesFor(ctx), ...notes].filter((item) =>
    foldCase("body" in item ? `${item.body.about} ${item.body.text}` : pathOf(item)).includes(foldCase(filter)),
  );
  const page = entries.slice(start, start + PER_PAGE);
  const passages = ctx.table.hasHumanDm && !start ? passagesAbout(ctx, filter) : [];
  if (!page.length && !passages.length) return ctx.say(memoryText.nothingHeld, ask);
  const buttons = page.map((item, i): Button => {
    const [label, control] = "body" in item ? [memoryText.correctButton, "note"] : [memoryText.openButton, "file"];
    return { label: ctx.t(label(start + i + 1)), control: `memory-${control}`, subject: String(item.id) };
  });
  const [next, control] = [start + PER_PAGE, spoilers ? "memory-secrets" : "memory-page"];
  if (entries.length > next)
    buttons.push({ label: ctx.t(memoryText.olderButton), control, subject: `${next}:${filter}` });
  const lines = page.map((entry, i) => lineFor(ctx, entry, start + i + 1));
  await ctx.showCard(
    ctx.t(ctx.isGm ? memoryText.worldTitle : memoryText.ownTitle),
    [...lines, ...passages],
    [...buttons, ...ask],
  );
}

const turnPage = (ctx: CommandContext, subject: string, spoilers?: boolean): Promise<void> =>
  list(ctx, Number.parseInt(subject, 10), subject.slice(subject.indexOf(":") + 1), spoilers);

function noteAt(ctx: CommandContext, id: string): Note {
  const note = standingNote(ctx.table.ledger, Number(id));
  return visibleTo(ctx, note ? [note] : [])[0] ?? refuse(memoryText.noteGone);
}

function fileAt(ctx: CommandContext, id: string): PersonalFile {
  return filesFor(ctx).find((file) => file.id === Number(id)) ?? refuse(memoryText.noteGone);
}

function askForCorrection(ctx: CommandContext, id: string): Promise<void> {
  const value = noteAt(ctx, id).body.text;
  return ctx.caller.ask({
    title: ctx.t(memoryText.correctTitle),
    control: "memory-correct",
    subject: id,
    fields: [{ name: "note", label: ctx.t(memoryText.noteField), value, long: true, optional: true }],
  });
}

async function correct(ctx: CommandContext, id: string): Promise<void> {
  const { table, isGm } = ctx;
  const [text, by] = [ctx.string("note") ?? "", isGm ? "gm" : "player"] as const;
  if (text.length > MAX_NOTE_LENGTH) refuse(memoryText.noteTooLong(MAX_NOTE_LENGTH));
  await table.commit({
    write(writer) {
      // It goes in the note's own turn, so that no rewind or branch can keep the note and lose its correction.
      const { body, whisper, turn } = noteAt(ctx, id);
      const note = newNote(table.ledger, turn, { ...body, text, by, replaces: body.key, known: isKnown(body) });
      writer.append([{ ...note, user: body.user }], { turn, whisper });
    },
  });
  if (!table.paused && ctx.withinRateLimit()) updateMemory(table);
  await ctx.say(text ? memoryText.corrected : memoryText.removed);
}

function openFile(ctx: CommandContext, id: string): Promise<void> {
  const file = fileAt(ctx, id);
  return ctx.showCard(pathOf(file), (file.text || "…").split("\n"), [
    { label: ctx.t(memoryText.deleteButton), control: "memory-delete", subject: id, style: "danger" },
  ]);
}

async function deleteFile(ctx: CommandContext, id: string): Promise<void> {
  const { table, person } = ctx;
  await table.commit({
    write: (writer) => writer.append([nextVersion(fileAt(ctx, id), null, table.env.now())], { whisper: person.id }),
  });
  // This hands the deletion to the server's other campaigns.
  filesFor(ctx);
  await ctx.say(memoryText.removed);
}

export const memory: Feature = {
  commands: [
    {
      name: "memory",
      description: memoryText.memoryCommand,
      options: [{ name: "about", description: memoryText.aboutOption }],
      run: (ctx) => list(ctx, 0, clip(ctx.string("about") ?? "", MAX_FILTER_LENGTH).replace(/…$/, "")),
    },
  ],
  controls: [
    { name: "memory-page", run: (ctx, subject) => turnPage(ctx, subject) },
    { name: "memory-secrets", run: (ctx, subject) => turnPage(ctx, subject, true) },
    { name: "memory-note", catchUp: "never", run: askForCorrection },
    { name: "memory-correct", run: correct },
    { name: "memory-file", run: openFile },
    { name: "memory-delete", run: deleteFile },
  ],
};
