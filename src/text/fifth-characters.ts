import { pattern, type Text, text } from "./language.js";

type Who = string;

const pools: Record<string, Text> = {
  abilities: text("ability scores", "屬性值", "属性值"),
  skills: text("skills", "技能", "技能"),
  cantrips: text("cantrips", "戲法", "戏法"),
  spells: text("spells", "法術", "法术"),
  background: text("background", "背景", "背景"),
  class: text("the class of this level", "這一級的職業", "这一级的职业"),
  "Magical Secrets": text("Magical Secrets", "魔法奧祕", "魔法奥秘"),
};

export const buildText = {
  pools,
  labelled: pattern<[Text, Text]>("{0}: {1}", "{0}：{1}", "{0}：{1}"),
  expertise: text("Expertise", "專精", "专精"),
  choices: text("Choices", "選擇", "选择"),
  gained: text("Gained", "獲得", "获得"),
  gear: text("Gear", "裝備", "装备"),
  nothing: text("none", "無", "无"),
  milestones: text("milestones", "里程碑升級", "里程碑升级"),
  earned: pattern<[number]>("has earned level {0}", "可以升到 {0} 級", "可以升到 {0} 级"),
  unchanged: pattern<[Who]>("{0} is that already.", "{0} 已經是這樣了。", "{0} 已经是这样了。"),
  allOpen: text(
    "Any choice can still be changed: tell the DM, or use /sheet.",
    "所有選擇都還能更改：告訴地城主，或用 /sheet。",
    "所有选择都还能更改：告诉地下城主，或用 /sheet。",
  ),
  noKit: text(
    "Starting equipment needs a GM's approval this time: ask for it with /sheet.",
    "這次的起始裝備需要 GM 同意：請用 /sheet 提出。",
    "这次的起始装备需要 GM 同意：请用 /sheet 提出。",
  ),
  upTo: pattern<[Text, number]>("{0} up to level {1}", "{0}，最高 {1} 環", "{0}，最高 {1} 环"),
  stillOpen: pattern<[Text]>(
    "Can still be changed, through the DM or /sheet: {0}",
    "還能透過地城主或 /sheet 更改：{0}",
    "还能通过地下城主或 /sheet 更改：{0}",
  ),

  needsClass: pattern<[Text]>("Choose a class first: {0}.", "請先選擇職業：{0}。", "请先选择职业：{0}。"),
  classTwice: pattern<[Text]>(
    "Name {0} once, with all of its levels.",
    "{0}只能寫一次，並附上它的總等級。",
    "{0}只能写一次，并附上它的总等级。",
  ),
  notACharacter: pattern<[Who]>("{0} is not a character.", "{0} 不是角色。", "{0} 不是角色。"),
  offer: pattern<[Text, number, Text, string]>(
    "{0}: {1} of {2}{3}",
    "{0}：從 {2}{3} 選 {1} 個",
    "{0}：从 {2}{3} 选 {1} 个",
  ),
  noFeats: text(
    "Feats are not offered. A GM can set one, and the DM rules on it.",
    "不提供專長。GM 可以另行設定，效果由地城主裁定。",
    "不提供专长。GM 可以另行设定，效果由地下城主裁定。",
  ),
  needsEachLevel: text(
    'Give each class its level, as in "fighter 2 / wizard 3".',
    "請寫出每個職業的等級，例如「戰士 2 / 法師 3」。",
    "请写出每个职业的等级，例如“战士 2 / 法师 3”。",
  ),
  notOffered: pattern<[Text]>(
    "“{0}” is not open to this character at this level.",
    "這個角色在這個等級不能選「{0}」。",
    "这个角色在这个等级不能选“{0}”。",
  ),
  noRoom: pattern<[Text]>("“{0}” is one too many.", "加上「{0}」就超過數量了。", "加上“{0}”就超过数量了。"),
  mayPick: pattern<[Text]>("They may pick: {0}.", "可以選：{0}。", "可以选：{0}。"),
  badScores: pattern<[number, number, number, Text]>(
    "Those scores are too high. Scores are the standard array or a {0}-point buy, plus the race's bonuses and {1} points from levels, and none passes {2}. These would do: {3}.",
    "這些屬性值太高了。屬性值來自標準數列或 {0} 點購點，加上種族加值與升級得到的 {1} 點，且都不超過 {2}。例如：{3}。",
    "这些属性值太高了。属性值来自标准数列或 {0} 点购点，加上种族加值与升级得到的 {1} 点，且都不超过 {2}。例如：{3}。",
  ),
  cannotCombine: pattern<[Text, Text, number]>(
    "To combine {0} with another class takes {1} {2}.",
    "{0}要兼職，{1}必須達到 {2}。",
    "{0}要兼职，{1}必须达到 {2}。",
  ),
  restFirst: pattern<[Who]>(
    "{0} can change prepared spells right after a long rest, before casting any.",
    "{0} 要在長休剛結束、還沒施法時，才能更換準備的法術。",
    "{0} 要在长休刚结束、还没施法时，才能更换准备的法术。",
  ),
  notForSale: pattern<[Text]>(
    "“{0}” cannot be starting equipment. Choose something that the rules give a price.",
    "「{0}」不能當起始裝備。請選規則裡有標價的物品。",
    "“{0}”不能当起始装备。请选规则里有标价的物品。",
  ),
  tooDear: pattern<[number, number]>(
    "That equipment is worth {0} gp, and this class starts with at most {1} gp of it.",
    "這些裝備價值 {0} 金幣，而這個職業的起始裝備最多 {1} 金幣。",
    "这些装备价值 {0} 金币，而这个职业的起始装备最多 {1} 金币。",
  ),
  outfittedAlready: pattern<[Who]>(
    "{0} has had their starting equipment. Anything more is bought or found.",
    "{0} 已經拿過起始裝備了。其他的要購買或找到。",
    "{0} 已经拿过起始装备了。其他的要购买或找到。",
  ),
  needsXp: pattern<[Who, number, number, number]>(
    "{0} needs {2} XP for level {1}, and has {3}.",
    "{0} 要有 {2} 點經驗才能升到 {1} 級，目前有 {3} 點。",
    "{0} 要有 {2} 点经验才能升到 {1} 级，目前有 {3} 点。",
  ),
  needsMilestone: pattern<[Who, number]>(
    "{0} reaches level {1} when the DM grants a milestone.",
    "地城主給予里程碑後，{0} 才能升到 {1} 級。",
    "地下城主给予里程碑后，{0} 才能升到 {1} 级。",
  ),
  afterTheFight: text("A level is taken after the fight.", "戰鬥結束後才能升級。", "战斗结束后才能升级。"),
  milestoneIsTheDms: text(
    "Only the DM or a GM grants a milestone.",
    "只有地城主或 GM 能給予里程碑。",
    "只有地下城主或 GM 能给予里程碑。",
  ),
  noMilestone: text(
    "Nobody is left to earn a level: they had this turn's milestone, or are at the highest level.",
    "沒有人能再升級：他們這回合已得到里程碑，或已達最高等級。",
    "没有人能再升级：他们这回合已得到里程碑，或已达最高等级。",
  ),

  menu: {
    create: text("Choose race and class", "選擇種族與職業", "选择种族与职业"),
    race: text(
      "Choose a race, or just tell the DM who you are.",
      "選擇種族，或直接告訴地城主你是誰。",
      "选择种族，或直接告诉地下城主你是谁。",
    ),
    class: text("Choose a class.", "選擇職業。", "选择职业。"),
    begin: pattern<[number]>("Begin at level {0}", "從 {0} 級開始", "从 {0} 级开始"),
    levelUp: text("Level up", "升級", "升级"),
    level: pattern<[number]>("Choose the class of level {0}.", "選擇第 {0} 級的職業。", "选择第 {0} 级的职业。"),
    change: text("Change choices", "更改選擇", "更改选择"),
    abilities: text("Ability scores", "屬性值", "属性值"),
    raise: text(
      "Choose a score to raise. The point comes from the least useful one that can spare it.",
      "選擇要提高的屬性。點數會從還能讓出點數、最用不到的屬性挪過來。",
      "选择要提高的属性。点数会从还能让出点数、最用不到的属性挪过来。",
    ),
    giveUp: text("Choose one to give up.", "選擇要換掉的一項。", "选择要换掉的一项。"),
    take: text("Choose one to take.", "選擇要換上的一項。", "选择要换上的一项。"),
    kit: text("Starting equipment", "起始裝備", "起始装备"),
    more: text("More", "更多", "更多"),
    back: text("Back", "返回", "返回"),
    startOver: text("Start over", "重新選擇", "重新选择"),
    ready: text(
      "Ready to play. You can still change these.",
      "可以開始玩了。以下仍可更改。",
      "可以开始玩了。以下仍可更改。",
    ),
    settled: text("Nothing is left to choose for now.", "目前沒有要選的了。", "目前没有要选的了。"),
    waiting: text("Your character waits for a GM.", "你的角色正在等待 GM 同意。", "你的角色正在等待 GM 同意。"),
  },
};
