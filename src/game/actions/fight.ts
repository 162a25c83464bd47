import { z } from "zod";
import { nameKey } from "../../base/strings.js";
import type { Chance } from "../../dice/index.js";
import { combatText } from "../../text/combat.js";
import { fightText } from "../../text/fights.js";
import { refuse } from "../../text/refusal.js";
import { contextAfter, defineAction, findSheet, label, requireSheet, seatFor, sheetsInSight } from "../action.js";
import { byInitiative, tradesWith } from "../apply-event.js";
import type { Scene } from "../board/board.js";
import { layOut } from "../board/layout.js";
import { giveOrders, ORDER_FORMS } from "../combat/orders.js";
import { declaredBy } from "../combat/waiting.js";
import type { Combatant, GameEvent } from "../event-schema.js";
import {
  arrivalOf,
  assertTurnOf,
  canAct,
  endFight,
  isFighting,
  joinFight,
  passTurn,
  placeInOrder,
  settleFight,
  sideOf,
  toCombatant,
} from "../fight.js";
import { thingKey } from "../names.js";
import { isStanding, isWorthKeeping, type Sheet, subjectOf } from "../sheet.js";
import { knownSheets, sheetById } from "../state.js";
import type { ActionContext, Actor } from "../system.js";

const MAX_SEED = 2 ** 30;
const SIDES: Record<string, Combatant["side"] | undefined> = { party: "party", foes: "foes" };

/** Resolves a comma-separated list of names, in which "Rat" also stands for "Rat 1" and "Rat 2". */
export function sheetsNamed(context: ActionContext, names: string): Sheet[] {
  const whole = findSheet(context, names);
  const found = (whole ? [names] : names.split(/[,，、]/)).flatMap((name) => {
    const copies = sheetsInSight(context).filter((one) => thingKey(one.name.replace(/ \d+$/, "")) === thingKey(name));
    return copies.length ? copies : [requireSheet(context, name)];
  });
  return [...new Set(found)];
}

/** On a board, `at` says who starts where. */
export type Setup = Scene & { at?: Record<string, string> };

function start(
  context: ActionContext,
  who: string | undefined,
  chance: Chance,
  { at = {}, ...scene }: Setup,
): GameEvent[] {
  const { sheets, fight } = context.state;
  if (fight && !who) refuse(fightText.fightIsOn);
  const atHand = knownSheets(context.state).filter(
    ({ kind, gone, orders }) => kind === "monster" && !gone && orders?.stance !== "out",
  );
  const allies = fight ? [] : atHand.filter(({ ally }) => ally);
  const called = (who ? [...sheetsNamed(context, who), ...allies] : atHand).filter(isStanding);
  const fighters = sheets.filter(
    (one) => !one.dead && !isFighting(context, one) && (called.includes(one) || (!fight && seatFor(context, one))),
  );
  const spots = Object.entries(at).map(([names, spot]) => ({
    spot,
    sheets: SIDES[nameKey(names)]
      ? fighters.filter((one) => sideOf(one) === SIDES[nameKey(names)])
      : sheetsNamed(context, names),
  }));
  const spotOf = (sheet: Sheet): string | undefined =>
    spots.findLast((one) => one.sheets.includes(sheet))?.spot ?? sheet.orders?.post;
  // Whoever fled or yielded before, and is called to fight again, has taken heart.
  const events = fighters.flatMap(({ id, orders }): GameEvent[] =>
    ["flee", "yield", "out"].includes(orders?.stance ?? "")
      ? [{ type: "ordered", sheetId: id, orders: { ...orders, stance: undefined } }]
      : [],
  );
  if (fight) {
    for (const sheet of fighters) events.push(joinFight(contextAfter(context, events), sheet, chance, spotOf(sheet)));
    return events;
  }
  const order = byInitiative(fighters.map((one) => toCombatant(context, one, chance)));
  const able = order.filter((one) => canAct(context, one));
  const [first] = able;
  if (!first || able.every(({ side }) => side === first.side)) refuse(fightText.needsTwoSides);
  const arrivals = fighters.flatMap((one) => arrivalOf(context, one, spotOf(one)) ?? []);
  const board = arrivals.length ? layOut(scene, arrivals, chance(MAX_SEED)) : undefined;
  return [...events, { type: "fightBegan", id: context.newId(), order, sheetId: first.sheetId, who: first.who, board }];
}

