import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label, rollValues, typicalRoll } from "../../../game/action.js";
import { edgeSchema, namesSchema } from "../../../game/actions/check.js";
import { assertMayAttack } from "../../../game/fight.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import type { Cost } from "../entries.js";
import { byMight, mostUsesOf, multiattackOf } from "../multiattack.js";
import { chargeFor, claimTurn, involve, pay, spentBy } from "../resolve/economy.js";
import { applyEffect } from "../resolve/effects.js";
import { closeIn, outOfRange, standUp, walk } from "../resolve/movement.js";
import { boardOf, canReach, routeInto } from "../resolve/position.js";
import { leaveToDm } from "../resolve/power.js";
import type { Resolution } from "../resolve/resolution.js";
import { strike } from "../resolve/strike.js";
import { targetOf } from "../resolve/targets.js";
import { applyAll, assertMet, joiningUses, spendFor, useOf } from "../resolve/use.js";
import {
  type Grip,
  needsShieldHand,
  type Part,
  typedDamage,
  type Weapon,
  weaponRangeOf,
  weaponsOf,
} from "../weapons.js";
import { listed, pick, shown } from "../words.js";
import { defineRule } from "./rule.js";

const COVER = { half: 2, "three-quarters": 5 };
const MAX_TIMES = 10;
/** This marks a turn in which a target fell, or could not be reached. */
export const CUT_SHORT = "cut short";
/** Besides features, `with` takes these facts about the attack. */
const CIRCUMSTANCES = ["thrown", "ally near", "legendary", "off hand", "nonlethal"];

/** With no weapon named, a monster makes its Multiattack, and anyone else uses the best that is to hand. */
function routineOf(
  resolution: Resolution,
  user: Creature,
  written: string | undefined,
  grip: Grip,
  times?: number,
): Weapon[] {
  const weapons = weaponsOf(user, grip);
  const isRoutine = !written || /^multi ?attack$|^多重攻/.test(nameKey(written));
  const named = (name: string): Weapon | undefined => {
    const wanted = user.library.gear(name)?.name ?? name;
    const options = weapons.map((weapon) => ({ name: weapon.power.name, weapon }));
    return (pick(options, wanted) ?? pick(options, name.replace(/^(?:fists?|punch|kick)$/i, "unarmed")))?.weapon;
  };
  const hasTwo = (name: string): boolean =>
    user.sheet.items.some((item) => item.count > 1 && user.library.gear(item.name)?.name === name);
  const isToHand = ({ power, tags }: Weapon): boolean =>
    grip.offhand
      ? tags.includes("light") && (!spentBy(resolution, user).used.includes(power.name) || hasTwo(power.name))
      : !needsShieldHand(user, tags) && Boolean(chargeFor(user, spentBy(resolution, user), "attack", power.name, tags));
  const routine = isRoutine && !times ? multiattackOf(user, weapons) : [];
  if (routine.length) return routine;
  const best = byMight(weapons).find(isToHand);
  if (isRoutine && grip.offhand && !best) refuse(fifthText.noSecondWeapon(user.name));
  const weapon = isRoutine ? (best ?? byMight(weapons)[0]) : named(written);
  if (!weapon) refuse(fifthText.lacks(user.name, written ?? "", listed(weapons.map(({ power }) => power.name))));
  return Array<Weapon>(times ?? 1).fill(weapon);
}

/** Takes one attack out of its maker's turn. */
function payForAttack(resolution: Resolution, given: Creature, { power, tags }: Weapon, cost: Cost): void {
  const isOwnTurn = resolution.state.fight?.current === given.id;
  if (cost === "reaction" && isOwnTurn) refuse(fifthText.ownTurn);
  pay(resolution, given, { ...power, cost }, tags);
  const user = resolution.now(given);
  const { fight } = resolution.state;
  const { used } = spentBy(resolution, user);
  const most = mostUsesOf(user, weaponsOf(user), power.name, tags);
  if (used.filter((name) => name === power.name).length > most) refuse(fifthText.noMore(user.name, shown(power.name)));
  if (cost === "bonus") {
    const isAfterLight = !fight || used.includes("light");
    assertMet({ ...power, needs: ["light", "after-light-attack"] }, [
      ...tags,
      ...(isAfterLight ? ["after-light-attack"] : []),
    ]);
  }
  if (fight && needsShieldHand(user, tags))
    applyEffect(resolution, user, { name: "shield stowed", until: "bearer-start" });
}

/**
 * Brings an attacker into reach, and gives the weapon as it is then used. One that cannot get there throws what can be
 * thrown, shoots if no weapon was named, or else goes as far as it can and keeps its action.
 */
