import { z } from "zod";
import { label, shortName, typicalRoll, wholeNumber } from "../../../game/action.js";
import { patchSheet } from "../../../game/actions/edit.js";
import { spawnCount, spawnMonsters } from "../../../game/actions/spawn.js";
import { readOrders } from "../../../game/combat/orders.js";
import { offerReaction } from "../../../game/combat/waiting.js";
import {
  assertMayAct,
  assertMayAttack,
  assertPresent,
  isFighting,
  joinFight,
  settleFight,
} from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import { NAMELESS_ATTACK } from "../../../game/notation.js";
import { type Sheet, sheetSchema } from "../../../game/sheet.js";
import { listOf } from "../../../text/language.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { type Blow, DEFENCES, type Defence, defenceOffer, isAble, strike } from "../blows.js";
import { withDie } from "../d100.js";
import { characteristic, recordOf } from "../investigator.js";
import { defineRule, type Resolution } from "../resolution.js";
import { bestOf, lastWielded, weaponNamed, weaponsOf } from "../weapons.js";
import { shown } from "../words.js";
import { extraDiceSchema } from "./check.js";

export const MAX_SHOTS = 3;

/** Plays something that takes a whole turn in a fight. */
export function takeTurn(resolution: Resolution, actor: Sheet, play: () => void, { more = false } = {}): void {
  if (actor.hp && !isAble(actor)) refuse(percentileText.isUnconscious(actor.name));
  assertMayAct(resolution.context, actor);
  assertPresent(resolution.context, actor);
  play();
  if (resolution.context.state.fight?.current === actor.id && !more)
    resolution.emit(...settleFight(resolution.context, true));
}

function defenceAgainst({ context }: Resolution, { attacker, target, weapon }: Blow): Defence | undefined {
  const means = weapon.name === NAMELESS_ATTACK ? undefined : shown(weapon.name);
  const prompt = percentileText.attacked(attacker.name, target.name, means);
  const chosen = offerReaction(context, target, { ...defenceOffer(target), prompt, unanswered: "dodge" });
  return DEFENCES.find((one) => one === chosen);
}

/** Someone who has already met one blow in a round is outnumbered, and the next has a bonus die. */
function melee(resolution: Resolution, blow: Blow, declared?: Defence | "none"): void {
  const { target } = blow;
  const { fight } = resolution.context.state;
  const round = fight && `${fight.id} ${fight.round}`;
  const chosen = isAble(target) ? (declared ?? defenceAgainst(resolution, blow)) : undefined;
  const defence = chosen === "none" ? undefined : chosen;
  const isOutnumbered = round !== undefined && recordOf(target).defended === round;
  if (round && defence && !isOutnumbered) resolution.record(target, { defended: round });
  strike(resolution, { ...blow, ...(isOutnumbered && withDie(blow.dice, 1)) }, defence);
}

export const attack = defineRule({
  name: "attack",
  description:
    "Settle a whole attack, which ends who's turn unless more. bonus: 1 at point-blank. difficulty: for long range. shots: from a handgun. defence: only if declared, or none if surprised. damage: for what is no usual weapon.",
  tool: true,
  ordered: ["who", "target"],
  input: z.object({
    who: z.string(),
    target: z.string(),
    weapon: label.optional(),
    bonus: extraDiceSchema.optional(),
    difficulty: z.enum(["regular", "hard", "extreme"]).optional(),
    shots: z.int().min(1).max(MAX_SHOTS).optional(),
    defence: z.enum([...DEFENCES, "none"]).optional(),
    damage: z.string().optional(),
    more: z.boolean().optional(),
  }),
  play(resolution, { weapon: name, bonus = 0, difficulty = "regular", shots = 1, defence, damage, more, ...given }) {
    const [attacker, target] = [resolution.named(given.who), resolution.named(given.target)];
    assertMayAttack(attacker, target);
    assertPresent(resolution.context, target);
    const own = weaponsOf(attacker);
    const named = name ? weaponNamed(attacker, name, damage) : bestOf(own);
    const { fight } = resolution.context.state;
    const held = [own, attacker.items, lastWielded(attacker, fight?.id) ?? []].flat();
    // Only the DM can say that something else lies to hand.
    const isAtHand = resolution.context.actor.role !== "player" || findNamed(held, named?.name ?? "");
    const known = attacker.kind === "monster" && resolution.context.actor.role === "player" ? [] : own;
    const weapon =
      (isAtHand && named) ||
      refuse(percentileText.noWeapon(attacker.name, listOf(known.map((one) => shown(one.name)))));
    typicalRoll(weapon.damage, {});
    if (shots > 1 && !weapon.isFirearm) refuse(percentileText.oneBlow);
    const blow = {
      attacker,
      target,
      weapon,
      difficulty,
      isSingle: shots === 1 && !more,
      ...withDie(bonus, shots > 1 ? -1 : 0),
    };
    const play = (): void => {
      if (fight && attacker.kind === "character")
        resolution.record(attacker, { wielded: { fight: fight.id, name: weapon.name } });
      for (const sheet of fight ? [attacker, target] : [])
        if (!isFighting(resolution.context, sheet))
          resolution.emit(joinFight(resolution.context, sheet, resolution.chance));
      if (!weapon.isRanged) melee(resolution, blow, defence);
      else for (let shot = 0; shot < shots && (!shot || resolution.now(target).hp); shot++) strike(resolution, blow);
    };
    takeTurn(resolution, attacker, play, { more: more === true });
  },
});

export const spawn = defineRule({
  name: "spawn",
  description:
    'Give a foe or an NPC a sheet. What you leave out is as for an ordinary person. stats: {"DEX":60,"Dodge":30,"Armour":1}, with INT 0 if mindless. attacks: {"claws":"45% 1d6"}. It joins any fight.',
  tool: true,
  input: z.object({
    name: shortName,
    hp: wholeNumber.min(1).optional(),
    stats: z.record(shortName, wholeNumber).optional(),
    attacks: z.record(shortName, z.string()).optional(),
    attack: z.string().optional(),
    count: spawnCount,
    ally: z.boolean().optional(),
    orders: label.optional(),
  }),
  play(resolution, { name, hp, stats, attack, attacks: named, count = 1, ally, orders: words }) {
    const { context, chance } = resolution;
    const { orders, notes } = readOrders(context, words);
    const blank = sheetSchema.parse({ id: context.newId(), name, kind: "monster", ally, orders, hp: 1, maxHp: 1 });
    const attacks = { ...(attack && { [NAMELESS_ATTACK]: attack }), ...named };
    const { sheet } = patchSheet(context, blank, { who: name, reason: "", stats, attacks });
    const usual = Math.floor((characteristic(sheet, "CON") + characteristic(sheet, "SIZ")) / 10);
    const maxHp = hp ?? (sheet.maxHp > 1 ? sheet.maxHp : Math.max(1, usual));
    // A skill's author who writes "+2 1d6" means a d20, and would get a foe who hits twice in a hundred.
    const unlikely = Object.values(attacks).find((written) => /^\s*[+-]\d/.test(written));
    if (unlikely) refuse(percentileText.needsChance(unlikely));
    resolution.emit(...spawnMonsters(context, { ...sheet, hp: maxHp, maxHp }, count, chance), ...notes);
  },
});
