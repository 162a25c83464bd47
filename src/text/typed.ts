import { pattern, text, type Words } from "./language.js";

export const typedText = {
  usage: pattern<[Words]>("Write it like this: {0}", "請這樣寫：{0}", "请这样写：{0}"),
  oneLine: (most: number) =>
    text(
      `A typed command is one line, of at most ${most} characters. Send the rest as a message of its own.`,
      `文字指令只能有一行，最多 ${most} 個字。其餘內容請另外傳送。`,
      `文字指令只能有一行，最多 ${most} 个字。其余内容请另外发送。`,
    ),
  tooFast: text(
    "That is more commands than I take in a minute. The last ones did nothing.",
    "一分鐘內的指令太多了，最後幾個沒有執行。",
    "一分钟内的指令太多了，最后几个没有执行。",
  ),
  needsPrivacy: (command: string) =>
    text(
      `Only /${command} can answer that, because it answers in private.`,
      `這需要私下回覆，請改用 /${command}。`,
      `这需要私下回复，请改用 /${command}。`,
    ),
  reveal: text("Show me", "只給我看", "只给我看"),
  notYourSecret: text("Only whoever rolled may see that.", "只有擲骰的人能看。", "只有掷骰的人能看。"),

  endedByItself: text(
    "Your last turn had ended by itself, and this is your next. Send that again to pass it too.",
    "你的上個回合已經自動結束，現在是新的回合。若連這個回合也要結束，請再傳一次。",
    "你的上个回合已经自动结束，现在是新的回合。若连这个回合也要结束，请再发一次。",
  ),
};
