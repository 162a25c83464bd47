import { z } from "zod";
import { livingSheetsIn, seatFor, someNames } from "../../../game/action.js";
import { hpChange } from "../../../game/actions/hit-points.js";
import { adjustment, resourceChange } from "../../../game/actions/numbers.js";
import { restStillOpen, takeRest } from "../../../game/actions/rest.js";
import { DAY } from "../../../game/calendar.js";
import { restKind, signed } from "../../../game/notation.js";
import type { Sheet } from "../../../game/sheet.js";
import type { ActionContext } from "../../../game/system.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import { HIT_DICE } from "../derived.js";
import { recordOf } from "../record.js";
import { settle } from "../resolve/aftermath.js";
import { partOf } from "../resolve/d20.js";
import { exhaustionOf, setExhaustion } from "../resolve/effects.js";
import { restore, rollParts } from "../resolve/harm.js";
import type { Resolution } from "../resolve/resolution.js";
import { defineRule } from "./rule.js";

const HIT_DIE_BY_SIZE = { tiny: 4, small: 6, medium: 8, large: 10, huge: 12, gargantuan: 20 };

function hitDiceOf({ sheet }: { sheet: Sheet }): { name: string; left: number; max: number; sides: number }[] {
  const dice = sheet.resources.map((one) => ({ ...one, sides: Number(HIT_DICE.exec(one.name)?.[1] ?? 0) }));
  return dice.filter(({ sides }) => sides).sort((a, b) => b.sides - a.sides);
}

/** A companion's sheet has no hit dice until it needs them. It has as many as give its HP on average. */
function provideHitDice(resolution: Resolution, creature: Creature): void {
  if (!creature.sheet.ally || hitDiceOf(creature).length) return;
  const sides = HIT_DIE_BY_SIZE[creature.statBlock?.size ?? "medium"];
  const max = Math.max(1, Math.round(creature.sheet.maxHp / Math.max(1, (sides + 1) / 2 + creature.mod("con"))));
  const name = `hit dice d${sides}`;
  resolution.emit({ ...resourceChange(creature.sheet, name, { name, left: max, max }, ""), hidden: true });
}

const canUseHitDie = (sheet: Sheet): boolean =>
  sheet.hp > 0 && sheet.hp < sheet.maxHp && hitDiceOf({ sheet }).some(({ left }) => left);

/** The button for hit dice goes when they can do no more, or time passes. */
export function openOffer(sheet: Sheet, clock: number): string | undefined {
  return sheet.system?.hitDiceOfferedAt === clock && canUseHitDie(sheet) ? `${sheet.id} ${clock}` : undefined;
}

function offerHitDice(resolution: Resolution, creatures: Creature[]): void {
  const { clock } = resolution.state;
  const offers = creatures.map((creature) => {
    resolution.record(creature, { hitDiceOfferedAt: clock });
    const id = openOffer(resolution.now(creature).sheet, clock);
    return { id, sheetId: creature.id, label: fifthText.spendHitDie, line: "!g hd", inPlace: true };
  });
  resolution.emit({ type: "noted", offers });
  resolution.note(
    undefined,
    `Hit dice are left to the players of ${creatures.map(({ name }) => name).join(", ")}, by a button.`,
  );
}

/** A sleeper may go on spending hit dice until the story moves on from the rest. */
export function isInShortRest(context: ActionContext, { id }: Sheet): boolean {
  const open = restStillOpen(context);
  return !context.state.fight && open?.kind === "short" && open.sleepers.includes(id);
}

/** Hit dice are a player's to spend. Where several spoke, one call for them all does not show whose word it was. */
function mayDecideFor(context: ActionContext, sheet: Sheet, isAlone: boolean, count?: number): boolean {
  const { role, me, speakers } = context.actor;
  if (!seatFor(context, sheet) || me === sheet.id || (role === "gm" && count !== undefined)) return true;
  return speakers.includes(sheet.id) && (isAlone || speakers.length === 1);
}

