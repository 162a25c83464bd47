import { inEach, pattern, type Text, text } from "./language.js";

export const combatText = {
  declared: (who: string) =>
    text(
      `⏳ ${who} is ready, and acts when their turn comes.`,
      `⏳ ${who} 已準備好，輪到時就會行動。`,
      `⏳ ${who} 已准备好，轮到时就会行动。`,
    ),
  takenBack: (who: string) =>
    text(
      `↩️ ${who} takes back what they had declared.`,
      `↩️ ${who} 收回了先前宣告的行動。`,
      `↩️ ${who} 收回了先前宣告的行动。`,
    ),
  nothingDeclared: text("You have declared nothing.", "你還沒有宣告任何行動。", "你还没有宣告任何行动。"),
  dropped: (who: string, why?: Text) =>
    text(
      `↩️ What ${who} had declared is dropped. ${why?.en ?? ""}`.trim(),
      `↩️ ${who} 先前宣告的行動取消了。${why?.["zh-TW"] ?? ""}`,
      `↩️ ${who} 先前宣告的行动取消了。${why?.["zh-CN"] ?? ""}`,
    ),
  usedUp: (who: string, what: Text) =>
    text(
      `↩️ ${who} has no ${what.en} left.`,
      `↩️ ${who} 的${what["zh-TW"]}已經用完了。`,
      `↩️ ${who} 的${what["zh-CN"]}已经用完了。`,
    ),
  unarmed: (who: string) =>
    text(`${who} has no attack, and waits.`, `${who} 沒有攻擊手段，原地觀望。`, `${who} 没有攻击手段，原地观望。`),
  passes: (who: string) => text(`⏭️ ${who} ends their turn.`, `⏭️ ${who} 結束了這回合。`, `⏭️ ${who} 结束了这回合。`),
  outOfTime: (who: string) => text(`⌛ ${who}'s time is up.`, `⌛ ${who} 的時間到了。`, `⌛ ${who} 的时间到了。`),
  attack: text("Attack", "攻擊", "攻击"),
  dodge: text("Dodge", "閃避", "闪避"),
  endTurn: text("End turn", "結束回合", "结束回合"),
  aimed: (what: Text, target: string) => inEach((locale) => `${what[locale]} → ${target}`),
  lists: {
    attack: text("Other attacks…", "其他攻擊…", "其他攻击…"),
    cast: text("Cast a spell…", "施法…", "施法…"),
    use: text("Features, items and actions…", "特性、物品與動作…", "特性、物品与动作…"),
    move: text("Move…", "移動…", "移动…"),
  },
  more: (list: Text) => text(`More: ${list.en}`, `更多：${list["zh-TW"]}`, `更多：${list["zh-CN"]}`),
  round: (round: number) => text(`Round ${round}`, `第 ${round} 輪`, `第 ${round} 轮`),

  orWords: text(
    "Press a button, or say what you do.",
    "按下按鈕，或直接說你要做什麼。",
    "点击按钮，或直接说你要做什么。",
  ),
  gmPlays: text("A GM plays this turn.", "這個回合由 GM 操作。", "这个回合由 GM 操作。"),
  showOptions: text("Options", "選項", "选项"),
  nobodyHere: text(
    "The fight waits for a player to come back.",
    "戰鬥暫停，等玩家回來再繼續。",
    "战斗暂停，等玩家回来再继续。",
  ),
  stale: text("That is no longer possible.", "現在已經不能這麼做了。", "现在已经不能这么做了。"),
  noOptions: text("That has no target now.", "目前沒有可選的目標。", "目前没有可选的目标。"),

  notYourQuestion: (who: string) =>
    text(`That is for ${who}'s player to answer.`, `這要由 ${who} 的玩家回答。`, `这要由 ${who} 的玩家回答。`),
  no: text("No", "不要", "不用"),
  always: (what: Text) => text(`Always: ${what.en}`, `一律：${what["zh-TW"]}`, `总是：${what["zh-CN"]}`),
  never: text("Never", "一律不要", "总是不用"),
  ask: text("Ask me", "每次詢問", "每次询问"),
  setTo: (what: Text, choice: Text) => inEach((locale) => `${what[locale]} · ${choice[locale]}`),
  standing: (who: string, choice: Text) => inEach((locale) => `⚙️ ${who} · ${choice[locale]}`),
  seconds: pattern<[number, Text]>(
    "In {0} seconds the answer is: {1}.",
    "{0} 秒內沒有回答，就視為「{1}」。",
    "{0} 秒内没有回答，就视为“{1}”。",
  ),
  reactionsCommand: text(
    "Choose which reactions you take always, never, or when asked",
    "設定各種反應要一律使用、一律不用，還是每次詢問",
    "设置各种反应是总是使用、总是不用，还是每次询问",
  ),
  reactions: text("Reactions", "反應", "反应"),
  pressToChange: text("Press one to change it.", "按一下即可切換。", "点一下即可切换。"),
  noReactions: text(
    "Your character has no reaction to set.",
    "你的角色沒有可以設定的反應。",
    "你的角色没有可以设置的反应。",
  ),
  orderCommand: text("Tell an ally how to fight", "指示盟友如何戰鬥", "指示盟友如何战斗"),
  orderWho: text(
    "The ally, or for a GM any creature",
    "哪一位盟友；GM 可指定任何生物",
    "哪一位盟友；GM 可指定任何生物",
  ),
  orderWords: text(
    "Such as: attack Goblin 1, guard Syl, stay out, manual, auto",
    "例如：攻擊 哥布林 1、守護 艾玲、不參戰、手動、自動",
    "例如：攻击 地精 1、守护 艾玲、不参战、手动、自动",
  ),
  ordered: (who: string, orders: Text) => inEach((locale) => `📣 ${who} · ${orders[locale]}`),
  stances: {
    attack: text("attack", "攻擊", "攻击"),
    guard: text("guard", "守護", "守护"),
    capture: text("capture", "活捉", "活捉"),
    skirmish: text("keep away", "保持距離", "保持距离"),
    flee: text("flee", "逃跑", "逃跑"),
    yield: text("yield", "投降", "投降"),
    out: text("stay out", "不參戰", "不参战"),
  },
  fearless: text("to the death", "死戰", "死战"),
  obey: text("obey", "聽命於", "听命于"),
  manual: text("manual", "手動", "手动"),
  auto: text("auto", "自動", "自动"),
  noSuchOrder: (words: string) =>
    text(
      `"${words}" is no order. Use attack X, guard X, capture X, keep away, to the death, flee, yield, stay out, obey X, manual or auto.`,
      `看不懂「${words}」這道指示。可用的有：攻擊某人、守護某處、活捉某人、保持距離、死戰、逃跑、投降、不參戰、聽命於某人、手動、自動。`,
      `看不懂“${words}”这条指示。可用的有：攻击某人、守护某处、活捉某人、保持距离、死战、逃跑、投降、不参战、听命于某人、手动、自动。`,
    ),
  actForIt: text(
    "To take over a creature's next turn, act for it now.",
    "要接管某個生物的下個回合，現在直接替它行動即可。",
    "要接管某个生物的下个回合，现在直接替它行动即可。",
  ),
  notYours: (who: string) => text(`${who} takes no orders from you.`, `${who} 不聽你的指揮。`, `${who} 不听你的指挥。`),
};
