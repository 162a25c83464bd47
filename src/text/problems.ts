import { inEach, pattern, type Text, text, type Words } from "./language.js";

/** A fault says what is wrong with a file, and what to do about it. */
export interface Fault {
  cause: Text;
  fix: Text;
}

type CauseAndFix = [string, string];

export function fault<Args extends Words[] = []>(
  ...[en, traditional, simplified]: [CauseAndFix, CauseAndFix, CauseAndFix]
): (...args: Args) => Fault {
  const part = (at: 0 | 1, args: Args): Text => pattern<Args>(en[at], traditional[at], simplified[at])(...args);
  return (...args) => ({ cause: part(0, args), fix: part(1, args) });
}

const LAYERS = [
  text("(bundle) ", "（內建）", "（内置）"),
  text("(host) ", "（主機）", "（主机）"),
  text("(server) ", "（伺服器）", "（服务器）"),
];

/** Translates the name of the layer that a file's name begins with. */
export function fileLabel(file: string): Text {
  const layer = LAYERS.find(({ en }) => file.startsWith(en));
  return inEach((locale) => (layer ? file.replace(layer.en, layer[locale]) : file));
}

export const problemText = {
  error: text("error", "錯誤", "错误"),
  warning: text("warning", "警告", "警告"),
  line: pattern<[Text, Text, Text, Text]>(
    "{0}: {1}: {2} Fix: {3}",
    "{0}：{1}：{2}解法：{3}",
    "{0}：{1}：{2}解决方法：{3}",
  ),
  about: pattern<[Words, Text]>("{0}: {1}", "{0}：{1}", "{0}：{1}"),

  // Instructions and imports.
  noInstructions: fault(
    ["There is none, so the DM makes up a world.", "Write the setting in a CLAUDE.md."],
    ["找不到這個檔案，地城主會自己編一個世界。", "請把世界設定寫在 CLAUDE.md 裡。"],
    ["找不到这个文件，地下城主会自己编一个世界。", "请把世界设定写在 CLAUDE.md 里。"],
  ),
  rename: pattern<[string, string]>("Rename {0} to {1}.", "請把 {0} 改名為 {1}。", "请把 {0} 重命名为 {1}。"),
  importTooDeep: fault<[number]>(
    ["It is over {0} imports deep, and left out.", "Import it from CLAUDE.md."],
    ["引用超過 {0} 層，沒有載入。", "請直接在 CLAUDE.md 裡引用它。"],
    ["引用超过 {0} 层，没有加载。", "请直接在 CLAUDE.md 里引用它。"],
  ),
  tooManyImports: fault<[number]>(
    ["Only its first {0} imports count.", "Use fewer."],
    ["只有前 {0} 個引用有效。", "請減少引用。"],
    ["只有前 {0} 个引用有效。", "请减少引用。"],
  ),
  notImported: fault<[string, Text, Text]>(
    ["@{0} is not imported. {1}", "{2}"],
    ["沒有載入 @{0}。{1}", "{2}"],
    ["没有加载 @{0}。{1}", "{2}"],
  ),
  picture: fault(
    ["It is not text.", "Describe it in words."],
    ["這不是文字檔。", "請改用文字描述。"],
    ["这不是文本文件。", "请改用文字描述。"],
  ),
  overfull: fault<[number, number]>(
    [
      "With it, the instructions would pass {0} KB or {1} files, so it is left out.",
      "Move lore to files that CLAUDE.md names without an @. The DM reads those when it needs them.",
    ],
    [
      "加上它，指示會超過 {0} KB 或 {1} 個檔案，所以沒有載入。",
      "請把設定資料移到別的檔案，在 CLAUDE.md 裡提到檔名但不加 @，地城主需要時會自己讀。",
    ],
    [
      "加上它，指示会超过 {0} KB 或 {1} 个文件，所以没有加载。",
      "请把设定资料移到别的文件，在 CLAUDE.md 里提到文件名但不加 @，地下城主需要时会自己读。",
    ],
  ),
  cutShort: fault<[number]>(
    [
      "With it, the instructions pass {0} KB, so the DM gets only the start of the longest files.",
      "Move lore to references/, which the DM searches and reads when it needs to.",
    ],
    [
      "加上它，指示超過了 {0} KB，最長的幾個檔案地城主只讀得到開頭。",
      "請把設定資料移到 references/，地城主需要時會自己查。",
    ],
    [
      "加上它，指示超过了 {0} KB，最长的几个文件地下城主只能读到开头。",
      "请把设定资料移到 references/，地下城主需要时会自己查。",
    ],
  ),
  layerFull: fault(
    ["Its folder already loads 16 million characters.", "Remove skills that are not used."],
    ["這個資料夾已經載入 1600 萬個字元。", "請移除用不到的技能。"],
    ["这个文件夹已经加载 1600 万个字符。", "请移除用不到的技能。"],
  ),

  // Headers and settings.
  strayLine: fault<[string]>(
    ['"{0}" in its header is ignored.', "Write it as key: value, or indent it."],
    ["檔頭裡的「{0}」被略過了。", "請寫成「名稱: 值」，或加上縮排。"],
    ["文件头里的“{0}”被忽略了。", "请写成“名称: 值”，或加上缩进。"],
  ),
  headerIsCode: fault<[string]>(
    ["Its header is marked as {0}, and is never run.", "Write YAML between two lines of ---."],
    ["檔頭標示為 {0}，不會執行。", "請在兩行 --- 之間寫 YAML。"],
    ["文件头标记为 {0}，不会执行。", "请在两行 --- 之间写 YAML。"],
  ),
  headerUnclosed: fault<[number]>(
    ["Its header is not closed, and is taken to end at line {0}.", "Put a line of --- after it."],
    ["檔頭沒有結尾，暫且算到第 {0} 行。", "請在檔頭後面加一行 ---。"],
    ["文件头没有结尾，暂且算到第 {0} 行。", "请在文件头后面加一行 ---。"],
  ),
  headerTooLong: fault<[number]>(
    ["Its header is longer than {0} characters.", "Move text below the header."],
    ["檔頭超過 {0} 個字元。", "請把內文移到檔頭下方。"],
    ["文件头超过 {0} 个字符。", "请把正文移到文件头下方。"],
  ),
  badSetting: fault<[string, Text, string]>(
    ["{0}: {1}.", 'Write it like "{0}: {2}".'],
    ["{0}：{1}。", "請照這樣寫：「{0}: {2}」。"],
    ["{0}：{1}。", "请照这样写：“{0}: {2}”。"],
  ),
  notASetting: fault<[string, Text]>(
    ['"{0}" is not a setting, and is ignored.', "Use one of {1}."],
    ["沒有「{0}」這項設定，已略過。", "可用的設定：{1}。"],
    ["没有“{0}”这项设置，已忽略。", "可用的设置：{1}。"],
  ),
  badParty: fault<[Text]>(
    ["{0}", 'Write one character or a list, as in {"name": "Mira", "hp": 8, "max_hp": 12, "coins": 27}.'],
    ["{0}", '請寫一個角色或角色清單，例如 {"名字": "艾玲", "生命值": 8, "生命值上限": 12, "錢幣": 27}。'],
    ["{0}", '请写一个角色或角色列表，例如 {"名字": "艾玲", "生命值": 8, "生命值上限": 12, "钱币": 27}。'],
  ),

  // Skills.
  needsFolder: fault(
    ["A skill needs a folder.", "Move it to <name>/SKILL.md, or to .claude/commands."],
    ["每個技能要有自己的資料夾。", "請移到 <名稱>/SKILL.md，或 .claude/commands。"],
    ["每个技能要有自己的文件夹。", "请移到 <名称>/SKILL.md，或 .claude/commands。"],
  ),
  noSkillFile: fault(
    ["It has no SKILL.md.", "Add one."],
    ["裡面沒有 SKILL.md。", "請補上。"],
    ["里面没有 SKILL.md。", "请补上。"],
  ),
  shellLine: fault<[string]>(
    [
      '"{0}" is no game action, and shell commands are never run.',
      "Use a game action, as in !`roll 1d6`, or JavaScript, as in !`run scripts/x.js`.",
    ],
    [
      "「{0}」不是遊戲動作，系統指令一律不會執行。",
      "請改用遊戲動作（如 !`roll 1d6`）或 JavaScript（如 !`run scripts/x.js`）。",
    ],
    [
      "“{0}”不是游戏动作，系统命令一律不会执行。",
      "请改用游戏动作（如 !`roll 1d6`）或 JavaScript（如 !`run scripts/x.js`）。",
    ],
  ),
  lineLacks: fault<[string, Text]>(
    ['"{0}" lacks: {1}.', "Add it to the line."],
    ["「{0}」缺少：{1}。", "請在這一行補上。"],
    ["“{0}”缺少：{1}。", "请在这一行补上。"],
  ),
  badScript: fault<[string, Text, Text]>(
    ["It runs {0}. {1}", "{2}"],
    ["無法執行 {0}。{1}", "{2}"],
    ["无法运行 {0}。{1}", "{2}"],
  ),
  skillTooLarge: fault<[number]>(
    ["It is larger than {0} KB.", "Move detail to files under references/."],
    ["檔案超過 {0} KB。", "請把細節移到 references/ 底下的檔案。"],
    ["文件超过 {0} KB。", "请把细节移到 references/ 下的文件。"],
  ),
  emptySkill: fault(
    ["It is empty.", "Write a description, and what the DM should do."],
    ["檔案是空的。", "請寫下說明，以及地城主該怎麼做。"],
    ["文件是空的。", "请写下说明，以及地下城主该怎么做。"],
  ),
  badSkillName: fault(
    ["Its name has no letter or digit.", "Rename it."],
    ["名稱裡沒有文字或數字。", "請改名。"],
    ["名称里没有文字或数字。", "请重命名。"],
  ),
  tooManySkills: fault<[number]>(
    ["A layer loads at most {0} skills.", "Remove some."],
    ["一個資料夾最多載入 {0} 個技能。", "請移除一些。"],
    ["一个文件夹最多加载 {0} 个技能。", "请移除一些。"],
  ),
  skillRenamed: fault<[string, string, string]>(
    ["{0} is also /{1}, so this one is /{2}.", "Rename one."],
    ["{0} 也叫 /{1}，所以這個改叫 /{2}。", "請替其中一個改名。"],
    ["{0} 也叫 /{1}，所以这个改叫 /{2}。", "请给其中一个改名。"],
  ),
  skillUnused: fault<[string, string]>(
    ["{0} is also /{1}, so this one is not used.", "Rename one."],
    ["{0} 也叫 /{1}，所以不會用到這個。", "請替其中一個改名。"],
    ["{0} 也叫 /{1}，所以不会用到这个。", "请给其中一个改名。"],
  ),
  skillShadowed: fault<[string]>(
    [
      "/{0} is a built-in command, so players reach this skill only as /skill {0}.",
      "Rename the skill to give it a command of its own.",
    ],
    ["/{0} 是內建指令，玩家只能用 /skill {0} 使用這個技能。", "替技能改名，它就會有自己的指令。"],
    ["/{0} 是内置命令，玩家只能用 /skill {0} 使用这个技能。", "给技能改名，它就会有自己的命令。"],
  ),
  badMetadata: fault(
    ["metadata: is not keys with values.", 'Put each on an indented line, as in narrate: "false".'],
    ["metadata 沒有寫成「名稱: 值」。", '請每項縮排寫一行，例如 narrate: "false"。'],
    ["metadata 没有写成“名称: 值”。", '请每项缩进写一行，例如 narrate: "false"。'],
  ),
  badArguments: fault(
    ["arguments: its value cannot be read, so the skill is not loaded.", "List names, as in [item, price]."],
    ["看不懂 arguments 的值，所以沒有載入這個技能。", "請列出名稱，例如 [物品, 價格]。"],
    ["看不懂 arguments 的值，所以没有加载这个技能。", "请列出名称，例如 [物品, 价格]。"],
  ),
  badFlag: fault<[string]>(
    ["{0}: its value cannot be read, so the skill is not loaded.", "Write true or false."],
    ["看不懂 {0} 的值，所以沒有載入這個技能。", "請寫「是」或「否」。"],
    ["看不懂 {0} 的值，所以没有加载这个技能。", "请写“是”或“否”。"],
  ),

  // A rulebook's entries.
  folderTooFull: fault(
    [
      "The folder holds too much, so this and later files were not searched for monsters, spells or other entries.",
      "Remove some.",
    ],
    ["資料夾內容太多，從這個檔案起，不再搜尋怪物、法術等條目。", "請移除一些。"],
    ["文件夹内容太多，从这个文件起，不再查找怪物、法术等条目。", "请移除一些。"],
  ),
  notSearched: fault<[Text, Text]>(
    ["It was not searched for monsters, spells or other entries. {0}", "{1}"],
    ["沒有在這個檔案裡搜尋怪物、法術等條目。{0}", "{1}"],
    ["没有在这个文件里查找怪物、法术等条目。{0}", "{1}"],
  ),
  entryTooLong: fault(
    ["An entry is far too long, and is left out.", "End it with a heading."],
    ["有個條目太長，沒有載入。", "請在它後面加個標題。"],
    ["有个条目太长，没有加载。", "请在它后面加个标题。"],
  ),
  tooManyEntries: fault<[number]>(
    ["Only a folder's first {0} entries count.", "Remove some."],
    ["一個資料夾只有前 {0} 個條目有效。", "請移除一些。"],
    ["一个文件夹只有前 {0} 个条目有效。", "请移除一些。"],
  ),
};

