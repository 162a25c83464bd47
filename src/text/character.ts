import { pattern, text, type Words } from "./language.js";

export const characterText = {
  sheetCommand: text("Show a character", "查看角色卡", "查看角色卡"),
  ledgerCommand: text(
    "Show where the HP, coins and items went",
    "查看 HP、錢幣與物品的去向",
    "查看 HP、钱币与物品的去向",
  ),
  ledgerOption: text("Only this sheet's changes", "只看這張角色卡的變動", "只看这张角色卡的变动"),
  editCommand: text("Edit a character in a form", "用表單修改角色", "用表单修改角色"),
  setCommand: text("Change one part of a sheet", "修改角色卡的某個欄位", "修改角色卡的某个字段"),
  importCommand: text("Fill in a sheet from a file", "從檔案匯入角色卡", "从文件导入角色卡"),
  exportCommand: text("Save a character as a JSON file", "把角色卡存成 JSON 檔", "把角色卡存成 JSON 文件"),
  newCommand: text("Make or change your character with menus", "用選單建立或調整角色", "用菜单创建或调整角色"),
  levelCommand: text("Take a level that you have earned", "替角色升級", "为角色升级"),
  noMenus: text(
    "This campaign's rules have no classes or levels to choose. Use /character edit.",
    "這場戰役的規則沒有職業或等級可選。請用 /character edit。",
    "这场战役的规则没有职业或等级可选。请用 /character edit。",
  ),
  doneCommand: text("Finish your draft character", "完成你的角色草稿", "完成你的角色草稿"),
  clockCommand: text("Show the game clock", "查看遊戲時間", "查看游戏时间"),
  minutesOption: text(
    "For a GM: minutes to add, or to take off if negative",
    "GM 專用：要增加的分鐘數，負數則倒退",
    "GM 专用：要增加的分钟数，负数则倒退",
  ),
  whoseOption: text("Whose; yours by default", "誰的角色卡，預設是你的", "谁的角色卡，默认是你的"),
  importNameOption: text(
    "Whose sheet, or a name for your new character",
    "誰的角色卡，或你的新角色要叫的名字",
    "谁的角色卡，或你的新角色要叫的名字",
  ),
  partOption: text("What to change", "要修改哪個欄位", "要修改哪个字段"),
  valueOption: text(
    'The new value. In lists: "dex: 3; str: 1", "sword: +2, 1d6", and "sword: -" to remove',
    "新的值。清單寫成「敏捷: 3; 力量: 1」、「短劍: +2, 1d6」，「短劍: -」是移除",
    "新的值。列表写成“敏捷: 3; 力量: 1”、“短剑: +2, 1d6”，“短剑: -”是移除",
  ),
  fileOption: text(
    "A sheet from D&D Beyond or Foundry, a PDF, JSON, text or a photo",
    "角色卡：D&D Beyond 或 Foundry 的檔案、PDF、JSON、文字或照片",
    "角色卡：D&D Beyond 或 Foundry 的文件、PDF、JSON、文字或照片",
  ),
  form: {
    name: text("Name", "名字", "名字"),
    stats: text("Numbers, one a line (dex: 3)", "數值，一行一個（敏捷: 3）", "数值，一行一个（敏捷: 3）"),
    attacks: text("Attacks (sword: +2, 1d6+1)", "攻擊（短劍: +2, 1d6+1）", "攻击（短剑: +2, 1d6+1）"),
    resources: text("Resources (luck: 3 long)", "資源（幸運: 3 長休）", "资源（幸运: 3 长休）"),
    about: text("Description", "描述", "描述"),
  },
  tooBigForForm: text(
    "This sheet is too long for a form. Use /character set.",
    "這張角色卡太長，放不進表單。請用 /character set。",
    "这张角色卡太长，放不进表单。请用 /character set。",
  ),
  charactersOnly: text(
    "That is a monster. A GM changes it with /character set.",
    "那是怪物，GM 可用 /character set 修改。",
    "那是怪物，GM 可用 /character set 修改。",
  ),
  examples: {
    stats: text("dex: 3", "敏捷: 3", "敏捷: 3"),
    attacks: text("sword: +2, 1d6", "短劍: +2, 1d6", "短剑: +2, 1d6"),
    resources: text("luck: 3 long", "幸運: 3 長休", "幸运: 3 长休"),
  },
  badValue: pattern<[string, Words]>(
    'I cannot read "{0}". Try "{1}".',
    "看不懂「{0}」，請試試「{1}」。",
    "看不懂“{0}”，请试试“{1}”。",
  ),
  unchanged: text("Nothing changed.", "沒有任何變動。", "没有任何变动。"),
  draft: text(
    "Still a draft: shape it with /character edit, or tell the DM.",
    "還是草稿：可用 /character edit 修改，或直接告訴地城主。",
    "还是草稿：可用 /character edit 修改，或直接告诉地下城主。",
  ),
  onScreen: text(
    "/gm screen shows you its numbers.",
    "用 /gm screen 可以看到它的數值。",
    "用 /gm screen 可以看到它的数值。",
  ),
  byGm: (name: string) => text(`set by GM ${name}`, `由 GM ${name} 修正`, `由 GM ${name} 修正`),
  byPlayer: (name: string) => text(`edited by ${name}`, `由 ${name} 修改`, `由 ${name} 修改`),
};
