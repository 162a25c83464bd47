import { expect, it } from "vitest";
import { verbatim } from "../../src/text/language.js";
import { percentileText } from "../../src/text/percentile.js";

it.for([
  [percentileText.attacked("打手 2", "許文德"), "打手 2 朝許文德攻過來。"],
  [percentileText.attacked("Thug", "Ada"), "Thug 朝 Ada 攻過來。"],
  [percentileText.bought("許文德", "偵查", 86, 50), "許文德的偵查檢定從 86 降到 50"],
  [percentileText.bySheetOnly(".ra 手槍 打手"), ".ra 手槍 打手"],
  [verbatim("山田 太郎"), "山田 太郎"],
])("sets a name in a Chinese sentence as its script needs: %#", ([message, words]) =>
  expect(message["zh-TW"]).toContain(words),
);
