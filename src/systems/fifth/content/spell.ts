import { homebrewText } from "../../../text/homebrew.js";
import type { Applied, Cost, Spell } from "../entries.js";
import { readPower } from "./power.js";
import { areaIn, doesSomething } from "./power-reader.js";
import {
  AMOUNT,
  type Block,
  COUNT,
  type Complain,
  compact,
  countOf,
  DAMAGE_TYPE,
  DIE,
  diceOf,
  durationOf,
  MAX_SENTENCE,
  pattern,
  plain,
  SCHOOLS,
  sentencesOf,
  wordsIn,
} from "./wording.js";

const CLASSES = "bard cleric druid paladin ranger sorcerer warlock wizard".split(" ");

const HIGHER_SLOT = /^(?:at higher levels?: ?)?(?:(?:when|if) (?:you )?cast (?:this spell )?(?:using|with) [^,]+, )?/;
const PER_LEVEL =
  /,? (?:for|per) (?:each |every )?(?<two>two )?(?:spell )?(?:slot )?levels? above (?:the )?(?<level>\d)(?:st|nd|rd|th)?$/;
const UPCASTS: [keyof NonNullable<Spell["upcast"]>, RegExp][] = [
  ["damage", pattern`^the (?:spell's )?(?:(?<type>${DAMAGE_TYPE}) )?damage increases by (?<amount>${AMOUNT})$`],
  ["heal", pattern`^the (?:amount of )?healing increases by (?<amount>${AMOUNT})$`],
  ["tempHp", pattern`^[\w ]+ gains? (?<amount>${AMOUNT}) additional temporary hit points$`],
  ["targets", pattern`^you can (?:target|affect) (?<count>${COUNT}|an) additional \w+$`],
  ["strikes", pattern`^(?:the spell creates|you create) (?<count>${COUNT}|an) (?:more|additional) \w+$`],
];
const AT_TIERS = String.raw`\D*\b5(?:th)?\b.*\b11(?:th)?\b.*\b17(?:th)?\b`;
const MORE_DICE = pattern`^(?:cantrip upgrade: )?th(?:e|is) (?:spell's )?damage increases by (1d\d+) when you reach ${AT_TIERS}`;
const MORE_BEAMS = pattern`^the spell creates (?:more than one \w+ when you reach higher levels: )?two \w+ at ${AT_TIERS}`;
const STRIKES = pattern`^you (?:create|hurl|fire|conjure|launch) (${COUNT}) (?:[\w-]+ ){0,2}(?:ray|dart|beam|bolt|shard|missile)s\b`;
const DART = pattern`^(?:a|each) \w+ deals ((?:${DIE})(?: ?\+ ?\d+)? ${DAMAGE_TYPE} damage) to its target$`;
const STRIKE_RULES =
  /^(?:each \w+ (?:hits|strikes) a creature of your choice|the \w+ all strike simultaneously|you can hurl them at one target or)/;
const LATER = /^after \w+ (?:round|minute|hour|day)s?,/;
const HEADING = /^(?:at higher levels?|using a higher[ -]level spell slot|cantrip upgrade)$/;

/** Takes a sentence about higher slots or levels. Returns false if it says anything else, or does not fit the spell. */
function readScaling(spell: Spell, sentence: string): boolean {
  const [damage] = spell.damage ?? spell.save?.damage ?? [];
  const die = MORE_DICE.exec(sentence)?.[1];
  if (!spell.level && damage && (die ? damage.dice.split("+")[0] === die : MORE_BEAMS.test(sentence))) {
    spell.scales = die ? "dice" : "strikes";
    return true;
  }
  const { two, level } = PER_LEVEL.exec(sentence)?.groups ?? {};
  const words = sentence.replace(HIGHER_SLOT, "").replace(PER_LEVEL, "");
  const [key, wording] = UPCASTS.find(([, one]) => one.test(words)) ?? [];
  const { type, amount = "", count } = wording?.exec(words)?.groups ?? {};
  const hasBase =
    key === "damage" ? damage && (!type || type === damage.type) : key === "targets" || (key && key in spell);
  if (!key || !hasBase || Number(level) !== spell.level) return false;
  spell.upcast = compact({
    ...spell.upcast,
    every: two ? 2 : undefined,
    [key]: count ? countOf(count) : diceOf(amount),
  });
  return true;
}

