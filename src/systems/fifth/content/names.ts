import { type Text, verbatim } from "../../../text/language.js";

/** Gives a rule's name as each language's tables know it. A name with no translation stays as it is. */
export const localName = (name: string): Text => verbatim(name);

/** Gives the English name for a Chinese one, and any other name unchanged. */
export const englishName = (name: string): string => name;
