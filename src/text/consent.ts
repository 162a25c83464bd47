import { text } from "./language.js";

export const consentText = {
  why: {
    spending: text("This takes from someone else's sheet.", "這會動用別人的財物。", "这会动用别人的财物。"),
    windfall: text(
      "This is above the limit on a turn's gains.",
      "這超過了單回合的收入上限。",
      "这超过了单回合的收入上限。",
    ),
    raise: text("This raises a character's numbers.", "這會提高角色的數值。", "这会提高角色的数值。"),
    deadline: text("This rest would run past a deadline.", "這次休息會錯過期限。", "这次休息会错过期限。"),
    death: text("This is a character's death.", "這會讓角色死亡。", "这会让角色死亡。"),
  },
  waitsForOwner: (who: string) =>
    text(
      `It is waiting for ${who}'s player or a GM to agree:`,
      `正在等 ${who} 的玩家或 GM 同意：`,
      `正在等 ${who} 的玩家或 GM 同意：`,
    ),
  waitsForGm: text("It is waiting for a GM to agree:", "正在等 GM 同意：", "正在等 GM 同意："),
  answered: {
    agreed: (by: string) => text(`✅ ${by} agreed to this:`, `✅ ${by} 同意了：`, `✅ ${by} 同意了：`),
    declined: (by: string) =>
      text(
        `🚫 ${by} declined, so this did not happen:`,
        `🚫 ${by} 拒絕了，以下沒有發生：`,
        `🚫 ${by} 拒绝了，以下没有发生：`,
      ),
    lapsed: () => text("⌛ This request no longer stands:", "⌛ 這個請求已失效：", "⌛ 这个请求已失效："),
  },
  tooMuchToWait: text(
    "This needs someone's consent, and is too large to wait for it. Do it in smaller parts.",
    "這需要有人同意，但內容太多，無法擱置等待。請分成幾次進行。",
    "这需要有人同意，但内容太多，无法搁置等待。请分成几次进行。",
  ),
  agree: text("Allow it", "同意", "同意"),
  agreeToAll: text("Allow it all", "全部同意", "全部同意"),
  agreeTo: (number: string) => text(`Allow ${number}`, `同意 ${number}`, `同意 ${number}`),
  decline: text("Decline", "拒絕", "拒绝"),
  settled: text("That is no longer waiting.", "這個請求已經處理過了。", "这个请求已经处理过了。"),
  sheetGone: text(
    "Someone in this request has no sheet any more, so it can only be declined.",
    "這個請求裡有人已經沒有角色卡，只能拒絕。",
    "这个请求里有人已经没有角色卡，只能拒绝。",
  ),
  ownerOnly: (who: string) =>
    text(
      `Only ${who}'s player or a GM can answer this.`,
      `只有 ${who} 的玩家或 GM 能回應。`,
      `只有 ${who} 的玩家或 GM 能回应。`,
    ),
  badAsk: text(
    "Asking for a roll needs a player's character as who, and a dc or a comparison. It cannot be secret.",
    "請玩家擲骰需要指定玩家角色與難度（或比較式），且不能是暗骰。",
    "请玩家掷骰需要指定玩家角色与难度（或比较式），且不能是暗骰。",
  ),
  checkWaits: (who: string) =>
    text(
      `${who} has been asked for this roll, and only their button settles it.`,
      `已經請 ${who} 擲這次檢定，只有按鈕擲出的結果算數。`,
      `已经请 ${who} 掷这次检定，只有按钮掷出的结果算数。`,
    ),
  rolledByDm: text(
    "The DM has just rolled that for you, and its roll stands.",
    "地城主剛剛已經替你擲過這項檢定，以那次為準。",
    "地下城主刚刚已经替你掷过这项检定，以那次为准。",
  ),
  asked: (dice: string, dc?: number) =>
    dc === undefined
      ? text(`: roll ${dice}`, `：請擲 ${dice}`, `：请掷 ${dice}`)
      : text(`: roll ${dice} against DC ${dc}`, `：請擲 ${dice}，難度 ${dc}`, `：请掷 ${dice}，难度 ${dc}`),
  rollButton: text("Roll", "擲骰", "掷骰"),
  hasRolled: text("You have rolled.", "你已經擲過了。", "你已经掷过了。"),
  tally: (passed: number, all: number) =>
    text(`👥 ${passed} of ${all} succeed`, `👥 ${all} 人中有 ${passed} 人成功`, `👥 ${all} 人中有 ${passed} 人成功`),
  notYourRoll: (who: string) => text(`That roll is ${who}'s.`, `這次該由 ${who} 擲。`, `这次该由 ${who} 掷。`),
  theirChoice: (who: string) =>
    text(`Only ${who}'s player can choose that.`, `這只能由 ${who} 的玩家決定。`, `这只能由 ${who} 的玩家决定。`),
  rolled: text("Rolled.", "已擲。", "已掷。"),
  withdrawn: text("Withdrawn.", "已撤回。", "已撤回。"),
  unasked: text("does not settle the check that was asked for", "不算是地城主要求的檢定", "不算是地下城主要求的检定"),
};
