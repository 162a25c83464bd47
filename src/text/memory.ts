import { text } from "./language.js";

export const memoryText = {
  memoryCommand: text(
    "See and correct what the DM remembers about you",
    "查看並更正地城主對你的記憶",
    "查看并更正地下城主对你的记忆",
  ),
  aboutOption: text("Only notes that have these words", "只列出含有這些字的筆記", "只列出含有这些字的笔记"),
  ownTitle: text("What the DM remembers about you", "地城主對你的記憶", "地下城主对你的记忆"),
  worldTitle: text("What the DM remembers", "地城主記得的事", "地下城主记得的事"),
  nothingHeld: text("There are no such notes.", "沒有相關的筆記。", "没有相关的笔记。"),
  turn: (turn: number) => text(`turn ${turn}`, `第 ${turn} 回合`, `第 ${turn} 回合`),
  turns: (from: number, through: number) =>
    text(`turns ${from}–${through}`, `第 ${from}–${through} 回合`, `第 ${from}–${through} 回合`),
  whispered: text("private", "私密", "私密"),
  correctButton: (number: number) => text(`Correct ${number}`, `更正 ${number}`, `更正 ${number}`),
  openButton: (number: number) => text(`Open ${number}`, `開啟 ${number}`, `打开 ${number}`),
  olderButton: text("Show more", "顯示更多", "显示更多"),
  deleteButton: text("Delete this file", "刪除這個檔案", "删除这个文件"),
  correctTitle: text("Correct a note", "更正筆記", "更正笔记"),
  noteField: text("The note; leave it empty to remove it", "筆記內容，留空即移除", "笔记内容，留空即移除"),
  corrected: text("The note is corrected.", "筆記已更正。", "笔记已更正。"),
  removed: text("The DM no longer has that.", "地城主不再記得這件事。", "地下城主不再记得这件事。"),
  noteGone: text(
    "That has changed or gone. Use /memory again.",
    "這則內容已變更或不存在，請再用一次 /memory。",
    "这条内容已更改或不存在，请再用一次 /memory。",
  ),
  noteTooLong: (most: number) =>
    text(`A note has at most ${most} characters.`, `一則筆記最多 ${most} 個字。`, `一条笔记最多 ${most} 个字。`),

  recapCommand: text("The story so far, or what you missed", "前情提要，或你錯過的部分", "前情提要，或你错过的部分"),
  soFar: text("The story so far", "前情提要", "前情提要"),
  missed: text("What you missed", "你錯過的部分", "你错过的部分"),
  outlineOnly: text(
    "No model has told this, so it is only an outline.",
    "沒有模型代為講述，所以這只是大綱。",
    "没有模型代为讲述，所以这只是大纲。",
  ),
  correctedSince: text("Corrected since:", "之後更正：", "之后更正："),
  wholeStoryButton: text("Tell the whole story", "從頭說起", "从头说起"),
  notBegun: text("The story has not begun yet.", "故事還沒開始。", "故事还没开始。"),

  lookupCommand: text(
    "Search the campaign's public rules and lore",
    "查詢戰役公開的規則與設定",
    "查询战役公开的规则与设定",
  ),
  queryOption: text("What to look for", "要查什麼", "要查什么"),
  nothingFound: text(
    "Nothing in this campaign's references/public/ matches. Try other words.",
    "這場戰役的公開資料（references/public/）裡沒有相符的內容，請換個說法。",
    "这场战役的公开资料（references/public/）里没有相符的内容，请换个说法。",
  ),
  nothingInRules: text(
    "Nothing in the rules or in this campaign's references/public/ matches. Try other words.",
    "規則與這場戰役的公開資料（references/public/）裡都沒有相符的內容，請換個說法，或改用英文名稱。",
    "规则与这场战役的公开资料（references/public/）里都没有相符的内容，请换个说法，或改用英文名称。",
  ),
  related: (names: string[]) =>
    text(`You can also look up: ${names.join(", ")}`, `也可以查：${names.join("、")}`, `也可以查：${names.join("、")}`),

  forgetCommand: text(
    "Erase your lines, whispers and notes on this server",
    "清除你在這個伺服器的發言、悄悄話與筆記",
    "清除你在这个服务器的发言、悄悄话与笔记",
  ),
  forgetWarning: text(
    "This erases your lines, your whispers, your personal files and the notes about your characters, from every campaign and branch on this server. It cannot be undone. Sheets, your seat, the DM's narration, messages in the channel and the host's backups stay, but restoring one does not bring your words back.",
    "這會從這個伺服器的每場戰役與分支，清除你的發言、悄悄話、個人檔案，以及關於你角色的筆記，而且無法復原。角色卡、你的座位、地城主的敘述、頻道裡的訊息與架設者的備份都會保留，但還原備份不會帶回你的內容。",
    "这会从这个服务器的每场战役与分支，清除你的发言、悄悄话、个人文件，以及关于你角色的笔记，而且无法恢复。角色卡、你的座位、地下城主的叙述、频道里的消息与架设者的备份都会保留，但还原备份不会带回你的内容。",
  ),
  forgetButton: text("Erase my words", "清除我的內容", "清除我的内容"),
  forgotten: (campaigns: number) =>
    text(
      `Done. Campaigns that your words were erased from: ${campaigns}.`,
      `完成，已從 ${campaigns} 場戰役清除你的內容。`,
      `完成，已从 ${campaigns} 场战役清除你的内容。`,
    ),
  forgottenLater: text(
    "Your /forget was held up, and is now finished.",
    "你先前的 /forget 現在已經完成。",
    "你先前的 /forget 现在已经完成。",
  ),
  notAllForgotten: (campaigns: number) =>
    text(
      `Campaigns that could not be erased from yet: ${campaigns}. The bot keeps trying. If one is damaged, ask the host to read the log.`,
      `有 ${campaigns} 場戰役暫時無法清除。機器人會繼續嘗試。若是戰役損壞，請架設者查看日誌。`,
      `有 ${campaigns} 场战役暂时无法清除。机器人会继续尝试。若是战役损坏，请架设者查看日志。`,
    ),
};
