import { clip } from "../base/strings.js";
import type { Locale } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { sheetText } from "../text/sheets.js";
import { term } from "../text/terms.js";
import type { Attack, Resource } from "./sheet.js";

const DAMAGE = /(?<![a-z])\d*d\d+[a-z\d!]*(?: ?[+-] ?(?:\d*d\d+|\d+|[\p{L}_]+)(?! ?to hit))*/iu;
const ADDED_DAMAGE = /(?:\+|\bplus|\band|加上?) ?(\d*d\d+(?: ?[+-] ?\d+(?!d| ?to hit))?)/gi;
/** Dice in brackets, or after "or" and for another grip, are the same weapon's. Any others are a second attack. */
const ALTERNATIVE =
  /\((?! ?(?:\+|plus))[^()]*d\d[^()]*\)|(?:\bor\b|或|\/)(?=.*(?:hand|versatile|[雙双兩两]手)).*d\d.*/gi;
const MAX_ATTACK_LENGTH = 200;
const FILLER = /\b(?:to hit|hit|bonus|attack|damage|dmg)\b|命中|傷害|伤害|攻擊|攻击|[,;:、]/giu;

/** A spawned monster's attack has this in place of a weapon's name. */
export const NAMELESS_ATTACK = "⚔";

export const signed = (bonus: number | string): string => (/^[+-]/.test(String(bonus)) ? String(bonus) : `+${bonus}`);

/** Reads "+2 1d6+1", "+2 to hit, 1d6+1 slashing plus 1d6 fire", "命中 +2，傷害 d6+1" or "str+prof, 1d8+str". */
export function parseAttack(name: string, input: string): Attack {
  const refuseAttack = (): never => refuse(sheetText.badAttack(name, clip(input, MAX_ATTACK_LENGTH)));
  if (input.length > MAX_ATTACK_LENGTH) refuseAttack();
  const words = input.normalize("NFKC").replaceAll("−", "-");
  const found = DAMAGE.exec(words) ?? /(?<=[\s,;])\d+(?=\s*$)/.exec(words) ?? refuseAttack();
  const rest = words.slice(found.index + found[0].length).replace(ALTERNATIVE, "");
  const added = [...rest.matchAll(ADDED_DAMAGE)].map(([, dice]) => `+${dice}`).join("");
  const [before = "", after = ""] = [words.slice(0, found.index), rest.replace(ADDED_DAMAGE, " ")].map((part) =>
    part
      .replace(FILLER, " ")
      .replace(/\s*([+-])\s*/g, "$1")
      .trim(),
  );
  const bonus = before || /[+-]\d+/.exec(after)?.[0] || "0";
  if (/\s/.test(bonus) || DAMAGE.test(after)) refuseAttack();
  return { name, bonus: signed(bonus), damage: (found[0] + added).replaceAll(" ", "") };
}

export function showAttack({ bonus, damage }: Attack): string {
  return `${bonus}, ${damage}`;
}

/** Normalises the name of a kind of rest, so that "Long Rest" and "長休" both become "long". */
export function restKind(words: string): string {
  const kind = words
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]*rests?$/, "")
    .trim();
  if (/^(long|night|day|daily|sleep|[長长]休息?)$|^$/.test(kind)) return "long";
  return /^(short|短休息?)$/.test(kind) ? "short" : kind;
}

/** Reads "3", "2/3" or "2/3 long". Without a count of what is left, an old resource keeps what it has spent. */
export function parseResource(name: string, input: string, old?: Resource): Resource {
  const [, left, most, kind] =
    /^(?:(\d{1,9}) ?\/ ?)?(\d{1,9})[\s,]*\(?(\p{L}[\p{L} _-]{0,30})?\)?$/u.exec(input.normalize("NFKC").trim()) ??
    refuse(sheetText.badResource(name, input));
  const max = Number(most);
  if (Number(left) > max) refuse(sheetText.badResource(name, input));
  const kept = Math.max(0, max - (old ? old.max - old.left : 0));
  return { name, left: left ? Number(left) : kept, max, restoredBy: kind ? restKind(kind) : old?.restoredBy };
}

export function showResource({ left, max, restoredBy }: Resource, locale: Locale = "en"): string {
  return `${left}/${max}${restoredBy ? ` ${term(restoredBy)[locale]}` : ""}`;
}

/** Reads a whole number, even if it is quoted, signed, full-width or grouped as in "1,200". */
export function parseInteger(value: unknown): number | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const digits = String(value).normalize("NFKC").replace("−", "-").trim();
  return /^[+-]?(\d{1,15}|\d{1,3}(,\d{3}){1,4})(\.0{1,2})?$/.test(digits)
    ? Number(digits.replaceAll(",", ""))
    : undefined;
}
