import { pattern, type Text, text, type Words } from "./language.js";

export const importText = {
  notACharacter: pattern<[string]>(
    "{0} is not a character sheet: it has no HP, abilities or belongings that I can find.",
    "{0} 不是角色卡：裡面找不到 HP、屬性或隨身物品。",
    "{0} 不是角色卡：里面找不到 HP、属性或随身物品。",
  ),
  notAPlayerCharacter: text(
    "That file is a monster, an item or something else, and not a character sheet.",
    "這個檔案是怪物、物品或其他東西，不是角色卡。",
    "这个文件是怪物、物品或其他东西，不是角色卡。",
  ),
  blankForm: text(
    "That character sheet is blank. Fill it in and save it, then send the saved file.",
    "這張角色卡是空白的。請填好並存檔，再傳存好的檔案。",
    "这张角色卡是空白的。请填好并保存，再发送保存好的文件。",
  ),
  scan: text(
    "This PDF is a scan, with no text in it. Send a picture of the sheet's first page instead.",
    "這個 PDF 是掃描檔，裡面沒有文字。請改傳角色卡第一頁的圖片。",
    "这个 PDF 是扫描件，里面没有文字。请改发角色卡第一页的图片。",
  ),
  howToGet: text(
    "I fetch nothing from the web, so send the file itself. D&D Beyond: Manage, then Export to PDF. Foundry: right-click the actor, then Export Data.",
    "我不會從網路抓取資料，請直接傳檔案。D&D Beyond：在角色的管理選單匯出 PDF。Foundry：在角色上按右鍵，匯出資料。",
    "我不会从网上抓取数据，请直接发送文件。D&D Beyond：在角色的管理菜单导出 PDF。Foundry：右键点击角色，导出数据。",
  ),
  needsModel: pattern<[string]>(
    "Only the model can read {0}, and the host has set no key for it. These need none: JSON as in state.json, D&D Beyond's JSON or PDF, the fillable PDF, a Foundry actor, and a .st line.",
    "{0} 只能由模型讀取，但架設者還沒有設定金鑰。這些格式不需要模型：state.json 格式的 JSON、D&D Beyond 的 JSON 或 PDF、可填寫的 PDF、Foundry 角色，以及 .st 指令。",
    "{0} 只能由模型读取，但架设者还没有设置密钥。这些格式不需要模型：state.json 格式的 JSON、D&D Beyond 的 JSON 或 PDF、可填写的 PDF、Foundry 角色，以及 .st 命令。",
  ),
  tooBig: pattern<[number]>(
    "A character's file may have at most {0} MB.",
    "角色檔最大 {0} MB。",
    "角色文件最大 {0} MB。",
  ),
  tooLong: pattern<[number]>(
    "That is too long for the model to read as a character: at most {0} characters. Send only the sheet.",
    "內容太長，模型無法當成角色卡讀取：最多 {0} 個字。請只傳角色卡的部分。",
    "内容太长，模型无法当成角色卡读取：最多 {0} 个字。请只发送角色卡的部分。",
  ),
  badPicture: text(
    "That picture is damaged, or has more than 3.5 MB.",
    "這張圖片已損壞，或超過 3.5 MB。",
    "这张图片已损坏，或超过 3.5 MB。",
  ),
  tooHard: text(
    "That file takes too much time or memory to read. Save the sheet alone as a new file.",
    "讀取這個檔案太耗時間或記憶體。請把角色卡單獨另存成新檔。",
    "读取这个文件太耗时间或内存。请把角色卡单独另存为新文件。",
  ),
  otherGame: pattern<[string, string]>(
    "That character is for {0}, and this campaign plays {1}, where its numbers would mean something else. Make one with /character new.",
    "這個角色屬於「{0}」規則，而這場戰役用的是「{1}」，數值的意義不同。請用 /character new 建立角色。",
    "这个角色属于“{0}”规则，而这场战役用的是“{1}”，数值的含义不同。请用 /character new 创建角色。",
  ),
  notPercentile: text(
    "Those are a d20 game's scores, and this campaign's run to 100. Make an investigator with /character new.",
    "這些是 d20 遊戲的屬性，這場戰役的屬性則以 100 為滿。請用 /character new 建立調查員。",
    "这些是 d20 游戏的属性，这场战役的属性则以 100 为满。请用 /character new 创建调查员。",
  ),
  notScores: text(
    "Those abilities look like modifiers. Fifth edition needs the scores: 14 and not +2.",
    "這些屬性看起來是調整值。第五版需要屬性值：要寫 14，而不是 +2。",
    "这些属性看起来是调整值。第五版需要属性值：要写 14，而不是 +2。",
  ),
  scores: {
    question: pattern<[Text, number, string]>(
      "Is {0} {1} a score, and not a modifier? A stat is added to rolls as it stands, so it is read as {2}.",
      "{0} {1} 是屬性值，而不是調整值嗎？屬性會直接加進擲骰，所以先讀成 {2}。",
      "{0} {1} 是属性值，而不是调整值吗？属性会直接加进掷骰，所以先读成 {2}。",
    ),
    otherwise: pattern<[number]>(
      'To have {0} added, write "+{0}".',
      "若真的要加 {0}，請寫成「+{0}」。",
      "若真的要加 {0}，请写成“+{0}”。",
    ),
    likely: pattern<[number, string]>(
      "Import scores ({0} is {1})",
      "當成屬性值匯入（{0} 為 {1}）",
      "当成属性值导入（{0} 为 {1}）",
    ),
    literal: pattern<[number]>("Import as written (+{0})", "照原樣匯入（+{0}）", "照原样导入（+{0}）"),
  },
  title: pattern<[string, string]>("{0}, as read from {1}", "{0}（讀自 {1}）", "{0}（读自 {1}）"),
  unread: text(
    "For the DM to read, with no rule behind it",
    "留給地城主參考，不套用規則",
    "留给地下城主参考，不套用规则",
  ),
  leftOut: text("Left out", "未匯入", "未导入"),
  allRead: text("Everything in the file was read.", "檔案的內容已全部讀取。", "文件的内容已全部读取。"),
  people: text("details of players and their campaign", "玩家與其戰役的資料", "玩家与其战役的资料"),
  byModel: text(
    "The model read this file, and can misread. Check the numbers.",
    "這個檔案由模型讀取，可能有誤，請核對數值。",
    "这个文件由模型读取，可能有误，请核对数值。",
  ),
  replaces: pattern<[string]>(
    "Nothing has changed yet. This would be {0}'s sheet.",
    "目前還沒有任何變動。匯入後，{0} 的角色卡會變成這樣。",
    "目前还没有任何变动。导入后，{0} 的角色卡会变成这样。",
  ),
  needsGm: text("A GM must then agree.", "之後還需要 GM 同意。", "之后还需要 GM 同意。"),
  reason: pattern<[string]>("imported by {0}", "由 {0} 匯入", "由 {0} 导入"),
  importButton: text("Import", "匯入", "导入"),
  offer: pattern<[string, string]>(
    "📎 Is {0} the sheet for {1}? The model can read it, and you see the result before anything changes.",
    "📎 {0} 是 {1} 的角色卡嗎？可以交給模型讀取，你看過結果後才會有變動。",
    "📎 {0} 是 {1} 的角色卡吗？可以交给模型读取，你看过结果后才会有变动。",
  ),
  readButton: text("Read as my character", "讀成我的角色", "读成我的角色"),
  rereadButton: text("Have the model read it", "改由模型讀取", "改由模型读取"),
  labelled: pattern<[Words, Words]>("{0} ({1})", "{0}（{1}）", "{0}（{1}）"),
  /** These name the parts of a file that no rule reads. */
  parts: {
    class: text("class", "職業", "职业"),
    race: text("race", "種族", "种族"),
    subclass: text("subclass", "子職業", "子职业"),
    spells: text("spells", "法術", "法术"),
    treasure: text("treasure", "財寶", "财宝"),
    tactics: text("notes on attacks", "攻擊的備註", "攻击的备注"),
    other_skills: text("skills", "技能", "技能"),
    attacks: text("attacks", "攻擊", "攻击"),
    items: text("items", "物品", "物品"),
    resources: text("resources", "資源", "资源"),
    feats: text("feats", "專長", "专长"),
    features: text("features", "特性", "特性"),
    background: text("background", "背景", "背景"),
    languages: text("languages", "語言", "语言"),
    proficiencies: text("proficiencies", "熟練項", "熟练项"),
    personality: text("personality", "個性", "个性"),
    backstory: text("backstory", "背景故事", "背景故事"),
    notes: text("notes", "筆記", "笔记"),
    notesAndLooks: text("notes and appearance", "筆記與外貌", "笔记与外貌"),
    unprepared: text("unprepared spells", "未準備的法術", "未准备的法术"),
    effects: text("running effects", "進行中的效果", "进行中的效果"),
    defense: text("a formula for AC", "AC 的公式", "AC 的公式"),
  },
};

