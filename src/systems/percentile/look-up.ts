import { nameKey } from "../../base/strings.js";
import type { Findings } from "../../game/rulebook.js";
import type { Locale } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { PERCENTILE_RULES } from "../../text/percentile-rules.js";
import { traitNamed } from "./traits.js";

const MAX_FOUND = 2;

/** Finds a skill's base value, and the rules of which a question has the longest words. */
export function lookUp(query: string, locale: Locale): Findings {
  const key = nameKey(query);
  const isAsked = (word: string): boolean =>
    /^[a-z]/.test(word) ? new RegExp(String.raw`\b${word}(?:s|es|ed|ing|ment)?\b`).test(key) : key.includes(word);
  const rules = PERCENTILE_RULES.map(({ title, words, body }) => {
    const found = [nameKey(title.en), title["zh-CN"], ...words.split(",")].filter(isAsked);
    return { title: title[locale], lines: [body[locale]], fit: Math.max(0, ...found.map(({ length }) => length)) };
  });
  const trait = traitNamed(query);
  const skill =
    trait?.base === undefined ? [] : [{ title: trait.shown[locale], lines: [percentileText.base(trait.base)[locale]] }];
  const best = rules.filter(({ fit }) => fit).sort((a, b) => b.fit - a.fit);
  return { entries: [...skill, ...best.slice(0, MAX_FOUND)], related: [] };
}
