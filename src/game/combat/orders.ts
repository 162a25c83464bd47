import { clip, nameKey } from "../../base/strings.js";
import { combatText } from "../../text/combat.js";
import type { Text } from "../../text/language.js";
import { joinTexts } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { findSheet, requireSheet, seatFor } from "../action.js";
import type { GameEvent } from "../event-schema.js";
import { sideOf } from "../fight.js";
import type { Orders, Sheet } from "../sheet.js";
import { isInScene, isStanding } from "../sheet.js";
import type { GameState } from "../state.js";
import { knownSheets, sheetById } from "../state.js";
import type { ActionContext } from "../system.js";

/** The DM's tools say this of the words that orders take. */
export const ORDER_FORMS =
  '"attack X", "guard X", "capture X", "keep away", "to the death", "flee", "yield", "stay out", "obey X" or "auto"';

type Reader = (context: ActionContext, object: string) => Orders;

/** "Her" or "them" names no sheet, and then the order is about anyone. */
const stance =
  (name: Orders["stance"]): Reader =>
  (context, object) => {
    const target = object ? findSheet(context, object)?.id : undefined;
    return { stance: name, target, post: name === "guard" && !target ? object : undefined };
  };

const CONDITIONAL = /\b(?:if|when|once|unless|until)\b|如果|若|一旦|就|时$/;

/** The patterns are in Simplified Chinese, as keys are. The first that fits is taken. */
const CLAUSES: [RegExp, Reader][] = [
  [/^(?:take|bring) (.+) alive|^(?:capture|subdue|活捉|生擒|制服) ?(.*)/, stance("capture")],
  [/to the death|never (?:flee|yield|surrender)|fearless|死战/, () => ({ fearless: true })],
  [/^(?:keep|stay) (?:away|back|(?:\w+ )*distance|at range|out of reach)|^skirmish|^保持距离/, stance("skirmish")],
  [/^(?:(?:stay|keep) out(?: of (?:it|this|the fight))?|(?:do not|don't) fight|[不别]要?参战|旁观)$/, stance("out")],
  [/^(?:guard|protect|defend|hold|守住|守护|守卫|看守|保护|守) ?(.*)/, stance("guard")],
  [/^(?:attack|kill|fight|charge|focus(?: on)?|target|攻击|集火|参战) ?(.*)/, stance("attack")],
  [/^(?:flee|run|run away|retreat|escape|逃[跑走]?|撤退?)$/, stance("flee")],
  [/^(?:yield|surrender|投降)$/, stance("yield")],
  [/^(?:obey|听命于|服从) ?(.+)/, (context, object) => ({ owner: requireSheet(context, object).id })],
  [
    /^(?:manual|手动)$/,
    ({ actor }) =>
      actor.role === "dm" ? refuse(combatText.actForIt) : { playedBy: actor.role === "gm" ? "gm" : actor.me },
  ],
  [/^(?:auto|none|自动)$/, () => ({ stance: undefined, target: undefined, post: undefined, playedBy: undefined })],
];

/**
 * Reads words such as "guard the door, to the death". A person's clause that is no order is refused. The DM's is left out
 * with a note, since a refusal would undo its whole spawn.
 */
export function readOrders(context: ActionContext, words = ""): { orders?: Orders; notes: GameEvent[] } {
  const unread: string[] = [];
  const clauses = nameKey(words)
    .split(/\s*(?:[,;、。]|\band\b|\bthen\b)\s*/)
    .filter(Boolean);
  const parts = clauses.flatMap((clause) => {
    const [pattern, read] = (!CONDITIONAL.test(clause) && CLAUSES.find(([one]) => one.test(clause))) || [];
    const [, first, second] = pattern?.exec(clause) ?? [];
    if (!read) unread.push(clause);
    return read?.(context, first ?? second ?? "") ?? [];
  });
  if (unread.length && context.actor.role !== "dm") refuse(combatText.noSuchOrder(clip(unread.join(", "), 100)));
  const forDm = `The engine cannot follow "${unread.join(", ")}". Give a plain order when the time comes.`;
  return {
    orders: parts.length ? Object.assign({}, ...parts) : undefined,
    notes: unread.length ? [{ type: "noted", forDm }] : [],
  };
}

/** Any player may command an ally, unless it obeys someone else. */
export function mayCommand({ actor }: ActionContext, { kind, ally, orders }: Sheet): boolean {
  if (actor.role !== "player" || actor.inSkill) return true;
  return kind === "monster" && Boolean(ally && actor.me) && (orders?.owner ?? actor.me) === actor.me;
}

/** The table hears an ally's orders, and never a foe's. */
export function giveOrders(context: ActionContext, sheet: Sheet, words: string): GameEvent[] {
  if (seatFor(context, sheet) || !mayCommand(context, sheet)) refuse(combatText.notYours(sheet.name));
  const { orders: given, notes } = readOrders(context, words);
  const orders = { ...sheet.orders, ...given };
  const told = describeOrders(orders, context.state);
  return [
    { type: "ordered", sheetId: sheet.id, orders },
    sideOf(sheet) === "party" && !sheet.hidden
      ? { type: "noted", text: combatText.ordered(sheet.name, told) }
      : { type: "noted", forDm: `${sheet.name}: ${told.en}.` },
    ...notes,
  ];
}

export function describeOrders({ stance, target, post, fearless, owner, playedBy }: Orders, state: GameState): Text {
  const about = (order: Text, object = ""): Text => joinTexts([order, object], " ");
  const parts = [
    stance && about(combatText.stances[stance], sheetById(state, target)?.name ?? post),
    fearless && combatText.fearless,
    owner && about(combatText.obey, sheetById(state, owner)?.name),
    playedBy ? combatText.manual : !stance && combatText.auto,
  ].flatMap((part) => part || []);
  return joinTexts(parts, " · ");
}

/** An order to quit is spent once its fight is over, and one about someone once they have fallen or left. */
function isSpent({ stance, target }: Orders, state: GameState): boolean {
  if (stance === "flee" || stance === "yield") return !state.fight;
  const other = sheetById(state, target);
  return target !== undefined && !(other && isInScene(other));
}

/** Lists the standing orders of those who have any, for the DM and the GM's screen. */
export function listOrders(state: GameState): Text[] {
  return knownSheets(state).flatMap((sheet) => {
    const { reactions: _players, ...given } = sheet.orders ?? {};
    const orders = isSpent(given, state) ? { ...given, stance: undefined, target: undefined } : given;
    return isStanding(sheet) && !sheet.gone && Object.values(orders).some(Boolean)
      ? combatText.ordered(sheet.name, describeOrders(orders, state))
      : [];
  });
}
