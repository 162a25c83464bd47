import type { Ability, Applied, Damage, Effect, Save, Spell } from "../entries.js";
import { ANY_NUMBER_OF_TARGETS } from "../entries.js";

/** A row's fields replace those that were read from the spell's text, and settle the spell unless the row says not. */
interface Row extends Partial<Spell> {
  /** The spell applies an effect of its own name, with these modifiers. */
  modifiers?: string;
  effect?: Omit<Applied, "name">;
}

const damage = (...parts: string[]): Damage[] =>
  parts.map((part) => {
    const [dice = "", type = ""] = part.split(" ");
    return { dice, type };
  });
const half = (ability: Ability, ...parts: string[]): Save => ({ ability, damage: damage(...parts), half: true });
const or = (ability: Ability, ...effects: Applied[]): Save => ({ ability, effects });

const PARTLY = { leftToDm: true };
const ONE_MORE_TARGET = { upcast: { targets: 1 } };
const LIVING = { except: ["undead", "construct"] };
const ZONE = { again: "free", delayed: true } as const;
const ROUGH = { difficult: true };
const ANY_NUMBER = { targets: ANY_NUMBER_OF_TARGETS, self: false };
const OUTSIDERS = "vs-aberration/vs-celestial/vs-elemental/vs-fey/vs-fiend/vs-undead";
const ALL_HP = "9999";
const WEAPON_BONUS = "{min(3,floor(slot/2))}";
const NIGHTMARE = { name: "frightened", repeat: true };
const CHARMED = { name: "charmed" };
const DOMINATE = { save: or("wis", { name: "charmed", onDamage: "repeat" }), ...PARTLY };
const REDUCED = "choice-reduce";

