import { text } from "./language.js";

export const careText = {
  whisperCommand: text("Talk with the DM in private", "私下和地城主說話", "私下和地下城主说话"),
  whisperTitle: text("Whisper to the DM", "對地城主說悄悄話", "对地下城主说悄悄话"),
  messageOption: text("What you say", "你要說的話", "你要说的话"),
  emptyWhisper: text("Say something to whisper.", "請輸入悄悄話的內容。", "请输入悄悄话的内容。"),
  reply: text("Reply", "回覆", "回复"),
  onlyDiceInWhisper: text(
    "In a whisper, only plain dice such as !r 1d20 can be typed. Use other commands at the table.",
    "悄悄話裡只能輸入 !r 1d20 這類單純的擲骰，其他指令請在桌上使用。",
    "悄悄话里只能输入 !r 1d20 这类单纯的掷骰，其他指令请在桌上使用。",
  ),
  stillWhispering: text(
    "The DM is still answering your last whisper.",
    "地城主還在回覆你上一句悄悄話。",
    "地下城主还在回复你上一句悄悄话。",
  ),
  whisperGone: text(
    "The story was rewound, erased or closed before the DM answered. Whisper again if it still applies.",
    "地城主回覆之前，故事已被倒帶、清除或關閉。若仍需要，請再說一次悄悄話。",
    "地下城主回复之前，故事已被回溯、清除或关闭。若仍需要，请再说一次悄悄话。",
  ),
  whisperToPerson: text(
    "This table's DM is a person, so send them a direct message.",
    "這一桌的地城主是真人，請直接私訊對方。",
    "这一桌的地下城主是真人，请直接私信对方。",
  ),
  threadButton: text("Go on in a private thread", "在私人討論串繼續", "在私密子区继续"),
  threadName: (character: string) => text(`Whispers · ${character}`, `悄悄話 · ${character}`, `悄悄话 · ${character}`),
  threadOpening: text(
    "Whatever you type here is a whisper to the DM. The table cannot see it, but members with Manage Threads can open this thread, as the server's admins can.",
    "在這裡輸入的都是給地城主的悄悄話。同桌玩家看不到，但有「管理討論串」權限的成員（包括伺服器管理員）能打開這個討論串。",
    "在这里输入的都是给地下城主的悄悄话。同桌玩家看不到，但有“管理子区”权限的成员（包括服务器管理员）能打开这个子区。",
  ),
  threadOpened: text("Type your replies in", "請在這裡回覆：", "请在这里回复："),
  noThread: text(
    "I may not make private threads here. Go on with Reply.",
    "我無法在這裡建立私人討論串，請用「回覆」繼續。",
    "我无法在这里创建私密子区，请用“回复”继续。",
  ),
  onlyTypeHere: text(
    "This thread is only for typing whispers. Use commands in",
    "這個討論串只用來輸入悄悄話。指令請到這裡使用：",
    "这个子区只用来输入悄悄话。命令请到这里使用：",
  ),
  nothingToAdd: text("The DM has heard you.", "地城主聽到了。", "地下城主听到了。"),
  waitsAtTable: text(
    "⏳ This needs consent, which is asked on a card that everyone sees.",
    "⏳ 這需要有人同意，請求會顯示在大家都看得到的卡片上。",
    "⏳ 这需要有人同意，请求会显示在大家都看得到的卡片上。",
  ),
  stopCommand: text(
    "Stop this scene. Nobody sees who asked",
    "停止這個場景，不會顯示是誰要求的",
    "停止这个场景，不会显示是谁要求的",
  ),
  stopped: text(
    "✋ Someone has stopped this scene. No reason is needed.",
    "✋ 有人喊停了這個場景，不需要任何理由。",
    "✋ 有人叫停了这个场景，不需要任何理由。",
  ),
  stoppedPrivately: text(
    "Stopped, and nobody is told that it was you. /boundaries keeps a subject out for good.",
    "已停止，沒有人會知道是你。可用 /boundaries 永久排除某個主題。",
    "已停止，没有人会知道是你。可用 /boundaries 永久排除某个主题。",
  ),
  boundariesCommand: text(
    "See or set lines and veils, without your name",
    "匿名查看或設定禁區與帷幕",
    "匿名查看或设置禁区与帷幕",
  ),
  boundariesTitle: text("Lines and veils", "禁區與帷幕", "禁区与帷幕"),
  boundariesHint: text(
    "A line is never in the story; a veil happens only off screen. The DM gets them every turn, with no names.",
    "禁區絕不出現在故事裡；帷幕只在鏡頭外發生。地城主每回合都會收到，且不具名。",
    "禁区绝不出现在故事里；帷幕只在镜头外发生。地下城主每回合都会收到，且不具名。",
  ),
  line: text("Line", "禁區", "禁区"),
  veil: text("Veil", "帷幕", "帷幕"),
  lineOption: text("Something that must never be in the story", "絕不能出現在故事裡的內容", "绝不能出现在故事里的内容"),
  veilOption: text("Something that may happen only off screen", "只能在鏡頭外發生的內容", "只能在镜头外发生的内容"),
  removeOption: text("The number of one to remove (GM)", "要移除的編號（GM）", "要移除的编号（GM）"),
  onlyGmRemoves: text(
    "Only a GM can remove a line or a veil.",
    "只有 GM 能移除禁區或帷幕。",
    "只有 GM 能移除禁区或帷幕。",
  ),
  noSuchBoundary: text("There is none with that number.", "沒有這個編號。", "没有这个编号。"),
  tooManyBoundaries: (most: number, length: number) =>
    text(
      `There can be ${most} lines and veils, of up to ${length} characters each.`,
      `禁區與帷幕最多 ${most} 條，每條最多 ${length} 個字。`,
      `禁区与帷幕最多 ${most} 条，每条最多 ${length} 个字。`,
    ),
};
