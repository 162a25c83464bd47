import { pattern, type Text, text, type Words } from "./language.js";

export const terminalText = {
  playing: (folder: string) => text(`Playing ${folder}`, `目前的戰役：${folder}`, `当前战役：${folder}`),
  hint: text(
    "Say what you do, or type a choice's number. Try /roll 1d20, or /commands for the rest.",
    "輸入你要做的事，或選項的編號。試試「/擲骰 1d20」，輸入「/指令」可查看其他指令。",
    "输入你要做的事，或选项的编号。试试“/掷骰 1d20”，输入“/命令”可查看其他命令。",
  ),
  keys: text(
    "Tab completes, ↑ recalls a line, Ctrl-D leaves. Options go in order, or as name:value.",
    "Tab 補全，↑ 叫回上一行，Ctrl-D 離開。選項依序填寫，或寫成 名稱:值。",
    "Tab 补全，↑ 调出上一行，Ctrl-D 离开。选项按顺序填写，或写成 名称:值。",
  ),
  thinking: text("The DM is thinking", "地城主思考中", "地下城主思考中"),
  heard: text("The DM lets that pass.", "地城主聽見了，沒有接話。", "地下城主听见了，没有接话。"),
  notHeard: text(
    "The DM did not hear that line. If the campaign is paused, resume it and say it again.",
    "地城主沒有聽見這句話。如果戰役已暫停，請先繼續，再說一次。",
    "地下城主没有听见这句话。如果战役已暂停，请先继续，再说一次。",
  ),
  goodbye: text(
    "Saved. The same command goes on from here.",
    "已儲存。再執行同一個指令就能接著玩。",
    "已保存。再运行同一条命令就能接着玩。",
  ),
  player: (n: string) => text(`Player ${n}`, `玩家 ${n}`, `玩家 ${n}`),
  speakingAs: (name: string) =>
    text(
      `You speak as ${name}. /as changes that.`,
      `你現在是 ${name}，可用「/換人」切換。`,
      `你现在是 ${name}，可用“/换人”切换。`,
    ),
  asCommand: text(
    "Pass the keyboard to a character, or to a new one",
    "把鍵盤交給某個角色，或新的角色",
    "把键盘交给某个角色，或新的角色",
  ),
  goCommand: text("Play another branch", "切換到另一個分支", "切换到另一个分支"),
  noSuchBranch: (names: string) =>
    text(`Choose one of these: ${names}`, `請從中選一個：${names}`, `请从中选一个：${names}`),
  branchExists: (name: string) =>
    text(
      `There is already a branch named ${name}. Choose another name.`,
      `已經有名為 ${name} 的分支，請換個名字。`,
      `已经有名为 ${name} 的分支，请换个名字。`,
    ),
  commandsCommand: text("List every command and skill", "列出所有指令與技能", "列出所有命令与技能"),
  commandsTitle: text("Commands", "指令", "命令"),
  skillsTitle: text("Skills", "技能", "技能"),
  quitCommand: text("Leave; the game is saved", "離開，進度已儲存", "离开，进度已保存"),
  noSuchCommand: (name: string) =>
    text(
      `There is no /${name}. /commands lists every command and skill.`,
      `沒有 /${name}。輸入「/指令」可查看所有指令與技能。`,
      `没有 /${name}。输入“/命令”可查看所有命令与技能。`,
    ),
  alreadyPlaying: text(
    "This folder is the campaign: just say what you do. To play another, run tavernkeep play with a template or a folder.",
    "這個資料夾就是戰役，直接輸入你要做的事即可。想玩別的，請執行 tavernkeep play 加上範本或資料夾。",
    "这个文件夹就是战役，直接输入你要做的事即可。想玩别的，请运行 tavernkeep play 加上模板或文件夹。",
  ),
  yesOrNo: text("Type y to go ahead, or n.", "輸入「是」確定，「否」取消。", "输入“是”确定，“否”取消。"),
  alreadyDone: text(
    "That is already done. /rewind undo takes back a rewind.",
    "這一步已經完成。可用 「/倒帶 撤銷」收回。",
    "这一步已经完成。可用 “/回溯 撤销”收回。",
  ),
  forgetsHere: text(
    "In the terminal, only this campaign and its branches are touched.",
    "在終端機裡，只會動到這場戰役與它的分支。",
    "在终端里，只会影响这场战役与它的分支。",
  ),
  usage: pattern<[Words]>("Type it as {0}", "用法：{0}", "用法：{0}"),
  missing: pattern<[Words]>("{0} is missing.", "缺少「{0}」。", "缺少“{0}”。"),
  twice: pattern<[Words]>("{0} is given twice.", "「{0}」填了兩次。", "“{0}”填了两次。"),
  leftOver: pattern<[string]>('"{0}" fits no option.', "「{0}」沒有對應的選項。", "“{0}”没有对应的选项。"),
  integer: pattern<[Words]>("{0} must be a whole number.", "「{0}」必須是整數。", "“{0}”必须是整数。"),
  number: pattern<[Words]>(
    "{0} must be a number, such as 2.5.",
    "「{0}」必須是數字，例如 2.5。",
    "“{0}”必须是数字，例如 2.5。",
  ),
  boolean: pattern<[Words]>("{0} must be yes or no.", "「{0}」必須是「是」或「否」。", "“{0}”必须是“是”或“否”。"),
  user: pattern<[Words]>(
    "{0} must be a player at this table, or their character.",
    "「{0}」必須是這桌的玩家或其角色。",
    "“{0}”必须是这桌的玩家或其角色。",
  ),
  file: pattern<[Words]>("{0} must be the path of a file.", "「{0}」必須是檔案的路徑。", "“{0}”必须是文件的路径。"),
  oneOf: pattern<[Text, Text]>("{0} must be one of: {1}.", "「{0}」必須是：{1}。", "“{0}”必须是：{1}。"),
  saved: (path: string) => text(`Saved as ${path}`, `已存成 ${path}`, `已保存为 ${path}`),
  shortField: text("Enter alone keeps it as it is.", "直接按 Enter 維持原樣。", "直接按 Enter 保持原样。"),
  longField: text(
    "End with a line that is only a full stop; that alone keeps it as it is. Or read a file: < path",
    "以只有一個句點的一行結束；只輸入句點則維持原樣。也可以讀取檔案：< 路徑",
    "以只有一个句点的一行结束；只输入句点则保持原样。也可以读取文件：< 路径",
  ),
  formDropped: text("The form was not sent.", "表單沒有送出。", "表单没有提交。"),
};