/** These say what the wording cannot, or what the package has in a garbled translation. */
export const SPELL_ROWS: Record<string, Row> = {
  "Acid Arrow": {
    damage: damage("4d4 acid"),
    halfOnMiss: true,
    upcast: { damage: "1d4" },
    modifiers: "turn-damage {slot}d4 acid",
    effect: { until: "bearer-end" },
  },
  "Acid Splash": { targets: 2 },
  Aid: { modifiers: "max-hp +{5*(slot-1)}", targets: 3 },
  "Animal Friendship": { ...ONE_MORE_TARGET, ...PARTLY },
  "Arcane Hand": {
    attack: { melee: true, spell: true },
    damage: damage("4d8 force"),
    upcast: { damage: "2d8" },
    again: "bonus",
    ...PARTLY,
  },
  Bane: { modifiers: "attack -1d4; save -1d4" },
  Banishment: { save: or("cha", { name: "incapacitated" }), ...PARTLY },
  Barkskin: { modifiers: "least-ac 16" },
  "Beacon of Hope": { modifiers: "save adv if wis/death; healed max", ...ANY_NUMBER },
  "Bestow Curse": { save: { ability: "wis" }, modifiers: "", ...PARTLY },
  "Black Tentacles": { area: { shape: "square", feet: 20 }, ...ROUGH, ...PARTLY },
  Bless: { modifiers: "attack +1d4; save +1d4", targets: 3 },
  "Blindness/Deafness": { save: or("con", { name: "blinded/deafened", repeat: true }) },
  Blur: { modifiers: "attacked dis" },
  "Branding Smite": { modifiers: "damage +{slot}d6 radiant once if weapon", ...PARTLY },
  "Call Lightning": { area: { shape: "radius", feet: 5 }, upcast: { damage: "1d10" } },
  "Chain Lightning": { targets: 4, ...ONE_MORE_TARGET },
  "Charm Person": { save: or("wis", { ...CHARMED, onDamage: "ends" }), only: ["humanoid"], ...PARTLY },
  "Chill Touch": { modifiers: "healed none", effect: { until: "user-start" }, ...PARTLY },
  "Color Spray": {
    pool: "6d10",
    upcast: { pool: "2d10" },
    area: { shape: "cone", feet: 15 },
    effects: [{ name: "blinded", until: "user-end" }],
    self: false,
  },
  Command: { except: ["undead"], ...PARTLY },
  Compulsion: { save: { ability: "wis" }, ...ANY_NUMBER, ...PARTLY },
  Confusion: { modifiers: "cannot react", effect: { repeat: true }, ...PARTLY },
  "Contact Other Plane": { save: { ability: "int", dc: 15, damage: damage("6d6 psychic") }, self: true, ...PARTLY },
  "Control Water": { save: half("str", "2d8 bludgeoning"), ...ZONE, ...ANY_NUMBER, ...PARTLY },
  "Death Ward": { modifiers: "survive once", ...PARTLY },
  "Delayed Blast Fireball": { save: half("dex", "12d6 fire"), upcast: { damage: "1d6" }, ...PARTLY },
  "Dispel Evil and Good": { modifiers: `attacked dis if ${OUTSIDERS} not-vs-aberration`, self: true, ...PARTLY },
  "Divine Favor": { modifiers: "damage +1d4 radiant if weapon" },
  "Divine Word": { save: { ability: "cha" }, ...ANY_NUMBER, ...PARTLY },
  "Dominate Beast": { ...DOMINATE, only: ["beast"] },
  "Dominate Monster": DOMINATE,
  "Dominate Person": DOMINATE,
  Dream: { save: { ability: "wis", damage: damage("3d6 psychic") }, ...ZONE, ...PARTLY },
  Earthquake: { save: or("dex", { name: "prone" }), area: { shape: "radius", feet: 100 }, again: "free", ...PARTLY },
  "Enhance Ability": {
    modifiers: [
      ...["str/choice-strength/choice-bull's-strength", "dex/choice-dexterity/choice-cat's-grace"],
      ...["con/choice-constitution/choice-bear's-endurance", "int/choice-intelligence/choice-fox's-cunning"],
      ...["wis/choice-wisdom/choice-owl's-wisdom", "cha/choice-charisma/choice-eagle's-splendor"],
    ]
      .map((names) => `check adv if ${names.slice(0, 3)} choice-${names}`)
      .join(";"),
    ...PARTLY,
  },
  "Enlarge/Reduce": {
    modifiers: [
      ...["check adv if str", "save adv if str", "damage +1d4 if weapon"].map((one) => `${one} not-${REDUCED}`),
      ...["check dis if str", "save dis if str", "damage -1d4 if weapon"].map((one) => `${one} ${REDUCED}`),
    ].join(";"),
    unwilling: "con",
    ...PARTLY,
  },
  Entangle: { save: or("str", { name: "restrained", escape: true }), area: { shape: "square", feet: 20 }, ...ROUGH },
  Enthrall: { save: { ability: "wis" }, modifiers: "check dis if perception", ...ANY_NUMBER, ...PARTLY },
  "Expeditious Retreat": { modifiers: "bonus-action dash" },
  Eyebite: { save: { ability: "wis" }, again: "action", self: false, ...PARTLY },
  "Faerie Fire": { save: { ability: "dex" }, area: { shape: "cube", feet: 20 }, modifiers: "attacked adv" },
  "Faithful Hound": { attack: { melee: true, spell: true }, damage: damage("4d8 piercing"), ...ZONE, ...PARTLY },
  "False Life": { tempHp: "1d4+4", upcast: { tempHp: "5" }, self: true },
  Fear: { save: or("wis", { name: "frightened" }), ...PARTLY },
  Feeblemind: { damage: damage("4d6 psychic"), save: { ability: "int" }, modifiers: "cannot cast", ...PARTLY },
  "Fire Shield": {
    modifiers: [
      "resist cold if not-choice-chill/choice-cold; retaliate 2d8 fire if not-choice-chill/choice-cold",
      "resist fire if choice-chill/choice-cold; retaliate 2d8 cold if choice-chill/choice-cold",
    ].join(";"),
  },
  "Fire Storm": {},
  "Flame Blade": { again: "action", delayed: true },
  "Flame Strike": { upcast: { damage: "1d6" } },
  "Flaming Sphere": { ...ZONE },
  "Flesh to Stone": { save: or("con", { name: "restrained" }), ...PARTLY },
  Forbiddance: { damage: damage("5d10 radiant/necrotic"), ...ZONE, ...ANY_NUMBER, ...PARTLY },
  Foresight: { modifiers: "attack adv; check adv; save adv; attacked dis" },
  "Freedom of Movement": { modifiers: "immune paralyzed/restrained if magical", ...PARTLY },
  "Gaseous Form": {
    modifiers: "resist all if not-magical; save adv if str/dex/con; cannot cast; cannot harm",
    ...PARTLY,
  },
  "Glyph of Warding": {
    save: half("dex", "5d8 acid/cold/fire/lightning/thunder"),
    area: { shape: "sphere", feet: 20 },
    upcast: { damage: "1d8" },
    ...ZONE,
    ...PARTLY,
  },
  Goodberry: { heal: "1", charges: 10, again: "action", delayed: true, duration: { minutes: 1440 } },
  Grease: { save: or("dex", { name: "prone" }), again: "free", ...ROUGH },
  "Greater Invisibility": { effects: [{ name: "invisible" }] },
  "Greater Restoration": { cures: ["charmed", "petrified"], ...PARTLY },
  Guidance: { modifiers: "check +1d4 once if not-initiative" },
  "Guiding Bolt": { modifiers: "attacked adv once", effect: { until: "user-end" } },
  Haste: { modifiers: "speed double; ac +2; save adv if dex; actions +1 if not-whole-action", ...PARTLY },
  Heal: { heal: "70", upcast: { heal: "10" }, cures: ["blinded", "deafened"], ...LIVING },
  "Heat Metal": {
    damage: damage("2d8 fire"),
    save: { ability: "con" },
    upcast: { damage: "1d8" },
    again: "bonus",
    ...PARTLY,
  },
  "Hellish Rebuke": { upcast: { damage: "1d10" } },
  "Heroes' Feast": {
    modifiers: "immune poison/poisoned/frightened; save adv if wis",
    effect: { minutes: 1440 },
    cures: ["poisoned"],
    targets: 13,
    ...PARTLY,
  },
  Heroism: { modifiers: "immune frightened; turn-temp-hp mod", cures: ["frightened"], ...ONE_MORE_TARGET },
  "Hideous Laughter": {
    save: or("wis", { name: "prone" }, { name: "incapacitated", repeat: true, onDamage: "repeat" }),
    ...PARTLY,
  },
  "Hold Monster": { save: or("wis", { name: "paralyzed", repeat: true }), except: ["undead"], ...ONE_MORE_TARGET },
  "Holy Aura": { modifiers: "save adv; attacked dis", ...ANY_NUMBER, ...PARTLY },
  "Hunter's Mark": {
    effects: [{ name: "marked" }],
    modifiers: "damage +1d6 if weapon vs-marked",
    effect: { onUser: true },
    again: "bonus",
  },
  "Hypnotic Pattern": {
    save: or("wis", { ...CHARMED, onDamage: "ends" }),
    modifiers: "is incapacitated; speed none",
    effect: { during: "charmed" },
  },
  Invisibility: { effects: [{ name: "invisible", breaks: true }], ...ONE_MORE_TARGET },
  "Irresistible Dance": { modifiers: "speed none; attack dis; attacked adv; save dis if dex", ...PARTLY },
  "Lesser Restoration": { cures: ["paralyzed/poisoned/blinded/deafened/diseased"] },
  Longstrider: { modifiers: "speed +10", ...ONE_MORE_TARGET },
  "Mage Armor": { modifiers: "base-ac 13+dex if unarmored" },
  "Magic Weapon": {
    modifiers: `attack +${WEAPON_BONUS} if weapon; damage +${WEAPON_BONUS} if weapon; damage magical if weapon`,
  },
  "Mass Heal": { heal: "700", cures: ["blinded", "deafened"], ...LIVING, ...ANY_NUMBER, ...PARTLY },
  "Mass Suggestion": { save: { ability: "wis" }, ...PARTLY },
  "Mind Blank": { modifiers: "immune psychic/charmed", ...PARTLY },
  "Misty Step": { teleports: 30 },
  Moonbeam: {
    save: half("con", "2d10 radiant"),
    area: { shape: "cylinder", feet: 5 },
    upcast: { damage: "1d10" },
    ...ZONE,
    ...PARTLY,
  },
  "Pass without Trace": { modifiers: "check +10 if stealth", ...ANY_NUMBER },
  "Phantasmal Killer": {
    save: or("wis", { ...NIGHTMARE, repeatDamage: { dice: "{slot}d10", type: "psychic" } }),
  },
  "Power Word Kill": { slays: 100 },
  "Power Word Stun": { pool: "150", effects: [{ name: "stunned", repeat: true, ability: "con" }] },
  "Prismatic Spray": { save: half("dex", "10d6 fire/acid/lightning/poison/cold"), ...PARTLY },
  "Prismatic Wall": { save: half("dex", "10d6 fire/acid/lightning/poison/cold"), ...ZONE, ...ANY_NUMBER, ...PARTLY },
  "Produce Flame": { again: "action" },
  "Protection from Energy": { modifiers: "resist choice", options: ["acid", "cold", "fire", "lightning", "thunder"] },
  "Protection from Evil and Good": { modifiers: `attacked dis if ${OUTSIDERS}`, ...PARTLY },
  "Protection from Poison": { modifiers: "resist poison; save adv if poisoned", cures: ["poisoned"] },
  "Raise Dead": { revives: true, cures: ["poisoned"], ...PARTLY },
  "Ray of Enfeeblement": {
    modifiers: "damage half if weapon str",
    effect: { repeat: true, ability: "con" },
  },
  "Ray of Frost": { modifiers: "speed -10", effect: { until: "user-start" } },
  Regenerate: { heal: "4d8+15", modifiers: "turn-heal 1", ...PARTLY },
  Reincarnate: { revives: true, heal: ALL_HP, ...PARTLY },
  Resistance: { modifiers: "save +1d4 once" },
  Resurrection: { revives: true, heal: ALL_HP, cures: ["poisoned"], ...PARTLY },
  Revivify: { revives: true, ...PARTLY },
  "Sacred Flame": {},
  Sanctuary: { save: undefined, modifiers: "", effect: { breaks: true }, ...PARTLY },
  "Scorching Ray": {
    attack: { ranged: true, spell: true },
    damage: damage("2d6 fire"),
    strikes: 3,
    upcast: { strikes: 1 },
  },
  Shatter: { save: half("con", "3d8 thunder"), upcast: { damage: "1d8" } },
  Shield: { modifiers: "ac +5; immune magic-missile", effect: { until: "user-start" } },
  "Shield of Faith": { modifiers: "ac +2" },
  Shillelagh: {
    modifiers: ["weapon-die 1d8", "weapon-ability spell", "damage magical"]
      .map((one) => `${one} if club/quarterstaff`)
      .join(";"),
    self: true,
  },
  "Shocking Grasp": {
    damage: damage("1d8 lightning"),
    scales: "dice",
    modifiers: "cannot react",
    effect: { until: "bearer-start" },
    ...PARTLY,
  },
  Silence: { modifiers: "is deafened; immune thunder", area: { shape: "sphere", feet: 20 }, ...PARTLY },
  Sleep: {
    pool: "5d8",
    upcast: { pool: "2d8" },
    area: { shape: "radius", feet: 20 },
    effects: [{ name: "unconscious", onDamage: "ends" }],
    except: ["undead", "charmed"],
  },
  Slow: { modifiers: "speed half; ac -2; save -2 if dex; cannot react", effect: { repeat: true }, ...PARTLY },
  "Spare the Dying": { stabilises: true, ...LIVING },
  "Spike Growth": { damage: damage("2d4 piercing"), area: { shape: "radius", feet: 20 }, ...ZONE, ...ROUGH, ...PARTLY },
  "Spirit Guardians": {
    save: half("wis", "3d8 radiant/necrotic"),
    area: { shape: "radius", feet: 15 },
    upcast: { damage: "1d8" },
    self: false,
    ...ZONE,
    ...PARTLY,
  },
  "Spiritual Weapon": {},
  "Stinking Cloud": {
    modifiers: "cannot act",
    effect: { until: "bearer-end" },
    except: ["poison"],
    ...PARTLY,
  },
  Stoneskin: { modifiers: "resist bludgeoning/piercing/slashing if not-magical" },
  Sunbeam: {
    save: { ...half("con", "6d8 radiant"), effects: [{ name: "blinded", until: "user-start" }] },
    again: "action",
    ...PARTLY,
  },
  Symbol: { save: half("con", "10d10 necrotic"), area: { shape: "sphere", feet: 60 }, ...ZONE, ...PARTLY },
  "True Resurrection": { revives: true, heal: ALL_HP, cures: ["poisoned"], ...PARTLY },
  "True Strike": { modifiers: "attack adv once", effect: { onUser: true, until: "user-end" }, duration: { rounds: 2 } },
  "Vicious Mockery": { modifiers: "attack dis once", effect: { until: "bearer-end" } },
  "Wall of Fire": { upcast: { damage: "1d8" }, again: "free", ...PARTLY },
  "Wall of Ice": { save: half("dex", "10d6 cold"), upcast: { damage: "2d6" }, ...ANY_NUMBER, ...PARTLY },
  "Wall of Thorns": { upcast: { damage: "1d8" }, again: "free", ...PARTLY },
  "Warding Bond": { modifiers: "ac +1; save +1; resist all", ...PARTLY },
  Web: { save: or("dex", { name: "restrained", escape: true }), ...ZONE, ...ROUGH, ...PARTLY },
  Weird: { save: or("wis", { ...NIGHTMARE, repeatDamage: { dice: "4d10", type: "psychic" } }) },
};

export const EFFECTS: Effect[] = [
  { kind: "effect", name: "marked", modifiers: "" },
  // These three come from monsters' breaths and traits.
  { kind: "effect", name: "seared", modifiers: "" },
  { kind: "effect", name: "slowed", modifiers: "speed half; cannot react", leftToDm: true },
  { kind: "effect", name: "weakened", modifiers: "attack dis if str; check dis if str; save dis if str" },
  ...Object.entries(SPELL_ROWS).flatMap(([name, { modifiers }]): Effect[] =>
    modifiers === undefined ? [] : [{ kind: "effect", name, modifiers, leftToDm: !modifiers || undefined }],
  ),
];
