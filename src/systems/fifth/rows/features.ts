import type { Feature } from "../feature.js";
import { DRAGONS } from "./choices.js";
import { effectsOf } from "./conditions.js";

type Row = [level: number, name: string, fields?: string | Omit<Feature, "name" | "of" | "level">];

/** A row's fields may be just its modifiers. */
function rowsOf(of: string, rows: Row[], needs?: string): Feature[] {
  return rows.map(([level, name, fields]) => ({
    of,
    level,
    name,
    needs,
    ...(typeof fields === "string" ? { modifiers: fields } : fields),
  }));
}

const EXTRA_ATTACK: Row = [5, "Extra Attack", "attacks 2"];
const EVASION: Row = [7, "Evasion", "save evasion if dex"];
const FEY_ANCESTRY: Row = [1, "Fey Ancestry", "save adv if charmed; immune sleep"];
const SMALL: Row = [1, "Small", "attack dis if heavy"];
const DARKVISION: Row = [1, "Darkvision"];
const BARDIC_DIE = "1d{6+2*min(3,floor(level/5))}";
const KI = { spends: "Ki", ability: "wis" } as const;
const DIVINITY = { spends: "Channel Divinity" };
const SORCERY = { spends: "Sorcery Points", cost: "free", joins: "spell" } as const;
const TURNED = { ability: "wis", effects: [{ name: "turned", rounds: 10, onDamage: "ends" }] } as const;
const TURNING = { ...DIVINITY, area: { shape: "sphere", feet: 30 }, save: { ...TURNED, effects: [...TURNED.effects] } };

const styles = (of: string, level: number): Feature[] =>
  rowsOf(of, [
    [level, "Archery", "attack +2 if ranged-weapon"],
    [level, "Defense", "ac +1 if armored"],
    [level, "Dueling", "damage +2 if melee weapon not-two-handed/unarmed/offhand"],
    [level, "Great Weapon Fighting", "damage reroll if melee two-handed"],
    [level, "Two-Weapon Fighting", "damage +{max(0,ability)} if offhand"],
    [
      level,
      "Protection",
      {
        power: {
          cost: "reaction",
          needs: ["shield"],
          forOthers: true,
          effects: [{ name: "protected", until: "user-start" }],
        },
      },
    ],
  ]).map((row) => ({ ...row, needs: row.name.toLowerCase() }));

const options = (of: string, rows: Row[]): Feature[] =>
  rowsOf(of, rows).map((row) => ({ ...row, needs: row.name.toLowerCase() }));

const RACES: Feature[] = [
  ...rowsOf("dwarf", [
    DARKVISION,
    [1, "Dwarven Resilience", "resist poison; save adv if poison/poisoned"],
    [1, "Stonecunning"],
  ]),
  ...rowsOf("hill dwarf", [[1, "Dwarven Toughness", { hpPerLevel: 1 }]]),
  ...rowsOf("elf", [DARKVISION, FEY_ANCESTRY, [1, "Trance"]]),
  ...rowsOf("halfling", [
    SMALL,
    [1, "Lucky", "d20 lucky"],
    [1, "Brave", "save adv if frightened"],
    [1, "Halfling Nimbleness"],
  ]),
  ...rowsOf("lightfoot halfling", [[1, "Naturally Stealthy"]]),
  ...rowsOf("gnome", [SMALL, DARKVISION, [1, "Gnome Cunning", "save adv if int/wis/cha magical"]]),
  ...rowsOf("rock gnome", [
    [1, "Artificer's Lore"],
    [1, "Tinker"],
  ]),
  ...rowsOf("half-elf", [DARKVISION, FEY_ANCESTRY]),
  ...rowsOf("half-orc", [
    DARKVISION,
    [1, "Relentless Endurance", { modifiers: "survive once", uses: "1 long" }],
    [1, "Savage Attacks", "critical-dice 1 if melee weapon"],
  ]),
  ...rowsOf("tiefling", [
    DARKVISION,
    [1, "Hellish Resistance", { modifiers: "resist fire", spells: ["thaumaturgy"] }],
    [
      3,
      "Infernal Legacy",
      { uses: "1 long", freeSpells: ["hellish rebuke"], freeCasting: { ability: "cha", level: 2 } },
    ],
    [5, "Infernal Darkness", { uses: "1 long", freeSpells: ["darkness"], freeCasting: { ability: "cha" } }],
  ]),
  ...Object.entries(DRAGONS).flatMap(([dragon, { type, save, area }]) => {
    const breath = { ability: save, half: true, damage: [{ dice: "{2+floor((level-1)/5)}d6", type }] };
    const born: Row = [
      1,
      "Breath Weapon",
      { modifiers: `resist ${type}`, uses: "1 short", power: { ability: "con", area, save: breath } },
    ];
    const sorcerer: Row = [6, "Elemental Affinity", `damage +cha per-turn if spell ${type}`];
    return [...rowsOf("dragonborn", [born], dragon), ...rowsOf("sorcerer", [sorcerer], dragon)];
  }),
];

