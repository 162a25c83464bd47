import { clip, nameKey } from "../../base/strings.js";
import { combatText } from "../../text/combat.js";
import type { Text } from "../../text/language.js";
import { inEach } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { findSheet, requireSheet, seatFor } from "../action.js";
import type { GameEvent } from "../event-schema.js";
import { sideOf } from "../fight.js";
import type { Orders, Sheet } from "../sheet.js";
import type { GameState } from "../state.js";
import { sheetById } from "../state.js";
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

/** The patterns are in Simplified Chinese, as keys are. The first that fits is taken. */
const CLAUSES: [RegExp, Reader][] = [
  [/^(?:take|bring) (.+) alive|^(?:capture|subdue|活捉|生擒|制服) ?(.*)/, stance("capture")],
  [/to the death|never (?:flee|yield|surrender)|fearless|死战/, () => ({ fearless: true })],
  [/^(?:stay|keep) out|^(?:do not|don't) fight|^[不别]要?参战|^旁观/, stance("out")],
  [/^(?:keep|stay) (?:away|back|(?:\w+ )*distance|at range)|^skirmish|^保持距离/, stance("skirmish")],
  [/^(?:guard|protect|defend|hold|守住|守护|守卫|看守|保护|守) ?(.*)/, stance("guard")],
  [/^(?:attack|kill|fight|charge|focus(?: on)?|target|攻击|集火|参战) ?(.*)/, stance("attack")],
  [/^(?:flee|run|retreat|escape|逃|撤)/, stance("flee")],
  [/^(?:yield|surrender|投降)/, stance("yield")],
  [/^(?:obey|听命于|服从) ?(.+)/, (context, object) => ({ owner: requireSheet(context, object).id })],
  [
    /^(?:manual|手动)$/,
    ({ actor }) =>
      actor.role === "dm" ? refuse(combatText.actForIt) : { playedBy: actor.role === "gm" ? "gm" : actor.me },
  ],
  [/^(?:auto|none|自动)$/, () => ({ stance: undefined, target: undefined, post: undefined, playedBy: undefined })],
];

/** Reads words such as "guard the door, to the death". */
export function readOrders(context: ActionContext, words: string): Orders {
  const clauses = nameKey(words)
    .split(/\s*(?:[,;、。]|\band\b|\bthen\b)\s*/)
    .filter(Boolean);
  return Object.assign(
    {},
    ...clauses.map((clause) => {
      for (const [pattern, read] of CLAUSES) {
        const found = pattern.exec(clause);
        if (found) return read(context, found[1] ?? found[2] ?? "");
      }
      return refuse(combatText.noSuchOrder(clip(clause, 100)));
    }),
  );
}

/** Any player may command an ally, unless it obeys someone else. */
export function mayCommand({ actor }: ActionContext, { kind, ally, orders }: Sheet): boolean {
  if (actor.role !== "player" || actor.inSkill) return true;
  return kind === "monster" && Boolean(ally && actor.me) && (orders?.owner ?? actor.me) === actor.me;
}

/** The table hears an ally's orders, and never a foe's. */
export function giveOrders(context: ActionContext, sheet: Sheet, words: string): GameEvent[] {
  if (seatFor(context, sheet) || !mayCommand(context, sheet)) refuse(combatText.notYours(sheet.name));
  const orders = { ...sheet.orders, ...readOrders(context, words) };
  const told = describeOrders(orders, context.state);
  return [
    { type: "ordered", sheetId: sheet.id, orders },
    sideOf(sheet) === "party" && !sheet.hidden
      ? { type: "noted", text: combatText.ordered(sheet.name, told) }
      : { type: "noted", forDm: `${sheet.name}: ${told.en}.` },
  ];
}

export function describeOrders({ stance, target, post, fearless, playedBy }: Orders, state: GameState): Text {
  const object = sheetById(state, target)?.name ?? post ?? "";
  const parts = [
    ...(stance ? [combatText.stances[stance]] : []),
    ...(fearless ? [combatText.fearless] : []),
    ...(playedBy ? [combatText.manual] : []),
  ];
  return inEach((locale) =>
    (parts.length ? parts : [combatText.auto])
      .map((part, place) => `${part[locale]} ${place ? "" : object}`.trim())
      .join(" · "),
  );
}