/** A prisoner stays on the books, to be questioned, and so does a partner in a trade that waits for consent. */
function leave(context: ActionContext, sheets: Sheet[], step: "leave" | "flee" | "yield"): GameEvent[] {
  const events: GameEvent[] = [];
  for (const sheet of sheets) {
    const now = contextAfter(context, events);
    const { fight } = now.state;
    if (sheet.kind === "character" && !isFighting(now, sheet)) refuse(fightText.noFight);
    const how = step !== "leave" ? step : fight && sheet.orders?.stance === "out" ? "out" : undefined;
    const isTrading = now.state.requests.some(({ changes }) => tradesWith(changes, sheet.id));
    if (fight?.current === sheet.id) events.push(...passTurn(now, fight));
    if (how === "yield") events.push({ type: "ordered", sheetId: sheet.id, orders: { ...sheet.orders, stance: how } });
    events.push({
      type: "left",
      ...subjectOf(sheet),
      kept: how === "yield" || how === "out" || isTrading || isWorthKeeping(sheet),
      how,
    });
  }
  return events;
}

/** Gives the round in which a creature's next turn falls, counting the one that it is taking. */
function roundDue(fight: NonNullable<Actor["sawFight"]>, { id }: Sheet): number {
  return fight.round + Number(placeInOrder(fight, id) < placeInOrder(fight, fight.current));
}

/** A turn may have ended by itself, or by a button while the DM was reading. Ending it again must cost nobody their next. */
function endTurn(context: ActionContext, who: string | undefined): GameEvent[] {
  const { state, actor } = context;
  const { fight } = state;
  if (!fight) return actor.role === "dm" && who ? [] : refuse(fightText.noFight);
  const current = sheetById(state, fight.current);
  const named = who ? requireSheet(context, who) : current;
  if (!named || !current) return passTurn(context, fight);
  // A player's turns include those of the allies that they play.
  const sheet = named.id === current.orders?.playedBy && actor.role !== "dm" ? current : named;
  const hasDeclared = declaredBy(state, sheet.id).length > 0;
  const isSeated = seatFor(context, sheet) !== undefined;
  if (sheet !== current && !hasDeclared) {
    if (actor.role === "player" || sheet.id === actor.me) refuse(fightText.notYourTurn(current.name));
    if (isSeated || sheet.id === fight.last) return [];
  }
  if (!who && actor.role === "dm" && isSeated && !actor.speakers.includes(sheet.id))
    refuse(fightText.nameWhoseTurn(sheet.name));
  if (isSeated && !hasDeclared && actor.sawFight && roundDue(fight, sheet) > roundDue(actor.sawFight, sheet)) return [];
  assertTurnOf(context, sheet);
  // Where an action ends a turn by itself, a turn that is ended by hand would otherwise leave no trace.
  const isPass = actor.role !== "dm" && !context.rules.system.combat.isTurnOver;
  const noted: GameEvent[] = isPass ? [{ type: "noted", text: combatText.passes(sheet.name) }] : [];
  return [...noted, ...passTurn(context, fight)];
}

/** An ally who was staying out joins in when it is told to fight. */
function order(context: ActionContext, sheet: Sheet, words: string, chance: Chance): GameEvent[] {
  const events = giveOrders(context, sheet, words);
  const now = contextAfter(context, events);
  const joins =
    now.state.fight && sheet.orders?.stance === "out" && sheetById(now.state, sheet.id)?.orders?.stance !== "out";
  return joins && !isFighting(now, sheet) ? [...events, joinFight(now, sheet, chance)] : events;
}

export const fightInput = z.object({
  step: z.enum(["start", "next", "orders", "flee", "yield", "leave", "end"]),
  who: z.string().optional(),
  orders: label.optional(),
});

/** One name may stand for several copies, unless someone has that very name. */
export function sheetsMeant(context: ActionContext, who: string | undefined): Sheet[] {
  const alone = findSheet(context, who ?? refuse(fightText.sayWho));
  return alone ? [alone] : sheetsNamed(context, who ?? "");
}

export function decideFight(
  context: ActionContext,
  { step, who, orders, ...setup }: z.output<typeof fightInput> & Setup,
  chance: Chance,
): GameEvent[] {
  if (step === "start") return start(context, who, chance, setup);
  if (step === "next") return endTurn(context, who);
  if (step === "end") return endFight(context, context.state.fight ?? refuse(fightText.noFight), "stopped");
  const sheets = sheetsMeant(context, who);
  if (step === "orders")
    return sheets.flatMap((sheet) => order(context, sheet, orders ?? refuse(combatText.noSuchOrder("")), chance));
  return leave(context, sheets, step);
}

export const fight = defineAction({
  name: "fight",
  description: `start: initiative for the party and who (default: all monsters). next: end who's turn. orders for who: ${ORDER_FORMS}. flee, yield, leave: who quits it, or the party. It ends itself when a side is down.`,
  tool: true,
  input: fightInput,
  decide: decideFight,
});

export const skipAway = defineAction({
  name: "skip_away",
  description: "Pass the turn if its character is away or has no player any more. Otherwise does nothing.",
  tool: false,
  input: z.object({}),
  decide: (context) => settleFight(context),
});
