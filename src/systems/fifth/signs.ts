import type { Signs } from "../../game/system.js";

const ABILITY = "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?";
const SKILL =
  "acrobatics|animal handling|arcana|athletics|deception|history|insight|intimidation|investigation|medicine|nature|perception|performance|persuasion|religion|sleight of hand|stealth|survival|thieves.? tools";
const CHINESE_ABILITY = "力量|敏捷|[體体][質质]|智力|感知|魅力";
const CHINESE_SKILL =
  "察[覺觉]|[調调]查|[運运][動动]|[隱隐]匿|洞悉|[奧奥]秘|[說说游遊][服說说]|求生|巧手|[體体]操|特技";
const TESTED = String.raw`(?:\b(?:${ABILITY}|${SKILL})\b|${CHINESE_ABILITY}|${CHINESE_SKILL})`;
const DC = String.raw`(?:\bDC|[難难]度(?:等[級级])?)[\s:：*]{0,4}[1-3]?\d(?!\d)`;
/** A check's name and its DC come in either order, a few words apart at most. */
const NEAR = String.raw`[^.。\n]{0,30}?`;

const LEVEL = String.raw`(?<!\d)(20|1\d|[1-9])(?!\d)`;
const UP_TO = String.raw`(?:-? ?(?:to|through|[-–~到至]) ?\d\d?(?:st|nd|rd|th)?)?`;
/** Of a range of levels, the party begins at the first. */
const MEANT_FOR = [
  String.raw`\bfor [^.]{0,40}?${LEVEL}(?:st|nd|rd|th)${UP_TO}[- ]level (?:player )?(?:characters|adventurers|PCs|party)`,
  String.raw`\b(?:characters|adventurers|PCs|players) of ${LEVEL}(?:st|nd|rd|th)${UP_TO} level`,
  String.raw`\b(?:adventure|one-shot) for [^.]{0,40}?\blevels? ${LEVEL}`,
  `[適适][合用][^。]{0,20}?${LEVEL}${UP_TO} ?[級级]`,
].map((words) => new RegExp(words, "i"));

export const SIGNS: Signs = {
  settingsFor(opening) {
    const level = MEANT_FOR.map((words) => words.exec(opening)?.[1]).find(Boolean);
    return level ? [`starting_level: ${level}`] : [];
  },
  own: [
    new RegExp(`${DC}${NEAR}${TESTED}|${TESTED}${NEAR}${DC}`, "gi"),
    new RegExp(String.raw`\b(?:${ABILITY})\W{1,3}sav(?:es?|ing throws?)\b|(?:${CHINESE_ABILITY})豁免`, "gi"),
    /\bArmou?r Class\W{1,6}\d|\bAC\W{1,6}\d+\W+Initiative|^```statblock|[護护]甲等[級级]\W{0,6}\d/gm,
    /\bpassive (?:Perception|Wisdom)|被[動动](?:察[覺觉]|感知)/gi,
    /\b(?:D&D|DnD) ?5|(?<![\w#-])5e(?![\w-])|\bSRD 5|(?:Dragons|地下城)\W{0,3}(?:5th|fifth|第?[五5]版)/gi,
  ],
  // Older editions and Pathfinder have DCs and armour classes too.
  related: [
    /\b(?:Fort(?:itude)?|Ref(?:lex)?|Will)(?: sav(?:e|ing)| \+\d)|\bTHAC0\b|\b[Ss]ave (?:vs|versus)\.? (?:[Ss]pells|[Bb]reath|[Ww]ands|[Dd]eath)/g,
    /\bflat-footed\b|\bPathfinder\b|\bDC \d+ (?:Diplomacy|Spot|Listen|Search|Thievery|Knowledge)|(?:[強强][韌韧]|反射|意志)豁免/g,
  ],
};
