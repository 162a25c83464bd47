import { inEach, type Text, text } from "./language.js";

/** Fills each language's pattern with values, which may be texts themselves. */
export function pattern<Args extends (Text | string | number)[]>(
  ...forms: [string, string, string]
): (...args: Args) => Text {
  const patterns = text(...forms);
  return (...args) =>
    inEach((locale) =>
      patterns[locale].replace(/\{(\d)\}/g, (_, place: string) => {
        const value = args[Number(place)];
        return typeof value === "object" ? value[locale] : String(value);
      }),
    );
}

type Who = string;

export const fifthText = {
  terms: {
    proficiency: text("proficiency", "熟練", "熟练"),
    expertise: text("expertise", "專精", "专精"),
    advantage: text("advantage", "優勢", "优势"),
    disadvantage: text("disadvantage", "劣勢", "劣势"),
    magic: text("magic", "魔法", "魔法"),
    situation: text("situation", "情況", "情况"),
    secret: text("secret", "祕密", "秘密"),
    traits: text("traits", "特性", "特性"),
    critical: text("critical", "重擊", "重击"),
    slots: text("slots", "法術位", "法术位"),
    "pact slots": text("pact slots", "契約法術位", "契约法术位"),
    "hit dice": text("hit dice", "生命骰", "生命骰"),
    "death save": text("death save", "死亡豁免", "死亡豁免"),
    "death saves": text("death saves", "死亡豁免", "死亡豁免"),
    "massive damage": text("massive damage", "巨量傷害", "巨量伤害"),
    initiative: text("initiative", "先攻", "先攻"),
    concentration: text("concentration", "專注", "专注"),
    concentrating: text("concentrating", "專注中", "专注中"),
    action: text("action", "動作", "动作"),
    bonus: text("bonus action", "附贈動作", "附赠动作"),
    reaction: text("reaction", "反應", "反应"),
    subclass: text("subclass", "子職業", "子职业"),
    "fighting style": text("fighting style", "戰鬥風格", "战斗风格"),
    ancestry: text("ancestry", "龍族血統", "龙族血统"),
    prey: text("prey", "獵物", "猎物"),
    metamagic: text("metamagic", "超魔法", "超魔法"),
    invocation: text("invocation", "魔能祈喚", "魔能祈唤"),
    pact: text("pact", "契約恩賜", "契约恩赐"),
    regeneration: text("regeneration", "再生", "再生"),
    victory: text("victory", "勝利", "胜利"),
    "short rest": text("short rest", "短休", "短休"),
    "long rest": text("long rest", "長休", "长休"),
    dodging: text("dodging", "閃避中", "闪避中"),
    "shield stowed": text("shield stowed", "收起盾牌", "收起盾牌"),
    disengaged: text("disengaged", "已撤離", "已撤离"),
    helped: text("helped", "獲得協助", "获得协助"),
    hidden: text("hidden", "躲藏中", "躲藏中"),
    reckless: text("reckless", "魯莽", "鲁莽"),
    protected: text("protected", "受保護", "受保护"),
    turned: text("turned", "被驅散", "被驱散"),
  },
  labels: {
    speed: text("Speed", "速度", "速度"),
    saves: text("Saves", "豁免", "豁免"),
    skills: text("Skills", "技能", "技能"),
    passive: text("Passive Perception", "被動察覺", "被动察觉"),
    attacks: text("Attacks", "攻擊", "攻击"),
    spells: text("Spells", "法術", "法术"),
    features: text("Features", "特性", "特性"),
    running: text("Keeping up", "維持中", "维持中"),
    spellbook: text("In the book only", "僅在法術書中", "仅在法术书中"),
    open: text("Not chosen yet", "尚未選擇", "尚未选择"),
  },
  saveOf: pattern<[Text]>("{0} save", "{0}豁免", "{0}豁免"),
  casting: pattern<[number, string]>("DC {0}, {1} to hit", "DC {0}，命中 {1}", "DC {0}，命中 {1}"),
  noClass: text(
    "No class yet. Tell the DM who you are, such as “an elf wizard”.",
    "還沒有職業。告訴地城主你是誰，例如「精靈法師」。",
    "还没有职业。告诉地下城主你是谁，例如“精灵法师”。",
  ),

  casts: pattern<[Who, Text]>("🪄 {0} casts {1}", "🪄 {0} 施展{1}", "🪄 {0} 施展{1}"),
  atLevel: pattern<[Text, number]>("{0} at level {1}", "{0}（{1} 環）", "{0}（{1} 环）"),
  asRitual: pattern<[Text]>("{0} as a ritual", "{0}（儀式）", "{0}（仪式）"),
  uses: pattern<[Who, Text]>("⚡ {0} uses {1}", "⚡ {0} 使用{1}", "⚡ {0} 使用{1}"),
  leftToDm: pattern<[Text]>("📖 The DM rules on {0}", "📖 {0}由地城主裁定", "📖 {0}由地下城主裁定"),
  restLeftToDm: pattern<[Text]>(
    "📖 The DM rules on the rest of {0}",
    "📖 {0}的其餘效果由地城主裁定",
    "📖 {0}的其余效果由地下城主裁定",
  ),
  immune: pattern<[Who, Text]>("🛡️ {0} is immune to {1}", "🛡️ {0} 免疫{1}", "🛡️ {0} 免疫{1}"),
  resists: pattern<[Who, Text]>("🛡️ {0} resists {1}", "🛡️ {0} 對{1}有抗性", "🛡️ {0} 对{1}有抗性"),
  vulnerable: pattern<[Who, Text]>("💥 {0} is vulnerable to {1}", "💥 {0} 對{1}易傷", "💥 {0} 对{1}易伤"),
  unaffected: pattern<[Who, Text]>("🛡️ {0} is not affected by {1}", "🛡️ {0} 不受{1}影響", "🛡️ {0} 不受{1}影响"),
  failsOutright: pattern<[Who, Text, Text]>(
    "🎲 {0} fails the {1} outright · {2}",
    "🎲 {0} 的{1}自動失敗 · {2}",
    "🎲 {0} 的{1}自动失败 · {2}",
  ),
  passive: pattern<[Who, Text, number]>("{0} has a passive {1} of {2}", "{0} 的被動{1}為 {2}", "{0} 的被动{1}为 {2}"),
  wins: pattern<[Who]>("🏅 {0} wins the contest", "🏅 {0} 贏得對抗", "🏅 {0} 赢得对抗"),
  tie: text("🏅 A tie, so nothing changes", "🏅 平手，情況不變", "🏅 平手，情况不变"),
  group: pattern<[number, number]>("👥 {0} of {1} succeed", "👥 {1} 人中有 {0} 人成功", "👥 {1} 人中有 {0} 人成功"),
  dying: pattern<[Who, number, number]>(
    "🩸 {0}: successes {1}, failures {2}",
    "🩸 {0}：成功 {1}，失敗 {2}",
    "🩸 {0}：成功 {1}，失败 {2}",
  ),
  stable: pattern<[Who]>("🩹 {0} is stable", "🩹 {0} 傷勢穩定", "🩹 {0} 伤势稳定"),
  shaped: pattern<[Who, Text, number]>(
    "🐾 {0} as a {1}: {2} HP",
    "🐾 {0}（{1}形態）：{2} HP",
    "🐾 {0}（{1}形态）：{2} HP",
  ),
  moves: pattern<[Who, number]>(
    "👣 {0} has {1} ft. of movement left",
    "👣 {0} 還能移動 {1} 尺",
    "👣 {0} 还能移动 {1} 尺",
  ),
  automatic: pattern<[Who, Text]>(
    "⚙️ {0} uses {1} whenever it helps",
    "⚙️ {0} 會在有用時自動使用{1}",
    "⚙️ {0} 会在有用时自动使用{1}",
  ),
  manual: pattern<[Who, Text]>("⚙️ {0} holds back {1}", "⚙️ {0} 不再自動使用{1}", "⚙️ {0} 不再自动使用{1}"),
  mayLevel: pattern<[Who, number]>("⭐ {0} has earned level {1}", "⭐ {0} 可以升到 {1} 級", "⭐ {0} 可以升到 {1} 级"),

  noSuch: pattern<[string, string]>(
    "“{0}” is not in the rules. Try: {1}.",
    "規則裡沒有「{0}」。可以試試：{1}。",
    "规则里没有“{0}”。可以试试：{1}。",
  ),
  lacks: pattern<[Who, string, Text]>(
    "{0} does not have “{1}”. They have: {2}.",
    "{0} 沒有「{1}」。現有：{2}。",
    "{0} 没有“{1}”。现有：{2}。",
  ),
  needsNumbers: pattern<[string, string]>(
    "“{0}” has no stat block. Name one (nearest: {1}) and give your name for it in as, or give hp and defense.",
    "「{0}」沒有數據。請改用現有的（最接近：{1}）並用 as 命名，或提供 hp 與 defense。",
    "“{0}”没有数据。请改用现有的（最接近：{1}）并用 as 命名，或提供 hp 与 defense。",
  ),
  notAList: pattern<[string]>(
    "“{0}” must be a short list of names.",
    "「{0}」必須是簡短的名稱清單。",
    "“{0}”必须是简短的名称列表。",
  ),
  badLevel: pattern<[number]>(
    "Levels run from 1 to {0}, over all classes.",
    "所有職業合計的等級須在 1 到 {0} 之間。",
    "所有职业合计的等级须在 1 到 {0} 之间。",
  ),
  levelsDiffer: pattern<[number, number]>(
    "The level is {0}, but the classes add up to {1}.",
    "等級是 {0}，但各職業合計為 {1}。",
    "等级是 {0}，但各职业合计为 {1}。",
  ),
  notAScore: pattern<[string, number]>(
    "{0} is {1}. Give the score, from 1 to 30, and not its modifier.",
    "{0} 是 {1}。請填屬性值（1 到 30），而不是調整值。",
    "{0} 是 {1}。请填属性值（1 到 30），而不是调整值。",
  ),
  cannot: pattern<[Who, Text]>("{0} cannot do that: {1}.", "{0} 無法這麼做：{1}。", "{0} 无法这么做：{1}。"),
  spent: pattern<[Who, Text]>("{0} has no {1} left this turn.", "{0} 這回合已沒有{1}。", "{0} 这回合已没有{1}。"),
  noMore: pattern<[Who, Text]>(
    "{0} cannot use {1} again this turn.",
    "{0} 這回合不能再使用{1}。",
    "{0} 这回合不能再使用{1}。",
  ),
  struckAlready: pattern<[Text, Who]>(
    "{0} has struck {1} in this turn already.",
    "{0}這回合已影響過 {1}。",
    "{0}这回合已影响过 {1}。",
  ),
  ownTurn: text(
    "A reaction attack is made on someone else's turn.",
    "反應攻擊要在別人的回合進行。",
    "反应攻击要在别人的回合进行。",
  ),
  needsOther: pattern<[Text]>(
    "Name someone else as the target of {0}.",
    "請指定別人作為{0}的目標。",
    "请指定别人作为{0}的目标。",
  ),
  spares: pattern<[Text, Who]>("🛡️ {0} spares {1}", "🛡️ {0}使 {1} 不受影響", "🛡️ {0}使 {1} 不受影响"),
  mayCounter: pattern<[Who, string]>(
    "🪄 {0} begins a spell. Counterspell is open to {1}",
    "🪄 {0} 開始施法。{1} 可以反制",
    "🪄 {0} 开始施法。{1} 可以反制",
  ),
  countered: pattern<[Who, Text]>("🚫 {0}'s {1} is countered", "🚫 {0} 的{1}被反制", "🚫 {0} 的{1}被反制"),
  noSecondWeapon: pattern<[Who]>(
    "{0} has no second light weapon.",
    "{0} 沒有第二把輕型武器。",
    "{0} 没有第二把轻型武器。",
  ),
  notInFight: pattern<[Text]>("{0} takes too long in a fight.", "戰鬥中來不及完成{0}。", "战斗中来不及完成{0}。"),
  oneSpell: text(
    "In a turn with a bonus action spell, the only other spell may be a cantrip.",
    "同一回合以附贈動作施法後，另一個法術只能是戲法。",
    "同一回合以附赠动作施法后，另一个法术只能是戏法。",
  ),
  noSlot: pattern<[Who, number, string]>(
    "{0} has no slot of level {1} left. Levels with a slot: {2}.",
    "{0} 沒有 {1} 環法術位了。還有法術位的環階：{2}。",
    "{0} 没有 {1} 环法术位了。还有法术位的环阶：{2}。",
  ),
  slotTooLow: pattern<[Text, number]>(
    "{0} needs a slot of level {1} or higher.",
    "{0}需要 {1} 環以上的法術位。",
    "{0}需要 {1} 环以上的法术位。",
  ),
  noRitual: pattern<[Who, Text]>(
    "{0} cannot cast {1} as a ritual.",
    "{0} 無法以儀式施展{1}。",
    "{0} 无法以仪式施展{1}。",
  ),
  needsTargets: pattern<[Text]>("Name the targets of {0}.", "請指定{0}的目標。", "请指定{0}的目标。"),
  tooManyTargets: pattern<[Text, number]>(
    "{0} takes at most {1} of them as targets.",
    "{0}最多只能有 {1} 個目標。",
    "{0}最多只能有 {1} 个目标。",
  ),
  needsAmount: pattern<[Text]>("Give an amount for {0}.", "請指定{0}的數量。", "请指定{0}的数量。"),
  needsChoice: pattern<[Text, string]>(
    "Give a choice for {0}, such as: {1}.",
    "請為{0}指定選項，例如：{1}。",
    "请为{0}指定选项，例如：{1}。",
  ),
  needs: pattern<[Text, string]>("{0} works only with: {1}.", "{0}需要：{1}。", "{0}需要：{1}。"),
  joins: pattern<[Text]>(
    "Name {0} in with, on the attack or the spell.",
    "請在攻擊或施法時用 with 指定{0}。",
    "请在攻击或施法时用 with 指定{0}。",
  ),
  tooLarge: pattern<[Who]>("{0} is more than one size larger.", "{0} 的體型大了不只一級。", "{0} 的体型大了不止一级。"),
  tooFar: pattern<[Who, number]>(
    "{0} has only {1} ft. of movement left.",
    "{0} 只能再移動 {1} 尺。",
    "{0} 只能再移动 {1} 尺。",
  ),
  nothingTo: pattern<[Text]>("{0} would do nothing now.", "{0}現在不會有任何效果。", "{0}现在不会有任何效果。"),
  notDying: pattern<[Who]>("{0} is not dying.", "{0} 並未瀕死。", "{0} 并未濒死。"),
  deathSaveMade: text(
    "A death save is made once a turn. In a fight the engine rolls it.",
    "死亡豁免每回合一次，戰鬥中由引擎自動擲骰。",
    "死亡豁免每回合一次，战斗中由引擎自动掷骰。",
  ),
  cannotRest: pattern<[Who]>(
    "{0} needs at least 1 HP to gain from a rest.",
    "{0} 至少要有 1 HP 才能從休息獲益。",
    "{0} 至少要有 1 HP 才能从休息获益。",
  ),
};
