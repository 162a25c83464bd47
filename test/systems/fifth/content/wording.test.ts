import { describe, expect, it } from "vitest";
import { ROOT, read, spellBlock, statBlock, warden } from "./samples.js";

const ROOTED = { attack: { bonus: 5, melee: true, reach: 10 }, damage: [{ dice: "2d8+3", type: "bludgeoning" }] };
const fire = (dice) => [{ dice, type: "fire" }];

/** Gives all that was read of an action, so that a test fails on a field too many. */
function action(words, title = "Lash") {
  const { name, text, cost, ...fields } = warden({ actions: `***${title}.*** ${words}` }).powers[0];
  return fields;
}

function spell(words, head) {
  const { kind, name, text, level, school, classes, range, cost, ...fields } = read(spellBlock(words, head)).content
    .spells[0];
  return fields;
}

describe("an attack", () => {
  it.each([
    ["has every part of its damage", " plus 3 (1d6) fire damage.", { damage: [...ROOTED.damage, ...fire("1d6")] }],
    ["that is versatile is made with one hand", ", or 14 (2d10 + 3) bludgeoning damage if used with two hands.", {}],
    [
      "of a swarm is weaker at half its HP",
      ", or 7 (1d8 + 3) bludgeoning damage if the swarm is Bloodied.",
      { damage: [{ ...ROOTED.damage[0], bloodied: "1d8+3" }] },
    ],
    [
      "may call for a save against more damage",
      ", and the target must make a DC 13 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one.",
      { save: { ability: "dex", dc: 13, damage: fire("2d6"), half: true } },
    ],
    [
      "may bring a condition whose save is repeated, and spare some creatures",
      ". If the target is a creature other than a plant, it must succeed on a DC 12 Wisdom saving throw or be stunned for 2 rounds. The target can repeat the saving throw at the end of each of its turns.",
      { save: { ability: "wis", dc: 12, except: ["plant"], effects: [{ name: "stunned", rounds: 2, repeat: true }] } },
    ],
    [
      "may grapple a small enough target, and restrain it meanwhile",
      ". If the target is Small or smaller, it is grappled (escape DC 14). Until this grapple ends, the target is restrained.",
      {
        effects: [
          { name: "grappled", escape: 14, largest: "small" },
          { name: "restrained", during: "grappled" },
        ],
      },
    ],
    [
      "may bring conditions in the wording of 2024",
      ", and the target has the Blinded and Deafened conditions until the end of the warden’s next turn.",
      {
        effects: [
          { name: "blinded", until: "user-end" },
          { name: "deafened", until: "user-end" },
        ],
      },
    ],
  ])("%s", (_, rest, fields) => expect(action(ROOT + rest)).toEqual({ ...ROOTED, ...fields }));

  it.each([
    " plus 7 (2d6) fire damage if the target is dry.",
    ", plus 7 (2d6) fire damage for every 10 feet that the warden moved.",
    ". If the target is wet, it takes an extra 7 (2d6) lightning damage.",
    ". If the target is wet, it must succeed on a DC 12 Strength saving throw or be knocked prone.",
    ". On a roll of 20, something snaps. The target is paralyzed.",
    ". At dawn, the target must succeed on a DC 12 Constitution saving throw. On a failed save, it takes 2d6 fire damage.",
    ". The target must succeed on a DC 12 Constitution saving throw at the start of its turn or take 2d6 fire damage.",
    ", and the target is blinded while it stays in the bog.",
    " plus 7 (2d6) sonic damage.",
    ", and the target forgets its name.",
  ])("leaves to the DM, and does not apply, the words%s", (rest) => {
    expect(action(ROOT + rest)).toEqual({ ...ROOTED, leftToDm: true });
    expect(read(statBlock({ actions: `***Lash.*** ${ROOT}${rest}` })).problems).toMatchObject([
      { severity: "warning", message: expect.stringContaining("Bog Warden: Lash is left to the DM") },
    ]);
  });

  it("whose bonus cannot be read deals no damage either", () => {
    expect(action(`${ROOT.replace("+5", "its maker's bonus")}.`)).toEqual({ leftToDm: true });
  });
});

