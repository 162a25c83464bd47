import { z } from "zod";
import { clip, nameKey } from "../base/strings.js";

export const LOCALES = ["en", "zh-TW", "zh-CN"] as const;
export type Locale = (typeof LOCALES)[number];

/** A message is plain text in every language, so that a missing translation does not compile. */
export type Text = Record<Locale, string>;

export const textSchema = z.record(z.enum(LOCALES), z.string());

export const inEach = (words: (locale: Locale) => string): Text => ({
  en: words("en"),
  "zh-TW": words("zh-TW"),
  "zh-CN": words("zh-CN"),
});

/** A message leaves room around a name, which a Chinese name does not need. Spaces in something to type must stay. */
const closeUp = (message: string): string =>
  /[.!/][a-z\p{sc=Han}]|例如/iu.test(message) ? message : message.replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "");

export function text(en: string, traditional: string, simplified: string): Text {
  return { en, "zh-TW": closeUp(traditional), "zh-CN": closeUp(simplified) };
}

export type Words = string | number | Text;

const inLocale = (words: Words, locale: Locale): string => (typeof words === "object" ? words[locale] : String(words));

/** Fills each language's pattern with values, which may be texts themselves. */
export function pattern<Args extends Words[]>(...forms: [string, string, string]): (...args: Args) => Text {
  const filled = (args: Args, locale: Locale): string =>
    (forms[LOCALES.indexOf(locale)] ?? "").replace(/\{(\d)\}/g, (_, place: string) =>
      inLocale(args[Number(place)] ?? "", locale),
    );
  return (...args) => text(filled(args, "en"), filled(args, "zh-TW"), filled(args, "zh-CN"));
}

const joinedBy =
  (english: string, chinese: string) =>
  (parts: readonly Words[]): Text =>
    inEach((locale) => parts.map((part) => inLocale(part, locale)).join(locale === "en" ? english : chinese));

export const listOf = joinedBy(", ", "、");
export const COMMA = listOf(["", ""]);
export const COLON = text(": ", "：", "：");
export const inBrackets = pattern<[Words]>(" ({0})", "（{0}）", "（{0}）");
export const inQuotes = pattern<[Words]>("“{0}”", "「{0}」", "“{0}”");
export const clausesOf = joinedBy("; ", "；");
export const linesOf = joinedBy("\n", "\n");
export const sentences = (...parts: Words[]): Text => joinedBy(" ", "")(parts);

/** Puts the same gap between the parts in every language. An empty part gets none. */
export function joinTexts(parts: readonly Words[], gap: string): Text {
  return inEach((locale) =>
    parts
      .map((part) => inLocale(part, locale))
      .filter(Boolean)
      .join(gap),
  );
}

/** Wraps words that are the same in every language, such as a skill's own description. */
export function verbatim(words: string): Text {
  return inEach(() => words);
}

export const CHINESE_OF_NO_SCRIPT = /^(?:zh|chinese|中文|[汉漢华華][语語])$/i;

/** Returns the supported locale that is nearest to a language's tag or name. */
export function localeOf(language: string): Locale {
  const name = language.trim();
  if (CHINESE_OF_NO_SCRIPT.test(name) || /^zh[-_](cn|sg|hans)|simplified|[简簡]|普通话/i.test(name)) return "zh-CN";
  return /^zh|chinese|mandarin|cantonese|中文|繁|正體|國語|粵語/i.test(name) ? "zh-TW" : "en";
}

/** Says whether typed words are this name in any language. */
export function isOneOf(name: Text, typed: string): boolean {
  // Comparing Chinese loads its tables, which an English table never needs.
  const locales = /\p{sc=Han}/u.test(typed) ? LOCALES : (["en"] as const);
  return locales.some((locale) => nameKey(name[locale]) === nameKey(typed));
}

export const clipEach = (words: Text, length: number): Text => inEach((locale) => clip(words[locale], length));