/** `tavernkeep check` prints these. */
export const checkText = {
  instructions: text("Instructions", "指示", "指示"),
  settings: text("Settings", "設定", "设置"),
  party: text("Starting party", "初始隊伍", "初始队伍"),
  skills: text("Skills", "技能", "技能"),
  problems: text("Problems", "問題", "问题"),
  none: text("none", "無", "无"),
  length: pattern<[Text, number]>("{0} · {1} characters", "{0} · {1} 個字元", "{0} · {1} 个字符"),
  notForPlayers: text("not for players", "玩家不能用", "玩家不能用"),
  notForDm: text("not for the DM", "地城主不能用", "地下城主不能用"),
};

/** Each of these follows the name of the setting that it is about. */
export const settingText = {
  oneOf: pattern<[Text]>("must be {0}", "必須是 {0} 其中之一", "必须是 {0} 其中之一"),
  unknownKey: pattern<[string]>('has no key "{0}"', "沒有「{0}」這一項", "没有“{0}”这一项"),
  needsSystem: pattern<[string]>(
    'works only with "system: {0}"',
    "只能搭配「system: {0}」使用",
    "只能搭配“system: {0}”使用",
  ),
  duration: text(
    "must be a length of time with its unit, from 1 second to 30 days",
    "必須是帶單位的時間，最短 1 秒，最長 30 天",
    "必须是带单位的时间，最短 1 秒，最长 30 天",
  ),
  onOrOff: text("must be on or off", "必須是「開」或「關」", "必须是“开”或“关”"),
  tooManyCoins: pattern<[number]>("may have at most {0} coins", "最多 {0} 種錢幣", "最多 {0} 种钱币"),
  smallestCoin: text(
    "must have a smallest coin that is worth 1",
    "最小的錢幣，面額必須是 1",
    "最小的钱币，面额必须是 1",
  ),
  sameWorth: text("has two coins of one worth", "有兩種錢幣的面額相同", "有两种钱币的面额相同"),
  coinNames: text(
    "must give each coin names of its own, of up to 32 characters and without digits",
    "錢幣名稱不能重複、不能含數字，最多 32 個字",
    "钱币名称不能重复、不能含数字，最多 32 个字",
  ),
};