describe("an action", () => {
  const BLAST = {
    save: { ability: "con", dc: 14, damage: fire("4d6"), half: true },
    area: { shape: "cone", feet: 30 },
  };
  const BREATH =
    "Constitution Saving Throw: DC 14, each creature in a 30-foot Cone. Failure: 14 (4d6) Fire damage. Success: Half damage.";

  it("reads the same in the wordings of 2014 and 2024", () => {
    const older =
      "Marsh gas flares in a 30-foot cone. Each creature in that area must make a DC 14 Constitution saving throw. On a failed save, a creature takes 14 (4d6) fire damage. On a successful save, it takes half as much damage.";
    expect([action(older), action(BREATH)]).toEqual([BLAST, BLAST]);
  });

  it.each([
    ["Recharge 5–6", { recharge: 5 }],
    ["2/Day", { uses: { count: 2, restoredBy: "long" } }],
    ["Recharges after a Short or Long Rest", { uses: { count: 1, restoredBy: "short" } }],
    ["At Night Only", { leftToDm: true }],
  ])("is limited by (%s)", (note, fields) =>
    expect(action(BREATH, `Flare (${note})`)).toEqual({ ...BLAST, ...fields }),
  );

  it("shares its recharge with the others of its menu", () => {
    const actions = `***Gases (Recharge 6).*** It vents one of the following gases.\n\n**Hot Gas.** ${BREATH}\n\n**Foul Gas.** ${BREATH}\n\n***Root.*** ${ROOT}.`;
    expect(warden({ actions }).powers.map(({ name, recharge, shares }) => [name, recharge, shares])).toEqual([
      ["Hot Gas", 6, "Gases"],
      ["Foul Gas", 6, "Gases"],
      ["Root", undefined, undefined],
    ]);
  });

  it("that is legendary does what the attack that it names does", () => {
    const actions = `***Root.*** ${ROOT}.\n### Legendary Actions\nLegendary Action Uses: 2.\n\n**Swipe (Costs 2 Actions).** The warden makes one root attack.`;
    expect(warden({ actions })).toMatchObject({
      legendaryActions: 2,
      powers: [{}, { ...ROOTED, cost: "legendary", legendaryCost: 2 }],
    });
  });

  it.each([
    ["The warden makes three attacks: two with its roots and one with its maw.", 3],
    ["The warden makes two Root attacks and one Maw attack.", 3],
    ["The warden makes two melee attacks or three ranged attacks.", 2],
    ["The warden makes four attacks, using Root or Maw in any combination.", 4],
    ["The warden attacks twice.", 2],
    ["The warden makes one attack for each of its roots.", 0],
  ])("is counted in the Multiattack: %s", (words, count) => {
    expect(warden({ actions: `***Multiattack.*** ${words}` }).multiattack).toBe(count);
  });

  it("that a Multiattack takes in costs nothing more, or costs the attack that it replaces", () => {
    const costIn = (words) =>
      warden({ actions: `***Multiattack.*** ${words}\n\n***Flare.*** ${BREATH}` }).powers[0].cost;
    expect(costIn("It uses Flare and makes two attacks.")).toBe("free");
    expect(costIn("It makes two attacks. It can replace one with Flare.")).toBe("attack");
    expect(costIn("It makes two attacks or uses Flare.")).toBe("action");
  });
});