const MARTIAL: Feature[] = [
  ...rowsOf("barbarian", [
    [1, "Rage", { uses: "2 long", power: { cost: "bonus", self: true, effects: [{ name: "rage", rounds: 10 }] } }],
    ...[3, 6, 12, 17].map((level, i): Row => [level, "Rage", { uses: `${i + 3} long` }]),
    [1, "Unarmored Defense", "base-ac 10+dex+con if unarmored"],
    [
      2,
      "Reckless Attack",
      { power: { cost: "free", joins: "attack", self: true, effects: [{ name: "reckless", until: "user-start" }] } },
    ],
    [2, "Danger Sense", "save adv if dex not-is-blinded/is-deafened/is-incapacitated"],
    EXTRA_ATTACK,
    [5, "Fast Movement", "speed +10 if not-heavy-armor"],
    [7, "Feral Instinct", "check adv if initiative"],
    [9, "Brutal Critical", "critical-dice {floor((level-5)/4)} if melee weapon"],
  ]),
  ...rowsOf(
    "barbarian",
    [
      [
        3,
        "Frenzy",
        {
          power: {
            cost: "free",
            self: true,
            needs: ["is-rage"],
            effects: [{ name: "frenzy", rounds: 10 }],
            leftToDm: true,
          },
        },
      ],
      [6, "Mindless Rage", "immune charmed/frightened if is-rage"],
    ],
    "berserker",
  ),

  ...styles("fighter", 1),
  ...rowsOf("fighter", [
    [1, "Second Wind", { uses: "1 short", power: { cost: "bonus", self: true, heal: "1d10+level" } }],
    [
      2,
      "Action Surge",
      {
        uses: "{1+floor(level/17)} short",
        power: { cost: "free", self: true, effects: [{ name: "action surge", until: "user-start" }] },
      },
    ],
    [5, "Extra Attack", "attacks {2+floor(level/11)+floor(level/20)}"],
    [9, "Indomitable", { modifiers: "retry-save yes", uses: "{floor((level-5)/4)} long" }],
  ]),
  ...rowsOf(
    "fighter",
    [
      [3, "Improved Critical", "critical-range {19-floor(level/15)} if weapon"],
      [7, "Remarkable Athlete", "check +{ceil(prof/2)} if str/dex/con not-proficient"],
    ],
    "champion",
  ),

  ...rowsOf("monk", [
    [1, "Unarmored Defense", "base-ac 10+dex+wis if unarmored not-shield"],
    [
      1,
      "Martial Arts",
      [
        "weapon-die 1d{4+2*floor((level+1)/6)} if monk-weapon",
        "weapon-ability dex if monk-weapon",
        "bonus-attack yes if unarmed after-attack",
      ]
        .map((row) => `${row} unarmored not-shield`)
        .join(";"),
    ],
    [2, "Ki", { uses: "{level} short" }],
    [
      2,
      "Flurry of Blows",
      { power: { ...KI, cost: "bonus", self: true, needs: ["after-attack"], grants: { flurry: 2 } } },
    ],
    [
      2,
      "Patient Defense",
      { power: { ...KI, cost: "bonus", self: true, effects: [{ name: "dodging", until: "user-start" }] } },
    ],
    [2, "Step of the Wind", { power: { ...KI, cost: "bonus", self: true, movement: "dash" } }],
    [2, "Unarmored Movement", "speed +{10+5*floor((level-2)/4)} if unarmored not-shield"],
    [3, "Deflect Missiles", "parry 1d10+dex+level if ranged weapon"],
    [4, "Slow Fall"],
    EXTRA_ATTACK,
    [
      5,
      "Stunning Strike",
      {
        power: {
          ...KI,
          cost: "free",
          joins: "hit",
          needs: ["melee", "weapon"],
          save: { ability: "con", effects: [{ name: "stunned", until: "user-end" }] },
        },
      },
    ],
    [6, "Ki-Empowered Strikes", "damage magical if unarmed"],
    EVASION,
    [10, "Purity of Body", "immune poison/poisoned"],
    [14, "Diamond Soul", { trains: ["con save", "int save", "wis save", "cha save"] }],
  ]),
  ...rowsOf(
    "monk",
    [
      [
        3,
        "Open Hand Technique",
        {
          power: {
            ability: "wis",
            cost: "free",
            joins: "hit",
            needs: ["unarmed"],
            save: { ability: "dex", effects: [{ name: "prone" }] },
          },
        },
      ],
      [6, "Wholeness of Body", { uses: "1 long", power: { self: true, heal: "{3*level}" } }],
    ],
    "open hand",
  ),

  ...rowsOf("rogue", [
    [
      1,
      "Sneak Attack",
      "damage +{ceil(level/2)}d6 per-turn if finesse/ranged-weapon advantage/ally-near not-disadvantage",
    ],
    [1, "Thieves' Cant"],
    [2, "Cunning Action", "bonus-action dash/disengage/hide"],
    [5, "Uncanny Dodge", "parry half"],
    EVASION,
    [11, "Reliable Talent", "check at-least-10 if proficient"],
    [15, "Slippery Mind", { trains: ["wis save"] }],
    [20, "Stroke of Luck", { uses: "1 short" }],
  ]),
  ...rowsOf(
    "rogue",
    [
      [3, "Fast Hands"],
      [3, "Second-Story Work"],
    ],
    "thief",
  ),
];