export const syntaxText = {
  at: pattern<[number, Text]>("line {0}: {1}", "第 {0} 行：{1}", "第 {0} 行：{1}"),
  lastComma: text("remove the comma after the last entry.", "請刪掉最後一項後面的逗號。", "请删掉最后一项后面的逗号。"),
  noComma: text("a comma is missing at the end.", "結尾少了逗號。", "结尾少了逗号。"),
  noColon: text("a colon must follow the key.", "欄位名稱後面要有冒號。", "字段名称后面要有冒号。"),
  quotes: text(
    'keys and words need straight double quotes (").',
    '欄位名稱和文字要用半形雙引號（"）。',
    '字段名称和文字要用半角双引号（"）。',
  ),
  fullWidth: text(
    "a full-width comma, colon or bracket must be a plain one.",
    "逗號、冒號和括號要用半形。",
    "逗号、冒号和括号要用半角。",
  ),
  comment: text("JSON has no comments, so remove this one.", "JSON 不能有註解，請刪掉。", "JSON 不能有注释，请删掉。"),
  number: text(
    'a number such as +5 or 1d6 needs quotes: "+5".',
    '+5 或 1d6 這類數值要加引號："+5"。',
    '+5 或 1d6 这类数值要加引号："+5"。',
  ),
  openQuote: text(
    "a closing quote is missing, or words run over the line.",
    "少了結尾的引號，或文字跨了行。",
    "少了结尾的引号，或文字跨了行。",
  ),
  backslash: text("a backslash must be written twice.", "反斜線要寫兩次。", "反斜杠要写两次。"),
  bracket: text(
    "a bracket is missing or one too many, or the file was cut short.",
    "括號少了或多了，也可能是檔案不完整。",
    "括号少了或多了，也可能是文件不完整。",
  ),
  fence: text("remove the lines of backticks around it.", "請刪掉前後那兩行反引號。", "请删掉前后那两行反引号。"),
  noValue: text("a value is missing.", "少了一個值。", "少了一个值。"),
};
