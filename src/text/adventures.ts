import { pattern, type Text, text } from "./language.js";
import { fault } from "./problems.js";

export const bookText = {
  scanned: text(
    "It has no text, only pictures: it may be a scan. Run it through text recognition (OCR), or use a copy whose words can be selected.",
    "它沒有文字，只有圖片，可能是掃描檔。請先做文字辨識（OCR），或改用能選取文字的版本。",
    "它没有文字，只有图片，可能是扫描件。请先做文字识别（OCR），或改用能选中文字的版本。",
  ),
  garbled: text(
    "Its text is wrongly encoded: its fonts do not say which letters they draw. Save it again from its source, or run it through text recognition (OCR).",
    "它的文字編碼有誤，字型沒有記載對應的文字。請從原稿重新輸出，或先做文字辨識（OCR）。",
    "它的文字编码有误，字体没有记录对应的文字。请从原稿重新导出，或先做文字识别（OCR）。",
  ),
  isSheet: text(
    "It is a form, such as a character sheet. Use /character import for a character.",
    "它是表單，例如角色卡。角色請用 /character import 匯入。",
    "它是表单，例如角色卡。角色请用 /character import 导入。",
  ),
  lockedWord: text(
    "It is locked with a password, or is in Word's old format. Save it as a .docx with no password.",
    "它有密碼保護，或是舊版的 .doc 格式。請另存成沒有密碼的 .docx。",
    "它有密码保护，或是旧版的 .doc 格式。请另存为没有密码的 .docx。",
  ),
  brokenWord: text(
    "It is damaged, or is no Word file. Save it again as a .docx.",
    "它已損壞，或根本不是 .docx 檔。請重新另存成 .docx。",
    "它已损坏，或根本不是 .docx 文件。请重新另存为 .docx。",
  ),
  otherFormat: text(
    "That format cannot be read. Save it as a .docx, a PDF or Markdown.",
    "無法讀取這種格式。請另存成 .docx、PDF 或 .md。",
    "无法读取这种格式。请另存为 .docx、PDF 或 .md。",
  ),
  tooBig: pattern<[number]>(
    "It holds more than {0} MB. Split it into smaller files.",
    "它的內容超過 {0} MB。請拆成幾個較小的檔案。",
    "它的内容超过 {0} MB。请拆成几个较小的文件。",
  ),
  tooMuchText: pattern<[number]>(
    "It has more than {0} MB of text. Split it into smaller files.",
    "它的文字超過 {0} MB。請拆成幾個較小的檔案。",
    "它的文字超过 {0} MB。请拆成几个较小的文件。",
  ),
  tooHard: pattern<[number, number]>(
    "Reading it takes more than {0} seconds or {1} MB of memory. Split it into smaller files.",
    "讀取它需要超過 {0} 秒或 {1} MB 記憶體。請拆成幾個較小的檔案。",
    "读取它需要超过 {0} 秒或 {1} MB 内存。请拆成几个较小的文件。",
  ),
  tooMany: pattern<[number]>(
    "One upload may have at most {0} PDF and Word files.",
    "一次最多上傳 {0} 個 PDF 或 .docx 檔。",
    "一次最多上传 {0} 个 PDF 或 .docx 文件。",
  ),
  unread: fault<[Text]>(["It cannot be read.", "{0}"], ["無法讀取。", "{0}"], ["无法读取。", "{0}"]),
  noText: fault(
    ["Its text could not be taken out.", "A GM can see why with /context."],
    ["無法取出它的文字。", "GM 可以用 /context 查看原因。"],
    ["无法提取它的文字。", "GM 可以用 /context 查看原因。"],
  ),
  leftOut: fault<[Text]>(["It was left out.", "{0}"], ["沒有收錄。", "{0}"], ["没有收录。", "{0}"]),
  progress: pattern<[string, number, number]>(
    "Reading {0}: page {1} of {2}…",
    "正在讀取 {0}：第 {1} 頁，共 {2} 頁…",
    "正在读取 {0}：第 {1} 页，共 {2} 页…",
  ),
  taken: pattern<[Text]>(
    "The text was taken out of {0}. Pictures and the original file are not kept.",
    "已取出 {0} 的文字。圖片和原始檔案不會保留。",
    "已提取 {0} 的文字。图片和原始文件不会保留。",
  ),
  blankPages: fault<[number, number]>(
    ["{0} of its {1} pages have no text, so the DM cannot see them.", "If they matter, add what they show in words."],
    ["全部 {1} 頁裡有 {0} 頁沒有文字，地城主看不到。", "如果那幾頁很重要，請用文字補上內容。"],
    ["全部 {1} 页里有 {0} 页没有文字，地下城主看不到。", "如果那几页很重要，请用文字补上内容。"],
  ),
  adventure: text("Adventure", "冒險", "冒险"),
  willBeRead: pattern<[string]>(
    "{0} can be read. Its text will be saved beside it before the first turn.",
    "{0} 可以讀取。第一回合之前，會把它的文字存在旁邊。",
    "{0} 可以读取。第一回合之前，会把它的文字存在旁边。",
  ),
  outline: text("The adventure's outline and current part", "冒險大綱與目前段落", "冒险大纲与当前段落"),
  secret: text(
    "Only the DM can read the material. Players can /lookup what is under references/public/, and notes with public: true in their header.",
    "這些資料只有地城主看得到。玩家能用 /lookup 查的，只有 references/public/ 底下的檔案，和檔頭寫了 public: true 的筆記。",
    "这些资料只有地下城主能看到。玩家能用 /lookup 查的，只有 references/public/ 下的文件，和文件头写了 public: true 的笔记。",
  ),
  instructionsMade: text(
    "There was no CLAUDE.md, so a short one was made. Change it with /campaign edit.",
    "原本沒有 CLAUDE.md，所以建立了一份簡短的。可以用 /campaign edit 修改。",
    "原本没有 CLAUDE.md，所以创建了一份简短的。可以用 /campaign edit 修改。",
  ),
  systemGuessed: pattern<[string]>(
    "It sets system: {0}, going by the adventure's words.",
    "依照冒險的用語，規則設為 system: {0}。",
    "依照冒险的用语，规则设为 system: {0}。",
  ),
  willBeGiven: text(
    "A short CLAUDE.md that points at this will be made when it is first played.",
    "第一次遊玩時，會建立一份指向這些資料的簡短 CLAUDE.md。",
    "第一次游玩时，会创建一份指向这些资料的简短 CLAUDE.md。",
  ),
  runAdventure: pattern<[Text]>("Run the adventure in {0}.", "請主持 {0} 裡的冒險。", "请主持 {0} 里的冒险。"),
  followAdventure: text(
    "Follow it, and look things up there before you make them up. All of it is your secret until the party finds it out in play.",
    "照著它進行，要自己編之前先去查。裡面的內容都是你的秘密，直到隊伍在遊戲中發現為止。",
    "照着它进行，要自己编之前先去查。里面的内容都是你的秘密，直到队伍在游戏中发现为止。",
  ),
  runSkills: text(
    "Run the game that this campaign's own skills describe, and load each when it applies. If none names a story, ask the players what they would like.",
    "請依照這場戰役自己的技能主持遊戲，用得到時就載入。如果都沒有指定故事，就問玩家想玩什麼。",
    "请依照这场战役自己的技能主持游戏，用得到时就加载。如果都没有指定故事，就问玩家想玩什么。",
  ),
};

