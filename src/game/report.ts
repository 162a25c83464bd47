import { fightText } from "../text/fights.js";
import { type Line, plain } from "../text/rich.js";
import { reportBoard } from "./board/report.js";
import { showMoney, worth } from "./coins.js";
import { listOrders } from "./combat/orders.js";
import { describeEvent } from "./describe.js";
import type { Wording } from "./describe-change.js";
import { describeSheet } from "./describe-sheet.js";
import { describeTime } from "./describe-time.js";
import type { GameEvent } from "./event-schema.js";
import type { SheetId } from "./sheet.js";
import { type GameState, sheetById } from "./state.js";
import type { Rules } from "./system.js";
import { type EventView, type SheetView, viewEvents, viewState } from "./view.js";

const ADVICE: Partial<Record<EventView["type"], string>> = {
  requested:
    "None of this has happened yet. Do not repeat it, book nothing that depends on it, and do not tell it as done. Go on with the turn.",
  checkAsked: "Stop before the outcome. You will be told what they roll.",
};

const UNSET_CLOCK = "The campaign sets no hour. If the story opens at another, move there with time.";

function wordingFor(rules: Rules | Pick<Rules, "currency">): Wording {
  return { currency: rules.currency, locale: "en", rules: "system" in rules ? rules : undefined };
}

/** Describes events for the DM. */
export function reportEvents(events: GameEvent[], rules: Rules | Pick<Rules, "currency">): string {
  return viewEvents(events, "dm")
    .flatMap((event) => [...describeEvent(event, wordingFor(rules)).map(plain), ADVICE[event.type] ?? []].flat())
    .join("\n");
}

/** Describes the books as the DM is given them each turn. */
export function reportState(state: GameState, rules: Rules | Pick<Rules, "currency">, turn = 0): string {
  const view = viewState(state, "dm", turn);
  const { sheets, fight, clock, requests, checks } = view;
  const wording = wordingFor(rules);
  const joined = (lines: Line[]): string => lines.map(plain).join("; ");
  const nameOf = (id: SheetId): string => sheetById(view, id)?.name ?? "";
  const fallen = sheets.filter(({ kind, health }) => kind === "monster" && !health);
  const role = ({ id, kind, ally, draft }: SheetView): string => {
    if (kind === "monster") return ` (${ally ? "ally" : "monster"}${sheetById(state, id)?.gone ? ", left" : ""})`;
    return draft ? " (draft)" : "";
  };
  const order = fight?.order.map(({ sheetId }) => nameOf(sheetId)).join(", ");
  return [
    ...sheets
      .filter((sheet) => !fallen.includes(sheet))
      .map((sheet) => `${sheet.name}${role(sheet)}: ${joined(describeSheet(sheet, wording))}`),
    fallen.length && `Fallen: ${fallen.map(({ name }) => name).join(", ")}`,
    worth(view.purse) && `Shared purse: ${showMoney(view.purse, rules.currency, "en")}`,
    ...describeTime(view, wording).map(plain),
    turn === 1 && !clock && wording.rules?.start === undefined && UNSET_CLOCK,
    fight && `Fight order: ${order}. ${fightText.turnOf(nameOf(fight.current), fight.round).en}`,
    ...reportBoard(state),
    ...listOrders(state).map(({ en }) => en),
    fight?.ready.length && `Have declared their next turn: ${fight.ready.map(nameOf).join(", ")}`,
    ...requests.map((request) => joined(describeEvent({ type: "requested", request }, wording))),
    ...checks.map((check) => `Not rolled yet: ${joined(describeEvent({ type: "checkAsked", check }, wording))}`),
  ]
    .filter(Boolean)
    .join("\n");
}
