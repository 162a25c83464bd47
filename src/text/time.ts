import { text } from "./language.js";

const span = (from: number, to: number): string => (from === to ? `${from}` : `${from}–${to}`);

export const timeText = {
  branchCommand: text("Fork the campaign into a thread of its own", "把戰役分支到新的討論串", "把战役分支到新的子区"),
  branchNameOption: text("What to call the branch", "分支的名稱", "分支的名称"),
  branchTurnOption: text(
    "The last turn that it holds; by default all of them",
    "分支保留到第幾回合，預設是全部",
    "分支保留到第几回合，默认是全部",
  ),
  branchesCommand: text("Draw this campaign's family of branches", "顯示這場戰役的分支樹", "显示这场战役的分支树"),
  branchesTitle: text("Branches", "分支", "分支"),
  branchFromHere: text("Branch from here", "從這裡分支", "从这里分支"),
  branchName: (channel: string, turn: number) =>
    text(`${channel}, from turn ${turn}`, `${channel}・第 ${turn} 回合起`, `${channel} · 第 ${turn} 回合起`),
  notInStory: text(
    "That message is not part of the story as it stands.",
    "那則訊息不在目前的故事裡。",
    "那条消息不在目前的故事里。",
  ),
  tooManyBranches: (children: number, generations: number) =>
    text(
      `A campaign can have ${children} branches of its own, ${generations} deep. End one first.`,
      `一場戰役最多 ${children} 個分支、${generations} 層，請先結束一個。`,
      `一场战役最多 ${children} 个分支、${generations} 层，请先结束一个。`,
    ),
  rewindCommand: text("Go back to the end of an earlier turn", "回到先前某回合的結尾", "回到先前某回合的结尾"),
  rewindTurnOption: text(
    "The last turn to keep; by default one turn is taken back",
    "保留到第幾回合，預設收回一回合",
    "保留到第几回合，默认收回一回合",
  ),
  undoOption: text(
    "Undo the latest rewind or undo instead",
    "撤銷上一次倒帶，再用一次可切換回來",
    "撤销上一次回溯，再用一次可切换回来",
  ),
  nothingToRewind: text("Nothing has happened since then.", "在那之後還沒有發生任何事。", "在那之后还没有发生任何事。"),
  rewindTitle: (turn: number) =>
    text(`Rewind to the end of turn ${turn}?`, `要倒帶到第 ${turn} 回合結尾嗎？`, `要回溯到第 ${turn} 回合结尾吗？`),
  willUndo: (from: number, to: number) =>
    text(
      `This takes back ${from === to ? "turn" : "turns"} ${span(from, to)}: story, sheets and notes. It can be undone.`,
      `將收回第 ${span(from, to)} 回合的故事、角色卡與筆記，之後可以撤銷。`,
      `将收回第 ${span(from, to)} 回合的故事、角色卡与笔记，之后可以撤销。`,
    ),
  otherChanges: text("details of the sheet", "角色卡的細節", "角色卡的细节"),
  livesAgain: text("alive again", "死亡取消", "死亡取消"),
  backInFight: (round: number) =>
    text(`The fight goes on from round ${round}.`, `戰鬥從第 ${round} 輪繼續。`, `战斗从第 ${round} 轮继续。`),
  dropsSteer: (words: string) =>
    text(
      `Your steer will be dropped: ${words}`,
      `你給地城主的指示會被撤掉：${words}`,
      `你给地下城主的指示会被撤掉：${words}`,
    ),
  dropsOthersSteer: text(
    "Another GM's steer will be dropped.",
    "另一位 GM 給地城主的指示會被撤掉。",
    "另一位 GM 给地下城主的指示会被撤掉。",
  ),
  fightNotBegun: text("The fight will not have begun.", "會回到戰鬥開始之前。", "会回到战斗开始之前。"),
  takenBack: text("⏪ Taken back.", "⏪ 已收回。", "⏪ 已收回。"),
  rewindButton: text("Rewind", "倒帶", "回溯"),
  previewStale: text(
    "The story has changed since that preview. Run /rewind again.",
    "預覽之後故事已有變動，請重新執行 /rewind。",
    "预览之后故事已有变动，请重新执行 /rewind。",
  ),
  rewound: (who: string, from: number, to: number) =>
    text(
      `⏪ ${who} took back ${from === to ? "turn" : "turns"} ${span(from, to)}.`,
      `⏪ ${who} 收回了第 ${span(from, to)} 回合。`,
      `⏪ ${who} 收回了第 ${span(from, to)} 回合。`,
    ),
  undoButton: text("Undo the rewind", "撤銷倒帶", "撤销回溯"),
  switchBackButton: text("Switch back", "切換回去", "切换回去"),
  nothingToUndo: text(
    "There is no such rewind in force, so there is nothing to undo.",
    "目前沒有可以撤銷的倒帶。",
    "目前没有可以撤销的回溯。",
  ),
  willUndoRewind: (turn: number, since: number) =>
    text(
      `After turn ${turn}, the story goes back to how it was before that rewind or undo.${since > 0 ? ` The ${since} now played after it will leave the story.` : ""} This can be undone too.`,
      `將把第 ${turn} 回合之後的故事，恢復成那次倒帶或撤銷之前的樣子。${since > 0 ? `目前接在後面的 ${since} 回合會被收回。` : ""}這一步也可以撤銷。`,
      `将把第 ${turn} 回合之后的故事，恢复成那次回溯或撤销之前的样子。${since > 0 ? `目前接在后面的 ${since} 回合会被收回。` : ""}这一步也可以撤销。`,
    ),
  undone: (who: string, turn: number) =>
    text(
      `⏩ ${who} undid the rewind or the undo. The story is at turn ${turn} again.`,
      `⏩ ${who} 取消了先前的倒帶或撤銷，故事回到第 ${turn} 回合。`,
      `⏩ ${who} 取消了先前的回溯或撤销，故事回到第 ${turn} 回合。`,
    ),
  retellCommand: text(
    "Ask for new words for the last turn; its dice stand",
    "請地城主重述上一回合，骰子結果不變",
    "请地下城主重述上一回合，骰子结果不变",
  ),
  retelling: (who: string, turn: number) =>
    text(
      `${who} asks to hear turn ${turn} again.`,
      `${who} 請求重述第 ${turn} 回合。`,
      `${who} 请求重述第 ${turn} 回合。`,
    ),
  nothingToRetell: text("No turn has been told yet.", "還沒有可以重述的回合。", "还没有可以重述的回合。"),
  neverNarrated: text(
    "The DM would not tell that turn, so there is nothing to retell. Try another action.",
    "地城主沒有敘述那一回合，無法重述，請換個行動。",
    "地下城主没有叙述那一回合，无法重述，请换个行动。",
  ),
  stillTalking: text("The DM is still talking.", "地城主還在說話。", "地下城主还在说话。"),
  notYourTurn: text(
    "Only a GM, or someone who spoke in that turn, can ask for that.",
    "只有 GM 或該回合的發言者能這麼做。",
    "只有 GM 或该回合的发言者能这么做。",
  ),
  needsName: text("Give the branch a name.", "請為分支取個名字。", "请为分支取个名字。"),
  noSuchTurn: (turn: number, last: number) =>
    text(
      `There is no turn ${turn}. The last one is ${last}.`,
      `沒有第 ${turn} 回合，目前只到第 ${last} 回合。`,
      `没有第 ${turn} 回合，目前只到第 ${last} 回合。`,
    ),
  branchedFrom: (turn: number) =>
    text(
      `🌿 This story branches after turn ${turn} of`,
      `🌿 這個故事從第 ${turn} 回合之後分出，原本的故事在`,
      `🌿 这个故事从第 ${turn} 回合之后分出，原来的故事在`,
    ),
  branchedTo: (who: string, turn: number) =>
    text(
      `🌿 ${who} branched the story after turn ${turn}:`,
      `🌿 ${who} 在第 ${turn} 回合後開了分支：`,
      `🌿 ${who} 在第 ${turn} 回合后开了分支：`,
    ),
};
