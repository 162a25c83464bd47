import { pattern, type Text, text } from "./language.js";

export const permissionText: Record<string, Text> = {
  ViewChannel: text("View Channel", "檢視頻道", "查看频道"),
  SendMessages: text("Send Messages", "發送訊息", "发送消息"),
  SendMessagesInThreads: text("Send Messages in Threads", "在討論串中傳送訊息", "在子区内发送消息"),
  EmbedLinks: text("Embed Links", "嵌入連結", "嵌入链接"),
  AttachFiles: text("Attach Files", "附加檔案", "添加附件"),
  AddReactions: text("Add Reactions", "新增反應", "添加反应"),
  ReadMessageHistory: text("Read Message History", "讀取訊息歷史", "阅读消息历史记录"),
  CreatePublicThreads: text("Create Public Threads", "建立公開討論串", "创建公共子区"),
  CreatePrivateThreads: text("Create Private Threads", "建立私人討論串", "创建私密子区"),
  ManageThreads: text("Manage Threads", "管理討論串", "管理子区"),
};

export const discordText = {
  missingPermission: pattern<[Text]>(
    "I lack a permission in this channel: {0}.",
    "我在這個頻道缺少權限：{0}。",
    "我在这个频道缺少权限：{0}。",
  ),
  notInThread: text(
    "I cannot read this private thread. Mention me in it to let me in.",
    "我讀不到這個私人討論串。請在裡面提及我，讓我加入。",
    "我读不到这个私密子区。请在里面提及我，让我加入。",
  ),
  willReadAgain: text(
    "I will read your message once I can, so there is no need to send it again.",
    "等恢復之後我會讀你的訊息，不必再傳一次。",
    "等恢复之后我会读你的消息，不必再发一次。",
  ),
  folderChanging: text(
    "This campaign's folder is still being changed. Play goes on a few seconds after that stops.",
    "這場戰役的資料夾還在變動中，停止後幾秒就會繼續。",
    "这场战役的文件夹还在变动中，停止后几秒就会继续。",
  ),
  tooLateForForm: text(
    "I was too slow to open the form. Please try again.",
    "我來不及開啟表單，請再試一次。",
    "我来不及打开表单，请再试一次。",
  ),
  sticker: (name: string) => text(`[sticker: ${name}]`, `［貼圖：${name}］`, `［贴纸：${name}］`),
  threadLocked: text(
    "This thread is locked. I will go on once it is opened.",
    "這個討論串已鎖定，解鎖後我會繼續。",
    "这个子区已锁定，解锁后我会继续。",
  ),
  autoMod: text(
    "This server's AutoMod blocked a message. The books are unchanged; a GM can /retell a narration.",
    "伺服器的自動審核擋下了一則訊息。帳目不受影響，GM 可用 /retell 重述。",
    "服务器的自动审核拦下了一条消息。账目不受影响，GM 可用 /retell 重述。",
  ),
  refused: (why: string) =>
    text(`Discord refused that: ${why}`, `Discord 拒絕了這個動作：${why}`, `Discord 拒绝了这个操作：${why}`),
  serversOnly: text(
    "I only play in a server's channels.",
    "我只能在伺服器的頻道裡帶團。",
    "我只能在服务器的频道里带团。",
  ),
  noThreadsHere: text(
    "This kind of channel cannot have threads.",
    "這種頻道無法建立討論串。",
    "这种频道无法创建子区。",
  ),
  uploadFailed: text(
    "I could not fetch that file. Please send it again.",
    "無法取得那個檔案，請再傳一次。",
    "无法获取那个文件，请再发一次。",
  ),
};
