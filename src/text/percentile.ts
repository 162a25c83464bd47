import { pattern, type Text, text, type Words } from "./language.js";

export const percentileText = {
  levels: {
    critical: text("critical success", "大成功", "大成功"),
    extreme: text("extreme success", "極難成功", "极难成功"),
    hard: text("hard success", "困難成功", "困难成功"),
    regular: text("success", "成功", "成功"),
    failure: text("failure", "失敗", "失败"),
    fumble: text("fumble", "大失敗", "大失败"),
  },
  difficulties: {
    hard: text("hard", "困難", "困难"),
    extreme: text("extreme", "極難", "极难"),
    critical: text("critical", "大成功", "大成功"),
  },
  conditions: {
    "major wound": text("major wound", "重傷", "重伤"),
    dying: text("dying", "瀕死", "濒死"),
    unconscious: text("unconscious", "昏迷", "昏迷"),
    "gun ready": text("gun ready", "舉槍待發", "举枪待发"),
    "bout of madness": text("bout of madness", "瘋狂發作", "疯狂发作"),
    "temporary madness": text("temporary madness", "臨時性瘋狂", "临时性疯狂"),
    "indefinite madness": text("indefinite madness", "不定性瘋狂", "不定性疯狂"),
    "permanent madness": text("permanent madness", "永久性瘋狂", "永久性疯狂"),
  },
  weapons: { unarmed: text("unarmed", "徒手", "徒手") },
  occupations: {
    reporter: text("Reporter", "記者", "记者"),
    detective: text("Detective", "偵探", "侦探"),
    doctor: text("Doctor", "醫師", "医生"),
    scholar: text("Scholar", "學者", "学者"),
    veteran: text("Veteran", "退伍軍人", "退伍军人"),
    performer: text("Performer", "藝人", "艺人"),
  },
  forms: {
    check: text(
      ".ra listen, .ra hard listen, .rab listen60",
      ".ra 聆聽、.ra 困難聆聽、.rab 聆聽60",
      ".ra 聆听、.ra 困难聆听、.rab 聆听60",
    ),
    opposed: text(".rav stealth listen @name", ".rav 潛行 聆聽 @對手", ".rav 潜行 聆听 @对手"),
    sanity: ".sc 1/1d6",
    cc: text("cc 60 listen, cc1 60, ccn2 60", "cc 60 聆聽、cc1 60、ccn2 60", "cc 60 聆听、cc1 60、ccn2 60"),
    improve: text(".en, .en listen", ".en、.en 聆聽", ".en、.en 聆听"),
    names: text(".st show listen, .st del listen", ".st show 聆聽、.st del 聆聽", ".st show 聆听、.st del 聆听"),
  },
  dollars: text("dollars", "元", "元"),
  characteristics: text("Characteristics", "屬性", "属性"),
  skills: text("Skills", "技能", "技能"),

  given: text("not the sheet's value", "自訂數值", "自定数值"),
  extraDice: (dice: number) =>
    dice > 0
      ? text(`bonus die ×${dice}`, `獎勵骰 ×${dice}`, `奖励骰 ×${dice}`)
      : text(`penalty die ×${-dice}`, `懲罰骰 ×${-dice}`, `惩罚骰 ×${-dice}`),
  wins: (who: string) => text(`⚖️ ${who} wins.`, `⚖️ ${who} 勝出。`, `⚖️ ${who} 胜出。`),
  stalemate: text("⚖️ Neither wins.", "⚖️ 雙方不分高下。", "⚖️ 双方不分高下。"),
  bothFail: text("⚖️ Both fail, and neither wins.", "⚖️ 雙方都失敗，沒有人勝出。", "⚖️ 双方都失败，没有人胜出。"),
  chance: text("chance", "成功率", "成功率"),
  cancelled: text("a bonus and a penalty die cancel out", "獎勵骰與懲罰骰抵消", "奖励骰与惩罚骰抵消"),
  push: text("Push", "孤注一擲", "孤注一掷"),
  pushed: text("pushed", "孤注一擲", "孤注一掷"),
  dire: text(
    "⚠️ The push went wrong, and the price is high.",
    "⚠️ 這一搏落空了，後果會很嚴重。",
    "⚠️ 这一搏落空了，后果会很严重。",
  ),
  spendLuck: (cost: number) => text(`Spend Luck (${cost})`, `花費幸運 ${cost} 點`, `花费幸运 ${cost} 点`),
  bought: pattern<[Words, Words, Words, Words]>(
    "🍀 {0}'s {1} goes from {2} to {3}, and is a success.",
    "🍀 {0} 的{1}檢定從 {2} 降到 {3}，改為成功。",
    "🍀 {0} 的{1}检定从 {2} 降到 {3}，改为成功。",
  ),
  sanityLoss: text("sanity lost", "理智損失", "理智损失"),
  asked: pattern<[Text]>(": roll {0}", "：請做{0}檢定", "：请做{0}检定"),
  stakes: pattern<[string]>("loss {0}", "損失 {0}", "损失 {0}"),
  dmsTerms: pattern<[string]>(
    "The DM asked for this check, so its terms replace yours: {0}.",
    "這是地城主要求的檢定，所以不照你寫的，改用 {0}。",
    "这是地下城主要求的检定，所以不按你写的，改用 {0}。",
  ),
  outOf: pattern<[number]>("out of {0}", "原值 {0}", "原值 {0}"),
  base: pattern<[number]>("Base value: {0}", "基礎值：{0}", "基础值：{0}"),
  gain: pattern<[Text]>("gained in {0}", "{0}成長", "{0}成长"),
  sleeps: text("sleeps", "睡了一覺", "睡了一觉"),
  worn: pattern<[string, number]>(
    "{0} has lost {1} sanity within a day, which is a fifth of it.",
    "{0} 一天內已損失 {1} 點理智，達到五分之一。",
    "{0} 一天内已损失 {1} 点理智，达到五分之一。",
  ),
  grasped: text("grasps what happened, and goes mad", "看清了真相，因而發狂", "看清了真相，因而发狂"),
  spared: text("does not grasp it, and does not go mad", "沒有看清真相，沒有發狂", "没有看清真相，没有发狂"),
  inBout: pattern<[string]>(
    "{0} is in a bout of madness, and loses no sanity until it is over.",
    "{0} 正在瘋狂發作，發作結束前不會再損失理智。",
    "{0} 正在疯狂发作，发作结束前不会再损失理智。",
  ),
  improving: pattern<[Words, Words]>("to improve {0}, above {1}", "{0}成長檢定，須高於 {1}", "{0}成长检定，须高于 {1}"),
  mastery: text("sanity for mastering a skill", "精通技能，恢復理智", "精通技能，恢复理智"),
  toLive: text("to stay alive", "能否撐下去", "能否撑下去"),
  toStayAwake: text("to stay conscious", "能否保持清醒", "能否保持清醒"),
  defences: { dodge: text("Dodge", "閃避", "闪避"), "fight back": text("Fight back", "反擊", "反击") },
  noDefence: text("Take the blow", "不抵抗", "不抵抗"),
  attacked: (who: string, target: string, weapon?: Text) =>
    text(
      `${who} goes for ${target}${weapon ? ` (${weapon.en})` : ""}. Dodge, or fight back?`,
      `${who} 朝 ${target} 攻過來${weapon ? `（${weapon["zh-TW"]}）` : ""}。要閃避，還是反擊？`,
      `${who} 朝 ${target} 攻过来${weapon ? `（${weapon["zh-CN"]}）` : ""}。要闪避，还是反击？`,
    ),
  nameATarget: pattern<[string, Text]>(
    "Nothing was rolled. Name the target, as in {0}. It can be: {1}.",
    "還沒擲骰。請寫上對象，例如：{0}。可選的有：{1}。",
    "还没掷骰。请写上对象，例如：{0}。可选的有：{1}。",
  ),
  bySheetOnly: pattern<[string]>(
    "That is one deed, rolled in the open on the sheet's own value. Write it like this: {0}",
    "這是一次行動，要照角色卡的數值公開擲。請這樣寫：{0}",
    "这是一次行动，要按角色卡的数值公开掷。请这样写：{0}",
  ),
  tooManyShots: pattern<[number]>(
    "An attack is at most {0} shots, and at worst extreme.",
    "一次攻擊最多開 {0} 槍，難度最高是極難。",
    "一次攻击最多开 {0} 枪，难度最高是极难。",
  ),
  otherActions: text("Other actions…", "其他行動…", "其他行动…"),
  flee: text("Flee", "逃跑", "逃跑"),
  impales: text("impales", "貫穿", "贯穿"),
  fullDamage: pattern<[number]>("full damage, {0}", "最大傷害 {0} 點", "最大伤害 {0} 点"),
  armour(who: string, stopped: number | undefined, isAll: boolean): Text {
    if (isAll)
      return text(
        `🛡️ Nothing gets through ${who}'s armour.`,
        `🛡️ ${who} 的護甲擋下了全部傷害。`,
        `🛡️ ${who} 的护甲挡下了全部伤害。`,
      );
    const amount = stopped === undefined ? "一部分" : ` ${stopped} 點`;
    return text(
      `🛡️ ${who}'s armour stops ${stopped ?? "some"} of it.`,
      `🛡️ ${who} 的護甲擋下了${amount}傷害。`,
      `🛡️ ${who} 的护甲挡下了${amount.replace("點", "点")}伤害。`,
    );
  },

  takeSet: (place: number) => text(`Take #${place}`, `採用第 ${place} 組`, `采用第 ${place} 组`),
  rollUp: text("Roll up an investigator", "建立調查員", "创建调查员"),
  chooseOccupation: text(
    "Choose an occupation, and the rest is rolled for you. If you have a sheet already, paste its .st line into the channel.",
    "選一個職業，其餘的會替你擲好。如果已經有角色卡，把 .st 指令貼到頻道裡就行。",
    "选一个职业，其余的会替你掷好。如果已经有角色卡，把 .st 指令贴到频道里就行。",
  ),
  rolledUp: text(
    "Your investigator is ready. /sheet shows them, and .st changes any value.",
    "調查員建好了。用 /sheet 查看，用 .st 修改數值。",
    "调查员建好了。用 /sheet 查看，用 .st 修改数值。",
  ),
  noLevels: text(
    "Investigators have no levels. Their skills improve with .en.",
    "調查員沒有等級，技能靠 .en 成長。",
    "调查员没有等级，技能靠 .en 成长。",
  ),
  stUsage: text(
    "Give each name and then its value: .st str50 dex60 listen45. A sign makes a change: .st hp-1. There are also .st show, .st del, .st clr and .st export.",
    "名稱後面接數值：.st 力量50敏捷60聆聽45。加上正負號是增減：.st hp-1。另有 .st show、.st del、.st clr 和 .st export。",
    "名称后面接数值：.st 力量50敏捷60聆听45。加上正负号是增减：.st hp-1。另有 .st show、.st del、.st clr 和 .st export。",
  ),
  houseRule: (isOn: boolean) =>
    isOn
      ? text(
          'Here a success on 1 to 5 is critical, and a failure on 96 to 100 fumbles. A GM changes that with "criticals: book" in CLAUDE.md.',
          "本團擲出 1–5 且成功是大成功，96–100 且失敗是大失敗。GM 可在 CLAUDE.md 寫「criticals: book」改回原規則。",
          "本团掷出 1–5 且成功是大成功，96–100 且失败是大失败。GM 可在 CLAUDE.md 写“criticals: book”改回原规则。",
        )
      : text(
          'Here only 1 is critical. For the house rule of 1 to 5 and 96 to 100, a GM writes "criticals: house" in CLAUDE.md.',
          "本團只有擲出 1 是大成功。要用 1–5 大成功、96–100 大失敗的房規，請 GM 在 CLAUDE.md 寫「criticals: house」。",
          "本团只有掷出 1 是大成功。要用 1–5 大成功、96–100 大失败的房规，请 GM 在 CLAUDE.md 写“criticals: house”。",
        ),

  unchanged: (who: string) =>
    text(`${who}'s sheet says that already.`, `${who} 的角色卡本來就是這樣。`, `${who} 的角色卡本来就是这样。`),
  badSt: (words: string) =>
    text(
      `Nothing was changed, because "${words}" is not a name and a value. Write it like this: .st str50 dex60`,
      `看不懂「${words}」，所以整行都沒有寫入。請這樣寫：.st 力量50敏捷60`,
      `看不懂“${words}”，所以整行都没有写入。请这样写：.st 力量50敏捷60`,
    ),
  outOfRange: pattern<[Words, Words]>(
    "{0} must be from 0 to {1}.",
    "{0}必須在 0 到 {1} 之間。",
    "{0}必须在 0 到 {1} 之间。",
  ),
  notRolled: pattern<[Words]>("{0} is not something to roll against.", "{0}不能用來檢定。", "{0}不能用来检定。"),
  notOnSheet: pattern<[Words, Words]>(
    "{0}'s sheet has no {1} yet. Set it first, as in .st {1}50",
    "{0} 的角色卡上還沒有{1}。請先填上，例如：.st {1}50",
    "{0} 的角色卡上还没有{1}。请先填上，例如：.st {1}50",
  ),
  noSuchSkill: (name: string) =>
    text(
      `There is no skill "${name}". Name one such as Spot Hidden, Listen or Persuade, or give its value: .ra ${name}50`,
      `沒有「${name}」這項技能。請改用偵查、聆聽、說服等技能，或附上數值：.ra ${name}50`,
      `没有“${name}”这项技能。请改用侦查、聆听、说服等技能，或附上数值：.ra ${name}50`,
    ),
  fixesTheDie: (form: string) =>
    text(
      `That would set the die's result, and dice are always rolled here. Write it like this: ${form}`,
      `這種寫法會指定骰子的結果，但這裡的骰子一律真的擲。請這樣寫：${form}`,
      `这种写法会指定骰子的结果，但这里的骰子一律真的掷。请这样写：${form}`,
    ),
  readTwoWays: (form: string) =>
    text(
      `Dice bots disagree on what that first number means. Write it like this: ${form}`,
      `開頭那個數字，各家骰子機器人的讀法不同。請這樣寫：${form}`,
      `开头那个数字，各家骰子机器人的读法不同。请这样写：${form}`,
    ),
  badLoss: (loss: string) =>
    text(
      `"${loss}" is not a loss of sanity. Give the loss on a success and then on a failure, as in 1/1d6.`,
      `「${loss}」不是理智損失的寫法。先寫成功時的損失，再寫失敗時的，例如 1/1d6。`,
      `“${loss}”不是理智损失的写法。先写成功时的损失，再写失败时的，例如 1/1d6。`,
    ),
  tooManyDice: (most: number) =>
    text(
      `A check takes at most ${most} bonus or penalty dice, as in .ra b2 listen`,
      `獎勵骰或懲罰骰最多 ${most} 顆，例如：.ra b2 聆聽`,
      `奖励骰或惩罚骰最多 ${most} 个，例如：.ra b2 聆听`,
    ),
  tooManyRepeats: (most: number) =>
    text(`One line makes 1 to ${most} checks.`, `一行只能檢定 1 到 ${most} 次。`, `一行只能检定 1 到 ${most} 次。`),
  oneAtATime: text("Mention one character at a time.", "一次只能提及一位角色。", "一次只能提及一位角色。"),
  needsRival: text("An opposed check needs two sides.", "對抗檢定需要兩個人。", "对抗检定需要两个人。"),
  notTheirs: text(
    "Only a GM rolls for anyone but an investigator.",
    "只有 GM 能替非玩家角色擲骰。",
    "只有 GM 能替非玩家角色掷骰。",
  ),
  noRetry: {
    none: pattern<[string]>(
      "{0} has no failed check to push or buy. An attack, a roll in a fight's turn, and a secret or opposed check have no second chance.",
      "{0} 現在沒有可以補救的失敗檢定。戰鬥中的行動、暗骰和對抗檢定都不能補救。",
      "{0} 现在没有可以补救的失败检定。战斗中的行动、暗骰和对抗检定都不能补救。",
    ),
    other: pattern<[string]>(
      "Only {0}'s latest failed check can be pushed or bought, and that is another.",
      "只有 {0} 最近失敗的那次檢定能補救，不是這一次。",
      "只有 {0} 最近失败的那次检定能补救，不是这一次。",
    ),
    late: pattern<[string]>(
      "It is too late: the story has moved on since {0} failed.",
      "來不及了：{0} 失敗之後，故事已經往下走了。",
      "来不及了：{0} 失败之后，故事已经往下走了。",
    ),
    used: pattern<[string]>(
      "{0} has had the one second chance at that check.",
      "{0} 已經補救過那次檢定，機會只有一次。",
      "{0} 已经补救过那次检定，机会只有一次。",
    ),
    fumble: pattern<[string]>(
      "{0} fumbled, and a fumble cannot be pushed or bought.",
      "{0} 擲出的是大失敗，不能孤注一擲或花費幸運。",
      "{0} 掷出的是大失败，不能孤注一掷或花费幸运。",
    ),
    pool: pattern<[string]>(
      "{0}'s last roll was of sanity or Luck, which cannot be pushed or bought.",
      "{0} 上一次擲的是理智或幸運檢定，不能孤注一擲或花費幸運。",
      "{0} 上一次掷的是理智或幸运检定，不能孤注一掷或花费幸运。",
    ),
  },
  cannotPush: text("A roll to fight cannot be pushed.", "戰鬥檢定不能孤注一擲。", "战斗检定不能孤注一掷。"),
  cannotBuy: text(
    "No amount of Luck makes that check a success.",
    "這次檢定花再多幸運也無法成功。",
    "这次检定花再多幸运也无法成功。",
  ),
  tooLittleLuck: pattern<[number, string, number]>(
    "That takes {0} Luck, and {1} has {2}.",
    "幸運不夠：需要 {0} 點，{1} 只剩 {2} 點。",
    "幸运不够：需要 {0} 点，{1} 只剩 {2} 点。",
  ),
  notTicked: (skill?: Text) =>
    text(
      `${skill?.en ?? "No skill"} has ${skill ? "no" : "a"} tick. A success earns one, unless it took Luck, a bonus die or a value not on the sheet, and .en spends it.`,
      `${skill ? `${skill["zh-TW"]}沒` : "沒有技能"}有成長標記。檢定成功才有標記，靠幸運、獎勵骰或自訂數值的不算；成長檢定會用掉標記。`,
      `${skill ? `${skill["zh-CN"]}没` : "没有技能"}有成长标记。检定成功才有标记，靠幸运、奖励骰或自定数值的不算；成长检定会用掉标记。`,
    ),
  isUnconscious: (who: string) => text(`${who} is unconscious.`, `${who} 昏迷不醒。`, `${who} 昏迷不醒。`),
  noWeapon: pattern<[Words, Words]>(
    "{0} has no such weapon, only: {1}. The DM can allow anything else by giving its damage.",
    "{0} 沒有這件武器，能用的有：{1}。想用別的東西，請告訴地城主。",
    "{0} 没有这件武器，能用的有：{1}。想用别的东西，请告诉地下城主。",
  ),
  whoseBonus: text(
    "Nothing says whose damage bonus that is. Use attack, or write the bonus as dice.",
    "不知道這是誰的傷害加值。請改用攻擊，或把加值直接寫成骰子。",
    "不知道这是谁的伤害加值。请改用攻击，或把加值直接写成骰子。",
  ),
  oneBlow: text(
    "Only a firearm fires several shots in a turn.",
    "只有槍械能在一回合內連開數槍。",
    "只有枪械能在一回合内连开数枪。",
  ),
  needsChance: (attack: string) =>
    text(
      `"${attack}" gives a bonus. An attack here has a chance and then its damage, as in "45% 1d6".`,
      `「${attack}」寫的是加值。這裡的攻擊要先寫成功率，再寫傷害，例如「45% 1d6」。`,
      `“${attack}”写的是加值。这里的攻击要先写成功率，再写伤害，例如“45% 1d6”。`,
    ),
  treating: pattern<[string]>("on {0}", "對象：{0}", "对象：{0}"),
  needsNoCare: pattern<[Words, Words]>(
    "Nothing was rolled: {1} can do no more for {0} until they are hurt again. It works once for all their wounds together, and each healer has one try.",
    "沒有擲骰：在 {0} 再次受傷之前，{1}已經幫不上忙了。現有的傷不論幾處，合起來只能治療一次，每人也只能試一次。",
    "没有掷骰：在 {0} 再次受伤之前，{1}已经帮不上忙了。现有的伤不论几处，合起来只能治疗一次，每人也只能试一次。",
  ),
  notADraft: (who: string) =>
    text(
      `${who} is finished, and cannot be rolled up again.`,
      `${who} 已經定案，不能重新建立。`,
      `${who} 已经定稿，不能重新创建。`,
    ),
  notAStartingSkill: pattern<[Words]>(
    "{0} is not a skill to start with.",
    "{0}不能當作起始技能。",
    "{0}不能当作初始技能。",
  ),
};