const HALF_CASTERS: Feature[] = [
  ...styles("paladin", 2),
  ...rowsOf("paladin", [
    [1, "Divine Sense", { uses: "{max(1,1+cha)} long" }],
    [
      1,
      "Lay on Hands",
      { uses: "{5*level} long", power: { heal: "amount", price: "amount", except: ["undead", "construct"] } },
    ],
    [1, "Cure Poison", { power: { spends: "Lay on Hands", price: "5", cures: ["poisoned"] } }],
    [
      2,
      "Divine Smite",
      {
        power: {
          cost: "free",
          joins: "hit",
          spends: "slot",
          needs: ["melee", "weapon"],
          damage: [{ dice: "{min(5,slot+1)}d8", type: "radiant" }],
        },
        modifiers: "damage +1d8 radiant if divine-smite vs-undead/vs-fiend",
      },
    ],
    [3, "Divine Health"],
    [3, "Channel Divinity", { uses: "1 short" }],
    EXTRA_ATTACK,
    [6, "Aura of Protection", "save +{max(1,cha)} aura"],
    [10, "Aura of Courage", "immune frightened aura"],
    [11, "Improved Divine Smite", "damage +1d8 radiant if melee weapon not-unarmed"],
    [14, "Cleansing Touch", { uses: "{max(1,cha)} long" }],
  ]),
  ...rowsOf(
    "paladin",
    [
      [
        3,
        "Sacred Weapon",
        {
          spells: ["protection from evil and good", "sanctuary"],
          power: { ...DIVINITY, self: true, effects: [{ name: "sacred weapon", rounds: 10 }] },
        },
      ],
      [3, "Turn the Unholy", { power: { ...TURNING, only: ["fiend", "undead"] } }],
      [5, "Oath Spells 2", { spells: ["lesser restoration", "zone of truth"] }],
      [7, "Aura of Devotion", "immune charmed aura"],
      [9, "Oath Spells 3", { spells: ["beacon of hope", "dispel magic"] }],
      [13, "Oath Spells 4", { spells: ["freedom of movement", "guardian of faith"] }],
      [17, "Oath Spells 5", { spells: ["commune", "flame strike"] }],
    ],
    "devotion",
  ),

  ...styles("ranger", 2),
  ...rowsOf("ranger", [
    [1, "Favored Enemy"],
    [1, "Natural Explorer"],
    [3, "Primeval Awareness"],
    EXTRA_ATTACK,
    [14, "Vanish", "bonus-action hide"],
  ]),
  ...options("ranger", [
    [3, "Colossus Slayer", "damage +1d8 per-turn if weapon vs-hurt"],
    [
      3,
      "Horde Breaker",
      { power: { cost: "free", self: true, needs: ["after-attack"], grants: { attacks: 1 }, leftToDm: true } },
    ],
    [3, "Giant Killer"],
  ]),
];

