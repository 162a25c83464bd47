import { pattern, type Text, text } from "./language.js";

type Who = string;

export const fifthCombatText = {
  squareFrom: pattern<[string, number, Who]>("{0}, {1} ft. from {2}", "{0}，距 {2} {1} 呎", "{0}，距 {2} {1} 尺"),
  isNoticed: pattern<[Who]>(
    "👁️ {0} is noticed, and is not hidden",
    "👁️ {0} 被發現了，沒有躲好",
    "👁️ {0} 被发现了，没有躲好",
  ),
  fallsShort: pattern<[Who, number]>(
    "👣 {0} is not there yet: {1} ft. to go",
    "👣 {0} 還沒到，還差 {1} 呎",
    "👣 {0} 还没到，还差 {1} 尺",
  ),
  isMoved: pattern<[Who, number, Text | string]>(
    "💨 {0} is moved {1} ft. → {2}",
    "💨 {0} 被移動 {1} 呎 → {2}",
    "💨 {0} 被移动 {1} 尺 → {2}",
  ),
  moves: pattern<[Who, number, Text | string]>(
    "👣 {0} moves {1} ft. → {2}",
    "👣 {0} 移動 {1} 呎 → {2}",
    "👣 {0} 移动 {1} 尺 → {2}",
  ),
  movesFreely: pattern<[Who]>("👣 {0} moves", "👣 {0} 移動了", "👣 {0} 移动了"),
  opportunity: pattern<[Who, Who]>(
    "⚡ {0} strikes as {1} pulls away",
    "⚡ {1} 抽身時，{0} 發動藉機攻擊",
    "⚡ {1} 抽身时，{0} 发动借机攻击",
  ),
  leavesReach: pattern<[Who, Who]>(
    "{0} is leaving {1}'s reach.",
    "{0} 正要離開 {1} 的觸及範圍。",
    "{0} 正要离开 {1} 的触及范围。",
  ),
  shieldWouldStop: pattern<[Who, Text, Who]>(
    "{0}'s {1} is about to hit {2}. Shield would stop it.",
    "{0} 的{1}就要命中 {2}，護盾術擋得下來。",
    "{0} 的{1}就要命中 {2}，护盾术挡得下来。",
  ),
  isHit: pattern<[Who, Text, Who]>("{0}'s {1} hits {2}.", "{0} 的{1}命中了 {2}。", "{0} 的{1}命中了 {2}。"),
  beginsSpell: pattern<[Who]>("{0} begins a spell.", "{0} 開始施法。", "{0} 开始施法。"),
  knockedOut: pattern<[Who]>("💫 {0} is knocked out, and alive", "💫 {0} 被打昏，還活著", "💫 {0} 被打昏，还活着"),
  noMap: text("There is no map to move on.", "目前沒有地圖可以移動。", "目前没有地图可以移动。"),
  noSuchPlace: pattern<[string, string]>(
    "“{0}” is not on the map. Name a creature, “away”, “cover”, or a place: {1}.",
    "地圖上沒有「{0}」。請指定一個生物、「後退」、「掩護」，或一個地點：{1}。",
    "地图上没有“{0}”。请指定一个生物、“后退”、“掩护”，或一个地点：{1}。",
  ),
  getsNoNearer: pattern<[Who]>(
    "{0} is there already, or can get no nearer.",
    "{0} 已經在那裡，或無法再靠近。",
    "{0} 已经在那里，或无法再靠近。",
  ),
  outOfSight: pattern<[Who, Who]>(
    "{0} cannot get a clear line to {1}.",
    "{0} 和 {1} 之間有東西完全擋住。",
    "{0} 和 {1} 之间有东西完全挡住。",
  ),
  outOfRange: pattern<[Who, Who, number, number]>(
    "{0} cannot reach {1}, who is {2} ft. away, with {3} ft. of movement left.",
    "{0} 搆不到 {2} 呎外的 {1}，這回合只能再移動 {3} 呎。",
    "{0} 够不到 {2} 尺外的 {1}，这回合只能再移动 {3} 尺。",
  ),
  catchesNobody: pattern<[Text]>(
    "{0} would catch nobody.",
    "{0}的範圍內不會有任何目標。",
    "{0}的范围内不会有任何目标。",
  ),
  cannotCatchAll: pattern<[Text, string]>(
    "{0} cannot catch all of those. At best it catches: {1}.",
    "{0}無法涵蓋所有這些目標，最多只能涵蓋：{1}。",
    "{0}无法覆盖所有这些目标，最多只能覆盖：{1}。",
  ),
  wouldCatch: pattern<[Text, string]>(
    "{0} would also catch {1}. To go ahead, name them as targets too.",
    "{0}也會波及 {1}。若仍要這麼做，請把他們也列為目標。",
    "{0}也会波及 {1}。若仍要这么做，请把他们也列为目标。",
  ),
  thrown: text(" (thrown)", "（投擲）", "（投掷）"),
  offhand: text("Off hand", "副手攻擊", "副手攻击"),
  away: text("Back away", "後退", "后退"),
  cover: text("Take cover", "找掩護", "找掩护"),
  edge: text("To the edge", "到地圖邊緣", "到地图边缘"),
  towards: pattern<[string]>("Up to {0}", "靠近 {0}", "靠近 {0}"),
  behind: pattern<[string]>("Behind {0}", "躲到{0}後面", "躲到{0}后面"),
  flee: text("Flee", "逃跑", "逃跑"),
  leaveFight: text("Leave the fight", "脫離戰鬥", "脱离战斗"),
  rollDeathSave: text("Roll death save", "擲死亡豁免", "掷死亡豁免"),
  attacksLeft: pattern<[number]>("attacks: {0}", "還能攻擊 {0} 次", "还能攻击 {0} 次"),
  feetLeft: pattern<[number]>("{0} ft.", "移動 {0} 呎", "移动 {0} 尺"),
};
