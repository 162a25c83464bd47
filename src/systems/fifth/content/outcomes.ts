import { type Applied, DAMAGE_TYPES, type Damage, type Duration, type Size } from "../entries.js";
import {
  AMOUNT,
  CONDITION,
  COUNT,
  compact,
  DAMAGE_TYPE,
  diceOf,
  durationOf,
  listOf,
  pattern,
  ROLLED,
  SIZE,
} from "./wording.js";

/** This is what befalls a target, as read from a list such as "takes 2d6 fire damage and is knocked prone". */
export interface Outcomes {
  damage: Damage[];
  effects: Applied[];
  heal?: string;
  tempHp?: string;
  /** A part of the list was understood, but the engine cannot apply it. */
  isPartial?: boolean;
  /** These words follow the last outcome that could be read. */
  rest: string;
}

export const TARGET = `(?:it|(?:the|that|a|each) (?:${CONDITION} )?(?:target|creature|humanoid|beast))`;
const CHOICE = String.raw`(?: \([\w' ]*choice[\w ]*\))?`;
const TAKES = "(?:(?:takes?|taking|suffers?) )?(?:an (?:extra|additional) )?";
const TWO_HANDS = "(?:if|when) (?:used|wielded) (?:with|in) two hands(?: to make a melee attack)?";

const NO_MORE = String.raw`(?!\w| ?[+-]| plus )`;

const JOINT = pattern`^(?:,? (?:and|plus|\+) |, )?(?:${TARGET} )?(?:also )?`;
const DAMAGE = pattern`^${TAKES}(?<rolled>${ROLLED}) (?:points of )?(?<types>${listOf(DAMAGE_TYPE)}) damage${CHOICE}`;
const DAMAGE_EQUAL = pattern`^${TAKES}(?<types>${DAMAGE_TYPE}) damage equal to (?<rolled>${AMOUNT})${NO_MORE}`;
const OTHER_DAMAGE = pattern`^(?:,? |-)or (?<rolled>${ROLLED}) ${DAMAGE_TYPE} damage (?:(?<versatile>${TWO_HANDS})
  |(?<bloodied>if the (?!target|creature)[\w ]+ (?:has half of its hit points or fewer|is bloodied))|(?:(?!, | plus ).)+)`;
const HEALING = pattern`^(?:each |magically )?(?<verb>regains?|gains?) (?:(?<rolled>${ROLLED}) (?<temp>temporary )?hit points
  |(?:a number of )?(?<temp2>temporary )?hit points equal to (?<equal>${AMOUNT})${NO_MORE})(?: for the duration)?`;
const BECOMES = pattern`^(?:(?:is|be|being|are|becomes?|becoming|falls?|has the|have the|gains? the) )?(?:also |magically )?
  (?:knocked )?(?<name>${CONDITION})(?: conditions?)?(?: \(escape dc (?<escape>\d\d?)\))?
  (?: (?:by|of|from) (?:(?!and |for |until |if |unless |while |when )[\w'-]+(?: (?=\w)|\b)){1,4}?(?=$|,| (?:and|for|until|if) ))?`;
const SHOVED = pattern`^(?:(?:is|be) )?(?:pushed|pulled|flung) (?:up to |up )?\d+ feet(?:(?!,| and | if | unless ).)*`;
const SIZE_LIMIT = pattern`^ if it is (?:a )?(?<size>${SIZE}) or smaller(?: creature)?`;
const LASTS = pattern`^ (?:for (?<span>(?:\d{1,3}|an?|${COUNT}) (?:round|minute|hour|day)s?)
  |for the (?:spell's )?duration(?: of the spell)?|until the spell ends|(?<held>until th(?:e|is) grapple ends)
  |until the (?<edge>start|end) of (?<whose>its|their|your|the [\w' -]{1,40}?'s?) next turn)`;
/** An outcome counts only if these follow it. Other words, such as "if it is wet" or "every hour", would change it. */
const ENDING = pattern`^(?:$|,? (?:and|plus|\+) |, (?:is |becoming |${CONDITION})| on a failed sav| on a failure)`;

