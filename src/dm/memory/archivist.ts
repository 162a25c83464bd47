import { z } from "zod";
import { bundledText } from "../../base/bundled.js";
import { clip, oneLine } from "../../base/strings.js";
import { JOURNAL_KINDS } from "../../store/entries.js";
import { type JournalItem, MAX_JOURNAL_NAME_LENGTH, MAX_JOURNAL_TEXT_LENGTH } from "../../store/journal.js";
import { MAX_NOTE_LENGTH, MAX_SUBJECT_LENGTH, type Note } from "../../store/notes.js";
import { tag } from "../markup.js";
import type { ModelRequest } from "../model.js";
import { firstThatFit } from "./fit.js";
import { journalTag } from "./journal.js";
import { noteTag } from "./recall.js";
import { KNOWN_BYTES, MAX_TOKENS } from "./summaries.js";

const PROMPT = bundledText("prompts/archivist.md");
const MAX_REPLY_LENGTH = 48_000;
const MAX_PER_REPLY = { notes: 12, journal: 24 };

const noteSchema = z.object({ about: z.string(), note: z.string(), replaces: z.string() });
const itemSchema = z.object({
  kind: z.enum(JOURNAL_KINDS),
  name: z.string(),
  text: z.string(),
  turn: z.number(),
  done: z.boolean(),
});
const { $schema: _, ...FORMAT } = z.toJSONSchema(
  z.object({ journal: z.array(itemSchema), notes: z.array(noteSchema) }),
);

const line = (length: number): z.ZodString =>
  z
    .string()
    .overwrite((words) => clip(oneLine(words), length).toWellFormed())
    .min(1);
const lenientNoteSchema = z.object({
  about: z.string().trim().min(1).max(MAX_SUBJECT_LENGTH),
  note: z.string().trim().min(1).max(MAX_NOTE_LENGTH),
  replaces: z.string().catch(""),
});
const lenientItemSchema = itemSchema.extend({
  name: line(MAX_JOURNAL_NAME_LENGTH),
  text: line(MAX_JOURNAL_TEXT_LENGTH),
  turn: z.int().catch(Number.MAX_SAFE_INTEGER),
  done: z.boolean().catch(false),
});

export interface ArchivistReply {
  notes: z.infer<typeof noteSchema>[];
  /** A reply that did not speak of the journal has none, which is not the same as having nothing to add. */
  journal?: z.infer<typeof itemSchema>[];
}

export function archivistRequest(
  model: string,
  { notes, journal, story }: { notes: Note[]; journal: JournalItem[]; story: string[] },
  formatted: boolean,
): ModelRequest {
  const known = tag("notes", {}, firstThatFit(notes.map(noteTag), KNOWN_BYTES).join("\n"));
  return {
    model,
    max_tokens: 2 * MAX_TOKENS,
    system: PROMPT,
    messages: [{ role: "user", content: [known, ...journalTag(journal, KNOWN_BYTES), ...story].join("\n") }],
    ...(formatted && { output_config: { format: { type: "json_schema", schema: FORMAT } } }),
  };
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Parses each note and item by itself, so a fenced, chatty or cut-off reply still yields those that are whole. */
export function parseArchivistReply(reply: string): ArchivistReply {
  const objects = (clip(reply, MAX_REPLY_LENGTH).match(/\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g) ?? []).map(jsonOrNothing);
  const all = <T>(schema: z.ZodType<T>, most: number): T[] =>
    objects.flatMap((one) => schema.safeParse(one).data ?? []).slice(0, most);
  const journal = all(lenientItemSchema, MAX_PER_REPLY.journal);
  const isAnswered = journal.length || /"journal"\s*:\s*\[\s*\]/.test(reply);
  return { notes: all(lenientNoteSchema, MAX_PER_REPLY.notes), journal: isAnswered ? journal : undefined };
}
