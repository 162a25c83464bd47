import { text } from "./language.js";

export const journalText = {
  command: text(
    "See and correct the party's quests, people, places and promises",
    "查看並更正隊伍的任務、人物、地點與承諾",
    "查看并更正队伍的任务、人物、地点与承诺",
  ),
  title: text("The journal", "日誌", "日志"),
  sections: {
    quests: text("Quests", "任務", "任务"),
    promises: text("Promises and debts", "承諾與債務", "承诺与债务"),
    people: text("People", "人物", "人物"),
    places: text("Places", "地點", "地点"),
  },
  kinds: {
    quest: text("Quest", "任務", "任务"),
    person: text("Person", "人物", "人物"),
    place: text("Place", "地點", "地点"),
    promise: text("Promise", "承諾", "承诺"),
    debt: text("Debt", "債務", "债务"),
  },
  open: text("open", "進行中", "进行中"),
  finished: text("finished", "已結束", "已结束"),
  since: (turn: number) => text(`came up in turn ${turn}`, `出自第 ${turn} 回合`, `出自第 ${turn} 回合`),
  corrected: text("corrected", "已更正", "已更正"),
  correctedBy: (who: string) => text(`corrected by ${who}`, `由 ${who} 更正`, `由 ${who} 更正`),
  empty: text("Nothing is written in it yet.", "目前還沒有任何記載。", "目前还没有任何记载。"),
  behind: (from: number) =>
    text(
      `It is not up to date: the story from turn ${from} on has not been read.`,
      `日誌不是最新的：第 ${from} 回合起的故事還沒讀過。`,
      `日志不是最新的：第 ${from} 回合起的故事还没读过。`,
    ),
  noModel: text("No model is at work at this table.", "這一桌沒有使用模型。", "这一桌没有使用模型。"),
  onlyWhenAsked: text(
    "With a human DM, the model reads only when it is asked.",
    "這一桌由真人主持，模型只在有人要求時才會讀。",
    "这一桌由真人主持，模型只在有人要求时才会读。",
  ),
  tryLater: text(
    "The model has given no usable answer yet, so ask again later.",
    "模型還沒給出可用的回答，請稍後再查。",
    "模型还没给出可用的回答，请稍后再查。",
  ),
  moreOf: (section: string) => text(`More: ${section}`, `更多：${section}`, `更多：${section}`),
  addButton: text("Add", "新增", "添加"),
  whichKind: text("What do you want to add?", "要新增什麼？", "要添加什么？"),
  nameField: text("Name", "名稱", "名称"),
  textField: text("What is known; leave it empty to remove it", "內容，留空即移除", "内容，留空即移除"),
  doneField: text("Finished? yes or no", "結束了嗎？是或否", "结束了吗？是或否"),
  yes: text("yes", "是", "是"),
  no: text("no", "否", "否"),
  yesOrNo: text('Answer "Finished?" with yes or no.', "「結束了嗎？」請填是或否。", "“结束了吗？”请填是或否。"),
  badLength: (name: number, words: number) =>
    text(
      `An entry needs a name of up to ${name} characters, and a text of up to ${words}.`,
      `每則記載都要有名稱（最多 ${name} 個字）與內容（最多 ${words} 個字）。`,
      `每条记载都要有名称（最多 ${name} 个字）与内容（最多 ${words} 个字）。`,
    ),
  gone: text(
    "That is no longer in the journal. Use /journal again.",
    "日誌裡已經沒有這則記載，請再用一次 /journal。",
    "日志里已经没有这条记载，请再用一次 /journal。",
  ),
  removed: text("It is taken out of the journal.", "已從日誌移除。", "已从日志移除。"),
};
