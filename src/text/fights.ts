import { pattern, type Text, text } from "./language.js";

export const fightText = {
  isDown: (who: string) => text(`${who} is down.`, `${who} 已經倒下。`, `${who} 已经倒下。`),
  isAway: (who: string) =>
    text(
      `${who} is away, and keeps out of harm's way.`,
      `${who} 暫時離席，不會捲入危險。`,
      `${who} 暂时离席，不会卷入危险。`,
    ),
  outOfTurn: (who: string, current: string) =>
    text(
      `It is ${current}'s turn. Until their own, ${who} can only take a reaction.`,
      `現在輪到 ${current}。輪到 ${who} 之前只能使用反應。`,
      `现在轮到 ${current}。轮到 ${who} 之前只能使用反应。`,
    ),
  notTheirAttack: (who: string, attacks: string) =>
    text(
      `${who}'s attacks are: ${attacks}. Name one as weapon, with any added damage in extra. A stronger attack must be put on the sheet first, or settled with roll and damage.`,
      `${who} 的攻擊有：${attacks}。請指定其中一種武器。更強的攻擊要先寫上角色卡，或另外擲骰、結算傷害。`,
      `${who} 的攻击有：${attacks}。请指定其中一种武器。更强的攻击要先写上角色卡，或另外掷骰、结算伤害。`,
    ),
  noAttack: (who: string) =>
    text(
      `${who} has no attack on the sheet. Give bonus and damage.`,
      `${who} 的角色卡上沒有攻擊，請提供命中加值與傷害。`,
      `${who} 的角色卡上没有攻击，请提供命中加值与伤害。`,
    ),
  ownTarget: text("Nobody can attack themselves.", "不能攻擊自己。", "不能攻击自己。"),
  fightIsOn: text("A fight is on. End it first.", "戰鬥還在進行，請先結束它。", "战斗还在进行，请先结束它。"),
  noRest: text("Nobody rests in a fight.", "戰鬥中不能休息。", "战斗中不能休息。"),
  foeStands: (who: string) =>
    text(
      `Nobody rests in a fight, and ${who} still stands.`,
      `戰鬥中不能休息，${who} 還沒倒下。`,
      `战斗中不能休息，${who} 还没倒下。`,
    ),
  noFight: text("No fight is on.", "目前沒有戰鬥。", "目前没有战斗。"),
  hasLeft: (who: string) => text(`${who} is out of the fight.`, `${who} 已經脫離戰鬥。`, `${who} 已经脱离战斗。`),
  needsNoHealing: text("Nobody needs that healing now.", "現在已經用不著治療了。", "现在已经用不着治疗了。"),
  sayWho: text("Say who.", "請指明是誰。", "请指明是谁。"),
  notYourTurn: (current: string) => text(`It is ${current}'s turn.`, `現在輪到 ${current}。`, `现在轮到 ${current}。`),
  nameWhoseTurn: (current: string) =>
    text(
      `It is now ${current}'s turn, and their player has not spoken. Name whose turn you mean to end.`,
      `現在輪到 ${current}，而這位玩家還沒發言。請指明要結束誰的回合。`,
      `现在轮到 ${current}，而这位玩家还没发言。请指明要结束谁的回合。`,
    ),
  needsTwoSides: text(
    "A fight needs someone standing on each side. Spawn the foes first.",
    "雙方都要有人能行動才能開戰，請先讓敵人登場。",
    "双方都要有人能行动才能开战，请先让敌人登场。",
  ),
  tooManyMonsters: (most: number) =>
    text(`The books hold at most ${most} monsters.`, `最多只能有 ${most} 隻怪物。`, `最多只能有 ${most} 只怪物。`),
  appears: text("appears", "登場", "登场"),
  initiative: text("Initiative:", "先攻：", "先攻："),
  joins: (initiative: number) =>
    text(
      `joins the fight (initiative ${initiative})`,
      `加入戰鬥（先攻 ${initiative}）`,
      `加入战斗（先攻 ${initiative}）`,
    ),
  leaves: {
    leave: text("leaves", "離開了", "离开了"),
    flee: text("flees", "逃走了", "逃走了"),
    out: text("stays out of it", "退到一旁", "退到一旁"),
    yield: text("yields", "投降了", "投降了"),
  },
  turnOf: (who: string, round: number) =>
    text(`Round ${round}: ${who}'s turn`, `第 ${round} 輪：輪到 ${who}`, `第 ${round} 轮：轮到 ${who}`),
  tracker: (round: number) => text(`Fight · round ${round}`, `戰鬥 · 第 ${round} 輪`, `战斗 · 第 ${round} 轮`),
  ended: {
    won: text("The fight is over: no foe stands.", "戰鬥結束：隊伍獲勝。", "战斗结束：队伍获胜。"),
    lost: text("The fight is over: the party is down.", "戰鬥結束：隊伍倒下了。", "战斗结束：队伍倒下了。"),
    stopped: text("The fight is over.", "戰鬥結束。", "战斗结束。"),
  },
  attack: {
    hit: (target: string) => text(`hits ${target}`, `命中 ${target}`, `命中 ${target}`),
    miss: (target: string) => text(`misses ${target}`, `未命中 ${target}`, `未命中 ${target}`),
    critical: (target: string) => text(`critical hit on ${target}`, `重擊 ${target}`, `重击 ${target}`),
  },
  health: [
    text("down", "倒下", "倒下"),
    text("barely standing", "快撐不住", "快撑不住"),
    text("badly hurt", "體力大減", "体力大减"),
    text("hurt", "受傷", "受伤"),
    text("unhurt", "無傷", "无伤"),
  ] as const,
  better: pattern<[Text]>("better, now {0}", "傷勢好轉（目前：{0}）", "伤势好转（目前：{0}）"),
  command: text("Show the fight, or end a turn", "查看戰鬥，或結束行動", "查看战斗，或结束行动"),
  stepOption: text(
    "next ends your turn, cancel takes back an early action; a GM can also start or end the fight",
    "「下一位」結束你的回合，「取消」收回預先宣告的行動；GM 還能開始或結束戰鬥",
    "“下一位”结束你的回合，“取消”收回预先宣告的行动；GM 还能开始或结束战斗",
  ),
};
