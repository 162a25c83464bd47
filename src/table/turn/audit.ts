import { readFileSync } from "node:fs";
import { packagePath } from "../../base/package-path.js";
import { clip } from "../../base/strings.js";
import { tellsOf } from "../../dm/filter/tells.js";
import { Lexicon } from "../../dm/filter/tokens.js";
import { textMessage } from "../../dm/history.js";
import { escapeText, tag } from "../../dm/markup.js";
import { type ModelRequest, textOf } from "../../dm/model.js";
import type { GameEvent } from "../../game/event-schema.js";
import { reportEvents } from "../../game/report.js";
import { viewState } from "../../game/view.js";
import { bodiesOf, type Entry, eventsIn, toolCallsIn } from "../../store/entries.js";
import type { Table } from "../table.js";
import type { Writer } from "../writer.js";

const INSTRUCTIONS = readFileSync(packagePath("prompts/audit.md"), "utf8");
const MAX_QUOTE_LENGTH = 300;
/** The answer is one word, but the model may think first. */
const MAX_TOKENS = 1024;
/** Nobody waits for an audit, so the model may be silent for longer than usual. */
const PATIENCE = 4;

const TOPICS = [
  { name: "wound", event: "hp", tool: "damage", question: "Is someone wounded?" },
  { name: "payment", event: "coins", tool: "pay", question: "Does someone pay or receive coins?" },
] as const;
type Topic = (typeof TOPICS)[number];

/** A call that went through and changed nothing is waiting for someone's consent, and must not be made twice. */
function isBooked({ event, tool }: Topic, entries: Entry[]): boolean {
  const calls = toolCallsIn(entries);
  const isHealing = (booked: GameEvent): boolean => booked.type === "hp" && booked.change > 0;
  return (
    bodiesOf(entries, "event").some((body) => body.event.type === event && !isHealing(body.event)) ||
    calls.some(({ name, failed }) => !failed && name === tool)
  );
}

function requestFor(table: Table, turn: number, narration: string, { question }: Topic): ModelRequest {
  const changes = eventsIn(table.ledger.turns(turn - 1, turn)).filter(({ type }) =>
    TOPICS.some(({ event }) => event === type),
  );
  const given = {
    sheets: table.ledger.state.sheets.map(({ name }) => name).join(", "),
    booked: reportEvents(changes, table.campaign.settings.rules) || "Nothing.",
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
 * Looks, after a public turn, for a wound or a payment that was narrated and not booked. The DM hears of it with
 * the players' next messages, so an audit never buys a turn, and cannot loop.
 */
export function auditTurn(table: Table, turn: number): void {
  const { ledger } = table;
  const model = table.backgroundModel;
  const [narrated] = ledger.latest("narration", 1, turn);
  if (!model || !narrated) return;
  const narration = narrated.body.text;
  const lexicon = new Lexicon(viewState(ledger.state, "table").sheets, table.campaign.settings.rules.currency);
  const tells = tellsOf(narration, lexicon);
  for (const topic of TOPICS) {
    const sentences = tells[topic.name];
    if (!sentences.length || isBooked(topic, ledger.turns(turn))) continue;
    const audit = async (signal: AbortSignal): Promise<(writer: Writer) => void> => {
      const reply = await model.respond(requestFor(table, turn, narration, topic), { signal, patience: PATIENCE });
      const isUnbooked = /^\W*yes\b/i.test(textOf(reply));
      const quote = clip(sentences.join(" "), MAX_QUOTE_LENGTH);
      const text = `You narrated a ${topic.name} that was not booked: "${quote}" Unless it has been booked since, book it now with ${topic.tool}, or take it back in the story.`;
      return (writer) => writer.append(isUnbooked ? [{ type: "engineNote", text, startsTurn: false }] : []);
    };
    table.jobs.start(`the audit of a ${topic.name} in entry ${narrated.id}`, (signal) =>
      table.commitUnlessStale(turn, () => audit(signal)),
    );
  }
}