function closeInWith(
  resolution: Resolution,
  user: Creature,
  target: Creature,
  weapon: Weapon,
  isNamed: boolean,
): Weapon | undefined {
  const reaches = (one: Weapon): boolean => canReach(resolution, user, [target], weaponRangeOf(one));
  const fallbacks = weaponsOf(user, { thrown: true }).filter(
    ({ tags, power }) => tags.includes("ranged") && (!isNamed || power.name === weapon.power.name),
  );
  const used = [weapon, ...byMight(fallbacks)].find(reaches);
  if (used) return closeIn(resolution, user, [target], weaponRangeOf(used)) ? used : undefined;
  const { route } = routeInto(resolution, user, [target], weaponRangeOf(weapon));
  if (!route?.feet) refuse(outOfRange(resolution, user, target, weaponRangeOf(weapon)));
  if (walk(resolution, user, route)) resolution.note(outOfRange(resolution, user, target, weaponRangeOf(weapon)));
  return undefined;
}

function extraPart(resolution: Resolution, user: Creature, extra: string): Part {
  const { dice, type } = typedDamage(extra);
  if (typicalRoll(dice.replace(/^\+/, ""), rollValues(resolution.context, user.sheet)).comment)
    refuse(fifthText.noSuch(extra, fifthText.examples.extra));
  return { name: "situation", dice, type };
}

export const attack = defineRule({
  name: "attack",
  description:
    'Settle weapon attacks from the sheet; no numbers needed. A monster with no weapon named makes its whole Multiattack. times: attacks to make. with: ["divine smite 2", "stunning strike", "reckless attack", "thrown", "nonlethal", "ally near" (with no map), "legendary"]. edge, bonus, extra and cover are only for what the sheets cannot show.',
  tool: true,
  ordered: ["who", "target"],
  input: z.object({
    who: z.string(),
    target: z.string(),
    weapon: label.optional(),
    times: z.int().min(1).max(MAX_TIMES).optional(),
    with: namesSchema.optional(),
    edge: edgeSchema,
    bonus: z.string().optional(),
    extra: z.string().optional(),
    cover: z.enum(["half", "three-quarters"]).optional(),
    offhand: z.boolean().optional(),
    reaction: z.boolean().optional(),
  }),
  play(resolution, given) {
    const user = resolution.named(given.who);
    let target = targetOf(resolution, user, given.target);
    assertMayAttack(user.sheet, target.sheet);
    const words = (given.with ?? []).map((one) =>
      nameKey(one).replaceAll("-", " ").replace("offhand", "off hand").replace("non lethal", "nonlethal"),
    );
    const [thrown, isFlanked, isLegendary, isOffhand, isMerciful] = CIRCUMSTANCES.map((one) => words.includes(one));
    const { reaction, edge, bonus } = given;
    // A monk's extra strike is a bonus action too, but adds its ability to the damage.
    const offhand = (given.offhand || isOffhand) && !/unarmed|徒手/i.test(given.weapon ?? "");
    const joined = joiningUses(
      user,
      words.filter((one) => !CIRCUMSTANCES.includes(one) && one !== "sneak attack"),
      ["hit", "attack"],
      CIRCUMSTANCES,
    );
    let riders = joined.filter(({ power }) => power.joins === "hit");
    const cost = isLegendary ? "legendary" : reaction ? "reaction" : offhand ? "bonus" : "attack";
    const routine = routineOf(resolution, user, given.weapon, { thrown, offhand }, cost === "attack" ? given.times : 1);
    const extra = given.extra ? [extraPart(resolution, user, given.extra)] : [];
    claimTurn(resolution, user, cost);
    involve(resolution, target);
    standUp(resolution, user);
    for (const [place, chosen] of routine.entries()) {
      if (place && !resolution.now(target).sheet.hp) target = targetOf(resolution, user, given.target, target);
      const { sheet } = resolution.now(target);
      if (place && (!sheet.hp || !resolution.now(user).sheet.hp)) {
        const left = routine.slice(place).map((one) => one.power.name);
        if (!sheet.hp) resolution.note(undefined, `${user.name} may still attack another with: ${left.join(", ")}.`);
        break;
      }
      // The DM may be settling a reaction to something that happened before everyone moved on.
      const weapon =
        reaction && resolution.context.actor.role !== "player"
          ? chosen
          : closeInWith(resolution, resolution.now(user), target, chosen, Boolean(given.weapon));
      if (!weapon) return resolution.markUsed(user, [CUT_SHORT]);
      const { power, tags, toHit, toDamage } = weapon;
      payForAttack(resolution, user, weapon, cost);
      for (const one of place ? [] : joined) {
        assertMet(one.power, tags);
        if (one.power.joins === "attack") applyAll(resolution, one, user, one.power.effects);
      }
      const use = { ...useOf(resolution.now(user), power), edge, bonus, toHit, riders };
      spendFor(resolution, use);
      const cover = given.cover && COVER[given.cover];
      const all = [
        ...tags,
        ...(isFlanked && !boardOf(resolution) ? ["ally-near"] : []),
        ...(isMerciful && tags.includes("melee") ? ["nonlethal"] : []),
      ];
      if (!strike(resolution, { ...use, tags: all, cover, toDamage: [...toDamage, ...extra] }, target)) continue;
      riders = [];
      if (!resolution.now(target).sheet.hp) resolution.markUsed(user, [CUT_SHORT]);
      if (power.leftToDm) leaveToDm(resolution, power, true);
    }
  },
});
