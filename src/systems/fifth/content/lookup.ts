import editDistance from "damerau-levenshtein";
import { mapSteps, type Steps } from "../../../base/steps.js";
import { nameKey } from "../../../base/strings.js";
import { thingKey } from "../../../game/names.js";
import type { Findings, RulesReader } from "../../../game/rulebook.js";
import { type Article, builtInArticles, gearArticle } from "./articles.js";
import { findGear } from "./gear.js";
import { WIZARD } from "./library.js";

const MAX_ENTRIES = 3;
const MAX_RELATED = 8;
const MAX_QUERY_LENGTH = 200;
/** No name has more words, or more Chinese characters. */
const LONGEST_NAME = 9;
const MAX_ENDING = 2;
const HAN = /\p{sc=Han}/u;

/** These words ask about a rule without naming it. */
const ASKING = new RegExp(
  `\\b(?:${`how what when which who why do does did is are can i my you it an? the to of in on at for with and or s much many
    works? means? rules? text stats? block statblock spells? monsters? conditions? class race features? items? weapons?
    costs? prices? 5e srd dnd`.replace(
    /\s+/g,
    "|",
  )})\\b|什么|怎么样?|如何|多少|规则|效果|状态|数据|价格|[的是吗呢算用]`,
  "g",
);

const QUESTION = /\b(?:how|what|when|which|who|why|do|does|is|are|can)\b|\?|\p{sc=Han}/u;
const ASPECT =
  /^(?:ac|hp|cr|xp|dc|hit|points?|damage|range|area|radius|duration|speed|level|saves?|attacks?|weight|effects?|upcast|\d+)$/;

