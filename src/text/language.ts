import { z } from "zod";

export const LOCALES = ["en", "zh-TW", "zh-CN"] as const;
export type Locale = (typeof LOCALES)[number];

/** A message is plain text in every language, so that a missing translation does not compile. */
export type Text = Record<Locale, string>;

export const textSchema = z.record(z.enum(LOCALES), z.string());

export function text(en: string, traditional: string, simplified: string): Text {
  return { en, "zh-TW": traditional, "zh-CN": simplified };
}

export const inEach = (words: (locale: Locale) => string): Text => text(words("en"), words("zh-TW"), words("zh-CN"));

/** Wraps words that are the same in every language, such as a skill's own description. */
export function verbatim(words: string): Text {
  return text(words, words, words);
}

/** Returns the supported locale that is nearest to a language's tag or name. */
export function localeOf(language: string): Locale {
  if (/^zh[-_](cn|sg|hans)|simplified|[简簡]|^zh$|^chinese$|^中文$/i.test(language.trim())) return "zh-CN";
  return /^zh|chinese|mandarin|cantonese|中文|繁|正體/i.test(language.trim()) ? "zh-TW" : "en";
}
