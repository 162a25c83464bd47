/**
 * Model-written wording for the recall benchmark. `{who}` is a name of the fact's own, `{trade}` a trade that several
 * people share, `{thing}` an object and `{value}` what may later change. No question repeats its statement: `named`
 * asks by name, and `described` by what the player would still recall.
 */
export interface Wording {
  stated: string;
  changed: string;
  named: string;
  described: string;
}

export interface Language {
  tuning: Wording[];
  heldOut: Wording[];
  syllables: [string[], string[]];
  trades: string[];
  kinds: string[];
  objects: string[];
  /** Each object has another name here, which no statement uses. */
  synonyms: string[];
  /** Neither of these questions shares a word with its fact. A follow-up leans on what the DM has just said. */
  followUp: { after: string; question: string };
  paraphrase: string;
  places: string[];
  /** Filler that mentions the same people, things and places, and says nothing about them. */
  scenery: string[];
  lines: string[];
  space: string;
}

const wording = (...rows: string[]): Wording[] =>
  rows.map((row) => {
    const [stated = "", changed = "", named = "", described = ""] = row.split(" | ");
    return { stated, changed, named, described };
  });

export const ENGLISH: Language = {
  tuning: wording(
    "{who} the {trade} hid the {thing} at the {value}. | {who} has moved the {thing} to the {value}. | Where did {who} stash it again? | That {trade} had a hiding place for a {thing}, right?",
    "{who} the {trade} promised to bring the {thing} to the {value}. | {who} will now deliver the {thing} at the {value}. | What was our deal with {who}? | Where are we collecting that {thing}?",
    "{who} the {trade} lost a {thing} near the {value}. | The {thing} that {who} lost turned up by the {value}. | Wasn't {who} missing something? | I want to hunt for the {trade}'s missing {thing}.",
    "{who} the {trade} guards the {thing} in the {value}. | {who} now watches over the {thing} in the {value}. | I head to wherever {who} is posted. | Who is protecting the {thing}?",
    "{who} the {trade} stole the {thing} from the {value}. | {who} really took the {thing} from the {value}. | Remind me what {who} did wrong. | Which {trade} was the thief of that {thing}?",
  ),
  heldOut: wording(
    "{who} the {trade} pawned the {thing} at the {value}. | {who} redeemed the {thing} and left it at the {value}. | I ask around about {who} and that loan. | Some {trade} got cash for a {thing}. Where was that?",
    "{who} the {trade} was buried with a {thing} behind the {value}. | The bones of {who} and the {thing} now lie under the {value}. | Let's visit {who}'s grave. | We should dig up the dead {trade} who had the {thing}.",
    "{who} the {trade} offers a reward for the {thing}, paid at the {value}. | {who} now pays for the {thing} at the {value}. | Didn't {who} have a job for us? | Is there still a bounty on {thing}s?",
    "{who} the {trade} can mend the {thing} in a shed by the {value}. | {who} has taken the broken {thing} to the {value}. | Time to look {who} up. How do we get there? | Do we know anyone who repairs a {thing}?",
    "{who} the {trade} cursed the {thing} at the {value}. | The curse that {who} laid on the {thing} can be lifted at the {value}. | What do we know about {who}'s magic? | Why does this {thing} feel so wrong?",
  ),
  syllables: [
    "Bran Cor Dal Ed Fen Gor Hal Is Jor Kel Lor Mar".split(" "),
    "wick dith mund ric wen bert lyn dor eth".split(" "),
  ],
  trades: "ferryman miller tinker priest smith hunter weaver brewer".split(" "),
  kinds: "silver brass bone cracked painted iron amber velvet glass oaken".split(" "),
  objects: "key lantern ring map flute dagger goblet mask compass locket".split(" "),
  synonyms: "lockpick lamp band chart pipe knife cup visor needle pendant".split(" "),
  followUp: {
    after: "The fog thins over the lane. A figure steps out of it, and you recognise {who}.",
    question: "Wait, what was his story again?",
  },
  paraphrase: "Whatever became of that {other}?",
  places: "mill chapel quarry bridge orchard harbour tannery crossroads well tower cellar market".split(" "),
  scenery: [
    "Rain drums on the roof of the {value} while a {trade} argues over prices.",
    "{who} passes in the crowd and nods without stopping.",
    "A {kind} sign creaks above the road to the {value}.",
    "Someone has chalked a {object} on the wall, and a child is rubbing it out.",
    "The path bends through wet pines, and the light is going.",
    "A dog barks somewhere beyond the {value}, then thinks better of it.",
    "You share bread with a {trade} who has lost the way and wants to talk.",
    "Talk at the next table turns to {who}, and then to the weather.",
    "A stall is selling a {kind} trinket and a second-hand {object}.",
    "Guards change their watch, stamping their feet against the cold.",
  ],
  lines: ["We head for the {value}.", "I ask the {trade} for news.", "I look around.", "I wave at {who}.", "We rest."],
  space: " ",
};

