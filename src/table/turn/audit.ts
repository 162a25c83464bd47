import { bundledText } from "../../base/bundled.js";
import { clip } from "../../base/strings.js";
import { type Tell, tellsOf } from "../../dm/filter/tells.js";
import { Lexicon } from "../../dm/filter/tokens.js";
import { textMessage } from "../../dm/history.js";
import { escapeText, tag } from "../../dm/markup.js";
import { type ModelRequest, textOf } from "../../dm/model.js";
import { showMoment } from "../../game/calendar.js";
import type { ConsentRequest, GameEvent } from "../../game/event-schema.js";
import { reportEvents } from "../../game/report.js";
import { type SheetView, viewState } from "../../game/view.js";
import { type Entry, eventsIn } from "../../store/entries.js";
import type { Table } from "../table.js";
import type { Writer } from "../writer.js";

const INSTRUCTIONS = bundledText("prompts/audit.md");
const MAX_QUOTE_LENGTH = 300;
/** The answer is one word, but the model may think first. */
const MAX_TOKENS = 1024;
/** Nobody waits for an audit, so the model may be silent for longer than usual. */
const PATIENCE = 4;

/** Any of these may account for what was narrated, as a purchase does for talk of a healing potion. */
const BOOKINGS: GameEvent["type"][] = ["coins", "item", "resource", "hp", "condition", "rested", "timePassed"];
const MAX_BOOKINGS_SHOWN = 30;

interface Topic {
  tell: Tell;
  what: string;
  question: string;
  tool: string;
  /** This says more of how to book it than the tool's name does. */
  how?: string;
  books(event: GameEvent): boolean;
}

const TOPICS: Topic[] = [
  {
    tell: "wound",
    what: "a wound",
    question: "Is someone with a sheet wounded?",
    tool: "damage",
    books: (event) => event.type === "hp" && event.change <= 0,
  },
  {
    tell: "payment",
    what: "a payment",
    question: "Does someone with a sheet pay or receive coins?",
    tool: "pay",
    books: ({ type }) => type === "coins",
  },
  {
    tell: "time",
    what: "a passing of time",
    question: "Does half an hour or more pass for the party?",
    tool: "time",
    books: ({ type }) => type === "timePassed" || type === "rested",
  },
  {
    tell: "companion",
    what: "a new companion",
    question: "Does someone who is not in the party join it, to go along with it?",
    tool: "spawn",
    how: " and ally",
    books: (event) => event.type === "cameBack" || (event.type === "created" && Boolean(event.sheet.ally)),
  },
];

/** What waits for someone's consent must not be asked for twice. */
function isBooked({ books, tool }: Topic, entries: Entry[]): boolean {
  const waitsFor = ({ steps, changes, passes }: ConsentRequest): boolean =>
    changes.some(books) || steps.some(({ action }) => action === tool) || (tool === "time" && Boolean(passes));
  return eventsIn(entries).some((event) => books(event) || (event.type === "requested" && waitsFor(event.request)));
}

function requestFor(table: Table, turn: number, narration: string, { question, books }: Topic): ModelRequest {
  const { rules } = table;
  const { sheets, clock } = viewState(table.ledger.state, "table");
  const names = (some: SheetView[]): string => some.map(({ name }) => name).join(", ");
  const events = eventsIn(table.ledger.turns(turn - 1, turn));
  const context = events.filter(({ type }) => BOOKINGS.includes(type)).slice(-MAX_BOOKINGS_SHOWN);
  const given = {
    sheets: names(sheets),
    party: names(sheets.filter(({ kind, ally, gone }) => kind === "character" || (ally && !gone))),
    clock: showMoment(clock, rules).en,
    booked:
      reportEvents(
        events.filter((event) => books(event) || context.includes(event)),
        rules,
      ) || "Nothing.",
    narration,
    question,
  };
  const parts = Object.entries(given).map(([name, text]) => tag(name, {}, escapeText(text)));
  return {
    model: table.env.cheapModel,
    max_tokens: MAX_TOKENS,
    system: INSTRUCTIONS,
    messages: [textMessage("user", parts.join("\n"))],
  };
}

/**
 * Looks, after a public turn, for what was narrated and not booked. The DM hears of it with
 * the players' next messages, so an audit never buys a turn, and cannot loop.
 */
export function auditTurn(table: Table, turn: number): void {
  const { ledger } = table;
  const model = table.backgroundModel;
  const [narrated] = ledger.latest("narration", 1, turn);
  if (!model || !narrated) return;
  const narration = narrated.body.text;
  const lexicon = new Lexicon(viewState(ledger.state, "table").sheets, table.rules.currency);
  const tells = tellsOf(narration, lexicon);
  for (const topic of TOPICS) {
    const sentences = tells[topic.tell];
    if (!sentences.length || isBooked(topic, ledger.turns(turn))) continue;
    const audit = async (signal: AbortSignal): Promise<(writer: Writer) => void> => {
      const reply = await model.respond(requestFor(table, turn, narration, topic), { signal, patience: PATIENCE });
      const isUnbooked = /^\W*yes\b/i.test(textOf(reply));
      const quote = clip(sentences.join(" "), MAX_QUOTE_LENGTH);
      const text = `You narrated ${topic.what} that was not booked: "${quote}" Unless it has been booked since, book it now with ${topic.tool}${topic.how ?? ""}, or take it back in the story.`;
      return (writer) => writer.append(isUnbooked ? [{ type: "engineNote", text, startsTurn: false }] : []);
    };
    table.jobs.start(`the audit of ${topic.what} in entry ${narrated.id}`, (signal) =>
      table.commitUnlessStale(turn, () => audit(signal)),
    );
  }
}
