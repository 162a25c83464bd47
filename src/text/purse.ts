import { pattern, type Text, text } from "./language.js";

export const purseText = {
  shared: text("Shared purse", "隊伍資金", "队伍资金"),
  empty: text("no coins", "沒有錢", "没有钱"),
  onlyCoins: text(
    "The shared purse holds only coins. To buy or sell for it, name who has the goods, and set shared.",
    "隊伍資金只能放錢幣。要用隊伍資金買賣，請指名物品歸誰，並設定「用隊伍資金」。",
    "队伍资金只能放钱币。要用队伍资金买卖，请指名物品归谁，并设置“用队伍资金”。",
  ),
  split: pattern<[Text, number, Text]>(
    "➗ {0} split {1} ways: {2} each",
    "➗ {0}分成 {1} 份，每份 {2}",
    "➗ {0}分成 {1} 份，每份 {2}",
  ),
  leftOver: pattern<[Text, Text]>("{0} · {1} left over", "{0} · 餘下 {1}", "{0} · 余下 {1}"),
  nobodyToShareWith: text("There is nobody to share with.", "沒有人可以分。", "没有人可以分。"),
  tooLittle: (amount: string, ways: number) =>
    text(`${amount} cannot be split ${ways} ways.`, `${amount}不夠分成 ${ways} 份。`, `${amount}不够分成 ${ways} 份。`),

  partyCommand: text(
    "Show the party, its companions and its purse",
    "查看隊伍、同伴與隊伍資金",
    "查看队伍、同伴与队伍资金",
  ),
  partyTitle: text("The party", "隊伍", "队伍"),
  companion: text("companion", "同伴", "同伴"),
  away: text("away", "暫離", "暂离"),
  purseCommand: text(
    "Show the shared purse, or put in or take out coins",
    "查看隊伍資金，或存入、取出錢幣",
    "查看队伍资金，或存入、取出钱币",
  ),
  putOption: text("Coins to put in, such as 5 gp", "要存入的錢，例如 5 金幣", "要存入的钱，例如 5 金币"),
  takeOption: text("Coins to take out, such as 5 gp", "要取出的錢，例如 5 金幣", "要取出的钱，例如 5 金币"),
  splitCommand: text("Share coins evenly with the party", "把錢平分給隊伍", "把钱平分给队伍"),
  amountOption: text("How much in all, such as 30 gp", "總共多少，例如 30 金幣", "总共多少，例如 30 金币"),
  amongOption: text(
    "Who gets a share, with commas between; by default every player's character",
    "分給誰，以逗號分隔；預設是每位玩家的角色",
    "分给谁，以逗号分隔；默认是每位玩家的角色",
  ),
  sharedOption: text(
    "Take it from the shared purse, and not your own",
    "從隊伍資金出，而不是自己的錢袋",
    "从队伍资金出，而不是自己的钱袋",
  ),
};