function lasting(groups: Record<string, string | undefined>): Duration & { during?: string } {
  const { span, held, edge, whose = "" } = groups;
  if (held) return { during: "grappled" };
  const who = /^(?:its|their|the (?:target|creature)'s)$/.test(whose) ? "bearer" : "user";
  return edge ? { until: `${who}-${edge as "start" | "end"}` } : { ...durationOf(span ?? "") };
}

class OutcomeReader {
  readonly found: Outcomes;
  /** A duration at the end of a list of conditions covers them all. */
  private untimed: Applied[] = [];

  constructor(private words: string) {
    this.found = { damage: [], effects: [], rest: words };
    do this.take(JOINT);
    while (this.readOne() && this.words);
  }

  private take(wording: RegExp): Record<string, string | undefined> | undefined {
    const match = wording.exec(this.words);
    this.words = this.words.slice(match?.[0].length);
    return match ? { ...match.groups } : undefined;
  }

  private readOne(): boolean {
    const keep = this.damage() ?? this.condition() ?? this.healing() ?? this.shove();
    if (!keep) return false;
    keep();
    this.found.rest = this.words;
    return true;
  }

  private ending(keep: () => void): (() => void) | undefined {
    if (ENDING.test(this.words)) return keep;
    this.words = "";
    return undefined;
  }

  private damage(): (() => void) | undefined {
    const { rolled, types = "" } = this.take(DAMAGE) ?? this.take(DAMAGE_EQUAL) ?? {};
    if (!rolled) return undefined;
    // "4d6 fire and cold damage" does not say how the dice are divided.
    if (types.includes(" and ")) this.words = "?";
    const isMelee = this.take(/^ in melee/);
    const other = this.take(OTHER_DAMAGE);
    const type = types.split(/\W+/).filter((word) => DAMAGE_TYPES.includes(word));
    const bloodied = other?.bloodied && other.rolled && diceOf(other.rolled);
    const keep = (): void => {
      this.found.damage.push(compact({ dice: diceOf(rolled), type: type.join("/"), bloodied }));
      if (isMelee || (other && !other.versatile && !bloodied)) this.found.isPartial = true;
    };
    return this.words.startsWith(", or half") ? keep : this.ending(keep);
  }

  private condition(): (() => void) | undefined {
    const { name, escape: dc } = this.take(BECOMES) ?? {};
    if (!name) return undefined;
    const largest = this.take(SIZE_LIMIT)?.size as Size | undefined;
    const lasts = this.take(LASTS);
    // The DM ends a condition whose end the engine cannot tell, and knows whether a grappler has a limb free.
    const isOpen = this.take(/^,? (?:or )?until .*|^ (?:if|and) the [\w ]+ (?:isn't already|doesn't have) [\w ]+/);
    return this.ending(() => {
      const effect: Applied = compact({ name, escape: dc ? Number(dc) : undefined, largest });
      this.found.effects.push(effect);
      if (name !== "prone" && name !== "grappled") this.untimed.push(effect);
      if (lasts) for (const one of new Set([...this.untimed.splice(0), effect])) Object.assign(one, lasting(lasts));
      if (effect.during === name) delete effect.during;
      if (isOpen) this.found.isPartial = true;
    });
  }

  private healing(): (() => void) | undefined {
    const { verb, rolled, equal, temp, temp2 } = this.take(HEALING) ?? {};
    if (!verb) return undefined;
    return this.ending(() => {
      this.found[temp || temp2 ? "tempHp" : "heal"] = diceOf(rolled ?? equal ?? "");
    });
  }

  /** Forced movement is the DM's, who has the `move` tool for it. */
  private shove(): (() => void) | undefined {
    if (!this.take(SHOVED)) return undefined;
    return this.ending(() => {
      this.found.isPartial = true;
    });
  }
}

export const readOutcomes = (words: string): Outcomes => new OutcomeReader(words).found;
