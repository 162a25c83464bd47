import { isTraditional } from "../base/chinese.js";
import { CHINESE_OF_NO_SCRIPT } from "../text/language.js";
import type { Document } from "./documents.js";

const SAMPLE_LENGTH = 20_000;
/** This many words say what a campaign is written in, whatever later files hold. */
const ENOUGH_WORDS = 40;
const CODE = /```[^`]*```|`[^`\n]*`/g;
/** A short run of characters that ends no clause is more likely a name than writing. */
const CHINESE_CLAUSE = /\p{sc=Han}{5,}|\p{sc=Han}+(?=[，。！？；：])/gu;
/** Capitals are left out, as in names and "HP". Kana count one by one, so that Japanese is not taken for Chinese. */
const OTHER_WORD = /(?<![\p{LC}\d_])\p{Ll}{2,}|(?!\p{sc=Han})\p{Lo}/gu;

function isChinese(documents: Document[]): boolean {
  let [chinese, other] = [0, 0];
  for (const { text } of documents) {
    const prose = text.slice(0, SAMPLE_LENGTH).replace(CODE, "");
    const length = (pattern: RegExp): number => prose.match(pattern)?.join("").length ?? 0;
    // A word has about one and a half characters, and names count for little.
    chinese += length(CHINESE_CLAUSE) / 2 + length(/\p{sc=Han}/gu) / 6;
    other += prose.match(OTHER_WORD)?.length ?? 0;
    if (chinese + other >= ENOUGH_WORDS) break;
  }
  return chinese > other;
}

/** Fills in what the `language` setting leaves open: that the documents are in Chinese, and in which script. */
export function languageOf(setting: string | undefined, documents: Document[]): string | undefined {
  if ((setting && !CHINESE_OF_NO_SCRIPT.test(setting)) || !isChinese(documents)) return setting;
  const sample = documents.find(({ text }) => /\p{sc=Han}/u.test(text))?.text.slice(0, SAMPLE_LENGTH) ?? "";
  return isTraditional(sample) ? "Traditional Chinese" : "Simplified Chinese";
}
