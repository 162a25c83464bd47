import type { Applied, Cost, Power, Save, Size } from "../entries.js";
import { ANY_NUMBER_OF_TARGETS } from "../entries.js";
import { readOutcomes } from "./outcomes.js";
import {
  abilityOf,
  COUNT,
  CREATURE_TYPES,
  compact,
  countOf,
  MAX_SENTENCE,
  pattern,
  RULE_WORDS,
  SIZE,
  sentencesOf,
  wordsIn,
} from "./wording.js";

export interface Reading {
  fields: Omit<Power, "name" | "cost">;
  /** These sentences say more than the fields do. */
  unread: string[];
  again?: Cost;
  /** It strikes those who enter an area or stay in it. */
  isTriggered?: boolean;
}

type Groups = Record<string, string | undefined>;
/** "part" means that the sentence was read, but says more than the fields can. */
type Outcome = boolean | "part";
/** A rule says how a sentence begins, and what to make of its groups and of the rest. */
export type Rule = [RegExp, (reader: PowerReader, groups: Groups, rest: string) => Outcome];

export const SAVING_THROW = "sav(?:ing throws?|e)";
export const FAILS = `on a fail(?:ed ${SAVING_THROW}|ure)`;
export const SUCCEEDS = `on a success(?:ful (?:one|${SAVING_THROW}))?`;

const ENTERS = /\b(?:enters|(?:starts|ends) its turn|(?:start|end) of its turn|moves (?:in)?to)\b/;

const OPTIONS = /\b(?:of|from) the following\b|\broll (?:a |1)d\d+ (?:to|and|on)\b|\bat random\b/;
/** These change no number and bind nobody. */
const HARMLESS = pattern`spreads around corners$|^(?:the \w+|it) (?:damages objects in the area and )?ignites (?:any )?flammable objects[\w' ]*$
  |^(?:a )?flammable objects? [\w' ]*$|^if the target is a flammable object|^make a separate attack roll for each \w+$
  |^you can direct the \w+ at the same target or at different ones$|^the \w+ must be within \d+ feet of each other|^\w+$`;

