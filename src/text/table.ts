import { text } from "./language.js";

export const tableText = {
  turn: (turn: number) => text(`Turn ${turn}`, `第 ${turn} 回合`, `第 ${turn} 回合`),
  gmOnly: text("Only a GM can do that.", "只有 GM 能這麼做。", "只有 GM 能这么做。"),
  hostOnly: text("Only the bot's host can do that.", "只有機器人的架設者能這麼做。", "只有机器人的架设者能这么做。"),
  noCampaign: text(
    "There is no campaign in this channel. A GM starts one with /campaign start.",
    "這個頻道還沒有戰役。GM 可以用 /campaign start 開始。",
    "这个频道还没有战役。GM 可以用 /campaign start 开始。",
  ),
  serverNotAllowed: text(
    "This server may not play yet. The bot's host must start its first campaign, or list it in TAVERNKEEP_SERVERS.",
    "這個伺服器還不能開團。請架設者親自開始第一場戰役，或把它列入 TAVERNKEEP_SERVERS。",
    "这个服务器还不能开团。请架设者亲自开始第一场战役，或把它列入 TAVERNKEEP_SERVERS。",
  ),
  alreadyRunning: text("There is already a campaign here.", "這裡已經有一場戰役了。", "这里已经有一场战役了。"),
  lapsed: text(
    "The story has moved on from that.",
    "故事已經往下進行，這個選項失效了。",
    "故事已经往下进行，这个选项失效了。",
  ),
  alreadyChosen: text(
    "You have already chosen. Type anything more.",
    "你已經選過了，想補充請直接輸入。",
    "你已经选过了，想补充请直接输入。",
  ),
  nothingWaiting: text(
    "Nothing is waiting for the DM.",
    "目前沒有需要地城主回應的發言。",
    "目前没有需要地下城主回应的发言。",
  ),
  retry: text("Try again", "再試一次", "再试一次"),
  done: text("Done.", "完成。", "完成。"),
  noModelKey: text(
    "There is no DM: the host has not set ANTHROPIC_API_KEY. Dice and sheets still work.",
    "目前沒有地城主：架設者尚未設定 ANTHROPIC_API_KEY。擲骰和角色卡仍可使用。",
    "目前没有地下城主：架设者尚未设置 ANTHROPIC_API_KEY。掷骰和角色卡仍可使用。",
  ),
  modelRefused: text(
    "The DM could not take that up, and has set it aside. Try something else.",
    "地城主無法處理這段內容，已將它略過。請試試別的。",
    "地下城主无法处理这段内容，已将它略过。请试试别的。",
  ),
  unfinished: text(
    "The DM could not finish telling this turn. The cards stand; say what you do next.",
    "地城主沒能把這一回合說完。卡片上的結果有效，請說出下一步。",
    "地下城主没能把这一回合说完。卡片上的结果有效，请说出下一步。",
  ),
  picturesUnseen: text(
    "The DM's model did not take this turn's pictures. Describe them in words if they matter.",
    "地城主的模型無法讀取這一回合的圖片。如果重要，請用文字描述。",
    "地下城主的模型无法读取这一回合的图片。如果重要，请用文字描述。",
  ),
  unexpected: text(
    "Something went wrong on our side. The host's log has the cause.",
    "我們這邊出了問題，原因已記在架設者的日誌裡。",
    "我们这边出了问题，原因已记在架设者的日志里。",
  ),
};

const stalled = (en: string, traditional: string, simplified: string) =>
  text(
    `${en} Your lines are kept, and dice and sheets still work.`,
    `${traditional}你們的發言都還在，擲骰和角色卡仍可使用。`,
    `${simplified}你们的发言都还在，掷骰和角色卡仍可使用。`,
  );

const unreachable = stalled("The DM's model is not answering.", "地城主的模型沒有回應。", "地下城主的模型没有响应。");
const rejected = stalled(
  "The model turned the request down; the host's log says why.",
  "模型拒絕了請求，原因在架設者的日誌裡。",
  "模型拒绝了请求，原因在架设者的日志里。",
);

export const modelTrouble = {
  passing: unreachable,
  silent: unreachable,
  "too-long": stalled(
    "The request does not fit the model's context. The host must enlarge it; tavernkeep doctor says how.",
    "請求超出模型的上下文長度。請架設者加大，做法見 tavernkeep doctor。",
    "请求超出模型的上下文长度。请架设者加大，做法见 tavernkeep doctor。",
  ),
  rejected,
  "bad-key": stalled(
    "The model's key was refused: the host must check ANTHROPIC_API_KEY.",
    "模型金鑰被拒絕，請架設者檢查 ANTHROPIC_API_KEY。",
    "模型密钥被拒绝，请架设者检查 ANTHROPIC_API_KEY。",
  ),
  "spend-limit": stalled(
    "The host's account with the model's provider has reached its spend limit.",
    "架設者的模型帳戶已達消費上限。",
    "架设者的模型账户已达消费上限。",
  ),
  "unknown-model": stalled(
    "This model is retired or unknown. A GM can choose another with /model.",
    "這個模型已停用或不存在，GM 可用 /model 更換。",
    "这个模型已停用或不存在，GM 可用 /model 更换。",
  ),
  budget: stalled(
    "This server's budget for today is spent.",
    "這個伺服器今天的預算已用完。",
    "这个服务器今天的预算已用完。",
  ),
  "line-limit": text(
    "The DM could not finish within the $0.50 that one line may cost. Any cards stand; ask for something shorter.",
    "一則發言最多只能花費 $0.50，地城主沒能在這之內完成。卡片上的結果有效，請提出較簡短的要求。",
    "一条发言最多只能花费 $0.50，地下城主没能在这之内完成。卡片上的结果有效，请提出较简短的要求。",
  ),
  "private-limit": text(
    "Your whispers, private skills and drafts have used your share for today: a third of this server's budget. It resets at midnight UTC, or the host can /top-up. You can still play at the table.",
    "你的悄悄話、私人技能和草稿已用完今天的個人額度，也就是本伺服器預算的三分之一。額度在 UTC 午夜重設，架設者也可用 /top-up 加值。在頻道裡仍可照常進行。",
    "你的悄悄话、私人技能和草稿已用完今天的个人额度，也就是本服务器预算的三分之一。额度在 UTC 午夜重置，架设者也可用 /top-up 充值。在频道里仍可照常进行。",
  ),
};
