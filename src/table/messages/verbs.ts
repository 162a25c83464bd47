import type { Campaign } from "../../campaign/campaign.js";
import { findSkill } from "../../campaign/skills/skill.js";
import type { TypedVerb } from "../../game/system.js";
import { formOf } from "../../game/verb.js";
import { refuse } from "../../text/refusal.js";
import { typedText } from "../../text/typed.js";

/** Dice may follow with no space, as in ".rd20". */
const rollForm = (name: string): RegExp => new RegExp(String.raw`^[!.。](?:${name})(?=\s|$|\d|d[\d%]|d(?![a-z]))`, "i");

/** A bare "d" or "adv" is about the system's usual die. */
function withDie(words: string, die: string): string {
  return /^(?:$|d(?![\w%])|(?:adv|dis)\b|[+-] ?\d+(?![\dd]))/i.test(words)
    ? die + words.replace(/^(?:d\b|(?=[ad]))/i, " ")
    : words;
}

/** Each of these holds wherever the campaign has a skill of its name. */
const COMMON_VERBS: Record<string, TypedVerb[]> = {
  roll: [
    {
      form: rollForm("r|roll"),
      read: (words, { rules }) => ({ skill: "roll", words: withDie(words, rules.system.attackDie) }),
    },
    {
      form: rollForm("rh"),
      read: (words, { rules }) => ({ skill: "roll", words: `secret ${withDie(words, rules.system.attackDie)}` }),
    },
    {
      form: rollForm("rr"),
      read(words, { rules }) {
        const [, times, dice = ""] = /^(\d+)(?: (.*))?$/.exec(words) ?? refuse(typedText.usage("!rr 3 1d20+5"));
        return { skill: "roll", words: `${times}x ${withDie(dice, rules.system.attackDie)}` };
      },
    },
  ],
  check: [{ form: formOf("check"), read: (words) => ({ skill: "check", words }) }],
  save: [{ form: formOf("save"), read: (words) => ({ skill: "save", words }) }],
};

/** These skills are dice, so typing one calls no model. */
export const isDiceSkill = (name: string): boolean => Object.hasOwn(COMMON_VERBS, name);

/** Finds the verb that a line begins with, and the words after it. Any other line is an ordinary one. */
export function verbIn({ settings, skills }: Campaign, text: string): { verb: TypedVerb; words: string } | undefined {
  const line = text.normalize("NFKC").trim();
  const isOffered = (name: string): boolean => findSkill(skills, name)?.userInvocable ?? false;
  const verb =
    settings.rules.system.verbs?.find(({ form }) => form.test(line)) ??
    Object.entries(COMMON_VERBS).flatMap(([name, verbs]) =>
      verbs.filter(({ form }) => form.test(line) && isOffered(name)),
    )[0];
  return verb && { verb, words: line.replace(verb.form, "").trim() };
}
