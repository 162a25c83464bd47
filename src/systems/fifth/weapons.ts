import { nameKey, plainKey } from "../../base/strings.js";
import { FEET_PER_SQUARE } from "../../game/board/board.js";
import { findNamed } from "../../game/names.js";
import { signed } from "../../game/notation.js";
import { englishName } from "./content/names.js";
import { type Creature, tagOf } from "./creature.js";
import { type Ability, DAMAGE_TYPES, type Gear, type Power } from "./entries.js";
import { fill, highestOf } from "./formula.js";

/** A part is one named term of a sum, so that a card can say where it came from. */
export interface Part {
  name: string;
  dice: string;
  type?: string;
}

export interface Weapon {
  power: Power;
  tags: string[];
  toHit: Part[];
  /** These are added to the power's own damage. */
  toDamage: Part[];
}

const UNARMED: Gear = {
  kind: "gear",
  name: "Unarmed strike",
  weapon: { martial: false, ranged: false, damage: { dice: "1", type: "bludgeoning" }, properties: [] },
};

const NET: Partial<Power> = { damage: [], effects: [{ name: "restrained", escape: 10, largest: "large" }] };

export interface Grip {
  thrown?: boolean;
  offhand?: boolean;
}

export function castingAbilityOf({ classes, statBlock }: Creature, className?: string): Ability | undefined {
  const casters = classes.filter(({ casting }) => casting);
  return (
    (casters.find(({ name }) => name === className) ?? casters[0])?.casting?.ability ?? statBlock?.casting?.ability
  );
}

function wielded(creature: Creature, { name, base = name, plus = 0, material, weapon }: Gear, grip: Grip): Weapon[] {
  if (!weapon) return [];
  const { martial, ranged, properties, range, versatile, damage } = weapon;
  const isUnarmed = name === UNARMED.name;
  const isDueling = creature.tags.has("shield") || creature.record.build?.choices.includes("dueling");
  const isTwoHanded =
    properties.includes("two-handed") || Boolean(versatile && !isDueling && !grip.thrown && !grip.offhand);
  const isRanged = ranged || Boolean(grip.thrown && properties.includes("thrown"));
  const marks = {
    [isRanged ? "ranged" : "melee"]: true,
    "ranged-weapon": ranged,
    "two-handed": isTwoHanded,
    "monk-weapon": !ranged && !properties.includes("two-handed") && (!martial || base === "Shortsword"),
    unarmed: isUnarmed,
    offhand: grip.offhand,
    magical: plus > 0,
  };
  const tags = [
    "weapon",
    tagOf(base),
    ...properties,
    ...(material ? [material] : []),
    ...Object.keys(marks).filter((mark) => marks[mark]),
  ];
  const granted = creature.modifiers("weapon-ability", tags).flatMap(({ value }) => value.split("/"));
  const abilities = [ranged ? "dex" : "str", ...(properties.includes("finesse") ? ["str", "dex"] : []), ...granted];
  const ability = abilities
    .map((one) => (one === "spell" ? (castingAbilityOf(creature) ?? "str") : (one as Ability)))
    .reduce((best, one) => (creature.mod(one) > creature.mod(best) ? one : best));
  const dice = [
    (isTwoHanded && versatile) || damage.dice,
    ...creature.modifiers("weapon-die", tags).map(({ value }) => value),
  ];
  const isTrained =
    isUnarmed ||
    !creature.record.build ||
    [martial ? "martial" : "simple", plainKey(base)].some((one) => creature.isTrained(one));
  const mod = creature.mod(ability);
  const magic = { name: "magic", dice: signed(plus) };
  return [
    {
      power: {
        name,
        cost: "attack",
        attack: { melee: !isRanged, ranged: isRanged, reach: properties.includes("reach") ? 10 : 5, range },
        damage: [
          { type: damage.type, dice: dice.reduce((best, one) => (highestOf(one) > highestOf(best) ? one : best)) },
        ],
        ...(base === "Net" && NET),
      },
      tags: [...tags, ability],
      toHit: [
        { name: ability, dice: signed(mod) },
        { name: "proficiency", dice: signed(isTrained ? creature.prof : 0) },
        magic,
      ],
      toDamage: [{ name: ability, dice: signed(grip.offhand ? Math.min(0, mod) : mod) }, magic],
    },
  ];
}

/** A stat block's attack, or one that was saved on the sheet, has its totals already. */
function listedWeapon(power: Power, { thrown }: Grip = {}): Weapon {
  const { bonus = 0, melee, ranged, spell } = power.attack ?? {};
  const isRanged = ranged && (!melee || thrown);
  const tags = [
    isRanged ? "ranged" : "melee",
    ...(spell ? ["spell", "magical"] : ["weapon", isRanged ? "dex" : "str"]),
  ];
  return { power, tags, toHit: [{ name: "", dice: signed(bonus) }], toDamage: [] };
}

/** Reads "2d6 fire", "2d6[fire]", "2d6 fire damage" or 2d6火焰. */
export function typedDamage(written: string): { dice: string; type?: string } {
  const [, dice = "", word = ""] =
    /^(.*?)[ [(（]*([a-z]{4,}|\p{sc=Han}{2,4}?)[\])）]?(?: damage|[傷伤]害)?$/u.exec(written.trim().toLowerCase()) ??
    [];
  const type = DAMAGE_TYPES.find((one) => one === nameKey(englishName(word)));
  return type ? { dice, type } : { dice: written.trim().toLowerCase() };
}

/** An attack that is saved on a sheet has only its name to say that it is a ranged one. */
const SHOOTS = /bow|sling|dart|bolt|\bray\b|blast|gun|pistol|musket|rifle|spit|[弓弩箭鏢镖]|射/i;
const USUAL_RANGE = [80, 320];

function savedWeapon(
  { values, library }: Creature,
  { name, bonus, damage }: Creature["sheet"]["attacks"][number],
): Weapon {
  const { dice: written, type = "" } = typedDamage(damage);
  const dice = fill(written, values);
  const range =
    library.gear(name)?.weapon?.ranged || SHOOTS.test(name)
      ? (library.gear(name)?.weapon?.range ?? USUAL_RANGE)
      : undefined;
  const weapon = listedWeapon({
    name,
    cost: "attack",
    attack: { melee: !range, ranged: Boolean(range), range },
    damage: [{ dice, type }],
  });
  return { ...weapon, toHit: [{ name: "", dice: fill(bonus, values) }] };
}

export const needsShieldHand = (creature: Creature, tags: string[]): boolean =>
  tags.includes("two-handed") && creature.tags.has("shield");

/** Gives a weapon's reach, or its long range, in feet. */
export function weaponRangeOf({ power: { attack }, tags }: Weapon): number {
  return tags.includes("ranged") ? (attack?.range?.at(-1) ?? Infinity) : (attack?.reach ?? FEET_PER_SQUARE);
}

/** Lists what a creature can attack with. An attack that is saved on its sheet replaces one of the same name. */
export function weaponsOf(creature: Creature, grip: Grip = {}): Weapon[] {
  const { sheet, statBlock, gear, isShaped } = creature;
  const saved = isShaped ? [] : sheet.attacks.map((one) => savedWeapon(creature, one));
  const listed = (statBlock?.powers ?? []).filter(({ attack, cost }) => attack && cost === "attack");
  const carried = [...gear, ...(listed.length ? [] : [UNARMED])].flatMap((one) => wielded(creature, one, grip));
  const derived = [...listed.map((one) => listedWeapon(one, grip)), ...carried];
  return [...saved, ...derived.filter(({ power }) => isShaped || !findNamed(sheet.attacks, power.name))];
}
