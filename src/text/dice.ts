import { clip, oneLine } from "../base/strings.js";
import { type Text, text } from "./language.js";

const short = (words: string): string => clip(oneLine(words), 80);
const figure = (number: number): string => number.toLocaleString("en");

/** Wraps a message that quotes the player, so that each quotation is shortened first. */
function quoting<Words extends string[]>(message: (...words: Words) => Text): (...words: Words) => Text {
  return (...words) => message(...(words.map(short) as Words));
}

/** `cannotRoll` quotes the input, and the others say what is wrong with it and what to write. */
export const diceText = {
  cannotRoll: (input: string, problem: Text) =>
    text(
      `I cannot roll "${short(input)}". ${problem.en}`,
      `無法擲「${short(input)}」。${problem["zh-TW"]}`,
      `无法掷“${short(input)}”。${problem["zh-CN"]}`,
    ),
  startWithDice: text("Start with dice, such as 1d20+5.", "請以骰式開頭，例如 1d20+5。", "请以骰式开头，例如 1d20+5。"),
  noDice: quoting((word: string) =>
    text(
      `"${word}" is neither dice nor a value on the sheet. Try 1d20+5.`,
      `「${word}」不是骰式，也不是角色卡上的數值。請試試 1d20+5。`,
      `“${word}”不是骰式，也不是角色卡上的数值。请试试 1d20+5。`,
    ),
  ),
  diceFirst: quoting((fix: string) =>
    text(`The dice come first: ${fix}`, `骰式要寫在最前面：${fix}`, `骰式要写在最前面：${fix}`),
  ),
  unknownName: quoting((name: string) =>
    text(
      `No sheet value here is called "${name}". Write the number, or put # before a comment.`,
      `找不到名為「${name}」的角色卡數值。請直接寫數字；若是備註，請在前面加 #。`,
      `找不到名为“${name}”的角色卡数值。请直接写数字；若是备注，请在前面加 #。`,
    ),
  ),
  missingAfter: (sign: string) =>
    text(
      `A number or dice must follow "${sign}", as in 1d20+5.`,
      `「${sign}」後面要接數字或骰子，例如 1d20+5。`,
      `“${sign}”后面要接数字或骰子，例如 1d20+5。`,
    ),
  unclosed: (closer: string) =>
    text(
      `A bracket is not closed. Add ${closer} where its contents end.`,
      `括號沒有閉合，請在內容結束處補上 ${closer}。`,
      `括号没有闭合，请在内容结束处补上 ${closer}。`,
    ),
  stray: quoting((rest: string, fix: string) =>
    text(
      `"${rest}" does not fit there. Take it out, or make it a comment: ${fix}`,
      `「${rest}」不能放在這裡。請刪掉，或改成備註：${fix}`,
      `“${rest}”不能放在这里。请删掉，或改成备注：${fix}`,
    ),
  ),
  strayNumber: quoting((rest: string, fix: string) =>
    text(
      `Nothing joins "${rest}" to the roll. Put + or - before it, or make it a comment: ${fix}`,
      `「${rest}」前面少了運算符號。請加上 + 或 -，或改成備註：${fix}`,
      `“${rest}”前面少了运算符号。请加上 + 或 -，或改成备注：${fix}`,
    ),
  ),
  looseDie: quoting((words: string, fix: string) =>
    text(
      `"${words}" can be read more than one way. Write ${fix}, or put + between the two.`,
      `「${words}」有不只一種讀法。請寫成 ${fix}，或在兩者之間加上 +。`,
      `“${words}”有不止一种读法。请写成 ${fix}，或在两者之间加上 +。`,
    ),
  ),
  misplaced: quoting((rest: string, fix: string) =>
    text(
      `"${rest}" would not change the roll. Use signs (1d100<=65), with modifiers straight after their dice (4d6kh3+2), or make it a comment: ${fix}`,
      `「${rest}」不會影響結果。請改用符號（1d100<=65），並把修飾符緊接在骰子後面（4d6kh3+2），或改成備註：${fix}`,
      `“${rest}”不会影响结果。请改用符号（1d100<=65），并把修饰符紧接在骰子后面（4d6kh3+2），或改成备注：${fix}`,
    ),
  ),
  diceInComment: quoting((fix: string) =>
    text(
      `Dice in a comment are not rolled. Put labels in brackets (1d8[slashing]+2d6[fire]), or mark the comment: ${fix}`,
      `備註裡的骰子不會擲出。標籤請放進方括號（1d8[揮砍]+2d6[火焰]），或標明備註：${fix}`,
      `备注里的骰子不会掷出。标签请放进方括号（1d8[挥砍]+2d6[火焰]），或标明备注：${fix}`,
    ),
  ),
  unknownModifier: quoting((rest: string, fix: string) =>
    text(
      `"${rest}" is not a modifier such as kh3, ro1 or !. If it is a comment, write ${fix}`,
      `「${rest}」不是 kh3、ro1、! 這類修飾符。若是備註，請寫成 ${fix}`,
      `“${rest}”不是 kh3、ro1、! 这类修饰符。若是备注，请写成 ${fix}`,
    ),
  ),
  badModifier: quoting((modifier: string) =>
    text(
      `"${modifier}" cannot be used like that. These work: 4d6kh3, 2d6ro<3, 8d6min2, 6d10>=8f1, {1d6,1d8}kh1.`,
      `「${modifier}」不能這樣用。可以這樣寫：4d6kh3、2d6ro<3、8d6min2、6d10>=8f1、{1d6,1d8}kh1。`,
      `“${modifier}”不能这样用。可以这样写：4d6kh3、2d6ro<3、8d6min2、6d10>=8f1、{1d6,1d8}kh1。`,
    ),
  ),
  timesOrExplode: quoting((times: string, explode: string) =>
    text(
      `x may multiply or explode. Write ${times} to multiply, or ${explode} to explode.`,
      `x 可能是乘法，也可能是爆骰。乘法請寫 ${times}，爆骰請寫 ${explode}。`,
      `x 可能是乘法，也可能是爆骰。乘法请写 ${times}，爆骰请写 ${explode}。`,
    ),
  ),
  useStar: quoting((fix: string) => text(`Multiply with *: ${fix}`, `乘法請用 *：${fix}`, `乘法请用 *：${fix}`)),
  whichReroll: quoting((upTo: string, only: string) =>
    text(
      `Dice rollers disagree on that reroll. Write ${upTo} for that face or less, or ${only} for that face alone.`,
      `各家骰子機器人對這種重擲的讀法不同。該點數以下都重擲請寫 ${upTo}，只重擲該點數請寫 ${only}。`,
      `各家骰子机器人对这种重掷的读法不同。该点数以下都重掷请写 ${upTo}，只重掷该点数请写 ${only}。`,
    ),
  ),
  twoKeeps: text(
    "Dice rollers disagree on two keeps in a row. Drop instead, as in 3d20dl1dh1.",
    "各家骰子機器人對連續兩次保留的讀法不同。請改用捨棄，例如 3d20dl1dh1。",
    "各家骰子机器人对连续两次保留的读法不同。请改用舍弃，例如 3d20dl1dh1。",
  ),
  dropsAll: text(
    "That drops every die. Drop fewer, as in 4d6dl1, or add dice with +, as in 1d20+1d6.",
    "這樣會捨棄所有骰子。請少捨棄幾顆（4d6dl1），或用 + 加上骰子（1d20+1d6）。",
    "这样会舍弃所有骰子。请少舍弃几颗（4d6dl1），或用 + 加上骰子（1d20+1d6）。",
  ),
  neverEnds: text(
    "Every face would be rolled again, for ever. Leave one that stops, as in 1d6! or 1d6rr1.",
    "每一面都會再擲，永遠停不下來。請留一面能停下，例如 1d6! 或 1d6rr1。",
    "每一面都会再掷，永远停不下来。请留一面能停下，例如 1d6! 或 1d6rr1。",
  ),
  noSuchFace: text(
    "No face of that die meets the condition. < and > leave the number out; <= and >= include it.",
    "這顆骰子沒有任何一面符合條件。< 和 > 不含該數字，要包含請用 <= 或 >=。",
    "这颗骰子没有任何一面符合条件。< 和 > 不含该数字，要包含请用 <= 或 >=。",
  ),
  countsDice: quoting((comparison: string) =>
    text(
      `Straight after several dice a comparison counts them one by one, which "${comparison}" cannot do. To compare the total, bracket the dice: (2d6)>=7.`,
      `緊接在多顆骰子後的比較會逐顆計數，但「${comparison}」無法這樣算。要比較總和，請把骰子放進括號：(2d6)>=7。`,
      `紧接在多颗骰子后的比较会逐颗计数，但“${comparison}”无法这样算。要比较总和，请把骰子放进括号：(2d6)>=7。`,
    ),
  ),
  edgeNeedsD20: text(
    "Advantage and disadvantage need a single d20, as in 1d20+5 adv. For other dice, write 2d6kh1 or 2d6kl1.",
    "優勢與劣勢只適用於單顆 d20，例如 1d20+5 優勢。其他骰子請寫 2d6kh1 或 2d6kl1。",
    "优势与劣势只适用于单颗 d20，例如 1d20+5 优势。其他骰子请写 2d6kh1 或 2d6kl1。",
  ),
  noBonusDice: text(
    "For a bonus die write (2d10kl1-1)*10+1d10, and for a penalty die (2d10kh1-1)*10+1d10. Add <=65 to roll under 65.",
    "獎勵骰請寫 (2d10kl1-1)*10+1d10，懲罰骰請寫 (2d10kh1-1)*10+1d10。要擲 65 以下，請在後面加 <=65。",
    "奖励骰请写 (2d10kl1-1)*10+1d10，惩罚骰请写 (2d10kh1-1)*10+1d10。要掷 65 以下，请在后面加 <=65。",
  ),
  needsTwo: (name: string) =>
    text(
      `${name} needs at least two values, as in ${name}(1d4,2).`,
      `${name} 至少需要兩個值，例如 ${name}(1d4,2)。`,
      `${name} 至少需要两个值，例如 ${name}(1d4,2)。`,
    ),
  notWhole: quoting((value: string) =>
    text(
      `${value} is not a whole number. A fraction can only multiply or divide, as in 2d6*1.5.`,
      `${value} 不是整數。小數只能用來乘除，例如 2d6*1.5。`,
      `${value} 不是整数。小数只能用来乘除，例如 2d6*1.5。`,
    ),
  ),
  noPowers: text(
    "There are no powers. Multiply with *, as in 1d6*2.",
    "不支援次方，請用 * 相乘，例如 1d6*2。",
    "不支持乘方，请用 * 相乘，例如 1d6*2。",
  ),
  byZero: text(
    "It divides by zero. Divide by something that cannot be 0.",
    "算式除以零了，請改用不會是 0 的除數。",
    "算式除以零了，请改用不会是 0 的除数。",
  ),
  tooLarge: text(
    "A number is too large to count exactly. Keep to 15 digits.",
    "數字太大，無法精確計算。請控制在 15 位數以內。",
    "数字太大，无法精确计算。请控制在 15 位数以内。",
  ),
  badCount: text(
    "The number of dice must be whole and not negative, as in (1d4)d6.",
    "骰子數量必須是不小於 0 的整數，例如 (1d4)d6。",
    "骰子数量必须是不小于 0 的整数，例如 (1d4)d6。",
  ),
  badSides: (most: number) =>
    text(
      `After d, give the number of sides, from 1 to ${figure(most)}, as in 2d6.`,
      `d 後面要寫面數（1 到 ${figure(most)}），例如 2d6。`,
      `d 后面要写面数（1 到 ${figure(most)}），例如 2d6。`,
    ),
  tooManyDice: (most: number) =>
    text(
      `Roll at most ${figure(most)} dice at once.`,
      `一次最多擲 ${figure(most)} 顆骰子。`,
      `一次最多掷 ${figure(most)} 颗骰子。`,
    ),
  tooManyThrows: (most: number) =>
    text(
      `It went past ${figure(most)} throws. Use fewer dice, or reroll and explode on fewer faces.`,
      `擲了超過 ${figure(most)} 次。請減少骰子，或減少會重擲、爆骰的點數。`,
      `掷了超过 ${figure(most)} 次。请减少骰子，或减少会重掷、爆骰的点数。`,
    ),
  badRepeats: (most: number) =>
    text(
      `Ask for 1 to ${most} rolls at once, as in 6x 4d6kh3.`,
      `一次可以擲 1 到 ${most} 組，例如 6x 4d6kh3。`,
      `一次可以掷 1 到 ${most} 组，例如 6x 4d6kh3。`,
    ),
  oneRollOnly: text(
    "Only one roll fits here. Leave out the repeats, or multiply with *.",
    "這裡只能擲一組。請去掉重複次數，或用 * 相乘。",
    "这里只能掷一组。请去掉重复次数，或用 * 相乘。",
  ),
  tooDeep: (most: number) =>
    text(`Nest brackets at most ${most} deep.`, `括號最多只能套 ${most} 層。`, `括号最多只能套 ${most} 层。`),
  tooLong: (most: number) =>
    text(`Shorten it to ${most} characters.`, `請縮短到 ${most} 個字元以內。`, `请缩短到 ${most} 个字符以内。`),
  natural: {
    20: text("✨ natural 20", "✨ 自然 20", "✨ 自然 20"),
    1: text("💀 natural 1", "💀 自然 1", "💀 自然 1"),
  },
  hints: {
    comment: text("numbers in the comment were not counted", "備註裡的數字未計入", "备注里的数字未计入"),
    strict: text(
      "<2 is only 1s; for 1s and 2s write <=2",
      "<2 只含 1；要包含 2 請寫 <=2",
      "<2 只含 1；要包含 2 请写 <=2",
    ),
    counts: text(
      "cs and cf count dice here; leave them out for the die's own value",
      "cs 與 cf 在這裡是計算顆數；要骰子本身的點數請去掉它們",
      "cs 与 cf 在这里是计算颗数；要骰子本身的点数请去掉它们",
    ),
  },
};

export const oddsText = {
  description: text("Show the odds of a roll", "查看骰式的機率", "查看骰式的概率"),
  dice: text("Such as 1d20+5 adv", "例如 1d20+5 優勢", "例如 1d20+5 优势"),
  target: text("The number to meet or beat", "要達到的數字", "要达到的数字"),
  title: (notation: string) => text(`Odds of ${notation}`, `${notation} 的機率`, `${notation} 的概率`),
  average: text("Average", "平均", "平均"),
  atLeast: (target: number) => text(`${target} or more`, `${target} 以上`, `${target} 及以上`),
  holds: text("Chance that it holds", "成立的機率", "成立的概率"),
  exact: text("Exact.", "精確計算。", "精确计算。"),
  sampled: (rolls: number, points: string) =>
    text(
      `Sampled from ${figure(rolls)} rolls: each chance is good to about ${points} points.`,
      `抽樣 ${figure(rolls)} 次的估計，誤差約 ${points} 個百分點。`,
      `抽样 ${figure(rolls)} 次的估计，误差约 ${points} 个百分点。`,
    ),
};
