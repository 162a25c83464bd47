import { describe, expect, it } from "vitest";
import { figuresOf } from "../../../../src/systems/fifth/content/figures.js";
import { libraryOf } from "../../../../src/systems/fifth/content/library.js";
import { parseModifier, splitModifiers } from "../../../../src/systems/fifth/modifiers.js";
import { SPELL_ROWS } from "../../../../src/systems/fifth/rows/spells.js";
import { hero, Party } from "../party.js";
import { read, spellBlock, statBlock } from "./samples.js";

const library = libraryOf({});
const monsters = library.names("monster").map(library.monster);
const spells = library.names("spell").map(library.spell);
const powers = [...spells, ...monsters.flatMap((monster) => monster.powers)];
const namesOf = (entries) => entries.map(({ name }) => name);

describe("the library", () => {
  it("reads all 325 monsters and 319 spells", () => {
    expect([monsters, spells].map((entries) => entries.filter(Boolean).length)).toEqual([325, 319]);
  });

  it.each([
    ["monster", "WOLVES", "Wolf"],
    ["monster", "地精", "Goblin"],
    ["monster", "incubus", "Succubus/Incubus"],
    ["spell", "火球術", "Fireball"],
    ["spell", "Melf’s acid arrow", "Acid Arrow"],
    ["spell", "Bigby's hand", "Arcane Hand"],
  ])("finds the %s %s", (kind, written, name) => expect(library[kind](written).name).toBe(name));

  it("prefers a GM's entry under every name, lists it once, and keeps it from other campaigns", () => {
    const own = read(
      statBlock().replace("Bog Warden", "Goblin") + spellBlock("It glows.").replace("Brine Lash", "Bless"),
    ).library;
    expect(["goblins", "地精"].map((name) => own.monster(name).hp)).toEqual([45, 45]);
    expect(own.spell("bless").effects).toBeUndefined();
    expect(own.names("monster")).toHaveLength(325);
    expect(library.monster("goblin").hp).toBe(7);
  });

  it("gives an entry's figures with all of its dice", () => {
    expect(figuresOf(library.monster("wyvern"))).toMatchObject({ kind: "monster", hp: 110, multiattack: 2 });
    expect(figuresOf(library.monster("wyvern")).attacks[2]).toEqual({
      name: "Stinger",
      bonus: 7,
      damage: "2d6+4 piercing + 7d6 poison",
    });
    expect(figuresOf(library.spell("bless"))).toEqual({
      kind: "spell",
      name: "Bless",
      level: 1,
      save: null,
      damage: null,
    });
    expect(figuresOf(library.spell("fireball"))).toMatchObject({ save: "dex", damage: "8d6 fire" });
  });
});

describe("the SRD", () => {
  it("has an attack for every action that has a bonus to hit, and damage for every hit that has dice", () => {
    const actions = monsters.flatMap((monster) => monster.powers);
    expect(namesOf(actions.filter(({ text, attack }) => /\d to hit/.test(text) && !attack))).toEqual([]);
    expect(namesOf(actions.filter(({ text, damage }) => /Hit: \d/.test(text) && !damage))).toEqual([]);
  });

  it("has a count for every Multiattack, and a spell for every name in a monster's lists", () => {
    const uncounted = monsters.filter(
      ({ traits, multiattack }) => !multiattack && traits.some(({ name }) => /^Multi/.test(name)),
    );
    const listed = monsters.flatMap(({ casting }) => (casting ? [...casting.spells, ...namesOf(casting.innate)] : []));
    expect([uncounted, listed.filter((name) => !library.spell(name))]).toEqual([[], []]);
  });

  it("settles every spell with dice of damage, except where the damage is a mishap or a side effect", () => {
    const isSettled = ({ damage, save, effects = [] }) =>
      damage ??
      save?.damage ??
      [...effects, ...(save?.effects ?? [])].some(
        ({ name, repeatDamage }) => repeatDamage ?? /damage|retaliate/.test(library.effect(name).modifiers),
      );
    expect(namesOf(spells.filter((spell) => figuresOf(spell).damage && !isSettled(spell)))).toEqual([
      ...["Bestow Curse", "Dimension Door", "Earthquake", "Geas", "Meld into Stone", "Web", "Wish"],
    ]);
  });

  it("upcasts or scales every settled spell whose text says that its damage or healing grows", () => {
    const growing = spells.filter(({ text }) => /(?:damage|healing)[^.]{0,60} increases? by \d+d/.test(text));
    expect(namesOf(growing.filter(({ upcast, scales }) => !upcast && !scales))).toEqual(["Phantasmal Killer"]);
  });

  it("applies only effects that exist, whose modifiers can all be read", () => {
    const applied = powers.flatMap(({ effects = [], save }) => namesOf([...effects, ...(save?.effects ?? [])]));
    expect(applied.filter((name) => !library.effect(name) && !name.split("/").every(library.effect))).toEqual([]);
    const traits = monsters.flatMap((monster) => monster.traits.filter((trait) => trait.modifiers));
    const modifiers = [...monsters, ...traits, ...library.names("effect").map(library.effect)].flatMap((one) =>
      splitModifiers(one.modifiers),
    );
    expect(modifiers.filter((words) => !parseModifier(words))).toEqual([]);
  });

  it("has a spell for every row", () => {
    expect(Object.keys(SPELL_ROWS).filter((name) => library.spell(name)?.name !== name)).toEqual([]);
  });

  it("has the package's errors corrected", () => {
    expect(library.monster("skeleton").modifiers).toContain("immune poison;");
    expect(library.monster("shrieker").modifiers).toContain("deafened");
    expect(library.monster("adult brass dragon").legendaryActions).toBe(3);
    expect(library.monster("black dragon wyrmling").powers[1].save.damage[0].dice).toBe("5d8");
  });

  it("has a troll regenerate, except in the turn after it is burnt", () => {
    const party = new Party(hero("Korg", "fighter", 1));
    party.play("spawn", { name: "Troll" });
    party.fight().play("damage", { who: "Troll", amount: "30", type: "fire", reason: "a torch" });
    expect(party.until("Troll").lost("Troll")).toBe(30);
    expect(party.until("Troll").lost("Troll")).toBe(20);
  });
});
