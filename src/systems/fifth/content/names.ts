import { nameKey, plainKey } from "../../../base/strings.js";
import { type Text, text, verbatim } from "../../../text/language.js";
import { ABILITIES } from "../entries.js";
import { CHINESE_NAMES, SIMPLIFIED_PAIRS } from "./chinese-names.js";

export type NameKind = keyof typeof CHINESE_NAMES;

interface Row {
  kind: NameKind;
  english: string;
  traditional: string;
  mainland: string;
  /** These are all of its Chinese names. */
  chinese: string[];
}

type Index = Map<string, Row[]>;
let rows: Row[] | undefined;
let byEnglish: Index | undefined;
let byChinese: Index | undefined;

function indexBy(keysOf: (row: Row, place: number) => string[]): Index {
  rows ??= Object.entries(CHINESE_NAMES).flatMap(([kind, table]) =>
    [...table.matchAll(/([^\s;][^=]*)=([^;\n]+)/g)].map(([, english = "", names = ""]): Row => {
      const chinese = names.split(/[|,]/);
      const [traditional = "", mainland = traditional] = names.replace(/,.*/, "").split("|");
      return { kind: kind as NameKind, english, traditional, mainland, chinese };
    }),
  );
  const index: Index = new Map();
  for (const [place, row] of rows.entries())
    for (const key of keysOf(row, place)) index.set(key, [...(index.get(key) ?? []), row]);
  return index;
}

const ofKind = (found: Row[], kind?: NameKind): Row | undefined => found.find((row) => row.kind === kind) ?? found[0];

/** The table begins with the six abilities, which also go by their first three letters. */
const englishKeys = ({ english }: Row, place: number): string[] => [
  plainKey(english),
  ...ABILITIES.slice(place, place + 1),
];

const SIMPLIFIED = new Map(SIMPLIFIED_PAIRS.match(/\S\S/g)?.map((pair) => [pair[0], pair[1]]));
const simplify = (name: string): string => name.replace(/./g, (character) => SIMPLIFIED.get(character) ?? character);

/**
 * Gives a rule's name as each language's tables know it. A name with no translation stays as it is, and a number after
 * it, as in "Longsword +1", is kept. The kind tells the spell Shield from the gear.
 */
export function localName(name: string, kind?: NameKind): Text {
  byEnglish ??= indexBy(englishKeys);
  const number = / \+?\d+$/.exec(name)?.[0] ?? "";
  const found = byEnglish.get(plainKey(name.slice(0, name.length - number.length))) ?? [];
  const row = ofKind(found, number.includes("+") ? "gear" : kind);
  return row ? text(name, row.traditional + number, simplify(row.mainland) + number) : verbatim(name);
}

/** Gives the English name for a Chinese one, and any other name unchanged. A spell's final 術 may be left out. */
export function englishName(name: string, kind?: NameKind): string {
  if (!/\p{sc=Han}/u.test(name)) return name;
  byChinese ??= indexBy(({ chinese }) => chinese.map(nameKey));
  const key = nameKey(name).replaceAll(" ", "");
  const spells = (byChinese.get(`${key}术`) ?? []).filter((row) => row.kind === "spell");
  return ofKind([...(byChinese.get(key) ?? []), ...spells], kind)?.english ?? name;
}

/** Lists the Chinese names that the tables have for an English one. */
export function chineseNames(name: string, kind?: NameKind): string[] {
  byEnglish ??= indexBy(englishKeys);
  return ofKind(byEnglish.get(plainKey(name)) ?? [], kind)?.chinese ?? [];
}
