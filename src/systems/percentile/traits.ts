import { plainKey } from "../../base/strings.js";
import { fieldKey } from "../../game/sheet.js";
import { type Text, text } from "../../text/language.js";

/** A pool runs down in play. A figure describes the body, and is never rolled. */
type Kind = "characteristic" | "pool" | "figure" | "skill" | "melee" | "ranged";

/** A trait is a number that a sheet can hold. Sheets store it under its English name. */
export interface Trait {
  name: string;
  shown: Text;
  kind: Kind;
  /** Someone who has not learnt a skill has it at this value. */
  base?: number;
  aliases: string[];
}

// A row has the name in English, Traditional and Simplified Chinese, a base value, and then aliases. Lookups are made in
// Simplified Chinese, so a Traditional name that is another word is among its aliases.
const ROWS: Record<Kind, string> = {
  characteristic: `
    STR|力量|力量||strength
    CON|體質|体质||constitution
    SIZ|體型|体型||size,体形
    DEX|敏捷|敏捷||dexterity
    APP|外貌|外貌||appearance,外表
    INT|智力|智力||intelligence,idea,灵感
    POW|意志|意志||power,意志力
    EDU|教育|教育||education,know,知识`,
  pool: `
    HP|HP|HP||hit points,生命,生命值,体力,血量,耐久,耐久值
    SAN|理智|理智||sanity,san值,理智值,理智点数,心智
    MP|魔法值|魔法值||magic,magic points,魔法,魔力,魔力值
    Luck|幸運|幸运||luk,luc,运气,幸运值`,
  figure: `
    max HP|HP 上限|HP 上限||hpmax,hp上限,生命上限,生命值上限,体力上限,血量上限
    max SAN|理智上限|理智上限||sanmax,san上限,san值上限,理智值上限
    max MP|魔法值上限|魔法值上限||mpmax,mp上限,魔法上限,魔力上限
    DB|傷害加值|伤害加值||damage bonus,伤害加深,伤害加成
    Build|體格|体格||
    MOV|移動力|移动力||move,movement,移动,移速,移动速度
    Armour|護甲|护甲|0|armor,装甲`,
  melee: `
    Brawl|鬥毆|斗殴|25|fighting,brawling,格斗,近战
    Dodge|閃避|闪避||躲闪,回避
    Sword|劍|剑|20|剑术,刀剑
    Spear|矛|矛|20|
    Axe|斧|斧|15|斧头
    Garrote|絞索|绞索|15|绞具
    Chainsaw|鏈鋸|链锯|10|电锯
    Flail|連枷|连枷|10|链枷
    Whip|鞭|鞭|5|鞭子`,
  ranged: `
    Handgun|手槍|手枪|20|pistol,firearms,射击,火器
    Rifle/Shotgun|步槍/霰彈槍|步枪/霰弹枪|25|rifle,shotgun,步枪,霰弹枪,散弹枪,步霰,来福枪,步枪/散弹枪
    Submachine Gun|衝鋒槍|冲锋枪|15|smg
    Bow|弓|弓|15|弓术,弓箭
    Machine Gun|機槍|机枪|10|机关枪
    Heavy Weapons|重武器|重武器|10|
    Flamethrower|火焰噴射器|火焰喷射器|10|`,
  skill: `
    First Aid|急救|急救|30|
    Spot Hidden|偵查|侦查|25|spot,侦察
    Listen|聆聽|聆听|20|倾听
    Library Use|圖書館使用|图书馆使用|20|library,图书馆,图书馆利用
    Stealth|潛行|潜行|20|sneak,隐匿,隐密行动,躲藏
    Climb|攀爬|攀爬|20|攀登
    Jump|跳躍|跳跃|20|
    Swim|游泳|游泳|20|
    Throw|投擲|投掷|20|
    Drive Auto|汽車駕駛|汽车驾驶|20|drive,驾驶,汽车,开车
    Charm|魅惑|取悦|15|魅惑,媚惑
    Intimidate|恐嚇|恐吓|15|威吓
    Persuade|說服|说服|10|劝说
    Psychology|心理學|心理学|10|
    Track|追蹤|追踪|10|跟踪
    Survival|生存|生存|10|求生
    Sleight of Hand|妙手|妙手|10|巧手
    Electrical Repair|電氣維修|电气维修|10|elec. repair,电器维修
    Mechanical Repair|機械維修|机械维修|10|mech. repair,机器维修
    Navigate|導航|导航|10|领航
    Natural World|博物學|博物学|10|自然学,自然世界
    Mathematics|數學|数学|10|
    Fast Talk|話術|话术|5|快速交谈
    Appraise|估價|估价|5|鉴定
    Disguise|喬裝|乔装|5|变装
    Ride|騎術|骑术|5|骑乘
    Art/Craft|藝術與手藝|艺术与手艺|5|art,craft,art and craft,艺术,手艺,技艺,工艺,艺术和手艺
    Acting|表演|表演|5|
    Fine Art|美術|美术|5|
    Forgery|偽造|伪造|5|
    Photography|攝影|摄影|5|
    Writing|寫作|写作|5|
    Computer Use|電腦使用|计算机使用|5|computer,计算机,电脑,电脑使用
    Accounting|會計|会计|5|
    Law|法律|法律|5|
    History|歷史|历史|5|
    Occult|神秘學|神秘学|5|
    Animal Handling|馴獸|驯兽|5|动物驯养
    Medicine|醫學|医学|1|
    Psychoanalysis|精神分析|精神分析|1|心理分析
    Hypnosis|催眠|催眠|1|
    Locksmith|鎖匠|锁匠|1|开锁,撬锁
    Archaeology|考古學|考古学|1|考古
    Anthropology|人類學|人类学|1|
    Science|科學|科学|1|
    Astronomy|天文學|天文学|1|
    Biology|生物學|生物学|1|
    Botany|植物學|植物学|1|
    Chemistry|化學|化学|1|
    Cryptography|密碼學|密码学|1|
    Engineering|工程學|工程学|1|
    Forensics|鑑識學|司法科学|1|鉴识学,法医学
    Geology|地質學|地质学|1|
    Meteorology|氣象學|气象学|1|
    Pharmacy|藥學|药学|1|
    Physics|物理學|物理学|1|物理
    Zoology|動物學|动物学|1|
    Electronics|電子學|电子学|1|
    Heavy Machinery|操作重型機械|操作重型机械|1|operate heavy machinery,重型机械,重型操作,重型
    Pilot|駕駛飛行器|驾驶飞行器|1|aircraft,飞行器,飞行
    Boat|駕船|驾船|1|船,开船
    Diving|潛水|潜水|1|
    Demolitions|爆破|爆破|1|
    Artillery|炮術|炮术|1|
    Read Lips|讀唇|读唇|1|唇语
    Other Language|外語|外语|1|language,other,语言,其他语言
    Own Language|母語|母语||own
    Credit Rating|信用評級|信用评级|0|credit,cr,信用,信誉
    Mythos|神話知識|神话知识|0|cm,cthulhu mythos,神话,克苏鲁,克苏鲁神话`,
};

