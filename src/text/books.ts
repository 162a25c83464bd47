import { pattern, type Text, text, type Words } from "./language.js";

export const booksText = {
  noSuchSheet: pattern<[string, Words]>(
    'There is no sheet named "{0}". Sheets: {1}.',
    "沒有名叫「{0}」的角色卡。現有：{1}。",
    "没有名叫“{0}”的角色卡。现有：{1}。",
  ),
  noCharacter: text(
    "You have no character here. Use /join.",
    "你在這裡還沒有角色，請用 /join。",
    "你在这里还没有角色，请用 /join。",
  ),
  noSuchAction: (name: string) =>
    text(`There is no action named "${name}".`, `沒有「${name}」這個動作。`, `没有“${name}”这个动作。`),
  badInput: pattern<[string, Text]>("Bad input for {0}: {1}", "輸入有誤（{1}）。", "输入有误（{1}）。"),
  whichCoin: pattern<[string, Text]>(
    '"{0}" of which coin? Add its name: {1}.',
    "「{0}」是哪一種錢幣？請加上名稱：{1}。",
    "“{0}”是哪一种钱币？请加上名称：{1}。",
  ),
  didYouMean: (input: string, who: string) =>
    text(
      `"${input}" has no sheet. If you mean ${who}, write exactly that; for someone else, write "world"; for the party's coins, "shared purse".`,
      `「${input}」沒有角色卡。若是指 ${who}，請照寫；若是別人，請寫「路人」；隊伍的錢請寫「隊伍資金」。`,
      `“${input}”没有角色卡。若是指 ${who}，请照写；若是别人，请写“路人”；队伍的钱请写“队伍资金”。`,
    ),
  whichCharacter: (input: string) =>
    text(
      `"${input}" has no sheet. Name one character; for someone else, write "world".`,
      `「${input}」沒有角色卡。請寫一位角色的名字；若是別人，請寫「路人」。`,
      `“${input}”没有角色卡。请写一位角色的名字；若是别人，请写“路人”。`,
    ),
  nameTheCharacter: text(
    "Give the character's name, not a mention of their player.",
    "請寫角色的名字，不要標註玩家。",
    "请写角色的名字，不要提及玩家。",
  ),
  noDice: text("no dice were rolled", "沒有擲骰", "没有掷骰"),
  badAmount: pattern<[string, Words]>(
    '"{0}" is not an amount of money. Try "2 {1}".',
    "「{0}」不是有效的金額，請試試「2 {1}」。",
    "“{0}”不是有效的金额，请试试“2 {1}”。",
  ),
  cannotAfford: pattern<[Words, Text, Text]>(
    "{0} has {1} and cannot pay {2}.",
    "{0} 只有 {1}，付不起 {2}。",
    "{0} 只有 {1}，付不起 {2}。",
  ),
  notYetTheirs: (who: string) =>
    text(
      `That needs what ${who} received while this turn was being played, which can be spent from the next turn on.`,
      `這會用到 ${who} 在本回合進行中才收到的財物，下回合起才能動用。`,
      `这会用到 ${who} 在本回合进行中才收到的财物，下回合起才能动用。`,
    ),
  tooMuchAtOnce: (most: number) =>
    text(
      `That is more than ${most} rolls and changes at once.`,
      `一次最多只能有 ${most} 筆擲骰與變動。`,
      `一次最多只能有 ${most} 笔掷骰与变动。`,
    ),
  nobodyPays: text(
    "A transfer needs two different parties, at least one with a sheet. Check the names.",
    "給的和收的不能是同一人，而且至少一方要有角色卡，請確認名字。",
    "给的和收的不能是同一人，而且至少一方要有角色卡，请确认名字。",
  ),
  negative: (amount: string) =>
    text(`An amount cannot be negative: ${amount}.`, `數量不能是負數：${amount}。`, `数量不能是负数：${amount}。`),
  isDead: (who: string) => text(`${who} is dead.`, `${who} 已經死亡。`, `${who} 已经死亡。`),
  notDead: (who: string) => text(`${who} is not dead.`, `${who} 並沒有死。`, `${who} 并没有死。`),
  sheetFull: pattern<[string, Text, number]>(
    "{0}'s sheet holds at most {2} {1}.",
    "{0} 的角色卡最多只能有 {2} 項{1}。",
    "{0} 的角色卡最多只能有 {2} 项{1}。",
  ),
  secret: text("secret", "暗骰", "暗骰"),
  whispered: text("secret", "祕密", "秘密"),
  older: text("Older", "更早", "更早"),
  secretRoll: text("A secret roll was made.", "擲了一次暗骰。", "掷了一次暗骰。"),
  against(dc: number | undefined, met: boolean) {
    const [en, traditional, simplified] =
      dc === undefined ? ["", "", ""] : [`DC ${dc}: `, `難度 ${dc}：`, `难度 ${dc}：`];
    return met
      ? text(`${en}success`, `${traditional}成功`, `${simplified}成功`)
      : text(`${en}failure`, `${traditional}失敗`, `${simplified}失败`);
  },
  joins: text("joins the party", "加入隊伍", "加入队伍"),
  coins: text("Coins", "錢幣", "钱币"),
  ledgerTitle: text("Ledger", "帳本", "账本"),
  emptyLedger: text("Nothing has changed yet.", "還沒有任何變動。", "还没有任何变动。"),
};
