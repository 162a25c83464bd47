import type { SheetId } from "../../game/sheet.js";
import { sheetById } from "../../game/state.js";
import type { Declaration } from "../../game/system.js";
import { bodiesOf } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";
import { stateAt } from "../../store/timeline.js";
import { isChatter } from "../messages/chatter.js";

/** Finds the last that a character's player said in the turn before this one. */
export function declarationBefore(ledger: Ledger, turn: number, sheetId: SheetId): Declaration | undefined {
  const said = bodiesOf(ledger.turns(turn - 1), "message").filter((one) => one.sheetId === sheetId);
  const words = said.findLast(({ text }) => !isChatter(text))?.text;
  const sheet = words ? sheetById(stateAt(ledger, Math.max(0, turn - 2)), sheetId) : undefined;
  return words && sheet ? { words, sheet } : undefined;
}
