import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label, rollValues, typicalRoll } from "../../../game/action.js";
import { findNamed } from "../../../game/names.js";
import { booksText } from "../../../text/books.js";
import { fifthText } from "../../../text/fifth.js";
import { fightText } from "../../../text/fights.js";
import { parseNumber } from "../../../text/numbers.js";
import { refuse } from "../../../text/refusal.js";
import { powersOf } from "../choices.js";
import type { Creature } from "../creature.js";
import { DAMAGE_TYPES } from "../entries.js";
import { highestOf, sumOf } from "../formula.js";
import { defineRule, edgeSchema, namesSchema } from "../resolve/aftermath.js";
import { finish, pay, spentBy } from "../resolve/economy.js";
import { leaveToDm } from "../resolve/power.js";
import type { Resolution } from "../resolve/resolution.js";
import { strike } from "../resolve/strike.js";
import { applyAll, assertMet, spendFor, type Use, useOf } from "../resolve/use.js";
import { type Grip, type Part, type Weapon, weaponsOf } from "../weapons.js";
import { listed, pick } from "../words.js";

const COVER = { half: 2, "three-quarters": 5 };
const MAX_TIMES = 10;
/** Besides features, `with` takes these facts about the attack. */
const CIRCUMSTANCES = ["thrown", "ally near", "legendary"];

/** Finds the features that join an attack or a spell, as in "divine smite 2". */
export function joiners(user: Creature, names: string[], kinds: string[]): Use[] {
  const powers = powersOf(user).filter(({ joins }) => joins && kinds.includes(joins));
  return names.map((written) => {
    const amount = Number(/\d+/.exec(written)?.[0]) || undefined;
    const power = pick(powers, written.replace(/\d+|\blevel\b|[()環环]/gi, "").trim());
    return useOf(user, power ?? refuse(fifthText.lacks(user.name, written, listed(powers.map(({ name }) => name)))), {
      amount,
    });
  });
}

const mightOf = ({ power, toDamage }: Weapon): number =>
  highestOf(sumOf([...(power.damage ?? []), ...toDamage].map(({ dice }) => dice)));

/** Reads which attacks a Multiattack is made of. Gives none unless they add up to its count. */
function multiattackOf({ statBlock }: Creature, weapons: Weapon[]): Weapon[] {
  const text = statBlock?.traits.find(({ name }) => /^multi/i.test(name))?.text ?? "";
  const [first = ""] = text.toLowerCase().split(/alternatively|, or | or (?:it|two|three)\b/);
  const routine = [
    ...first.matchAll(
      /\b(one|two|three|four|five|six) (?:attacks? )?(?:with (?:its|his|her|their) )?(\w+)(?: (\w+))?/g,
    ),
  ].flatMap(([, count = "", word = "", next = ""]) => {
    const options = weapons.map((weapon) => ({ name: weapon.power.name.replace(/ \(.*/, ""), weapon }));
    const found = findNamed(options, `${word} ${next}`) ?? findNamed(options, word);
    return found ? Array<Weapon>(parseNumber(count) ?? 0).fill(found.weapon) : [];
  });
  return routine.length === statBlock?.multiattack ? routine : [];
}

/** With no weapon named, a monster makes its Multiattack, and anyone else uses their best weapon. */
function routineOf(user: Creature, written: string | undefined, grip: Grip, times?: number): Weapon[] {
  const weapons = weaponsOf(user, grip);
  const isRoutine = !written || /^multi ?attack$|^多重攻/.test(nameKey(written));
  const named = (name: string): Weapon | undefined => {
    const wanted = user.library.gear(name)?.name ?? name;
    const options = weapons.map((weapon) => ({ name: weapon.power.name, weapon }));
    return (pick(options, wanted) ?? pick(options, name.replace(/^(?:fists?|punch|kick)$/i, "unarmed")))?.weapon;
  };
  const routine = isRoutine && !times ? multiattackOf(user, weapons) : [];
  if (routine.length) return routine;
  const weapon = isRoutine ? weapons.toSorted((a, b) => mightOf(b) - mightOf(a))[0] : named(written);
  if (!weapon) refuse(fifthText.lacks(user.name, written ?? "", listed(weapons.map(({ power }) => power.name))));
  return Array<Weapon>(times ?? ((isRoutine && user.statBlock?.multiattack) || 1)).fill(weapon);
}

function extraPart(resolution: Resolution, user: Creature, extra: string): Part {
  const type = DAMAGE_TYPES.find((one) => extra.toLowerCase().includes(one));
  const dice = extra.replace(new RegExp(`[[(]?${type}[\\])]?`, "i"), "").trim();
  if (typicalRoll(dice.replace(/^\+/, ""), rollValues(resolution.context, user.sheet)).comment)
    refuse(fifthText.noSuch(extra, "1d6 fire"));
  return { name: "situation", dice, type };
}

export const attack = defineRule({
  name: "attack",
  description:
    'Settle weapon attacks from the sheet; no numbers needed. A monster with no weapon named makes its whole Multiattack. times: attacks to make. with: ["divine smite 2", "stunning strike", "reckless attack", "thrown", "ally near", "legendary"]. edge, bonus, extra and cover are only for what the sheets cannot show.',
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
    const [user, target] = [resolution.named(given.who), resolution.named(given.target)];
    if (user.id === target.id) refuse(fightText.ownTarget);
    if (target.sheet.dead) refuse(booksText.isDead(target.name));
    if (target.sheet.kind === "monster" && !target.sheet.hp) refuse(fightText.isDown(target.name));
    const words = (given.with ?? []).map((one) => nameKey(one).replaceAll("-", " "));
    const [thrown, isFlanked, isLegendary] = CIRCUMSTANCES.map((one) => words.includes(one));
    const { offhand, reaction, edge, bonus } = given;
    const joined = joiners(
      user,
      words.filter((one) => !CIRCUMSTANCES.includes(one) && one !== "sneak attack"),
      ["hit", "attack"],
    );
    let riders = joined.filter(({ power }) => power.joins === "hit");
    const cost = isLegendary ? "legendary" : reaction ? "reaction" : offhand ? "bonus" : "attack";
    const routine = routineOf(user, given.weapon, { thrown, offhand }, cost === "attack" ? given.times : 1);
    const extra = given.extra ? [extraPart(resolution, user, given.extra)] : [];
    for (const [place, { power, tags, toHit, toDamage }] of routine.entries()) {
      const { sheet } = resolution.now(target);
      // The attacks that a fallen target did not need are kept for another.
      if (place && (!sheet.hp || !resolution.now(user).sheet.hp)) break;
      pay(resolution, user, { ...power, cost }, tags);
      const hasAttacked = !resolution.state.fight || spentBy(resolution, resolution.now(user)).hasAttacked;
      if (offhand)
        assertMet({ ...power, needs: ["light", "after-attack"] }, [...tags, ...(hasAttacked ? ["after-attack"] : [])]);
      for (const one of place ? [] : joined) {
        assertMet(one.power, tags);
        if (one.power.joins === "attack") applyAll(resolution, one, user, one.power.effects);
      }
      const use = { ...useOf(resolution.now(user), power), edge, bonus, toHit, riders };
      spendFor(resolution, use);
      const cover = given.cover && COVER[given.cover];
      const all = [...tags, ...(isFlanked ? ["ally-near"] : [])];
      if (!strike(resolution, { ...use, tags: all, cover, toDamage: [...toDamage, ...extra] }, target)) continue;
      riders = [];
      if (power.leftToDm) leaveToDm(resolution, power, true);
    }
    finish(resolution, user);
  },
});
