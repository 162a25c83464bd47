import { fieldKey } from "../../game/sheet.js";
import { isObject } from "./keys.js";

/** A character's file is no deeper than this, and what lies below is not looked at. */
const MAX_DEPTH = 12;
const PERSON =
  /^(?:(?:player|user|owner|account|author|creator|createdby|dm|gm|keeper|dungeonmaster|discord)s?(?:user)?(?:name|id|tag|handle)?s?|campaign(?:name|id)?|realname|e?mail(?:address)?|phone(?:number)?|password|ownership|permission|玩家(?:姓名|名称|名)?|pl|kp|qq|邮箱|电话)$/;
const LINE_ABOUT_PERSON =
  /(?<=^|[|,;，；])[ \t>*#_"-]{0,9}(?:player|user|owner|discord|e-?mail|phone|campaign|dm|gm|keeper|played by|玩家)(?:['’]s)?[ _]?(?:name|id|姓名)?[ \t*_"]{0,9}[:：|=][^\n][^\n|]*/gim;
const ADDRESS = /https?:\/\/\S+|data:image\/\S+|[\w.+-]{1,64}@[\w-]{1,64}\.[\w.]+/g;

export const isAboutPerson = (key: string): boolean => PERSON.test(fieldKey(key).replace(/\d$/, ""));

/** Copies JSON without the keys that are about real people or another table, and reports each that it drops. */
export function withoutPeople(json: unknown, onDrop?: () => void, depth = 0): unknown {
  if (typeof json !== "object" || json === null) return json;
  if (depth > MAX_DEPTH) return null;
  const clean = (value: unknown): unknown => withoutPeople(value, onDrop, depth + 1);
  if (!isObject(json)) return Array.isArray(json) ? json.map(clean) : json;
  // A count is no person: a character may well own one phone.
  const entries = Object.entries(json);
  const kept = entries.filter(([key, value]) => !isAboutPerson(key) || (typeof value === "number" && value < 100));
  if (kept.length < entries.length) onDrop?.();
  return Object.fromEntries(kept.map(([key, value]) => [key, clean(value)]));
}

export const withoutAddresses = (words: string): string => words.replace(ADDRESS, "");

/** Takes out of a sheet's words what is labelled as a person's, and every link and e-mail address. */
export const wordsWithoutPeople = (words: string): string => withoutAddresses(words).replace(LINE_ABOUT_PERSON, "");