/** Each says what of a kit for Claude Code will not work, and what happens in its place. */
export const partText = {
  scripts: fault(
    [
      "Shell scripts and other programs are never run. In their place the engine rolls the dice and keeps the sheets, and the DM does the rest by hand.",
      "Nothing, or rewrite one as a skill's JavaScript.",
    ],
    [
      "指令稿和其他程式一律不會執行。改由系統擲骰、記角色卡，其餘由地城主自己處理。",
      "不必處理，或改寫成技能的 JavaScript。",
    ],
    [
      "脚本和其他程序一律不会执行。改由系统掷骰、记角色卡，其余由地下城主自己处理。",
      "不必处理，或改写成技能的 JavaScript。",
    ],
  ),
  shell: fault(
    [
      "The shell commands in this text are never run. The DM uses the engine's tools in their place.",
      "Nothing, or say in words what they do.",
    ],
    ["這些文字裡的系統指令一律不會執行，地城主會改用內建的工具。", "不必處理，或改用文字說明它們的作用。"],
    ["这些文字里的系统命令一律不会执行，地下城主会改用内置的工具。", "不必处理，或改用文字说明它们的作用。"],
  ),
  subagents: fault(
    [
      "Subagents are never started. The one DM plays every part, and can read these files.",
      "Make a skill of any that it should follow.",
    ],
    ["子代理不會啟動。所有工作都由同一位地城主負責，它可以讀這些檔案。", "希望它照著做的，請改成技能。"],
    ["子代理不会启动。所有工作都由同一位地下城主负责，它可以读这些文件。", "希望它照着做的，请改成技能。"],
  ),
  hooks: fault(
    [
      "Hooks are never run. The engine saves every turn and recalls the story by itself.",
      "Put anything else that they tell the DM in CLAUDE.md.",
    ],
    ["掛鉤不會執行。系統每回合都會自動存檔，也會自己回想劇情。", "掛鉤要告訴地城主的其他事，請寫進 CLAUDE.md。"],
    ["钩子不会执行。系统每回合都会自动存档，也会自己回想剧情。", "钩子要告诉地下城主的其他事，请写进 CLAUDE.md。"],
  ),
  mcp: fault(
    [
      "MCP servers are never started. The DM has the engine's dice, sheets, rules and search in their place.",
      "Put any lore that they serve in the folder as text.",
    ],
    [
      "MCP 伺服器不會啟動。地城主會改用內建的骰子、角色卡、規則和搜尋。",
      "它們提供的設定資料，請存成文字檔放進資料夾。",
    ],
    [
      "MCP 服务器不会启动。地下城主会改用内置的骰子、角色卡、规则和搜索。",
      "它们提供的设定资料，请存成文本放进文件夹。",
    ],
  ),
  saves: fault(
    [
      "Save files are never written, and one in text is only read as lore. Every turn is saved in the campaign's database, and the DM keeps its notes there.",
      "Use /rewind, /branch and /campaign export for saves.",
    ],
    [
      "存檔不會被寫入，文字格式的只會當成資料來讀。每回合都會存進戰役的資料庫，地城主的筆記也在那裡。",
      "存讀檔請用 /rewind、/branch 和 /campaign export。",
    ],
    [
      "存档不会被写入，文本格式的只会当成资料来读。每回合都会存进战役的数据库，地下城主的笔记也在那里。",
      "存读档请用 /rewind、/branch 和 /campaign export。",
    ],
  ),
  sheets: fault(
    [
      "These character sheets are not on the books: the DM can read them, but the engine does not roll or count from them.",
      "Import each with /character import.",
    ],
    ["這些角色卡不在帳上：地城主讀得到，但系統不會用它們擲骰或記帳。", "請用 /character import 逐一匯入。"],
    ["这些角色卡不在账上：地下城主能读到，但系统不会用它们掷骰或记账。", "请用 /character import 逐一导入。"],
  ),
};

export const kitText = {
  severalGames: pattern<[Text]>(
    "There are several games in it: {0}. Use the folder of one.",
    "裡面有好幾個遊戲：{0}。請只用其中一個的資料夾。",
    "里面有好几个游戏：{0}。请只用其中一个的文件夹。",
  ),
  offer: text(
    "Put a character sheet on the books? You see what was read before anything changes.",
    "要把角色卡記到帳上嗎？你看過讀取的結果後才會有變動。",
    "要把角色卡记到账上吗？你看过读取的结果后才会有变动。",
  ),
  importButton: pattern<[string]>("Import {0}", "匯入 {0}", "导入 {0}"),
};
