import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { toSimplified } from "../../src/base/chinese.js";
import { packagePath } from "../../src/base/package-path.js";
import { strayLines } from "./chinese-session.js";

/** This passes for a name, a number, a list or a message. */
const ANY = Object.assign(["甲"], { en: "甲", "zh-TW": "甲", "zh-CN": "甲" });

function messagesIn(value, path) {
  if (typeof value === "function")
    for (const first of [ANY, "甲", 1])
      try {
        return messagesIn(value(first, ...Array(5).fill(ANY)), path);
      } catch {
        // The next kind of argument may suit it.
      }
  if (typeof value !== "object" || !value) return [];
  if (typeof value["zh-TW"] === "string" && value.en !== "en") return [{ path, ...value }];
  return Object.entries(value).flatMap(([key, one]) => messagesIn(one, `${path}.${key}`));
}

const modules = await Promise.all(
  readdirSync(packagePath("src/text")).map((file) => import(`../../src/text/${file.slice(0, -3)}.ts`)),
);
const MESSAGES = modules.flatMap((exported) =>
  Object.entries(exported).flatMap(([name, value]) => (typeof value === "object" ? messagesIn(value, name) : [])),
);
const matching = (locale, isWrong) =>
  MESSAGES.filter((one) => isWrong(one[locale]))
    .map((one) => `${one.path}: ${one[locale]}`)
    .join("\n");

it("leaves in English only what must be typed so: settings, keys, programs and the words of a stat block", () => {
  const NAMES = /[A-Z_]{3,}\b|\b(?:Windows|Discord|JavaScript|Big5|7-Zip|UTF-16|tavernkeep \w+)\b/g;
  const KEYS =
    /`[^`]*`|\.git|node_modules|\b(?:cu|cs|cf|me|party|metadata|arguments|true|false|html|markdown|jsonl|book|house|NaN)\b|\w+:|game\.\w+|\w+\d\b/g;
  expect(MESSAGES.length).toBeGreaterThan(800);
  const stray = matching("zh-TW", (words) => strayLines(words.replace(KEYS, "").replace(NAMES, "")));
  expect(stray.replace(/^homebrewText.*\n?/gm, "")).toBe("");
});

it("writes Simplified messages in that script, with the mainland's words and quotes", () => {
  const TAIWAN = /[「」]|档案|资料夹|伺服器|预设|讯息|(?<!下)地城主/;
  expect(matching("zh-CN", (words) => toSimplified(words) !== words || TAIWAN.test(words))).toBe("");
});

it("writes Traditional messages with Taiwan's words and quotes", () => {
  const MAINLAND = /[“”]|文件|服務器|默認|消息|設置| 尺|地下城主|[这个们为没来对说时过还请开关]/;
  expect(matching("zh-TW", (words) => MAINLAND.test(words))).toBe("");
});
