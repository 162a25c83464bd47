import { isDeepStrictEqual } from "node:util";
import type { Rules } from "../../../game/system.js";
import { fifthText } from "../../../text/fifth.js";
import { buildText } from "../../../text/fifth-characters.js";
import { inEach, joinTexts, type Text } from "../../../text/language.js";
import { type Faults, refuse } from "../../../text/refusal.js";
import { libraryOf, withoutSecretSpells } from "../content/library.js";
import { featuresOf } from "../creature.js";
import { raceNamed } from "../origins.js";
import type { Build } from "../record.js";
import { CHOICES } from "../rows/choices.js";
import { optionNamed, skillNamed } from "../shape.js";
import { listed, nearest, shown } from "../words.js";
import { isForeignChoice, PICKS, type Pick, Placing, type Pool, pagesOf, placed, poolsOf, spellList } from "./pools.js";
import type { Scores } from "./scores.js";

const MAX_OPTIONS_NAMED = 12;
/** A caster's spells are spread over the levels in these shares, from cantrips up. */
const SPREAD = [1, 4, 3, 3, 2, 2];

/** A sheet's build and scores are all that its choices come to. */
export interface Character {
  build: Build;
  scores: Scores;
}

export const entriesIn = (words = ""): string[] =>
  words
    .split(/[,;，、；\n]/)
    .map((one) => one.trim())
    .filter(Boolean);

/** Reads "fireball, -sleep" as what to take and what to drop. */
function wishesIn(
  pick: Pick,
  words: string | undefined,
  rules: Rules,
  faults: Faults,
): { wanted: string[]; dropped: string[] } {
  const library = libraryOf(rules);
  const spellNamed = (name: string): string =>
    library.spell(name)?.name ??
    refuse(fifthText.noSuch(name, nearest(withoutSecretSpells(library.names("spell"), rules), name)));
  const read = { choices: optionNamed, skills: skillNamed, expertise: skillNamed, spells: spellNamed }[pick];
  const known = (name: string): string | string[] => faults.attempt(() => read(name)) ?? [];
  const entries = entriesIn(words);
  const isDrop = (entry: string): boolean => /^[-−]/.test(entry);
  return {
    wanted: entries.filter((one) => !isDrop(one)).flatMap((one) => known(one.replace(/^\+\s*/, ""))),
    dropped: entries.filter(isDrop).flatMap((one) => {
      const name = one.slice(1).trim();
      return pick === "spells" ? (library.spell(name)?.name ?? name) : known(name);
    }),
  };
}

export const poolName = ({ name, of }: Pool): Text =>
  inEach(
    (locale) => `${(buildText.pools[name] ?? shown(name))[locale]} (${(buildText.pools[of] ?? shown(of))[locale]})`,
  );

function whyNot(name: string, pools: Pool[], rules: Rules, level?: number): Text[] {
  const offering = pools.filter(({ options }) => options.includes(name));
  const alike = pools.filter((pool) => level === undefined || (pool.name === "cantrips") === !level);
  const offers = (alike.length ? alike : pools).map((pool) => {
    const options = listed(withoutSecretSpells(pool.options, rules).slice(0, MAX_OPTIONS_NAMED));
    const more = pool.options.length > MAX_OPTIONS_NAMED ? "…" : "";
    return buildText.offer(
      pool.highest ? buildText.upTo(poolName(pool), pool.highest) : poolName(pool),
      pool.count,
      options,
      more,
    );
  });
  const all = offers.length ? joinTexts(offers, "; ") : buildText.nothing;
  if (/\bfeats?\b|[專专][長长]/i.test(name)) return [buildText.noFeats];
  return [(offering.length ? buildText.noRoom : buildText.notOffered)(shown(name)), buildText.mayPick(all)];
}

/** Lists those of these spells that a wizard's book has room for, beside what it holds and what is prepared. */
function fitInBook(build: Build, placing: Placing, book: string[], spells: string[]): string[] {
  const pool = placing.pools.find(({ of, prepared }) => of === "wizard" && prepared);
  const pages = new Set([...book, ...(pool ? placing.heldBy(pool) : [])]);
  return spells.filter(
    (name) => pool?.options.includes(name) && (pages.has(name) || (pages.size < pagesOf(build) && pages.add(name))),
  );
}

