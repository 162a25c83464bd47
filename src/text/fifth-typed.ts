import { pattern, type Text, text } from "./language.js";

export const fifthTypedText = {
  forms: {
    check: text("!check stealth adv -b 1d4 -dc 15", "!check 隱匿 優勢 -b 1d4 -dc 15", "!check 隐匿 优势 -b 1d4 -dc 15"),
    save: text("!save dex adv -b 1d4 -dc 15", "!save 敏捷 優勢 -b 1d4 -dc 15", "!save 敏捷 优势 -b 1d4 -dc 15"),
    attack: text(
      '!a longsword -t "Goblin 1" -rr 2 adv -b 1d4 -d 1d6',
      '!a 長劍 -t "哥布林 1" -rr 2 優勢 -b 1d4 -d 1d6',
      '!a 长剑 -t "地精 1" -rr 2 优势 -b 1d4 -d 1d6',
    ),
    cast: text('!cast "cure wounds" -t Korg -l 2', "!cast 治療傷勢 -t 艾玲 -l 2", "!cast 疗伤术 -t 艾玲 -l 2"),
    move: text(
      "!move C4, !move ogre, !move behind altar, !move away",
      "!移動 C4、!移動 食人魔、!移動 祭壇後面、!移動 後退",
      "!移动 C4、!移动 食人魔、!移动 祭坛后面、!移动 后退",
    ),
    lookUp: text("!spell fireball", "!spell 火球術", "!spell 火球术"),
  },
  noListPrice: (item: string) =>
    text(
      `The rules have no price for "${item}" in these coins. Name one.`,
      `規則裡沒有「${item}」以這種貨幣計的價格，請指定價格。`,
      `规则里没有“${item}”以这种货币计的价格，请指定价格。`,
    ),
  forcesResult: pattern<[string, Text]>(
    '"{0}" would set a result or skip a rule, and here the dice and the rules decide. Leave it out, as in: {1}',
    "「{0}」會指定結果或跳過規則，但這裡由骰子和規則決定。請拿掉它，例如：{1}",
    "“{0}”会指定结果或跳过规则，但这里由骰子和规则决定。请去掉它，例如：{1}",
  ),
  notTaken: pattern<[string, Text]>(
    '"{0}" does not go with that. Write it like this: {1}',
    "這裡不能用「{0}」。請這樣寫：{1}",
    "这里不能用“{0}”。请这样写：{1}",
  ),
  needsTarget: pattern<[Text]>(
    "Name a target with -t, as in: {0}",
    "請用 -t 指定目標，例如：{0}",
    "请用 -t 指定目标，例如：{0}",
  ),
  whichTarget: (written: string, names: string[]) =>
    text(
      `"${written}" could be ${names.join(" or ")}. Say which.`,
      `「${written}」可能是 ${names.join("、")}，請指明是哪一個。`,
      `“${written}”可能是 ${names.join("、")}，请指明是哪一个。`,
    ),
  slotsAreCounted: text(
    "!cast spends a slot and !g lr restores them. !g ss shows what is left.",
    "!cast 會消耗法術位，!g lr 會恢復。!g ss 可查看剩餘數量。",
    "!cast 会消耗法术位，!g lr 会恢复。!g ss 可查看剩余数量。",
  ),
  coinsComeFromDm: text(
    "Only the DM hands out coins. !g coins shows yours, and !g coins -5 gp spends some.",
    "只有地城主能發錢。!g coins 可查看錢袋，!g coins -5 金幣 可花錢。",
    "只有地下城主能发钱。!g coins 可查看钱袋，!g coins -5 金币 可花钱。",
  ),
};
