import { pattern, type Text, text, type Words } from "./language.js";

function duration(minutes: number): Text {
  const parts = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24, minutes % 60];
  const inUnits = (...units: string[]): string =>
    parts.flatMap((count, i) => (count ? [`${count} ${units[i]}`] : [])).join(" ") || `0 ${units[2]}`;
  return text(inUnits("d", "h", "min"), inUnits("天", "小時", "分鐘"), inUnits("天", "小时", "分钟"));
}

function rests(kind: string): Text {
  if (kind === "long") return text("takes a long rest", "進行長休", "进行长休");
  return kind === "short"
    ? text("takes a short rest", "進行短休", "进行短休")
    : text(`rests (${kind})`, `休息（${kind}）`, `休息（${kind}）`);
}

export const sheetText = {
  labels: {
    maxHp: text("Max HP", "HP 上限", "HP 上限"),
    tempHp: text("Temp HP", "臨時 HP", "临时 HP"),
    defense: text("Defence", "防禦", "防御"),
    level: text("Level", "等級", "等级"),
    xp: text("XP", "經驗", "经验"),
    stats: text("Stats", "屬性", "属性"),
    attacks: text("Attacks", "攻擊", "攻击"),
    resources: text("Resources", "資源", "资源"),
    items: text("Items", "物品", "物品"),
    conditions: text("Conditions", "狀態", "状态"),
  },
  duration,
  rests,
  clock: (time: string) => text(`${time} since the start`, `故事已過 ${time}`, `故事已过 ${time}`),
  rounds: (count: number) => text(`${count} round${count === 1 ? "" : "s"}`, `${count} 輪`, `${count} 轮`),
  over: (name: string) => text(`− ${name} has ended`, `「${name}」已解除`, `“${name}”已解除`),
  dead: text("dead", "死亡", "死亡"),
  dies: text("dies", "死亡", "死亡"),
  livesAgain: text("lives again", "復活", "复活"),
  changed: text("has changed", "有了變化", "有了变化"),
  described: text("has a new description", "描述已更新", "描述已更新"),
  draftEnded: text("is ready to play", "的角色卡已定案，可以上場了", "的角色卡已定稿，可以上场了"),
  badAttack: (name: string, input: string) =>
    text(
      `I cannot read "${input}" as the attack ${name}. Give a bonus and damage, such as "+2, 1d6+1". Each further attack needs a name of its own.`,
      `看不懂「${name}: ${input}」這項攻擊。請寫命中與傷害，例如「+2, 1d6+1」。每種攻擊要各有名稱。`,
      `看不懂“${name}: ${input}”这项攻击。请写命中与伤害，例如“+2, 1d6+1”。每种攻击要各有名称。`,
    ),
  badResource: (name: string, input: string) =>
    text(
      `I cannot read "${input}" as the resource ${name}. Try "3", or "2/3 long" if a long rest restores it.`,
      `看不懂「${name}: ${input}」這項資源。請試試「3」；長休可恢復的寫「2/3 長休」。`,
      `看不懂“${name}: ${input}”这项资源。请试试“3”；长休可恢复的写“2/3 长休”。`,
    ),
  notAStat: text(
    "HP is not a stat. Use damage or heal.",
    "HP 不是屬性，要用傷害或治療來改變。",
    "HP 不是属性，要用伤害或治疗来改变。",
  ),
  tooLow: pattern<[Words, number]>("{0} cannot be below {1}.", "{0} 不能低於 {1}。", "{0} 不能低于 {1}。"),
  aboveMaximum: (hp: number, max: number) =>
    text(`HP ${hp} is above the maximum of ${max}.`, `HP ${hp} 超過上限 ${max}。`, `HP ${hp} 超过上限 ${max}。`),
  noResource: (who: string, name: string, known: Text) =>
    text(
      `${who} has no resource named "${name}". They have: ${known.en || "none"}.`,
      `${who} 沒有「${name}」這項資源。現有：${known["zh-TW"] || "無"}。`,
      `${who} 没有“${name}”这项资源。现有：${known["zh-CN"] || "无"}。`,
    ),
  tooFew: pattern<[string, Words, number]>(
    "{0} has too few: {1} ×{2}.",
    "{0} 的「{1}」不夠，只剩 {2}。",
    "{0} 的“{1}”不够，只剩 {2}。",
  ),
  noCondition: (who: string, name: string) =>
    text(`${who} has no condition "${name}".`, `${who} 沒有「${name}」狀態。`, `${who} 没有“${name}”状态。`),
  twoCounts: (item: string, name: string) =>
    text(
      `How many is "${item}"? Write "${name}", and give the number as count.`,
      `「${item}」是幾個？請只寫「${name}」，數量另外填。`,
      `“${item}”是几个？请只写“${name}”，数量另外填。`,
    ),
  coinsAreNotItems: text("Coins are not items. Use pay.", "錢幣不是物品，請用 /pay。", "钱币不是物品，请用 /pay。"),
  deathIsNoCondition: text(
    "Death is not a condition. Set dead on the sheet.",
    "死亡不是一種狀態，請在角色卡上設定「死亡」欄位。",
    "死亡不是一种状态，请在角色卡上设置“死亡”字段。",
  ),
  notDown: (who: string) =>
    text(
      `${who} is not down, and so cannot die.`,
      `${who} 還沒倒下，不能判定死亡。`,
      `${who} 还没倒下，不能判定死亡。`,
    ),
  reviveFirst: (who: string) =>
    text(
      `${who} is dead. Set dead to no first.`,
      `${who} 已經死亡，請先把「死亡」設為「否」。`,
      `${who} 已经死亡，请先把“死亡”设为“否”。`,
    ),
  justRested: (who: string) =>
    text(
      `${who} has only just rested. Play on before resting again.`,
      `${who} 才剛休息過，先繼續冒險再休息吧。`,
      `${who} 才刚休息过，先继续冒险再休息吧。`,
    ),
  nameTaken: (name: string) =>
    text(`The name "${name}" is taken.`, `「${name}」這個名字已有人用。`, `“${name}”这个名字已有人用。`),
  notYours: (who: string) =>
    text(
      `Only ${who}'s player or a GM can edit that sheet.`,
      `只有 ${who} 的玩家或 GM 能修改這張角色卡。`,
      `只有 ${who} 的玩家或 GM 能修改这张角色卡。`,
    ),
  tooMuchExtra: (most: number) =>
    text(
      `A sheet's other keys may hold ${most} characters in all. Put long stories in the campaign's files.`,
      `角色卡的其他欄位合計最多 ${most} 個字元，長篇故事請放在戰役檔案裡。`,
      `角色卡的其他字段合计最多 ${most} 个字符，长篇故事请放在战役文件里。`,
    ),
};
