import { z } from "zod";
import { hpChange } from "../../../game/actions/hit-points.js";
import { adjustment } from "../../../game/actions/numbers.js";
import { rest as passRest } from "../../../game/actions/rest.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import { withSign } from "../formula.js";
import { defineRule, settle } from "../resolve/aftermath.js";
import { partOf } from "../resolve/d20.js";
import { exhaustionOf, setExhaustion } from "../resolve/effects.js";
import { restore, rollParts } from "../resolve/harm.js";
import type { Resolution } from "../resolve/resolution.js";
import { HIT_DICE } from "../shape.js";

function hitDiceOf({ sheet }: Creature): { name: string; left: number; max: number; sides: number }[] {
  const dice = sheet.resources.map((one) => ({ ...one, sides: Number(HIT_DICE.exec(one.name)?.[1] ?? 0) }));
  return dice.filter(({ sides }) => sides).sort((a, b) => b.sides - a.sides);
}

/** With no count given, dice are spent for as long as half of an average one would not be wasted. */
function spendHitDice(resolution: Resolution, given: Creature, count?: number): void {
  for (let spent = 0; spent < (count ?? Infinity); spent++) {
    const creature = resolution.now(given);
    const die = hitDiceOf(creature).find(({ left }) => left);
    const missing = creature.sheet.maxHp - creature.sheet.hp;
    const con = creature.mod("con");
    if (!die || !missing || (count === undefined && missing * 2 < die.sides / 2 + con)) return;
    const song = spent ? [] : resolution.modifiers(creature, "healing", ["short-rest"]).map(partOf);
    const parts = [{ name: "", dice: `1d${die.sides}` }, { name: "con", dice: withSign(con) }, ...song];
    resolution.adjust(creature, die.name, -1);
    restore(resolution, creature, rollParts(resolution, creature, parts, "hit dice"), "short rest");
  }
}

function sleep(resolution: Resolution, given: Creature): void {
  if (exhaustionOf(given)) setExhaustion(resolution, given, exhaustionOf(given) - 1);
  settle(resolution);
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
    "One character's rest, long unless kind is short. The party shares its time. hit_dice: how many to spend, if they say.",
  tool: true,
  input: z.object({ who: z.string(), kind: z.string().optional(), hit_dice: z.int().min(0).optional() }),
  play(resolution, { who, kind: written = "", hit_dice: dice }) {
    // A slash command has both in one line, as in "short 2".
    const [, kind = "", number] = /^(.*?)\s*(\d*)$/s.exec(written.trim()) ?? [];
    const count = number ? Number(number) : dice;
    const creature = resolution.named(who);
    const events = passRest.decide(resolution.context, { who, kind: kind || undefined }, resolution.chance);
    const taken = events.find((event) => event.type === "rested")?.kind;
    if (taken !== "long" && taken !== "short") refuse(fifthText.noSuch(kind, fifthText.examples.rests));
    resolution.emit(...events);
    settle(resolution);
    const rested = resolution.now(creature);
    if (rested.sheet.dead) return;
    if (!rested.sheet.hp || (taken === "long" && !creature.sheet.hp))
      resolution.note(fifthText.cannotRest(creature.name));
    else if (taken === "long") sleep(resolution, rested);
    else spendHitDice(resolution, rested, count);
  },
});