/** With no count given, dice are spent for as long as half of an average one would not be wasted. */
function spendHitDice(resolution: Resolution, given: Creature, count?: number): void {
  for (let spent = 0; spent < (count ?? Infinity); spent++) {
    const creature = resolution.now(given);
    const die = hitDiceOf(creature).find(({ left }) => left);
    const missing = creature.sheet.maxHp - creature.sheet.hp;
    const con = creature.mod("con");
    if (!die || !missing || (count === undefined && missing * 2 < die.sides / 2 + con)) return;
    const { clock } = resolution.state;
    const song =
      creature.record.hitDieAt === clock ? [] : resolution.modifiers(creature, "healing", ["short-rest"]).map(partOf);
    const parts = [{ name: "", dice: `1d${die.sides}` }, { name: "con", dice: signed(con) }, ...song];
    resolution.record(creature, { hitDieAt: clock });
    restore(resolution, creature, rollParts(resolution, creature, parts, "hit dice"), "hit dice");
    resolution.adjust(creature, die.name, -1, "hit dice");
  }
}

/** A long rest helps a character once in 24 hours. One that lies ahead was before a GM set the clock back. */
function nextLongRest(sheet: Sheet, clock: number): number {
  const { restedAt = Infinity } = recordOf(sheet);
  return sheet.kind === "character" && restedAt <= clock ? restedAt + DAY : -Infinity;
}

function sleep(resolution: Resolution, given: Creature): void {
  if (exhaustionOf(given)) setExhaustion(resolution, given, exhaustionOf(given) - 1);
  settle(resolution);
  resolution.record(given, { restedAt: resolution.state.clock });
  const creature = resolution.now(given);
  const { sheet } = creature;
  if (sheet.tempHp) resolution.emit(adjustment(sheet, "tempHp", 0, "long rest"));
  if (sheet.hp < sheet.maxHp) resolution.emit(hpChange(sheet, sheet.maxHp - sheet.hp, "long rest"));
  const dice = hitDiceOf(creature);
  let left = Math.max(1, dice.reduce((sum, { max }) => sum + max, 0) >> 1);
  for (const die of dice) {
    const count = Math.min(left, die.max - die.left);
    resolution.adjust(creature, die.name, count);
    left -= count;
  }
}

export const rest = defineRule({
  name: "rest",
  description:
    'A rest, long unless kind is short. who: names, or "party". Companions rest too. hit_dice: how many to spend, if a player says, also just after the rest.',
  tool: true,
  input: z.object({ who: someNames, kind: z.string().optional(), hit_dice: z.int().min(0).optional() }),
  play(resolution, { who, kind: written = "", hit_dice: dice }) {
    // A slash command has both in one line, as in "short 2".
    const [, kind = "", number] = /^(.*?)\s*(\d*)$/s.exec(written.trim()) ?? [];
    const count = number ? Number(number) : dice;
    const { context } = resolution;
    const taken = restKind(kind || "long");
    if (taken !== "long" && taken !== "short") refuse(fifthText.noSuch(kind, fifthText.examples.rests));
    const named = livingSheetsIn(context, who);
    const goesOn = taken === "short" && Boolean(count) && named.every((one) => isInShortRest(context, one));
    const earliestEnd =
      taken === "long" ? (sheet: Sheet): number => nextLongRest(sheet, context.state.clock) : undefined;
    const { sleepers, events, isDrawnOut } = goesOn
      ? { sleepers: named, events: [], isDrawnOut: false }
      : takeRest(context, { who, kind: taken }, earliestEnd);
    resolution.emit(...events);
    if (isDrawnOut) resolution.emit({ type: "noted", text: fifthText.restsOnceADay, ruling: true });
    settle(resolution);
    const undecided: Creature[] = [];
    for (const sheet of sleepers) {
      const rested = resolution.byId(sheet.id);
      if (!rested || rested.sheet.dead) continue;
      if (goesOn && !canUseHitDie(rested.sheet)) refuse(fifthText.noUseForHitDie(sheet.name));
      if (!rested.sheet.hp || (taken === "long" && !sheet.hp)) resolution.note(fifthText.cannotRest(sheet.name));
      else if (taken === "long") sleep(resolution, rested);
      else if (mayDecideFor(context, sheet, named.length === 1, count)) {
        provideHitDice(resolution, rested);
        spendHitDice(resolution, rested, named.includes(sheet) ? count : undefined);
      } else if (canUseHitDie(rested.sheet)) undecided.push(rested);
    }
    if (undecided.length) offerHitDice(resolution, undecided);
  },
});