describe("defences and traits", () => {
  it.each([
    [
      "**Damage Resistances** cold; piercing and slashing from nonmagical attacks that aren’t silvered",
      "resist cold; resist piercing/slashing if not-magical not-silvered",
    ],
    ["**Damage Resistances** cold, piercing from nonmagical weapons", "resist cold; resist piercing if not-magical"],
    ["**Immunities** Poison; Prone", "immune poison; immune prone"],
    ["**Damage Vulnerabilities** fire; slashing from axes", "vulnerable fire"],
  ])("are modifiers: %s", (fields, modifiers) => expect(warden({ fields }).modifiers).toBe(modifiers));

  it("are known by their wording and not by their names", () => {
    const trait = (words) => warden({ traits: `***Magic Resistance.*** ${words}` }).traits.at(-1);
    expect(trait("The warden has advantage on saving throws against spells.").modifiers).toBe("save adv if magical");
    expect(trait("While in mud, the warden has advantage on saving throws against spells.").modifiers).toBeUndefined();
  });

  it("include innate spells and slots", () => {
    const traits = `***Spellcasting.*** It is a 3rd-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 12).

Cantrips (at will): *guidance*

2nd level (2 slots): *barkskin*, *moonbeam*

***Innate Spellcasting.*** It can cast these:
- **At Will:** *fog cloud* (bogs only)
- **2/Day Each:** *entangle*, *sleep*`;
    expect(warden({ traits }).casting).toEqual({
      ...{ ability: "wis", dc: 12, bonus: 4, level: 3, slots: [0, 2], spells: ["guidance", "barkskin", "moonbeam"] },
      innate: [{ name: "fog cloud" }, { name: "entangle", uses: 2 }, { name: "sleep", uses: 2 }],
    });
  });
});

describe("a spell", () => {
  const BOLT =
    "Brine flies from your hand. Make a ranged spell attack against one creature. On a hit, it takes 1d8 fire damage.";
  const HIT = { attack: { ranged: true, spell: true }, damage: fire("1d8") };

  it("gains dice from higher slots, in either wording", () => {
    const older =
      "***At Higher Levels.*** When you cast this spell using a higher slot, the damage increases by 2d8 for every two slot levels above 2nd.";
    const newer = "**Using a Higher-Level Spell Slot.** The damage increases by 1d8 for each spell slot level above 2.";
    expect(spell(`${BOLT}\n\n${older}`)).toEqual({ ...HIT, upcast: { every: 2, damage: "2d8" } });
    expect(spell(`${BOLT}\n\n${newer}`)).toEqual({ ...HIT, upcast: { damage: "1d8" } });
  });

  it("that is a cantrip scales only if it does so by the usual die at the usual levels", () => {
    const cantrip = (words) => spell(`${BOLT} The damage increases by ${words}.`, { kind: "Evocation cantrip" });
    expect(cantrip("1d8 when you reach levels 5, 11, and 17")).toEqual({ ...HIT, scales: "dice" });
    expect(cantrip("1d4 when you reach levels 5, 11, and 17")).toEqual({ ...HIT, leftToDm: true });
    expect(cantrip("1d8 when you reach levels 4, 9, and 14")).toEqual({ ...HIT, leftToDm: true });
  });

  it("heals with its caster's modifier, and not at all if something unknown is added", () => {
    const healing = (words) => spell(`Up to two creatures regain Hit Points equal to 2d4 plus ${words}.`);
    expect(healing("your spellcasting ability modifier")).toEqual({ heal: "2d4+mod", targets: 2 });
    expect(healing("your level")).toEqual({ targets: 2, leftToDm: true });
  });

  it("that strikes those who enter it strikes nobody when it is cast", () => {
    const words =
      "Steam fills a 10-foot cube. When a creature enters the cube, it must succeed on a Constitution saving throw or take 2d6 fire damage.";
    expect(spell(words, { duration: "Concentration, up to 10 minutes" })).toEqual({
      ...{ save: { ability: "con", damage: fire("2d6") }, area: { shape: "cube", feet: 10 } },
      ...{ concentration: true, duration: { minutes: 10 }, again: "free", delayed: true },
    });
  });

  it("that offers options applies none of them", () => {
    const words =
      "Choose one of the following.\n\n**Scald.** The target takes 2d6 fire damage.\n\n**Soothe.** The target regains 2d6 hit points.";
    expect(spell(words)).toEqual({ leftToDm: true });
  });
});
