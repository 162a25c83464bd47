import type { Skill, SkillArguments } from "./skill.js";

/** A quote counts only at the start of a word or after `key=`, so "Odo's stew" is two words. */
const WORD = /(?:([a-z_]\w*|\p{sc=Han}+)=)?(?:"([^"]*)"|'([^']*)'(?!\S)|“([^”]*)”|「([^」]*)」|(\S+))/giu;

export interface Word {
  /** A word written as `key=value` has a key. */
  key?: string;
  value: string;
}

export function splitWords(line: string): Word[] {
  return [...line.matchAll(WORD)].map(([, key, ...values]) => ({
    key,
    value: values.find((value) => value !== undefined) ?? "",
  }));
}

export function wholeWord({ key, value }: Word): string {
  return key ? `${key}=${value}` : value;
}

/** Puts a caller's arguments into a skill's text in one pass, so that inserted text is never expanded again. */
export class ArgumentExpander {
  readonly raw: string;
  readonly positional: (string | undefined)[];
  /** Maps placeholders to values for actions. The last takes all remaining words, so "Odo 2 cp" loses none. */
  readonly named: Map<string, string>;
  /** Records whether any argument was placed, whether `$ARGUMENTS` placed them all, and whether words were cut. */
  readonly #placed = { some: false, all: false, cut: false };
  readonly #skill: Skill;
  readonly #pattern: RegExp;

  constructor(skill: Skill, { raw, named }: SkillArguments) {
    const byName = skill.argumentNames.map((name) => (Object.hasOwn(named, name) ? named[name]?.trim() : undefined));
    // Discord sends options in the order in which they were typed.
    this.raw = byName.filter(Boolean).join(" ") || raw.trim();
    this.positional = byName.some(Boolean) ? byName : splitWords(raw).map(wholeWord);
    const last = skill.placeholders.length - 1;
    this.named = new Map(
      skill.placeholders.map((name, i) => [name, this.positional.slice(i, i < last ? i + 1 : undefined).join(" ")]),
    );
    this.#skill = skill;
    const names = skill.placeholders
      .toSorted((a, b) => b.length - a.length)
      .map((name) => `|${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}`)
      .join("");
    this.#pattern = new RegExp(
      String.raw`(\\?)\$(\{CLAUDE_(?:SKILL_DIR|PROJECT_DIR|PLUGIN_ROOT)\}|ARGUMENTS\[\d+\]|(?:ARGUMENTS|\d+${names})(?!\w))`,
      "g",
    );
  }

  /** Returns true if the expanded text has left out some of what the caller typed. */
  get hasUnplaced(): boolean {
    const { some, all, cut } = this.#placed;
    return this.raw !== "" && !all && (cut || !some);
  }

  /** Expands as Claude Code does: a name takes one word, and an unmatched `$5` stays, since it may be a price. */
  prose(text: string): string {
    return this.#fill(text, true);
  }

  input(text: string): string {
    return this.#fill(text, false);
  }

  #fill(text: string, isProse: boolean): string {
    return text.replace(this.#pattern, (placeholder, escaped: string, name: string) => {
      if (escaped) return placeholder.slice(1);
      if (name.startsWith("{")) return name.includes("SKILL") ? `skills/${this.#skill.name}` : ".";
      const value = this.#valueOf(name, isProse);
      this.#placed.some ||= Boolean(value);
      this.#placed.all ||= name === "ARGUMENTS";
      return value ?? (isProse ? placeholder : "");
    });
  }

  #valueOf(name: string, isProse: boolean): string | undefined {
    if (name === "ARGUMENTS") return this.raw;
    const whole = this.named.get(name);
    if (whole === undefined) return this.positional[Number(name.replace(/\D/g, ""))];
    if (!isProse) return whole;
    const word = this.positional[this.#skill.placeholders.indexOf(name)] ?? "";
    this.#placed.cut ||= word !== whole;
    return word;
  }
}