const AREAS = [
  /\b(?<feet>\d+)-foot[ -]radius(?:[^.]{0,25}? (?<shape>sphere|cylinder))?/,
  /\b(?<feet>\d+)-foot(?:-long(?:, \d+-foot-wide)?)? (?<shape>cone|cube|line|square|sphere|emanation)/,
  /\b(?<shape>line)\b[\w ]{0,30}? (?<feet>\d+) feet long/,
  /\b(?:each|every|all) (?:[\w'-]+ ){1,9}?within (?<feet>\d+) feet/,
];
const UP_TO = pattern`\b(?:up to|choose) (${COUNT}) (?:[\w-]+ )?(?:creature|target|humanoid|beast)s`;
const MANY =
  /\b(?:each|every|all|any number of|one or more) (?:[\w-]+ )?(?:creature|target|humanoid|enem|of those)|\bcreatures of your choice/;

/** A clause such as "As you raise your hand," only describes. */
const FLOURISH = /^(?:as you|[a-z]+ing) [^,]+, /;
const SIZE_OF_TARGET = pattern`\bone (${SIZE}) or smaller`;
const PLAIN_AIM = /^(?:[ ,/\d]|reach|ranged?|feet|or|and|one (?:target|creature)(?: in the swarm's space)?)*$/;
const HALF_ON_SUCCESS = pattern`,? (?:or|and) (?:takes )?half(?: as much)?(?: damage)? ${SUCCEEDS}`;
const ON_FAILURE = pattern` ${FAILS}(?=$|,? and )`;
const DRAINS =
  /^(?:you|the (?!target|creature)[\w ]+) regains? hit points equal to (half |)the (?:amount of )?(?:\w+ )?damage (?:dealt|taken)$/;
const ONLY =
  /\b(?:choose|charm|beguile|targets|each|every|^one) (?:an? |one )?((?:humanoid|beast)(?: (?:or|and) (?:beast|giant))?) (?:that|you|it|the|in|within)\b/;

export function areaIn(words: string): Power["area"] {
  const { feet, shape = "radius" } = AREAS.map((area) => area.exec(words)).find(Boolean)?.groups ?? {};
  return feet ? { shape, feet: Number(feet) } : undefined;
}

export const kindsIn = (words: string): string[] => wordsIn([...CREATURE_TYPES, "elf"], words);

/** Reads sentence by sentence. A sentence is read only if a rule knows how it begins, and only as far as it is sure. */
export class PowerReader implements Reading {
  readonly fields: Reading["fields"] = {};
  readonly unread: string[] = [];
  again?: Cost;
  isTriggered?: boolean;
  /** These sentences came before the first rule, or hold it, so they say who is affected. */
  private opening = "";
  sentence = "";
  hasRule = false;
  /** An unread sentence may have set a condition for the next ones. */
  private isUnsure = false;
  /** An unread sentence brought in another roll or a list of options, so the next ones are not about what was read. */
  private isLost = false;
  private isFailure = false;
  private largest?: Size;
  /** Only a target that is small enough makes the save. */
  private isSaveGuarded = false;

  constructor(
    text: string,
    private readonly rules: Rule[],
  ) {
    for (const sentence of sentencesOf(text)) this.read(sentence);
    this.aim();
  }

  private read(sentence: string): void {
    this.sentence = sentence;
    const isLegible = sentence.length <= MAX_SENTENCE;
    if (!this.hasRule && isLegible && this.opening.length < 2 * MAX_SENTENCE) this.opening += `${sentence}. `;
    const rule = sentence.replace(FLOURISH, (clause) => (RULE_WORDS.test(clause) ? clause : ""));
    const outcome = isLegible && !this.isLost && this.apply(rule);
    if (outcome) this.hasRule = true;
    if (outcome === true || (isLegible && HARMLESS.test(sentence))) return;
    const isRule = !isLegible || RULE_WORDS.test(sentence);
    const offersOptions = OPTIONS.test(sentence);
    if (this.hasRule || isRule || offersOptions) this.unread.push(sentence);
    if (outcome) return;
    this.isUnsure ||= isRule || this.hasRule;
    this.isLost ||=
      offersOptions || /\b(?:makes?|succeeds? on|fails?) .{0,40}saving throw|saving throw:|to hit\b/.test(sentence);
  }

  private apply(sentence: string): Outcome {
    for (const [wording, rule] of this.rules) {
      const match = wording.exec(sentence);
      const outcome = match && rule(this, { ...match.groups }, sentence.slice(match[0].length));
      if (outcome) return outcome;
    }
    return false;
  }

  /** Sentences that follow a failure go on describing it. */
  get result(): Save | Reading["fields"] {
    return this.fields.save ?? this.fields;
  }

  get effects(): Applied[] {
    return this.result.effects ?? [];
  }

  /** A bare statement is read only where nothing before it could have made it depend on something. */
  isPlain(): boolean {
    return !this.isUnsure && (!this.fields.save || this.isFailure);
  }

  set<Key extends keyof Reading["fields"]>(key: Key, value: Reading["fields"][Key]): boolean {
    if (this.fields[key]) return false;
    this.fields[key] = value;
    return true;
  }

  attack({ kind = "", source, bonus = "" }: Groups, rest: string): Outcome {
    const [aim = "", ...hit] = rest.split(/,? hit(?:: ?| (?=\d))/);
    const reach = /\breach (\d+)/.exec(aim)?.[1];
    const range = /\branged? (\d+)(?: feet)?(?: ?\/ ?(\d+))?/.exec(aim)?.slice(1);
    const attack = compact({
      bonus: Number(bonus.replace(" ", "")),
      melee: kind ? kind.includes("melee") : Boolean(reach),
      ranged: kind ? kind.includes("ranged") : Boolean(range),
      spell: source === "spell",
      reach: reach ? Number(reach) : undefined,
      range: range?.filter(Boolean).map(Number),
    });
    if (doesSomething(this.fields)) return false;
    this.fields.attack = attack;
    this.largest = SIZE_OF_TARGET.exec(aim)?.[1] as Size | undefined;
    const outcome = !hit.length || this.hit(hit.join(" hit: "));
    return outcome === true && PLAIN_AIM.test(aim) ? true : "part";
  }

  hit(words: string): Outcome {
    return this.befall(this.fields, words) || (/ must /.test(words) && this.apply(words));
  }

  openSave({ who = "", ability = "", dc, size, spared, trigger }: Groups): boolean {
    // After a hit, a save that depends on something unread may not be due at all.
    const { save: earlier, attack, heal, tempHp } = this.fields;
    if (earlier || heal || tempHp || (attack && this.isUnsure)) return false;
    const except = kindsIn(
      spared ?? /\b(?:non-|isn't an? |other than an? )\w+(?: or (?:an? )?\w+)?/.exec(who)?.[0] ?? "",
    );
    if (spared && except.length !== spared.split(" or ").length) return false;
    this.largest = ((size ?? SIZE_OF_TARGET.exec(who)?.[1]) as Size | undefined) ?? this.largest;
    this.isSaveGuarded = Boolean(size);
    this.isTriggered = Boolean(trigger) || ENTERS.test(who);
    this.isUnsure = false;
    const save = {
      ability: abilityOf(ability),
      dc: dc ? Number(dc) : undefined,
      except: except.length ? except : undefined,
    };
    return this.set("save", compact(save));
  }

  afterSave(rest: string): Outcome {
    const lead = /^,? or |^,? (?=taking )/.exec(rest)?.[0];
    if (!rest) return true;
    return (lead && this.fail(rest.slice(lead.length))) || "part";
  }

  fail(words: string): Outcome {
    const { save } = this.fields;
    if (!save || this.isFailure) return false;
    this.isFailure = true;
    const [failure = "", success] = words.split(HALF_ON_SUCCESS);
    const outcome = this.befall(save, failure.replace(ON_FAILURE, ""));
    if (success !== undefined) this.halve();
    return outcome === true && !success ? true : "part";
  }

  halve(): boolean {
    const { save } = this.fields;
    if (save?.damage) save.half = true;
    this.isUnsure = true;
    return Boolean(save?.half);
  }

  befall(result: Save | Reading["fields"], words: string, size?: Size): Outcome {
    const { damage, effects, heal, tempHp, isPartial, rest } = readOutcomes(words);
    const largest = size ?? this.largest;
    const isHit = result === this.fields;
    // Only an effect can be limited by size, and only the power itself can heal.
    if ((damage.length && (size || this.isSaveGuarded)) || ((heal || tempHp) && (!isHit || this.fields.attack)))
      return false;
    if (damage.length && result.damage) return false;
    if (damage.length) result.damage = damage;
    if (effects.length)
      result.effects = [...(result.effects ?? []), ...effects.map((one) => compact({ largest, ...one }))];
    Object.assign(this.fields, compact({ heal, tempHp }));
    if (rest === words) return false;
    const outcome = !rest || this.follow(rest.replace(/^,? and /, ""));
    if (outcome === false) this.isUnsure = true;
    return outcome === true && !isPartial ? true : "part";
  }

  /** Reads the second half of a sentence, which may be a rule of its own. */
  private follow(words: string): Outcome {
    const [, half] = DRAINS.exec(words) ?? [];
    if (half !== undefined) return this.set("drain", half ? 0.5 : 1);
    if (/^(?:must|can|repeats) /.test(words)) return this.apply(`it ${words}`);
    return /^(?:if |(?:it|the \w+) must )/.test(words) && this.apply(words);
  }

  link(name: string, words: string): Outcome {
    const { effects, rest } = readOutcomes(words);
    const holder = [this.result, this.fields].find((one) => one.effects?.some((effect) => effect.name === name));
    if (!holder || !effects.length || this.isUnsure) return false;
    holder.effects?.push(...effects.map((effect) => ({ name: effect.name, during: name })));
    return !rest || "part";
  }

  repeat(ability: string | undefined, rest: string): Outcome {
    const { save } = this.fields;
    if (!save || (ability && abilityOf(ability) !== save.ability) || !this.amend({ repeat: true })) return false;
    return /^(?:, ending the [\w ]+ (?:on|with) a success(?:ful save)?)?$/.test(rest) || "part";
  }

  amend(change: Partial<Applied> | undefined): boolean {
    const lasting = this.effects.filter(({ name, during }) => name !== "prone" && !during);
    for (const effect of lasting) Object.assign(effect, change);
    return Boolean(change && lasting.length);
  }

  private aim(): void {
    const { fields, opening } = this;
    if (fields.attack || fields.self) return;
    const count = UP_TO.exec(opening)?.[1];
    const isMany = MANY.test(opening) || this.isTriggered;
    const area = isMany || count ? areaIn(opening) : undefined;
    const targets = count ? countOf(count) : isMany && !area ? ANY_NUMBER_OF_TARGETS : undefined;
    const only = kindsIn(ONLY.exec(opening)?.[1] ?? "");
    Object.assign(fields, compact({ area, targets, only: this.hasRule && only.length ? only : undefined }));
  }
}

/** Returns true if the engine has something to roll or to apply. */
export function doesSomething({ attack, save, damage, effects, heal, tempHp }: Reading["fields"]): boolean {
  return Boolean(attack ?? save ?? damage ?? effects ?? heal ?? tempHp);
}
