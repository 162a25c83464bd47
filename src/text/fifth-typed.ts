import { text } from "./language.js";

export const fifthTypedText = {
  noListPrice: (item: string) =>
    text(
      `The rules have no price for "${item}" in these coins. Name one.`,
      `規則裡沒有「${item}」以這種貨幣計的價格，請指定價格。`,
      `规则里没有“${item}”以这种货币计的价格，请指定价格。`,
    ),
  forcesResult: (word: string, form: string) =>
    text(
      `"${word}" would set a result or skip a rule, and here the dice and the rules decide. Leave it out, as in: ${form}`,
      `「${word}」會指定結果或跳過規則，但這裡由骰子和規則決定。請拿掉它，例如：${form}`,
      `“${word}”会指定结果或跳过规则，但这里由骰子和规则决定。请去掉它，例如：${form}`,
    ),
  notTaken: (word: string, form: string) =>
    text(
      `"${word}" does not go with that. Write it like this: ${form}`,
      `這裡不能用「${word}」。請這樣寫：${form}`,
      `这里不能用“${word}”。请这样写：${form}`,
    ),
  needsTarget: (form: string) =>
    text(`Name a target with -t, as in: ${form}`, `請用 -t 指定目標，例如：${form}`, `请用 -t 指定目标，例如：${form}`),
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
    "只有地城主能發錢。!g coins 可查看錢袋，!g coins -5 gp 可花錢。",
    "只有地下城主能发钱。!g coins 可查看钱袋，!g coins -5 gp 可花钱。",
  ),
};