function costOf(time: string): { cost: Cost; minutesToCast?: number } | undefined {
  const [, cost] = /^(?:1 |one |an? )?(action|bonus|reaction)\b/.exec(time) ?? [];
  const minutesToCast = durationOf(time)?.minutes;
  return cost ? { cost: cost as Cost } : minutesToCast ? { cost: "long", minutesToCast } : undefined;
}

/** Returns the spell with the sentences that its fields do not cover, or nothing after an error. */
export function readSpell(block: Block, complain: Complain): { spell: Spell; unread: string[] } | undefined {
  const field = (label: string): string => plain(block.fields[label] ?? "");
  const subtitle = `${plain(block.subtitle)} ${field("school")}`;
  const rank = `${subtitle} level ${field("level")}`;
  const level = /\bcantrip/.test(rank)
    ? "0"
    : /\b(\d)(?:st|nd|rd|th)?[ -]level|level (\d)(?!\d)/.exec(rank)?.slice(1).find(Boolean);
  const casting = costOf(field("casting time"));
  if (!level) complain("error", homebrewText.noLevel());
  if (!casting) complain("error", homebrewText.noCastingTime());
  if (!level || !casting) return undefined;

  const text = block.features.map(({ name, text }) => (name ? `${name}. ${text}` : text)).join("\n");
  const isScaling = (sentence: string): boolean =>
    sentence.length <= MAX_SENTENCE && /\bslot\b|levels? above|when you reach|\b17(?:th)?\b/.test(sentence);
  const sentences = sentencesOf(text).filter((sentence) => !HEADING.test(sentence));
  const strikes = sentences.map((sentence) => STRIKES.exec(sentence)?.[1]).find(Boolean);
  const rules = sentences
    .filter((sentence) => !isScaling(sentence) && !(strikes && STRIKE_RULES.test(sentence)))
    .map((sentence) => (strikes ? sentence.replace(DART, "the target takes $1") : sentence));
  const { fields, unread, again, isTriggered } = readPower(rules.join(". "));
  const duration = durationOf(field("duration"));
  const area = fields.attack ? undefined : (areaIn(field("range")) ?? fields.area);
  const isSettled = doesSomething(fields);
  const isSelf = fields.self ?? (field("range") === "self" && !isSettled && !area && !fields.targets);
  const spell: Spell = compact({
    kind: "spell",
    name: block.name,
    level: Number(level),
    school: wordsIn(SCHOOLS, subtitle)[0] ?? "",
    classes: wordsIn(CLASSES, `${subtitle} ${field("classes")}`),
    range: block.fields.range ?? "",
    ...casting,
    ritual: /ritual/.test(`${subtitle} ${field("casting time")}`) || /^(?:yes|true)/.test(field("ritual")),
    concentration:
      /\bconc(?:entration)?\b|\(c\)|^c,/.test(field("duration")) || /^(?:yes|true)/.test(field("concentration")),
    duration: duration ?? (/until|permanent|special/.test(field("duration")) ? {} : undefined),
    text,
    ...fields,
    area,
    self: isSelf,

    strikes: strikes && !fields.save && (fields.attack || fields.damage) ? countOf(strikes) : undefined,
    again: isTriggered ? "free" : isSettled ? again : undefined,
    delayed: isTriggered,
  });
  const left = [...unread, ...sentences.filter((sentence) => isScaling(sentence) && !readScaling(spell, sentence))];
  left.push(...sentences.filter((sentence) => LATER.test(sentence) && !left.includes(sentence)));
  const several = sentences.find((sentence) => STRIKES.test(sentence) || sentence.includes("spell attack for each"));
  if (several && !spell.strikes && spell.scales !== "strikes") left.push(several);
  if (!duration && !spell.duration && !/^instant/.test(field("duration")))
    left.push(`duration: ${field("duration") || "none"}`);
  if (!isSettled && !left.length) left.push(sentences[0] ?? "nothing");
  return { spell: compact({ ...spell, leftToDm: left.length > 0 }), unread: left };
}

/** Makes a spell apply an effect: to those who fail its save if it has one, and otherwise to each target. */
export function applying(spell: Spell, effect: Applied): Spell {
  const { save } = spell;
  if (!save || effect.onUser) return { ...spell, effects: [...(spell.effects ?? []), effect] };
  return { ...spell, save: { ...save, effects: [...(save.effects ?? []), effect] } };
}
