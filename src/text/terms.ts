import { nameKey, plainKey } from "../base/strings.js";
import { type Text, text, verbatim } from "./language.js";

/**
 * Every game's books and inputs hold these words in English. A row has a word's English spellings, then its name in
 * Traditional, and then in Simplified if that differs.
 */
const ROWS = [
  ...["str,strength 力量", "dex,dexterity 敏捷", "con,constitution 體質 体质", "int,intelligence 智力"],
  ...["wis,wisdom 感知", "cha,charisma 魅力", "init,initiative 先攻", "prof,proficiency 熟練 熟练"],
  ...["adv,advantage 優勢 优势", "dis,disadvantage 劣勢 劣势", "yes 是", "no 否", "long 長休 长休", "short 短休"],
  ...["prone 倒地", "poisoned 中毒", "stunned 震懾 震慑", "unconscious 昏迷", "blinded 目盲", "frightened 恐懼 恐惧"],
  ...["roll 擲骰 掷骰", "pay 付錢 付钱", "shop 買賣 买卖", "loot 戰利品 战利品", "rest 休息"],
  ...[
    "start 開始 开始",
    "next 下一位",
    "leave 離開 离开",
    "end 結束 结束",
    "half 半身",
    "three-quarters 四分之三",
    "xp 經驗 经验",
  ],
  ...["orders 指示", "flee 逃跑", "yield 投降", "large 大", "regular 一般", "dodging 閃避中 闪避中"],
  ...["check 檢定 检定", "save 豁免", "attack 攻擊 攻击", "cast 施法", "use 使用"],
].map((row) => {
  const [english = "", traditional = "", simplified = traditional] = row.split(" ");
  return { spellings: english.split(","), traditional, simplified };
});

/** Translates one of the engine's own words, and leaves any other as it is. */
export function term(word: string): Text {
  const key = plainKey(word).replace(/^the /, "");
  const row = ROWS.find(({ spellings }) => spellings.includes(key));
  return row ? text(word, row.traditional, row.simplified) : verbatim(word);
}

/** Lists what a word is in the other language: 敏捷 for "dex", and "dex" and "dexterity" for 敏捷. */
export function translationsOf(word: string): string[] {
  const key = nameKey(word);
  return ROWS.flatMap(({ spellings, simplified }) =>
    key === simplified ? spellings : spellings.includes(key) ? simplified : [],
  );
}