/** Each of these says why a skill stopped, for its author. */
export const scriptText = {
  tooManyActions: pattern<[number]>("it takes more than {0} actions.", "動作超過 {0} 個。", "动作超过 {0} 个。"),
  noSuchInput: pattern<[string, string]>(
    '{0} has no input "{1}".',
    "{0} 沒有「{1}」這個參數。",
    "{0} 没有“{1}”这个参数。",
  ),
  tooManyScripts: pattern<[number]>(
    "it runs more than {0} scripts.",
    "執行的腳本超過 {0} 個。",
    "运行的脚本超过 {0} 个。",
  ),
  unreadable: pattern<[string]>("{0} cannot be read.", "無法讀取 {0}。", "无法读取 {0}。"),
  tooMuchText: pattern<[number]>(
    "its text grows past {0} characters.",
    "展開後的文字超過 {0} 個字元。",
    "展开后的文字超过 {0} 个字符。",
  ),
  needsReason: text("game.refuse needs a reason.", "game.refuse 要附上理由。", "game.refuse 要附上理由。"),
  malformed: text("a call is malformed.", "呼叫的格式不對。", "调用的格式不对。"),
  tooSlow: pattern<[number]>("it ran for more than {0} second.", "執行超過 {0} 秒。", "运行超过 {0} 秒。"),
  outOfMemory: pattern<[number]>(
    "it needs more than {0} MB of memory.",
    "用掉的記憶體超過 {0} MB。",
    "占用的内存超过 {0} MB。",
  ),
  tooManyCalls: pattern<[number]>(
    "it calls the game or prints more than {0} times.",
    "呼叫遊戲或輸出超過 {0} 次。",
    "调用游戏或输出超过 {0} 次。",
  ),
  callTooLong: pattern<[number]>(
    "a call passes {0} characters.",
    "單次呼叫超過 {0} 個字元。",
    "单次调用超过 {0} 个字符。",
  ),
  isAsync: text(
    "scripts cannot use async or promises. Every call answers at once.",
    "腳本不能使用非同步語法，每次呼叫都會立刻回傳。",
    "脚本不能使用异步语法，每次调用都会立即返回。",
  ),
  atLine: pattern<[string, string]>("line {0}: {1}", "第 {0} 行：{1}", "第 {0} 行：{1}"),
};
