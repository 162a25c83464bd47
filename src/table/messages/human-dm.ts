import { narrationOf } from "../../dm/turn.js";
import { overdueLapses } from "../../game/requests.js";
import { type Body, type BodyOf, eventEntries, needsAnswer } from "../../store/entries.js";
import { expireChoices } from "../turn/narration.js";
import { clearTrouble } from "../turn/notices.js";
import type { Writer } from "../writer.js";

const CALLED_BY = {
  player:
    "This table's DM is a person. A player has called on you for this one turn: answer them, and leave the plot to that DM.",
  gm: "This table's GM has handed you this one turn. Do what the GM's last line or steer asks, or else play on.",
};

/** Has the model play the open turn, whoever the table's DM is. */
export function callOnModel(by: keyof typeof CALLED_BY): Body {
  return { type: "engineNote", text: CALLED_BY[by], startsTurn: true, callsModel: true };
}

/** Ends every waiting turn with a human DM's message. It is in the channel already, so nothing is posted. */
export function writeNarration(
  writer: Writer,
  typed: Pick<BodyOf<"narration">, "user" | "text" | "revision">,
  source: { ref: string; at: number },
): void {
  const { table } = writer;
  const last = writer.openTurn();
  // A GM who types several messages in a row must not make a roll lapse before anyone could answer.
  if (table.ledger.turns(last).some(needsAnswer)) writer.append(eventEntries(overdueLapses(table.ledger.state, last)));
  for (let turn = table.ledger.lastTurn + 1; turn <= last; turn++) {
    const silence = narrationOf("untold");
    if (turn < last) writer.append([silence], { turn });
    else writer.append([{ ...silence, ...typed, outcome: "narrated" }], { turn, ...source });
    table.pictures.delete(turn);
  }
  expireChoices(table);
  clearTrouble(table);
}
