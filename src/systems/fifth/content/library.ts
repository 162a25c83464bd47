import type { Steps } from "../../../base/steps.js";
import { finderIn } from "../../../game/names.js";
import type { Rules } from "../../../game/system.js";
import type { Content, Effect, Library, Spell } from "../entries.js";
import { EFFECTS as ACTION_EFFECTS } from "../rows/actions.js";
import { EFFECTS as CONDITIONS } from "../rows/conditions.js";
import { EFFECTS as FEATURE_EFFECTS } from "../rows/features.js";
import { EFFECTS as SPELL_EFFECTS } from "../rows/spells.js";
import { findGear, GEAR_EFFECTS, gearNames } from "./gear.js";
import { englishName } from "./names.js";
import { applying } from "./spell.js";
import { srdMonsters, srdSpells, type Unread } from "./srd.js";

const NO_CONTENT: Content = { monsters: [], spells: [], effects: [] };
const libraries = new WeakMap<Content, Library>();

/** The books put a wizard's name before some spells, and the SRD leaves it out or puts "arcane". */
export const WIZARD =
  /^(?:melf|tasha|leomund|evard|otiluke|otto|rary|drawmij|tenser|bigby|mordenkainen|nystul)['’]?s /i;

const alreadyRead = <Entry extends { name: string }>(entries: Entry[]): Unread<Entry>[] =>
  entries.map((entry) => ({ name: entry.name, read: () => entry }));

const STANDARD_EFFECTS = alreadyRead<Effect>(
  [CONDITIONS, ACTION_EFFECTS, FEATURE_EFFECTS, SPELL_EFFECTS, GEAR_EFFECTS].flat(),
);

/** "Deep Gnome (Svirfneblin)" and "Succubus/Incubus" go by either part too. */
const byParts = <Entry>(entries: Unread<Entry>[]): Unread<Entry>[] =>
  entries.flatMap(({ name, read }) =>
    /[(/]/.test(name) ? (name.match(/[^()/]+/g) ?? []).map((part) => ({ name: part.trim(), read })) : [],
  );

type Finders<Entry> = Record<"whole" | "part", (name: string) => Unread<Entry> | undefined>;
const finders = new WeakMap<object, Finders<unknown>>();

/** Every campaign shares the index of a standard list. */
function findersIn<Entry>(entries: Unread<Entry>[]): Finders<Entry> {
  if (!finders.has(entries)) finders.set(entries, { whole: finderIn(entries), part: finderIn(byParts(entries)) });
  return finders.get(entries) as Finders<Entry>;
}

function shelfOf<Entry extends { name: string }>(own: Entry[], standard: () => Unread<Entry>[]) {
  const mine = alreadyRead(own);
  // A GM's 哥布林 stands in for the Goblin.
  const findMine = finderIn([...mine, ...mine.map(({ name, read }) => ({ name: englishName(name), read }))]);
  const findMinePart = finderIn(byParts(mine));
  return {
    find(spellings: string[]): Entry | undefined {
      const { whole, part } = findersIn(standard());
      const other = spellings.map((name) => whole(name) ?? findMinePart(name) ?? part(name)).find(Boolean);
      return ([...spellings, other?.name ?? ""].map(findMine).find(Boolean) ?? other)?.read();
    },
    names: (): string[] => [...mine, ...standard().filter(({ name }) => !findMine(name))].map(({ name }) => name),
  };
}

function newLibrary(content: Content): Library {
  const monsters = shelfOf(content.monsters, srdMonsters);
  const spells = shelfOf(content.spells, srdSpells);
  const effects = shelfOf(content.effects, () => STANDARD_EFFECTS);
  const ownEffect = finderIn(content.effects);
  const withOwnEffect = (spell: Spell): Spell => {
    const name = ownEffect(spell.name)?.name;
    const applied = [...(spell.effects ?? []), ...(spell.save?.effects ?? [])];
    return name && !finderIn(applied)(name) ? applying(spell, { name }) : spell;
  };
  return {
    monster: (name) => monsters.find([name, englishName(name, "monster")]),
    spell(name) {
      const spell = spells.find([
        name,
        englishName(name, "spell"),
        ...["", "arcane ", "arcanist's "].map((word) => name.replace(WIZARD, word)),
      ]);
      return spell && withOwnEffect(spell);
    },
    gear: findGear,
    effect: (name) => effects.find([name, englishName(name, "effect")]),
    names: (kind) =>
      kind === "gear" ? gearNames() : { monster: monsters, spell: spells, effect: effects }[kind].names(),
  };
}

/** Gives the same library for the same content, which is what `readPieces` made of a campaign's files. */
export function libraryOf(rules: Pick<Rules, "content">): Library {
  const content = (rules.content as Content | undefined) ?? NO_CONTENT;
  const library = libraries.get(content) ?? newLibrary(content);
  libraries.set(content, library);
  return library;
}

/** Leaves out the spells that only a secret file names. */
export function withoutSecretSpells(names: string[], { content }: Pick<Rules, "content">): string[] {
  const secret = new Set((content as Content | undefined)?.spells.flatMap((spell) => (spell.secret ? spell.name : [])));
  for (const { name } of secret.size ? srdSpells() : []) secret.delete(name);
  return names.filter((name) => !secret.has(name));
}

/** Loading the package and compiling the reader's patterns would otherwise all fall on a table's first spawn. */
export function* warmUp(): Steps<void> {
  const library = libraryOf({});
  yield void library.names("monster");
  yield void library.monster("commoner");
  yield void library.monster("ghoul");
  yield void library.monster("goblin");
  yield void library.spell("fireball");
}