export const CHINESE: Language = {
  tuning: wording(
    "{trade}{who}把{thing}藏在{value}。 | {who}已經把{thing}移到{value}。 | {who}當初把東西收去哪了？ | 那個{trade}的{thing}放在什麼地方？",
    "{trade}{who}答應把{thing}送到{value}。 | {who}改在{value}交付{thing}。 | 我們跟{who}是怎麼約的？ | 要去哪裡領{thing}？",
    "{trade}{who}在{value}弄丟了{thing}。 | {who}遺失的{thing}出現在{value}。 | {who}是不是掉了什麼？ | 我想幫那位{trade}找回{thing}。",
    "{trade}{who}在{value}看守{thing}。 | {who}如今在{value}守著{thing}。 | 我去{who}站崗的地方。 | 是誰在保護{thing}？",
    "{trade}{who}從{value}偷走了{thing}。 | {who}其實是從{value}拿走{thing}的。 | {who}犯過什麼事？ | 哪個{trade}是盜取{thing}的賊？",
  ),
  heldOut: wording(
    "{trade}{who}在{value}典當了{thing}。 | {who}贖回{thing}後留在{value}。 | 我打聽{who}借錢的事。 | 有個{trade}拿{thing}換錢，是在哪？",
    "{trade}{who}和{thing}一起葬在{value}後面。 | {who}的遺骨與{thing}已遷到{value}。 | 我們去給{who}掃墓吧。 | 那個帶著{thing}過世的{trade}埋在何處？",
    "{trade}{who}懸賞{thing}，在{value}付款。 | {who}現在改到{value}收購{thing}。 | {who}不是有差事給我們嗎？ | 找到{thing}還有酬勞嗎？",
    "{trade}{who}能在{value}旁修好{thing}。 | {who}把壞掉的{thing}帶去了{value}。 | 該去拜訪{who}了，怎麼走？ | 有認識會補{thing}的人嗎？",
    "{trade}{who}在{value}詛咒了{thing}。 | {who}下在{thing}上的咒可以在{value}解除。 | {who}的法術我們知道多少？ | 這{thing}為什麼這麼邪門？",
  ),
  syllables: [[..."白巴陳洛蘇韓葉唐孟沈魏秦"], [..."鷺圖岳霜嵐川硯棠翎"]],
  trades: "船夫 磨坊主 貨郎 道士 鐵匠 獵人 織工 酒保".split(" "),
  kinds: "白銀 黃銅 獸骨 破裂 彩繪 生鐵 琥珀 絲絨 琉璃 檀木".split(" "),
  objects: "鑰匙 燈籠 戒指 地圖 笛子 匕首 酒杯 面具 羅盤 墜子".split(" "),
  synonyms: "鎖頭 提燭 手環 輿誌 洞簫 短刀 茶盞 假臉 司南 項鍊".split(" "),
  followUp: { after: "巷口的霧散了。一個身影走近，原來是{who}。", question: "等等，他有什麼來歷？" },
  paraphrase: "那{other}後來怎樣？",
  places: "磨坊 小廟 石場 石橋 果園 碼頭 皮坊 路口 古井 高塔 地窖 市集".split(" "),
  scenery: [
    "雨點敲著{value}的屋頂，一個{trade}正在討價還價。",
    "{who}從人群中走過，點了點頭，沒有停步。",
    "通往{value}的路上，一塊{kind}招牌吱呀作響。",
    "牆上有人畫了{object}，一個孩子正把它擦掉。",
    "小徑穿過潮濕的松林，天色漸漸暗了。",
    "{value}那頭傳來幾聲狗叫，隨即又安靜下來。",
    "你們和一個迷路的{trade}分了乾糧，他很想聊天。",
    "鄰桌聊起{who}，接著又聊到天氣。",
    "攤子上擺著{kind}飾品和一個舊{object}。",
    "守衛正在換班，冷得直跺腳。",
  ],
  lines: ["我們往{value}走。", "我向{trade}打聽消息。", "我四處看看。", "我向{who}揮手。", "我們休息一下。"],
  space: "",
};
