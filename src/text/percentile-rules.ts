import { type Text, text } from "./language.js";

/** `/lookup` finds a rule by its title, or by these words, which are in Simplified Chinese as keys are. */
export const PERCENTILE_RULES: { title: Text; words: string; body: Text }[] = [
  {
    title: text("Checks", "檢定", "检定"),
    words: "check,success,critical,fumble,hard,extreme,difficulty,成功等级,大成功,大失败,困难,极难,难度,房规",
    body: text(
      "Roll a d100 at or under the skill. Half of it is a hard success, and a fifth an extreme one. 1 is critical. 100 fumbles, and so do 96 to 99 when less than 50 was needed. .setcoc says whether a house rule is in use.",
      "擲 d100，不超過技能值就成功；不超過一半是困難成功，不超過五分之一是極難成功。1 是大成功。100 是大失敗；需要的數值低於 50 時，96 到 99 也是。本團有沒有用房規，可用 .setcoc 查看。",
      "掷 d100，不超过技能值就成功；不超过一半是困难成功，不超过五分之一是极难成功。1 是大成功。100 是大失败；需要的数值低于 50 时，96 到 99 也是。本团有没有用房规，可用 .setcoc 查看。",
    ),
  },
  {
    title: text("Bonus and penalty dice", "獎勵骰與懲罰骰", "奖励骰与惩罚骰"),
    words: "bonus,penalty,奖励骰,惩罚骰,奖惩骰",
    body: text(
      "Each is one more tens die, up to two. A bonus keeps the lowest result and a penalty the highest, and one of each cancels out. Type .rab or .rap.",
      "每顆多擲一次十位數，最多兩顆。獎勵骰取最低的結果，懲罰骰取最高的，兩者一對一抵消。指令是 .rab 和 .rap。",
      "每个多掷一次十位数，最多两个。奖励骰取最低的结果，惩罚骰取最高的，两者一对一抵消。指令是 .rab 和 .rap。",
    ),
  },
  {
    title: text("Pushing and Luck", "孤注一擲與花費幸運", "孤注一掷与花费幸运"),
    words: "push,luck,reroll,孤注一掷,幸运,重骰,重掷",
    body: text(
      "After a failure you may push, which rolls again and makes a second failure much worse, or pay the difference in Luck. Choose before your next check and before more time passes. Neither is for a fumble, a Luck or sanity roll, a secret or opposed check, or an attack.",
      "檢定失敗後可以二選一：孤注一擲，重擲一次，但再失敗後果會嚴重得多；或花費幸運補足差額。要在下一次檢定和時間再次推進之前決定。大失敗、幸運與理智檢定、暗骰、對抗和攻擊都不適用。",
      "检定失败后可以二选一：孤注一掷，重掷一次，但再失败后果会严重得多；或花费幸运补足差额。要在下一次检定和时间再次推进之前决定。大失败、幸运与理智检定、暗骰、对抗和攻击都不适用。",
    ),
  },
  {
    title: text("Opposed checks", "對抗檢定", "对抗检定"),
    words: "opposed,contest,对抗",
    body: text(
      "The higher level of success wins, and then the higher skill. If both fail, nobody wins. Type .rav stealth listen @name.",
      "成功等級高的一方勝出，等級相同就比技能值。雙方都失敗則沒有人勝出。指令是 .rav 潛行 聆聽 @對手。",
      "成功等级高的一方胜出，等级相同就比技能值。双方都失败则没有人胜出。指令是 .rav 潜行 聆听 @对手。",
    ),
  },
  {
    title: text("Sanity and madness", "理智與瘋狂", "理智与疯狂"),
    words: "sanity,san,madness,insanity,bout,理智,疯狂",
    body: text(
      ".sc 1/1d6 loses 1 on a success and 1d6 on a failure. Losing 5 at once and then passing an INT roll brings temporary madness. Losing a fifth in a day brings indefinite madness, and the last point permanent madness. While you are mad, any loss brings a bout, and none is lost during one.",
      ".sc 1/1d6 表示成功損失 1 點，失敗損失 1d6。一次損失 5 點以上，而智力檢定又成功，會陷入臨時性瘋狂。一天內損失五分之一是不定性瘋狂，歸零則是永久性瘋狂。瘋狂期間只要再損失理智，就會發作；發作當中不會損失理智。",
      ".sc 1/1d6 表示成功损失 1 点，失败损失 1d6。一次损失 5 点以上，而智力检定又成功，会陷入临时性疯狂。一天内损失五分之一是不定性疯狂，归零则是永久性疯狂。疯狂期间只要再损失理智，就会发作；发作当中不会损失理智。",
    ),
  },
  {
    title: text("Improvement", "成長", "成长"),
    words: "improve,tick,成长,幕间",
    body: text(
      "A skill that succeeds with no bonus die is ticked. .en spends the tick: a d100 above the skill, or above 95, adds 1d10.",
      "不靠獎勵骰而檢定成功，技能就會得到成長標記。用 .en 擲成長：d100 高於技能值或高於 95，就增加 1d10。",
      "不靠奖励骰而检定成功，技能就会得到成长标记。用 .en 掷成长：d100 高于技能值或高于 95，就增加 1d10。",
    ),
  },
  {
    title: text("Fights", "戰鬥", "战斗"),
    words: "fight,combat,attack,dodge,initiative,firearm,shoot,impale,攻击,闪避,反击,先攻,射击,枪械,连射,贯穿",
    body: text(
      "Everyone acts in order of DEX, with 50 more for a gun that is ready. Attack by a button, or with .ra handgun and the target. A blow is dodged or fought back, and the higher level of success wins: a dodge wins a tie, and fighting back loses it. A shot cannot be dodged, and two or three in a turn each have a penalty die. An extreme success deals full damage, and a blade or a bullet adds another roll.",
      "依敏捷高低行動，已舉槍待發的人加 50。按按鈕攻擊，或輸入 .ra 手槍 再接對象。近身攻擊可以閃避或反擊，成功等級高的一方勝出；平手時閃避算贏，反擊算輸。子彈不能閃避；一回合開兩、三槍，每槍都有一顆懲罰骰。極難成功造成最大傷害，刀刃和子彈還會貫穿，再加擲一次傷害。",
      "按敏捷高低行动，已举枪待发的人加 50。点按钮攻击，或输入 .ra 手枪 再接对象。近身攻击可以闪避或反击，成功等级高的一方胜出；平手时闪避算赢，反击算输。子弹不能闪避；一回合开两三枪，每枪都有一个惩罚骰。极难成功造成最大伤害，刀刃和子弹还会贯穿，再加掷一次伤害。",
    ),
  },
  {
    title: text("Wounds and healing", "受傷與治療", "受伤与治疗"),
    words: "wound,dying,death,unconscious,first aid,medicine,heal,armour,armor,重伤,濒死,死亡,昏迷,急救,医学,护甲,治疗",
    body: text(
      "Armour comes off each blow. Half of maximum HP at once is a major wound, with a CON roll to stay conscious, and all of it kills. At 0 HP you are unconscious, or with a major wound dying: roll CON each round, or die. First Aid heals 1 HP and Medicine 1d3, once each for a wound, and each healer has one try. A night's sleep heals 1 HP, unless the wound is major.",
      "每次傷害先扣掉護甲。一次受到 HP 上限一半的傷害是重傷，要過體質檢定才能保持清醒；達到上限則當場死亡。HP 歸零會昏迷，若有重傷則是瀕死，每輪體質檢定失敗就死亡。急救恢復 1 點，醫學恢復 1d3，每次受傷各能治好一次，每人各能試一次。沒有重傷的話，睡一晚恢復 1 點。",
      "每次伤害先扣掉护甲。一次受到 HP 上限一半的伤害是重伤，要过体质检定才能保持清醒；达到上限则当场死亡。HP 归零会昏迷，若有重伤则是濒死，每轮体质检定失败就死亡。急救恢复 1 点，医学恢复 1d3，每次受伤各能治好一次，每人各能试一次。没有重伤的话，睡一晚恢复 1 点。",
    ),
  },
  {
    title: text("Derived values", "衍生數值", "衍生数值"),
    words: "hp,mp,db,damage bonus,build,movement,生命值,魔法值,伤害加值,体格,移动力",
    body: text(
      "HP is (CON + SIZ) / 10, MP is POW / 5, and sanity starts at POW. STR + SIZ gives the damage bonus: −2 up to 64, −1 to 84, none to 124, +1d4 to 164 and +1d6 to 204. Movement is 9 if STR and DEX are both above SIZ, 7 if both are below, and otherwise 8.",
      "HP 是體質加體型除以 10，魔法值是意志除以 5，理智起始值等於意志。傷害加值看力量加體型：64 以下 −2，84 以下 −1，124 以下沒有，164 以下 +1d4，204 以下 +1d6。力量和敏捷都高於體型，移動力是 9，都低於是 7，其餘是 8。",
      "HP 是体质加体型除以 10，魔法值是意志除以 5，理智初始值等于意志。伤害加值看力量加体型：64 以下 −2，84 以下 −1，124 以下没有，164 以下 +1d4，204 以下 +1d6。力量和敏捷都高于体型，移动力是 9，都低于是 7，其余是 8。",
    ),
  },
];
