// These are the sensible choices that a character gets where the player makes none. The best of each come first.

const list = (words: string): string[] => words.split(/,\s*/);

/** An armour or a weapon that someone could not use well gives way to the one in `INSTEAD`. */
export const CLASS_DEFAULTS: Record<string, { skills: string[]; kit: string[] }> = Object.fromEntries(
  Object.entries({
    barbarian: "athletics, perception, survival, intimidation; greataxe, 2 handaxe, 4 javelin, explorer's pack",
    bard: "persuasion, deception, performance, perception, insight; rapier, dagger, leather armor, lute, entertainer's pack",
    cleric:
      "insight, medicine, religion, perception; mace, light crossbow, scale mail, shield, holy symbol, priest's pack",
    druid: "perception, nature, survival, medicine; scimitar, leather armor, shield, druidic focus, explorer's pack",
    fighter:
      "athletics, perception, intimidation, survival; longsword, light crossbow, chain mail, shield, dungeoneer's pack",
    monk: "acrobatics, stealth, insight, perception; shortsword, 10 dart, explorer's pack",
    paladin:
      "athletics, persuasion, insight, religion; longsword, 5 javelin, chain mail, shield, holy symbol, priest's pack",
    ranger: "perception, stealth, survival, nature; longbow, 2 shortsword, scale mail, explorer's pack",
    rogue:
      "stealth, perception, sleight of hand, acrobatics, investigation, deception; rapier, shortbow, 2 dagger, leather armor, thieves' tools, burglar's pack",
    sorcerer: "persuasion, arcana, deception, perception; light crossbow, 2 dagger, component pouch, explorer's pack",
    warlock:
      "deception, arcana, intimidation, perception; light crossbow, 2 dagger, leather armor, component pouch, scholar's pack",
    wizard: "arcana, investigation, history, perception; quarterstaff, spellbook, component pouch, scholar's pack",
  }).map(([name, row]) => {
    const [skills = [], kit = []] = row.split("; ").map(list);
    return [name, { skills, kit }];
  }),
);

export const INSTEAD: Record<string, string> = {
  "Chain mail": "scale mail",
  Greataxe: "battleaxe",
  Longbow: "shortbow",
};

/** A class takes those that are on its list. The engine settles most of them. */
export const FAVOURITE_SPELLS = list(`Eldritch Blast, Fire Bolt, Sacred Flame, Produce Flame, Vicious Mockery, Guidance,
  Shillelagh, Ray of Frost, Spare the Dying, Mage Hand, Light, Minor Illusion, Shocking Grasp, Chill Touch,
  Magic Missile, Mage Armor, Healing Word, Guiding Bolt, Hellish Rebuke, Hunter's Mark, Cure Wounds, Bless, Shield,
  Shield of Faith, Entangle, Faerie Fire, Sleep, Burning Hands, Thunderwave, Divine Favor, Hideous Laughter,
  Inflict Wounds, Goodberry, Heroism, Bane, Detect Magic,
  Scorching Ray, Spiritual Weapon, Moonbeam, Hold Person, Shatter, Web, Aid, Pass without Trace, Misty Step,
  Invisibility, Heat Metal, Prayer of Healing, Branding Smite, Spike Growth, Lesser Restoration,
  Fireball, Spirit Guardians, Call Lightning, Hypnotic Pattern, Mass Healing Word, Haste, Lightning Bolt, Revivify,
  Fear, Vampiric Touch, Protection from Energy, Wind Wall, Dispel Magic, Counterspell,
  Ice Storm, Greater Invisibility, Banishment, Blight, Wall of Fire, Death Ward, Stoneskin, Freedom of Movement,
  Cone of Cold, Flame Strike, Mass Cure Wounds, Hold Monster, Insect Plague, Greater Restoration,
  Chain Lightning, Heal, Disintegrate, Sunbeam, Harm, Circle of Death, Irresistible Dance,
  Finger of Death, Fire Storm, Regenerate, Sunburst, Power Word Stun, Holy Aura, Feeblemind,
  Meteor Swarm, Mass Heal, Foresight, Power Word Kill`);

/** The Fiend adds these to its warlocks' list. */
export const FIEND_SPELLS = list(`Burning Hands, Command, Blindness/Deafness, Scorching Ray, Fireball, Stinking Cloud,
  Fire Shield, Wall of Fire, Flame Strike, Hallow`);
