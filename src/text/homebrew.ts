import { pattern, type Text, text, type Words } from "./language.js";
import { fault } from "./problems.js";

/** These say what is wrong with a GM's own fifth-edition entries. The examples are in English, as the entries must be. */
export const homebrewText = {
  unreadable: fault<[string, Text, Text, string]>(
    ['"{0}" cannot be read as its {1}, so {2}.', 'Write it as in "{3}".'],
    ["看不懂{1}「{0}」，所以{2}。", "請照這樣寫：「{3}」。"],
    ["看不懂{1}“{0}”，所以{2}。", "请照这样写：“{3}”。"],
  ),
  notGiven: fault<[string, Text, Text, string]>(
    ["It gives no {1}, so {2}.", 'Write it as in "{3}".'],
    ["沒有寫{1}，所以{2}。", "請照這樣寫：「{3}」。"],
    ["没有写{1}，所以{2}。", "请照这样写：“{3}”。"],
  ),
  scores: text("ability scores", "屬性值", "属性值"),
  sizeAndType: text("size and type", "體型與類別", "体型与类别"),
  unusable: text("it cannot be used", "無法使用", "无法使用"),
  allTen: text("all are 10", "一律當作 10", "一律按 10 算"),
  takenAs: pattern<[Text, Text]>("it is {0} and {1}", "當作{0}、{1}", "按{0}、{1}处理"),
  noType: text("of no type", "無類別", "无类别"),
  noXp: text("it is worth no XP", "不給經驗值", "不给经验值"),
  walks: text("it walks 30 feet", "當作步行 30 呎", "按步行 30 尺算"),
  leftToDm: fault<[Words, string, Words, Text]>(
    ['{0} is left to the DM where it says "{1}"{2}.', "{3}"],
    ["{0}裡的「{1}」{2}交由地城主裁定。", "{3}"],
    ["{0}里的“{1}”{2}交由地下城主裁定。", "{3}"],
  ),
  more: pattern<[number]>(" and {0} more", "和另外 {0} 處", "和另外 {0} 处"),
  it: text("It", "內文", "正文"),
  nameless: text("Text with no name", "沒有名稱的段落", "没有名称的段落"),
  oneOf: pattern<[Text]>("One of its {0}", "{0}", "{0}"),
  writeAs: pattern<[string]>('Write them as in "{0}".', "請照這樣寫：「{0}」。", "请照这样写：“{0}”。"),
  nameEach: text(
    'Begin each trait and action with its name, as in "***Bite.***".',
    "每項特性與動作都請以名稱開頭，例如「***啃咬.***」。",
    "每项特性与动作都请以名称开头，例如“***啃咬.***”。",
  ),
  giveCount: text(
    'Give a number, as in "It makes two claw attacks."',
    "請用英文寫出次數，例如「It makes two claw attacks.」。",
    "请用英文写出次数，例如“It makes two claw attacks.”。",
  ),
  mayStay: text(
    "Nothing needs doing if the DM may rule on this trait.",
    "如果這項特性可以由地城主裁定，就不必修改。",
    "如果这项特性可以由地下城主裁定，就不必修改。",
  ),
  listSpells: text(
    'Name the ability and list the spells, as in "Its spellcasting ability is Wisdom. At will: light".',
    "請用英文寫出施法屬性與法術，例如「Its spellcasting ability is Wisdom. At will: light」。",
    "请用英文写出施法属性与法术，例如“Its spellcasting ability is Wisdom. At will: light”。",
  ),
  wordPower: pattern<[string, string]>(
    'To have the engine settle it, word it as the SRD does: "{0}" or "{1}" Otherwise the DM rules on it.',
    "若要自動結算，請照 SRD 的英文句型寫：「{0}」或「{1}」。",
    "如需自动结算，请照 SRD 的英文句式写：“{0}”或“{1}”。",
  ),
  wordSpell: text(
    'Word an attack, a save, damage or healing as the SRD does, or give the spell a row in a table with the columns Effect and Modifiers, such as "ac +2". Otherwise the DM rules on it.',
    "若要自動結算，請照 SRD 的英文句型寫攻擊、豁免、傷害或治療，或在欄位為「Effect」與「Modifiers」的表格裡替它加一列，例如「ac +2」。",
    "如需自动结算，请照 SRD 的英文句式写攻击、豁免、伤害或治疗，或在列名为“Effect”与“Modifiers”的表格里为它加一行，例如“ac +2”。",
  ),
  noLevel: fault(
    [
      "Its level cannot be read, so it cannot be used.",
      'Put a line such as "2nd-level evocation" or "Evocation cantrip" under its name.',
    ],
    ["看不懂環階，所以無法使用。", "請在名稱下方加一行，例如「2nd-level evocation」或「Evocation cantrip」。"],
    ["看不懂环阶，所以无法使用。", "请在名称下方加一行，例如“2nd-level evocation”或“Evocation cantrip”。"],
  ),
  noCastingTime: fault(
    [
      "Its casting time cannot be read, so it cannot be used.",
      'Write it as in "Casting Time: 1 action", or with a bonus action, a reaction or a number of minutes.',
    ],
    ["看不懂施法時間，所以無法使用。", "請照這樣寫：「Casting Time: 1 action」，也可以是附贈動作、反應或幾分鐘。"],
    ["看不懂施法时间，所以无法使用。", "请照这样写：“Casting Time: 1 action”，也可以是附赠动作、反应或几分钟。"],
  ),
  notAModifier: fault<[string]>(
    [
      '"{0}" is not a modifier, so it is left to the DM.',
      'Write modifiers as in "attack +1d4; resist fire; save adv if wis". The manual\'s page on fifth edition lists them.',
    ],
    [
      "「{0}」不是有效的修正，交由地城主裁定。",
      "請照這樣寫：「attack +1d4; resist fire; save adv if wis」。完整清單見手冊的第五版一章。",
    ],
    [
      "“{0}”不是有效的修正，交由地下城主裁定。",
      "请照这样写：“attack +1d4; resist fire; save adv if wis”。完整列表见手册的第五版一章。",
    ],
  ),
  twice: fault<[string, string]>(
    ["{0} already has this {1}, and that one is used.", "Rename or remove one of them."],
    ["{0} 已經有同名的條目，以那個為準。", "請改名或移除其中一個。"],
    ["{0} 已经有同名的条目，以那个为准。", "请重命名或移除其中一个。"],
  ),
  nameTooLong: fault<[number]>(
    ["Its name is too long, so it cannot be used.", "Give it a heading of at most {0} characters."],
    ["名稱太長，所以無法使用。", "標題最多 {0} 個字。"],
    ["名称太长，所以无法使用。", "标题最多 {0} 个字。"],
  ),
  tooLong: fault(
    ["It is too long, so it cannot be used.", "Put a heading between it and the text that follows it."],
    ["內容太長，所以無法使用。", "請在它和後面的文字之間加個標題。"],
    ["内容太长，所以无法使用。", "请在它和后面的文字之间加个标题。"],
  ),
};