/** Each Chinese character counts as a word. */
const wordsOf = (name: string): string[] =>
  nameKey(name)
    .replace(/['’]/g, "")
    .match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
const keyOf = (words: string[]): string => words.map(thingKey).join("");

interface Name {
  article: Article;
  key: string;
  /** The name's words have a space around each. */
  spaced: string;
}

/** Chinese names are indexed only for a query in Chinese, so that English never loads the tables of scripts. */
function* namesOf(articles: Article[], inChinese: boolean): Steps<Name[]> {
  const names = yield* mapSteps(articles, (article) =>
    [article.name, ...article.aliases]
      .filter((name) => inChinese || !HAN.test(name))
      .flatMap((name) => (article.kind === "spell" && /..術$/.test(name) ? [name, name.slice(0, -1)] : name))
      .map(wordsOf)
      .map((words) => ({ article, key: keyOf(words), spaced: ` ${words.join(" ")} ` })),
  );
  return names.flat();
}

let builtIn: Article[] | undefined;
const builtInNames = new Map<boolean, Name[]>();

/** A campaign's own article hides the built-in one of the same kind and name. */
function* indexOf(own: Article[], inChinese: boolean): Steps<Name[]> {
  builtIn ??= yield* builtInArticles();
  const standard = builtInNames.get(inChinese) ?? (yield* namesOf(builtIn, inChinese));
  builtInNames.set(inChinese, standard);
  const nearest = new Map<string, Article>();
  const idOf = ({ kind, name }: Article): string => `${kind} ${thingKey(name)}`;
  yield* mapSteps(own.toReversed(), (article) => nearest.set(idOf(article), article));
  const others = yield* mapSteps(standard, (name) => ({
    ...name,
    article: nearest.get(idOf(name.article)) ?? name.article,
  }));
  return [...(yield* namesOf([...nearest.values()], inChinese)), ...others];
}

const articlesOf = (names: Name[]): Article[] => [...new Set(names.map(({ article }) => article))];

/** Finds the names among the words, the longest first, and gives the words that are left over. */
function* namedWithin(words: string[], index: Name[]): Steps<{ named: Name[][]; rest: string[] }> {
  const rest = [...words];
  const named: Name[][] = [];
  for (let length = Math.min(LONGEST_NAME, words.length); length > 0; length--)
    for (let start = 0; start + length <= words.length; start++) {
      const run = rest.slice(start, start + length);
      const isName = run.every(Boolean) && (length > 1 || run[0]?.replace(ASKING, ""));
      const key = isName && keyOf(run);
      const found = index.filter((name) => name.key === key);
      if (found.length) {
        named.push(found);
        rest.fill("", start, start + length);
      }
      yield;
    }
  return { named, rest: rest.filter(Boolean) };
}

const spelled = (words: string[]): string => words.join(" ").replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "");
const subjectOf = (words: string[]): string[] => wordsOf(spelled(words).replace(ASKING, " "));

/** Finds the names that are fewest slips away. A short name allows none, and a long one two. */
function* misspelt(words: string[], index: Name[]): Steps<Name[]> {
  const written = words.join("");
  const allowed = HAN.test(written) ? Number(written.length > 2) : Math.min(2, Math.floor(written.length / 4));
  const slips = yield* mapSteps(index, ({ spaced }) => {
    const name = spaced.replaceAll(" ", "");
    // The first letter is too much of a short word: Korg is no worg.
    const isFar =
      Math.abs(name.length - written.length) > allowed || (/^\w{0,6}$/.test(written) && name[0] !== written[0]);
    return isFar ? Infinity : editDistance(written, name).steps;
  });
  const fewest = slips.reduce((least, count) => Math.min(least, count), allowed);
  return index.filter((_, place) => slips[place] === fewest);
}

function* find(query: string, index: Name[]): Steps<{ found: Article[]; related: Article[] }> {
  const words = wordsOf(query);
  const subject = subjectOf(words);
  const holding = index.filter(({ spaced }) => subject.length && subject.every((word) => spaced.includes(` ${word}`)));
  const related = articlesOf(holding.sort((a, b) => a.key.length - b.key.length));
  const keys = [words, subject].filter(({ length }) => length).map(keyOf);
  const exact = keys.map((key) => articlesOf(index.filter((name) => name.key === key))).find(({ length }) => length);
  // Gear goes by more names than an index could hold, such as "+1 short sword".
  const gear = findGear(query);
  if (gear && (gear.base || !exact)) return { found: [gearArticle(gear)], related: [] };
  if (exact) return { found: exact, related: [] };

  const { named, rest } = yield* namedWithin(words, index);
  const unnamed = subjectOf(rest);
  if (related.length && (unnamed.length || !named.length)) {
    // "Blind" is all but the name "Blinded", while "fire" is only a part of many.
    const isNearlyWhole = (holding[0]?.spaced.length ?? 0) - ` ${subject.join(" ")} `.length <= MAX_ENDING;
    return { found: related.length === 1 || isNearlyWhole ? related.slice(0, 1) : [], related };
  }
  const mentioned = articlesOf(named.flat());
  // In "fireball damage" the general rule is not what was asked for.
  const particular = mentioned.filter(({ kind }) => kind !== "rule");
  for (const written of unnamed.length ? [words, subject, particular.length ? [] : unnamed] : []) {
    const near = articlesOf(yield* misspelt(written, index));
    if (near.length) return { found: near, related: [] };
  }
  // In "the guard who took a bribe" the guard is no stat block, so a name among many other words is only mentioned.
  // "Shadow blade" asks nothing about a shadow, and is the name of something that the rules lack.
  const isOtherName =
    !QUESTION.test(nameKey(query)) && !WIZARD.test(query) && unnamed.some((word) => !ASPECT.test(word));
  const isAboutThem = unnamed.length * 2 <= subject.length && !isOtherName;
  return { found: isAboutThem ? (particular.length ? particular : mentioned) : [], related: mentioned };
}

/** Looks for a name among the campaign's own articles and the built-in ones. */
export function* lookUp(query: string, own: Article[], { locale }: Pick<RulesReader, "locale">): Steps<Findings> {
  const asked = query.slice(0, MAX_QUERY_LENGTH);
  const { found, related } = yield* find(asked, yield* indexOf(own, HAN.test(asked)));
  const shown = found.slice(0, MAX_ENTRIES);
  const entries = yield* mapSteps(shown, ({ title, lines, isOwn }) => ({
    title: title(locale),
    lines: lines(locale),
    isOwn,
  }));
  const others = [...found, ...related].filter((article) => !shown.includes(article)).map(({ title }) => title(locale));
  return { entries, related: [...new Set(others)].slice(0, MAX_RELATED) };
}
