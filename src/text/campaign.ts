import { pattern, type Text, text } from "./language.js";

/** A template's name in English is that of its folder. */
export const templateTitles = new Map(
  [
    text("drowned-bell", "沉鐘（英文）", "沉钟（英文）"),
    text("drunken-moon", "醉月酒館", "醉月酒馆"),
    text("ninth-lamp", "第九盞燈（百分骰）", "第九盏灯（百分骰）"),
    text("salt-stair", "鹽之階（英文，第五版）", "盐之阶（英文，第五版）"),
  ].map((title) => [title.en, title]),
);

export const campaignText = {
  startCommand: text("Start a campaign in this channel", "在這個頻道開始一場戰役", "在这个频道开始一场战役"),
  templateOption: text("Which adventure to start from", "要玩哪一個冒險", "要玩哪一个冒险"),
  startFileOption: text(
    "Or your own: a CLAUDE.md, an adventure as PDF, Word or Markdown, a zipped folder or an export",
    "或用你自己的：CLAUDE.md、冒險（PDF、.docx、.md）、壓縮的資料夾或匯出檔",
    "或用你自己的：CLAUDE.md、冒险（PDF、.docx、.md）、压缩的文件夹或导出文件",
  ),
  templateOrFile: text("Give a template or a file, not both.", "範本和檔案只能擇一。", "模板和文件只能选一个。"),
  noSuchTemplate: pattern<[string, Text]>(
    'There is no template "{0}". Choose from: {1}.',
    "沒有「{0}」這個範本。可選：{1}。",
    "没有“{0}”这个模板。可选：{1}。",
  ),
  started: text(
    "🕯️ The campaign is ready. Say what you do, and the DM will open the scene. /join takes or makes a character.",
    "🕯️ 戰役準備好了。說出你要做什麼，地城主就會開場。用 /join 選擇或建立角色。",
    "🕯️ 战役准备好了。说出你要做什么，地下城主就会开场。用 /join 选择或创建角色。",
  ),
  freeAtStart: pattern<[Text]>("Free: {0}.", "可選角色：{0}。", "可选角色：{0}。"),
  goesOn: (turn: number) =>
    text(
      `🕯️ The campaign goes on here from turn ${turn}. Players keep their characters; /join seats anyone new.`,
      `🕯️ 戰役從第 ${turn} 回合在這裡繼續。玩家保留原本的角色，新玩家請用 /join。`,
      `🕯️ 战役从第 ${turn} 回合在这里继续。玩家保留原来的角色，新玩家请用 /join。`,
    ),

  showCommand: text("Show how this campaign stands", "查看這場戰役的現況", "查看这场战役的现状"),
  standing: (turn: number, paused: boolean) =>
    text(
      `Turns played: ${turn}${paused ? " (paused)" : ""}`,
      `已進行回合：${turn}${paused ? "（暫停中）" : ""}`,
      `已进行回合：${turn}${paused ? "（暂停中）" : ""}`,
    ),
  language: (language: string) => text(`Language: ${language}`, "語言：繁體中文", "语言：简体中文"),
  system: pattern<[Text]>("System: {0}", "規則：{0}", "规则：{0}"),
  otherSystems: pattern<[Text]>(
    "If the adventure is for another, a GM can use /campaign edit before anyone joins, and put one of these in the header of CLAUDE.md: {0}.",
    "如果冒險用的是別的規則，GM 可以在玩家加入之前用 /campaign edit，在 CLAUDE.md 的檔頭寫上其中一項：{0}。",
    "如果冒险用的是别的规则，GM 可以在玩家加入之前用 /campaign edit，在 CLAUDE.md 的文件头写上其中一项：{0}。",
  ),
  players: pattern<[Text]>("Players: {0}", "玩家：{0}", "玩家：{0}"),
  nobody: text("none", "無", "无"),
  free: pattern<[Text]>("Free characters: {0}", "可選角色：{0}", "可选角色：{0}"),
  skills: (names: string) => text(`Skills: ${names}`, `技能：${names}`, `技能：${names}`),
  problemCount: (count: number) =>
    text(
      `Problems in its files: ${count}. /context lists them.`,
      `檔案有 ${count} 個問題，用 /context 查看。`,
      `文件有 ${count} 个问题，用 /context 查看。`,
    ),

  brokenFiles: text(
    "⚠️ Something in this campaign's files cannot be used, and play goes on without it. A GM can see what with /context.",
    "⚠️ 這場戰役的檔案有部分內容無法使用，遊戲會略過它繼續。GM 可用 /context 查看。",
    "⚠️ 这场战役的文件有部分内容无法使用，游戏会跳过它继续。GM 可用 /context 查看。",
  ),

  pauseCommand: text(
    "Pause: the DM hears nothing until you resume",
    "暫停戰役，期間地城主不會理會任何發言",
    "暂停战役，期间地下城主不会理会任何发言",
  ),
  resumeCommand: text("Go on after a pause", "結束暫停，繼續遊戲", "结束暂停，继续游戏"),
  paused: text(
    "⏸️ The campaign is paused. The DM hears nothing said here until a GM uses /campaign resume.",
    "⏸️ 戰役已暫停。GM 使用 /campaign resume 之前，地城主不會理會這裡的發言。",
    "⏸️ 战役已暂停。GM 使用 /campaign resume 之前，地下城主不会理会这里的发言。",
  ),
  resumed: text("▶️ The campaign goes on.", "▶️ 戰役繼續。", "▶️ 战役继续。"),
  alreadyPaused: text("The campaign is already paused.", "戰役已經暫停了。", "战役已经暂停了。"),
  notPaused: text("The campaign is not paused.", "戰役並未暫停。", "战役并未暂停。"),

  endCommand: text("End this campaign and archive it", "結束這場戰役並封存", "结束这场战役并归档"),
  endQuestion: text(
    "End this campaign? Nothing is deleted, but only the host can bring it back. To keep a copy of your own, use /campaign export first.",
    "要結束這場戰役嗎？不會刪除任何東西，但只有架設者能把它找回來。想自己留一份，請先用 /campaign export。",
    "要结束这场战役吗？不会删除任何东西，但只有架设者能把它找回来。想自己留一份，请先用 /campaign export。",
  ),
  endButton: text("End the campaign", "結束戰役", "结束战役"),
  ended: (turns: number) =>
    text(
      `📕 The campaign has ended, and is archived. Turns played: ${turns}.`,
      `📕 戰役已結束並封存，共 ${turns} 回合。`,
      `📕 战役已结束并归档，共 ${turns} 回合。`,
    ),
  playedInPlace: text(
    "This folder is played in place, so there is nothing to archive. Just stop playing.",
    "進度就存在這個資料夾裡，不需要封存，直接離開即可。",
    "进度就保存在这个文件夹里，不需要归档，直接退出即可。",
  ),

  cancelButton: text("Cancel", "取消", "取消"),
  cancelled: text("Cancelled. Nothing was changed.", "已取消，沒有任何更動。", "已取消，没有任何改动。"),
  consentLapsed: text(
    "That button has lapsed. Run the command again.",
    "這個按鈕已失效，請重新執行指令。",
    "这个按钮已失效，请重新执行命令。",
  ),

  modelCommand: text(
    "Show or choose the DM's model and effort",
    "查看或選擇地城主的模型與思考強度",
    "查看或选择地下城主的模型与思考强度",
  ),
  modelOption: text("One of the models that the host allows", "架設者允許的模型之一", "架设者允许的模型之一"),
  effortOption: text("More effort is slower and costs more", "強度越高越慢，也越貴", "强度越高越慢，也越贵"),
  model: pattern<[string, Text]>("Model: {0}, effort {1}", "模型：{0}，思考強度 {1}", "模型：{0}，思考强度 {1}"),
  models: pattern<[Text]>("The host allows: {0}", "架設者允許：{0}", "架设者允许：{0}"),
  notAChoice: pattern<[string, Text]>(
    '"{0}" is not available. Choose from: {1}.',
    "無法使用「{0}」。可選：{1}。",
    "无法使用“{0}”。可选：{1}。",
  ),

  contextCommand: text(
    "List what the DM is given, file by file",
    "逐一列出地城主拿到的檔案",
    "逐一列出地下城主拿到的文件",
  ),
  contextTitle: (total: number) =>
    text(
      `What the DM is given each turn: about ${total} tokens`,
      `地城主每回合拿到的內容：約 ${total} 個詞元`,
      `地下城主每回合拿到的内容：约 ${total} 个词元`,
    ),
  ownInstructions: text("Tavernkeep's instructions", "Tavernkeep 的指示", "Tavernkeep 的指示"),
  tools: text("Tools", "工具", "工具"),
  listing: text("The list of skills", "技能清單", "技能列表"),
  story: text("Story so far, and the sheets", "目前的故事與角色卡", "目前的故事与角色卡"),
  cutShort: text(
    "⚠️ too long: the DM is given only its start",
    "⚠️ 太長，地城主只拿到開頭",
    "⚠️ 太长，地下城主只拿到开头",
  ),
  skillsTitle: text("What each skill adds when it is used", "各技能使用時會增加的內容", "各技能使用时会增加的内容"),
};
