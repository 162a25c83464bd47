import type { Size } from "../entries.js";
import { TARGET } from "./outcomes.js";
import {
  doesSomething,
  FAILS,
  kindsIn,
  PowerReader,
  type Reading,
  type Rule,
  SAVING_THROW,
  SUCCEEDS,
} from "./power-reader.js";
import { ABILITY, CONDITION, COUNT, durationOf, pattern, SIZE } from "./wording.js";

const HALF = "(?:only )?half(?: as much| the)?(?: \\w+)? damage";
const EACH_TURN = "at the end of each of (?:its|their|the target's) turns";
const SAVES_AGAIN = `(?:can |must )?(?:also )?(?:repeats? the|makes? (?:another|an?)(?: (?<ability>${ABILITY}))?) ${SAVING_THROW}`;
const ONE_OR_MANY = `(?:each|every|any|all|one|a|an|up to ${COUNT}) (?:[\\w-]+ ){0,3}?(?:creature|target|humanoid|beast|enemy|of those)s?\\b`;
const GUARD = `if (?:the target|it) is (?:(?:a )?(?<size>${SIZE}) or smaller(?: creature)?|a creature(?: (?:other than|that isn't) (?<spared>[\\w ]+))?)`;

/** A save with these words after it is not simply made at once. */
const PUT_OFF = /^,? (?:at|when|whenever|if|unless|each|every|before|after|with|on its)\b/;