export const TRAITS: readonly Trait[] = Object.entries(ROWS).flatMap(([kind, rows]) =>
  rows
    .trim()
    .split(/\n */)
    .map((row) => {
      const [name = "", traditional = "", simplified = "", base, aliases] = row.split("|");
      return {
        name,
        shown: text(name, traditional, simplified),
        kind: kind as Kind,
        base: base ? Number(base) : undefined,
        aliases: aliases ? aliases.split(",") : [],
      };
    }),
);

export const CHARACTERISTICS = TRAITS.filter(({ kind }) => kind === "characteristic").map(({ name }) => name);

/** Sheet generators mark a skill of the modern age with an omega. */
const withoutMarks = (key: string): string => key.replace(/[\s_.ω-]/g, "");

// These keys are made without the Chinese tables, which a table that plays in English never loads.
const BY_KEY = new Map(
  TRAITS.flatMap((trait) =>
    [trait.name, trait.shown["zh-CN"], ...trait.aliases].map((name) => [withoutMarks(plainKey(name)), trait] as const),
  ),
);

const lookUp = (name: string): Trait | undefined => BY_KEY.get(withoutMarks(fieldKey(name)));

/** Takes the speciality out of "Science (Biology)" or "格鬥:鬥毆". Any other name comes back whole. */
function specialityIn(name: string): string {
  const [, family = "", speciality] = /^(.+?) ?[:(-] ?(.+?)\)?$/.exec(name.normalize("NFKC")) ?? [];
  const trait = lookUp(family);
  if (!trait || !speciality) return name;
  return trait.name === "Own Language" ? trait.name : speciality;
}

export const traitNamed = (name: string): Trait | undefined => lookUp(name) ?? lookUp(specialityIn(name));

/** Gives the name under which a sheet stores a trait, or a skill that the table made up. */
export const storedName = (name: string): string => traitNamed(name)?.name ?? specialityIn(name);

export const isSkill = (name: string): boolean => !/characteristic|pool|figure/.test(traitNamed(name)?.kind ?? "");

/** Of several names for one trait, its own counts for more than an alias. */
export const isOwnName = (name: string): boolean =>
  Object.values(traitNamed(name)?.shown ?? {}).some((own) => fieldKey(own) === fieldKey(name));
