import { z } from "zod";
import { messageOf, oneLine } from "../base/strings.js";
import { commandWord } from "./command-names.js";
import { clausesOf, inEach, listOf, pattern, type Text, text, textSchema } from "./language.js";
import { problemText, settingText } from "./problems.js";
import { Refusal } from "./refusal.js";
import { term } from "./terms.js";

const issueText = {
  invalid: text("is not valid", "格式不對", "格式不对"),
  atLeast: pattern<[string, Text | ""]>("must be at least {0}{1}", "至少要 {0}{1}", "至少要 {0}{1}"),
  atMost: pattern<[string, Text | ""]>("must be at most {0}{1}", "不能超過 {0}{1}", "不能超过 {0}{1}"),
};
const KINDS: Record<string, Text> = {
  string: text("must be text", "必須是文字", "必须是文本"),
  number: text("must be a number", "必須是數字", "必须是数字"),
  int: text("must be a whole number", "必須是整數", "必须是整数"),
  boolean: text("must be true or false", "必須是「是」或「否」", "必须是“是”或“否”"),
  array: text("must be a list", "必須是清單", "必须是列表"),
  object: text("must be keys with values", "必須寫成「名稱: 值」", "必须写成“名称: 值”"),
};
const UNITS: Record<string, Text> = {
  string: text(" characters", " 個字", " 个字"),
  array: text(" items", " 項", " 项"),
};

function wordsFor(issue: z.core.$ZodIssue): Text {
  switch (issue.code) {
    case "invalid_type":
      return KINDS[issue.expected.replace("record", "object")] ?? issueText.invalid;
    case "too_small":
      return issueText.atLeast(String(issue.minimum), UNITS[issue.origin] ?? "");
    case "too_big":
      return issueText.atMost(String(issue.maximum), UNITS[issue.origin] ?? "");
    case "invalid_value":
      return settingText.oneOf(listOf(issue.values.map((value) => term(String(value)))));
    default:
      return (issue.code === "custom" && textSchema.safeParse(issue.params).data) || issueText.invalid;
  }
}

/** Gives a schema's refinement its message in every language. */
export const because = (why: Text): { error: string; params: Text } => ({ error: why.en, params: why });

/** Words a schema's complaint. In English it is the schema's own, which the model reads too. */
function explainIssue(issue: z.core.$ZodIssue): Text {
  const why = { ...wordsFor(issue), en: issue.message };
  const path = issue.path.map((key) => commandWord(String(key)));
  return path.length
    ? problemText.about(
        inEach((locale) => path.map((key) => key[locale]).join(".")),
        why,
      )
    : why;
}

/** The parser says only in English where it stopped. */
function explainJson(message: string): Text {
  const line = /\(line (\d+)/.exec(message)?.[1];
  const position = /position (\d+)/.exec(message)?.[1];
  const excerpt = /"(.+)"\.* is not valid/.exec(message)?.[1];
  const near = (traditional: string, simplified: string): Text =>
    text(message, `${traditional}附近有語法錯誤`, `${simplified}附近有语法错误`);
  if (line) return near(`第 ${line} 行`, `第 ${line} 行`);
  if (position) return near(`第 ${position} 個字元`, `第 ${position} 个字符`);
  return excerpt ? near(`「${excerpt}」`, `“${excerpt}”`) : near("結尾", "结尾");
}

/** Says why some input could not be read, whatever threw the error. A library's own words are kept for English only. */
export function causeOf(error: unknown, maxIssues = 1): Text {
  if (error instanceof Refusal) return error.text;
  if (error instanceof z.ZodError) return clausesOf(error.issues.slice(0, maxIssues).map(explainIssue));
  const message = oneLine(messageOf(error));
  return error instanceof SyntaxError
    ? explainJson(message)
    : text(message, "內容已損壞或格式不對", "内容已损坏或格式不对");
}