/** The first rule that makes anything of a sentence is taken. */
const RULES: Rule[] = [
  [
    pattern`^(?<kind>melee or ranged|melee|ranged)? ?(?<source>weapon|spell)? ?attack(?: roll)? ?[:,] ?
        (?<bonus>[+-] ?\d\d?)(?![\dd])(?: to hit)?`,
    (reader, groups, rest) => reader.attack(groups, rest),
  ],
  [
    pattern`^(?:when (?:you cast th(?:e|is) spell|the \w+ appears), )?(?:you (?:can )?)?(?:use your action to )?
        make a (?<kind>melee|ranged) spell attack(?: (?:against|with|for each) (?:(?!, | if ).)*)?$`,
    (reader, { kind = "" }) => !doesSomething(reader.fields) && reader.set("attack", { [kind]: true, spell: true }),
  ],
  [
    /^(?:hit:?|on a hit,?|if (?:it|the attack) hits,) (?:it deals )?/,
    (reader, _, rest) => Boolean(reader.fields.attack) && !reader.fields.save && reader.hit(rest),
  ],
  [
    pattern`^(?<ability>${ABILITY}) saving throw ?: dc (?<dc>\d\d?)\b`,
    (reader, groups, rest) => {
      const [who = "", failure] = rest.split(/,? failure: /);
      if (!reader.openSave({ ...groups, who })) return false;
      const outcome = failure === undefined || reader.fail(failure);
      return outcome === true && !/\(|\b(?:if|unless|when)\b/.test(who) ? true : "part";
    },
  ],
  [
    pattern`^(?:(?:${GUARD}|if ${TARGET} can (?:see|hear|understand) [^,]+|otherwise|until the spell ends|when (?:you cast th(?:e|is) spell|the \w+ appears)
        |(?<trigger>when(?:ever)? a creature (?:enters|starts|ends) [^,]+)), )?
        (?<who>${TARGET}|${ONE_OR_MANY}(?:(?! if | unless | takes ).)*?)(?<! can| may) (?:must |then )*(?:makes?|succeed on|make on)(?: an?)?
        (?: dc ?(?<dc>\d\d?))? (?<ability>${ABILITY}) ${SAVING_THROW}(?: against (?:this magic|the spell|poison|disease))?`,
    (reader, groups, rest) => !PUT_OFF.test(rest) && reader.openSave(groups) && reader.afterSave(rest),
  ],
  [
    pattern`^(?:failure:|${FAILS},?|if (?:it|${TARGET}) fails(?: th(?:e|is) ${SAVING_THROW})?,) `,
    (reader, _, rest) => reader.fail(rest),
  ],
  [pattern`^(?=${TARGET} takes .* ${FAILS})`, (reader, _, rest) => reader.fail(rest)],
  [
    pattern`^(?:success:|${SUCCEEDS},?|if (?:it succeeds|(?:the saving throw is )?successful),) (?:${TARGET} takes )?
        (?:${HALF}(?: only)?|the damage is halved)(?:(?:,| and|, and) (?:isn't|is not|doesn't|suffers no) [\w ]+)?`,
    (reader, _, rest) => reader.halve() && (!rest || "part"),
  ],
  [pattern`^(?:${TARGET} ${SAVES_AGAIN} ${EACH_TURN})`, (reader, { ability }, rest) => reader.repeat(ability, rest)],
  [pattern`^${EACH_TURN}, ${TARGET} ${SAVES_AGAIN}`, (reader, { ability }, rest) => reader.repeat(ability, rest)],
  [
    pattern`^a creature ${CONDITION} (?:by this spell|in this way) ${SAVES_AGAIN} ${EACH_TURN}`,
    (reader, { ability }, rest) => reader.repeat(ability, rest),
  ],
  [
    pattern`^${SUCCEEDS}, (?:the (?:spell|effect) ends(?: (?:on|for) ${TARGET})?|it (?:frees itself|is no longer ${CONDITION}))$`,
    (reader) => reader.effects.some((effect) => effect.repeat || effect.escape),
  ],
  [
    pattern`^(?:until th(?:e|is) (?<noun>grapple|poison) ends|while (?<state>${CONDITION})(?: in this way| by this spell)?), `,
    (reader, { noun, state }, rest) => reader.link(state ?? (noun === "poison" ? "poisoned" : "grappled"), rest),
  ],
  [
    pattern`^(?:as an action, ${TARGET} can make a dc (?<dc>\d\d?) strength(?: \(athletics\))? check, [\w ]+ on a success
        |a creature restrained by [\w ]+ can (?:use its|take an) action to make a strength [\w ()]*check[\w ()]* against your spell save dc)$`,
    (reader, { dc }) => reader.amend({ escape: dc ? Number(dc) : true }),
  ],
  [
    pattern`^th(?:e|is) (?:effect|spell) ends (?:for [\w ]+ )?if ${TARGET} takes (?:any )?damage`,
    (reader, _, rest) => reader.amend({ onDamage: "ends" }) && (!rest || "part"),
  ],
  [
    /^th(?:e|is|ese) (?:effect|condition)s? lasts? for \w+ \w+$|^after \w+ \w+, it succeeds automatically$/,
    (reader) => reader.amend(durationOf(reader.sentence)),
  ],
  [
    /^th(?:e|is) spell has no effect (?:on|against) (?<kinds>(?:the )?\w+(?: (?:or|and) \w+)?)$/,
    (reader, { kinds = "" }) =>
      kindsIn(kinds).length === kinds.split(/ (?:or|and) /).length && reader.set("except", kindsIn(kinds)),
  ],
  [
    pattern`^(?:until the spell ends|on each of your turns until the spell ends|as a bonus action on your (?:later )?turns?), you can
        .*\b(?:repeat th(?:e|is) attack|again\b)`,
    (reader) => {
      reader.again = reader.sentence.includes("bonus action") ? "bonus" : "action";
      return true;
    },
  ],
  [
    pattern`^a creature (?:must also make|also makes) this ${SAVING_THROW} when it enters `,
    (reader) => {
      reader.again = "free";
      return true;
    },
  ],
  [
    pattern`^(?:${GUARD}, )?(?=${TARGET} (?:is|has|takes|falls|becomes|magically|regains|gains) )`,
    // Before any rule, "it" may well be the user.
    (reader, { size, spared }, rest) =>
      !spared &&
      (reader.hasRule || !rest.startsWith("it ")) &&
      reader.isPlain() &&
      reader.befall(reader.result, rest, size as Size),
  ],
  [
    pattern`^(?<who>you(?! take)|${ONE_OR_MANY}(?:(?! if | unless | that (?!you)| who |, ).)*?) (?=takes? |(?:each )?regains? |gains? )`,
    (reader, { who }, rest) => {
      const outcome = !reader.hasRule && reader.isPlain() && reader.befall(reader.fields, rest);
      if (outcome && who === "you") reader.fields.self = true;
      return outcome;
    },
  ],
];

export function readPower(text: string): Reading {
  const { fields, unread, again, isTriggered } = new PowerReader(text, RULES);
  return { fields, unread, again, isTriggered };
}
