import { z } from "zod";
import { codeOf } from "../base/strings.js";
import type { Currency } from "../game/coins.js";
import { reportEvents, reportState } from "../game/report.js";
import { archiveText } from "../text/archive.js";
import { causeOf } from "../text/errors.js";
import { clipEach } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { CampaignStore } from "./campaign-store.js";
import type { Entry } from "./entries.js";
import { type Body, bodySchema } from "./entries.js";
import { ExportView } from "./export-view.js";
import { applyFormat1Edit, convertSeat, Format1Converter, idFromName } from "./format-1.js";
import type { Ledger } from "./ledger.js";
import { PORTABLE_PROPERTIES } from "./properties.js";
import { entriesAfter } from "./queries.js";
import { memberOf, seatSchema } from "./seats.js";

export const HISTORY_FILE = "tavernkeep-history.jsonl";

const HEADER = { tavernkeep: "history", format: 2 } as const;
const MAX_LINES = 500_000;
const MAX_SEATS = 5000;
/** An entry of tool calls may be far longer than others, because it holds whatever they read. */
const MAX_TOOL_CALLS_LENGTH = 4_000_000;
const MAX_LINE_LENGTH = 300_000;
/** The books are read and written with every entry. */
const MAX_STATE_LENGTH = 2_000_000;
const MAX_WAITING_TURNS = 1000;
const MAX_NESTING = 32;
const ENTRIES_PER_PAGE = 2000;

const headerSchema = z.object({
  tavernkeep: z.literal(HEADER.tavernkeep, "this is not a Tavernkeep history"),
  format: z.literal([1, HEADER.format], "it was written by a newer Tavernkeep"),
});
const seatLine = z.strictObject({ seat: seatSchema });
const propertyLine = z.strictObject({
  property: z.keyof(z.object(PORTABLE_PROPERTIES)),
  value: z.unknown(),
});
/** An entry has no field for a whisper, so none can leak from an export or be planted by an upload. */
const entryLine = z.strictObject({
  turn: z.int().min(0),
  at: z.int().min(0).max(Date.UTC(9999, 0)),
  body: bodySchema.refine(isSendable, "the model's API would refuse this entry"),
});

function isSendable(body: Body): boolean {
  if (body.type === "narration") return body.text === "" || body.text.trim() !== "";
  if (body.type !== "toolCalls") return true;
  return body.calls.length > 0 && body.calls.every((call) => /^[\w-]{1,64}$/.test(call.name) && call.result.trim());
}

function* tableEntries(ledger: Ledger): Generator<Entry> {
  for (let after = 0; after < ledger.head; after += ENTRIES_PER_PAGE)
    yield* entriesAfter(ledger, after, after + ENTRIES_PER_PAGE);
}

/** Yields a header, the entries that a GM may see, the seats and the portable properties, as lines of JSON. */
export function* historyLines({ ledger, seats, properties }: CampaignStore): Generator<string> {
  yield JSON.stringify(HEADER);
  const view = new ExportView(tableEntries(ledger));
  for (const entry of tableEntries(ledger)) {
    const body = view.bodyOf(entry);
    if (body) yield JSON.stringify({ turn: entry.turn, at: entry.at, body });
  }
  for (const seat of seats.all()) yield JSON.stringify({ seat });
  for (const property of propertyLine.shape.property.options) {
    const value = properties.get(property);
    if (value !== undefined) yield JSON.stringify({ property, value });
  }
}

function fromFormat1(line: Record<string, unknown>, converter: Format1Converter): Record<string, unknown> {
  const { fact: property, value } = line;
  if ("seat" in line) return { ...line, seat: convertSeat(line.seat, (name) => converter.idIfAny(name)) };
  if (!("fact" in line)) return { ...line, body: converter.body(line.body, Number(line.turn)) };
  return { property, value: property === "retired" ? z.array(z.string()).parse(value).map(idFromName) : value };
}

/** Plays a history into an empty store, wholly or not at all. It refuses one that the DM could not be shown. */
export function replayHistory(
  { db, ledger, seats, properties }: CampaignStore,
  history: Uint8Array,
  currency: Currency,
): void {
  const lines = new TextDecoder().decode(history).split("\n", MAX_LINES + 1);
  if (lines.length > MAX_LINES) refuse(archiveText.historyTooLong);
  let seatCount = 0;
  let converter: Format1Converter | undefined;

  const replayEntry = (line: object, length: number): void => {
    const { turn, at, body } = entryLine.parse(line);
    if (body.type !== "toolCalls" && length > MAX_LINE_LENGTH) throw new Error("it is too long");
    if (turn > ledger.lastTurn + (body.type === "narration" ? 1 : MAX_WAITING_TURNS))
      throw new Error(`turn ${ledger.lastTurn + 1} is missing`);
    ledger.append([body], { turn, at });
    if (converter && body.type === "edit") applyFormat1Edit(ledger, body);
    if (body.type !== "event") return;
    if (JSON.stringify(ledger.state).length > MAX_STATE_LENGTH) throw new Error("the sheets have grown too large");
    reportEvents([body.event], { currency });
  };

  const replayLine = (text: string, first: boolean): void => {
    if (text.length > MAX_TOOL_CALLS_LENGTH) throw new Error("it is too long");
    const written = z.looseObject({}).parse(wellFormed(JSON.parse(text)));
    const line = converter ? fromFormat1(written, converter) : written;
    if (first) converter = headerSchema.parse(line).format === 1 ? new Format1Converter() : undefined;
    else if ("seat" in line) {
      const { seat } = seatLine.parse(line);
      if (++seatCount > MAX_SEATS) throw new Error("there are too many seats");
      seats.update(memberOf(seat), seat);
    } else if ("property" in line) {
      const { property, value } = propertyLine.parse(line);
      properties.set(property, PORTABLE_PROPERTIES[property].parse(value));
    } else replayEntry(line, text.length);
  };

  db.transaction(() => {
    // This marks the ledger as begun even if it gets no entries, so that the starting party is not added later.
    ledger.append([], { turn: 0 });
    for (const [index, text] of lines.entries()) {
      try {
        if (!index || text.trim()) replayLine(text, !index);
      } catch (error) {
        if (codeOf(error)) throw error;
        refuse(archiveText.badHistory(index + 1, clipEach(causeOf(error), 200)));
      }
    }
    reportState(ledger.state, { currency });
  });
}

/** Repairs lone surrogates and refuses deep nesting, because either would fail every request to the model. */
function wellFormed(value: unknown, depth = 0): unknown {
  if (depth > MAX_NESTING) throw new Error("it is nested too deeply");
  if (typeof value === "string") return value.toWellFormed();
  if (Array.isArray(value)) return value.map((item) => wellFormed(item, depth + 1));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.toWellFormed(), wellFormed(item, depth + 1)]),
  );
}