const CASTERS: Feature[] = [
  ...rowsOf("bard", [
    [
      1,
      "Bardic Inspiration",
      {
        uses: "{max(1,cha)} long",
        power: { cost: "bonus", forOthers: true, effects: [{ name: "bardic inspiration", minutes: 10 }] },
      },
    ],
    [5, "Bardic Inspiration", { uses: "{max(1,cha)} short" }],
    [2, "Jack of All Trades", "check half-proficiency if not-proficient"],
    [2, "Song of Rest", "healing +1d{6+2*floor(max(0,level-5)/4)} aura if short-rest"],
    [6, "Countercharm"],
  ]),
  ...rowsOf(
    "bard",
    [
      [
        3,
        "Cutting Words",
        {
          power: {
            cost: "reaction",
            spends: "Bardic Inspiration",
            forOthers: true,
            effects: [{ name: "cutting words", until: "bearer-end" }],
          },
        },
      ],
    ],
    "lore",
  ),

  ...rowsOf("cleric", [
    [2, "Channel Divinity", { uses: "{1+min(1,floor(level/6))+floor(level/18)} short" }],
    [2, "Turn Undead", { power: { ...TURNING, only: ["undead"] } }],
    [5, "Turn Undead", { power: { ...TURNING, only: ["undead"], destroys: "{min(4,floor((level-5)/3))}" } }],
    [10, "Divine Intervention", { uses: "1 long" }],
  ]),
  ...rowsOf(
    "cleric",
    [
      [
        1,
        "Disciple of Life",
        { modifiers: "healing +{2+slot} if spell not-cantrip", trains: ["heavy"], spells: ["bless", "cure wounds"] },
      ],
      [
        2,
        "Preserve Life",
        {
          power: { ...DIVINITY, heal: "{5*level}", sharesHealing: true, targets: 20, except: ["undead", "construct"] },
        },
      ],
      [3, "Domain Spells 2", { spells: ["lesser restoration", "spiritual weapon"] }],
      [5, "Domain Spells 3", { spells: ["beacon of hope", "revivify"] }],
      [6, "Blessed Healer"],
      [7, "Domain Spells 4", { spells: ["death ward", "guardian of faith"] }],
      [8, "Divine Strike", "damage +{1+floor(level/14)}d8 radiant per-turn if weapon"],
      [9, "Domain Spells 5", { spells: ["mass cure wounds", "raise dead"] }],
    ],
    "life",
  ),

  ...rowsOf("druid", [
    [1, "Druidic"],
    ...(
      [
        [2, 0.25, ["fly", "swim"]],
        [4, 0.5, ["fly"]],
        [8, 1, []],
      ] satisfies [number, number, string[]][]
    ).map(
      ([level, challenge, barred]): Row => [
        level,
        "Wild Shape",
        { uses: "2 short", power: { self: true, shape: { challenge, barred } } },
      ],
    ),
  ]),
  ...rowsOf(
    "druid",
    [
      [
        2,
        "Natural Recovery",
        { uses: "1 long", power: { cost: "long", self: true, recoversSlots: "{ceil(level/2)}" } },
      ],
      [10, "Nature's Ward", "immune poison/poisoned"],
    ],
    "land",
  ),

  ...rowsOf("sorcerer", [
    [2, "Sorcery Points", { uses: "{level} long" }],
    [
      2,
      "Create Slot",
      {
        power: {
          cost: "bonus",
          self: true,
          spends: "Sorcery Points",
          price: "{amount+1+min(1,floor(amount/3))}",
          restores: { name: "slot", count: "1" },
        },
      },
    ],
    [
      2,
      "Convert Slot",
      { power: { cost: "bonus", self: true, spends: "slot", restores: { name: "Sorcery Points", count: "slot" } } },
    ],
  ]),
  ...rowsOf(
    "sorcerer",
    [[1, "Draconic Resilience", { modifiers: "base-ac 13+dex if unarmored", hpPerLevel: 1 }]],
    "draconic",
  ),
  ...options("sorcerer", [
    [3, "Quickened Spell", { power: { ...SORCERY, price: "2", alters: { cost: "bonus" } } }],
    [
      3,
      "Twinned Spell",
      { power: { ...SORCERY, price: "{max(1,slot)}", needs: ["one-target"], alters: { moreTargets: 1 } } },
    ],
    [3, "Heightened Spell", { power: { ...SORCERY, price: "3", alters: { saveEdge: "dis" } } }],
    [3, "Extended Spell", { power: { ...SORCERY, alters: { durationFactor: 2 } } }],
    ...["Careful", "Distant", "Empowered", "Subtle"].map(
      (kind): Row => [3, `${kind} Spell`, { power: { ...SORCERY, leftToDm: true } }],
    ),
  ]),

  ...rowsOf(
    "warlock",
    [11, 13, 15, 17].map((level, i): Row => [level, `Mystic Arcanum ${i + 6}`, { uses: "1 long" }]),
  ),
  ...rowsOf(
    "warlock",
    [
      [1, "Dark One's Blessing", "kill-temp-hp {max(1,cha+level)}"],
      [6, "Dark One's Own Luck", { uses: "1 short" }],
    ],
    "fiend",
  ),
  ...options("warlock", [
    [2, "Agonizing Blast", "damage +cha if eldritch-blast"],
    [2, "Armor of Shadows", { freeSpells: ["mage armor"] }],
    [2, "Fiendish Vigor", { freeSpells: ["false life"] }],
    [2, "Beguiling Influence", { trains: ["deception", "persuasion"] }],
    [2, "Eldritch Sight", { freeSpells: ["detect magic"] }],
    [2, "Mask of Many Faces", { freeSpells: ["disguise self"] }],
    [2, "Misty Visions", { freeSpells: ["silent image"] }],
    [2, "Beast Speech", { freeSpells: ["speak with animals"] }],
    [2, "Devil's Sight"],
    [2, "Repelling Blast"],
    [2, "Eldritch Spear"],
    [3, "Pact of the Blade", { trains: ["martial"], modifiers: "damage magical if melee weapon not-unarmed" }],
    [3, "Pact of the Chain", { spells: ["find familiar"] }],
    [3, "Pact of the Tome"],
    [5, "Thirsting Blade", "attacks 2"],
  ]),

  ...rowsOf("wizard", [
    [1, "Arcane Recovery", { uses: "1 long", power: { cost: "long", self: true, recoversSlots: "{ceil(level/2)}" } }],
  ]),
  ...rowsOf(
    "wizard",
    [
      [2, "Sculpt Spells", "spares {1+slot} if evocation"],
      [6, "Potent Cantrip", "damage potent if cantrip"],
      [10, "Empowered Evocation", "damage +int per-turn if evocation"],
    ],
    "evocation",
  ),
];

export const FEATURES: Feature[] = [...RACES, ...MARTIAL, ...HALF_CASTERS, ...CASTERS];

export const EFFECTS = effectsOf({
  rage: [
    "resist bludgeoning/piercing/slashing if not-heavy-armor",
    "damage +{2+min(1,floor(level/9))+floor(level/16)} if melee weapon str not-heavy-armor",
    "check adv if str not-heavy-armor; save adv if str not-heavy-armor; cannot cast",
  ].join(";"),
  reckless: "attack adv if melee weapon str; attacked adv",
  frenzy: "bonus-attack yes if melee weapon is-rage",
  "action surge": "actions +1",
  protected: "attacked dis once",
  "bardic inspiration": ["attack", "check", "save"].map((roll) => `${roll} +${BARDIC_DIE} rescue`).join(";"),
  "cutting words": `attack -${BARDIC_DIE} once; check -${BARDIC_DIE} once`,
  "sacred weapon": "attack +{max(1,cha)} if weapon; damage magical if weapon",
  turned: "cannot react; cannot harm *",
  "wild shape": "cannot cast",
});