/** Fills each pool with its best options. Spells come from the level that has the least of its share. */
function fill(placing: Placing, shunned: string[], levels = new Map<string, number>()): void {
  for (const pool of placing.pools)
    while (placing.heldBy(pool).length < pool.count) {
      const taken = new Set([...placing.picks, ...shunned]);
      const held = placing.heldBy(pool).map((name) => levels.get(name));
      const share = (name: string): number => {
        const level = levels.get(name) ?? 0;
        return held.filter((one) => one === level).length / (SPREAD[level] ?? 1) - level / 100;
      };
      const [best] = pool.options.filter((name) => !taken.has(name)).sort((a, b) => share(a) - share(b));
      if (!best || !placing.add(best)) break;
    }
}

/**
 * Completes a build's lists. What is wished for comes first, then what the character had as far as there is room, and
 * then the defaults. The extras of an earlier build stay. Its `spellbook` gets the spells that a wizard has
 * no room to prepare, and `book` lists the pages that are taken.
 */
export function withPicks(
  { build: given, scores }: Character,
  wishes: Partial<Record<Pick, string>>,
  rules: Rules,
  { earlier, book, faults }: { earlier?: Character; book: string[]; faults: Faults },
): Build {
  const build = { ...given };
  const levels = new Map(spellList(rules).map(({ name, level }) => [name, level]));
  for (const pick of PICKS) {
    const { wanted, dropped } = wishesIn(pick, wishes[pick], rules, faults);
    const isKept = (name: string): boolean => !dropped.includes(name);
    const extras = earlier ? placed(pick, earlier.build, earlier.scores, rules).extras.filter(isKept) : [];
    const had = given[pick].filter((name) => isKept(name) && !extras.includes(name));
    const experts = pick === "skills" ? wishesIn("expertise", wishes.expertise, rules, faults).wanted : [];
    // No subclass is taken beside a choice that may be one.
    const hasForeign = pick === "choices" && extras.some(isForeignChoice);
    const subclasses = CHOICES.filter(({ name }) => name === "subclass").flatMap(({ options }) => options);
    // A sheet that was brought with gaps gets no defaults for them when some other choice is named.
    const keepsGap =
      earlier &&
      isDeepStrictEqual(earlier.build.classes, build.classes) &&
      !wishes[pick] &&
      Object.values(wishes).some(Boolean) &&
      placed(pick, earlier.build, earlier.scores, rules).placing.hasRoom;
    const place = (isFinal: boolean): string[] => {
      const placing = new Placing(poolsOf(pick, build, scores, rules));
      const granted = featuresOf(build).flatMap(({ spells = [], trains = [] }) => [...spells, ...trains]);
      const isGranted = (name: string): boolean =>
        pick !== "expertise" &&
        [...granted, ...(raceNamed(build.race ?? "")?.trains ?? [])].includes(name.toLowerCase());
      const unplaced = wanted.filter((name) => !placing.add(name) && !extras.includes(name) && !isGranted(name));
      for (const name of [...experts, ...had]) placing.add(name);
      if (!keepsGap)
        fill(
          placing,
          [...dropped, ...extras, ...(hasForeign ? subclasses : [])],
          pick === "spells" ? levels : undefined,
        );
      const unprepared = given.spellbook.filter((name) => isKept(name) && !given.spells.includes(name));
      build.spellbook = fitInBook(build, placing, book, [...unplaced, ...unprepared]);
      for (const name of isFinal ? unplaced : [])
        if (!build.spellbook.includes(name))
          faults.add(...whyNot(name, placing.pools, rules, pick === "spells" ? levels.get(name) : undefined));
      return [...new Set([...placing.picks, ...extras])];
    };
    // A subclass or a pact opens further choices, so choices are placed twice.
    if (pick === "choices") build.choices = place(false);
    build[pick] = place(true);
  }
  return build;
}
