import { DAMAGE_TYPES } from "./entries.js";

/**
 * A modifier is written `subject value [type] [flags] [if tag tag …]`, as in "damage +1d4 radiant if weapon". It applies
 * when all of its tags hold. A tag may list alternatives with a slash, and "not-" turns it round.
 */
export interface Modifier {
  subject: Subject;
  value: string;
  type?: string;
  /**
   * `once` uses up the effect, and `rescue` does so only when its die could turn a failure. `per-turn` applies once in a
   * turn, and `aura` reaches the bearer's allies too.
   */
  flags: string[];
  when: string[];
}

const AMOUNT = String.raw`[+-]?[\w{(][\w{}()+*/,-]*`;
const D20 = `adv|dis|[+-]${AMOUNT}`;
const NAME = String.raw`[a-z\d/-]+`;

/** Lists what each subject takes as its value. docs/reference/formats.md says what they mean. */
const VALUES = {
  attack: `${D20}|past-cover`,
  attacked: `${D20}|critical`,
  check: `${D20}|fail|half-proficiency|at-least-10`,
  save: `${D20}|fail|evasion`,
  d20: "lucky",
  damage: `[+-]${AMOUNT}|half|reroll|magical|potent`,
  healing: `[+-]${AMOUNT}`,
  healed: "max|none",
  ac: `[+-]${AMOUNT}`,
  "base-ac": AMOUNT,
  "least-ac": AMOUNT,
  speed: `[+-]${AMOUNT}|none|half|double`,
  "max-hp": `[+-]${AMOUNT}|half`,
  resist: NAME,
  immune: NAME,
  vulnerable: NAME,
  attacks: AMOUNT,
  actions: `[+-]${AMOUNT}`,
  "critical-range": AMOUNT,
  "critical-dice": AMOUNT,
  "weapon-die": AMOUNT,
  "weapon-ability": NAME,
  "turn-heal": AMOUNT,
  "turn-temp-hp": AMOUNT,
  "turn-damage": AMOUNT,
  "kill-temp-hp": AMOUNT,
  retaliate: AMOUNT,
  "on-damage": NAME,
  survive: "once|save",
  cannot: "act|react|cast|harm",
  "bonus-action": NAME,
  "bonus-attack": "yes",
  parry: `half|${AMOUNT}`,
  "retry-save": "yes",
  spares: AMOUNT,
  is: NAME,
};
export type Subject = keyof typeof VALUES;
export const SUBJECTS = Object.keys(VALUES) as Subject[];
const FLAGS = ["once", "rescue", "per-turn", "aura"];

/** Returns nothing for words that are no modifier. */
export function parseModifier(words: string): Modifier | undefined {
  const [head = "", tags = ""] = words
    .trim()
    .toLowerCase()
    .split(/\s+if\s+/);
  const [written, value = "", ...rest] = head.split(/\s+/);
  const subject = SUBJECTS.find((one) => one === written);
  const type = rest.find((word) => DAMAGE_TYPES.includes(word));
  const flags = rest.filter((word) => word !== type);
  if (!subject || !new RegExp(`^(?:${VALUES[subject]})$`).test(value)) return undefined;
  if (!flags.every((flag) => FLAGS.includes(flag))) return undefined;
  return { subject, value, type, flags, when: tags.split(/\s+/).filter(Boolean) };
}

export const splitModifiers = (list: string): string[] => list.split(";").filter((words) => words.trim());

export function holds({ when }: Modifier, tags: ReadonlySet<string>): boolean {
  return when.every((tag) => {
    const isNegated = tag.startsWith("not-");
    const alternatives = tag.replace(/^not-/, "").split("/");
    return alternatives.some((one) => tags.has(one)) !== isNegated;
  });
}
