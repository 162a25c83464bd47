import type { Change, GameEvent } from "../../../game/event-schema.js";
import { type Sheet, subjectOf } from "../../../game/sheet.js";
import type { ActionContext } from "../../../game/system.js";
import { fifthText } from "../../../text/fifth.js";
import { buildText } from "../../../text/fifth-characters.js";
import { joinTexts, type Text } from "../../../text/language.js";
import { localName } from "../content/names.js";
import { Creature } from "../creature.js";
import { SLOTS } from "../derived.js";
import { ABILITIES, type Ability } from "../entries.js";
import { shown, titleOf } from "../words.js";
import type { Kit } from "./kit.js";
import type { Character } from "./picks.js";
import { PICKS, poolsOf } from "./pools.js";
import { increasesOf, type Scores } from "./scores.js";
import { characterOf, settledOf } from "./standing.js";

const labelled = (label: Text, parts: Text[]): Text[] =>
  parts.length ? [buildText.labelled(label, joinTexts(parts, ", "))] : [];

export const scoreLine = (scores: Scores, abilities: readonly Ability[] = ABILITIES): Text =>
  joinTexts(
    abilities.map((one) => joinTexts([shown(one), scores[one]], " ")),
    ", ",
  );

/** Lists what is new, and then what is gone. */
function differences(before: string[], after: string[]): Text[] {
  const gone = before.filter((name) => !after.includes(name)).map((name) => joinTexts(["−", shown(name)], ""));
  return [...after.filter((name) => !before.includes(name)).map(shown), ...gone];
}

const grantedTo = ({ features, library }: Creature): string[] =>
  features.flatMap(({ spells = [] }) => spells.map((name) => library.spell(name)?.name ?? name));

const unprepared = (character?: Character): string[] =>
  character?.build.spellbook.filter((name) => !character.build.spells.includes(name)) ?? [];

/** Names the kinds of choice in which a character has more to pick than their settled self had. */
function stillOpen({ rules }: ActionContext, now: Character, settled: Character): Text[] {
  const sizes = ({ build, scores }: Character): Map<string, number> => {
    const counts = new Map([["abilities", increasesOf(build)]]);
    for (const { name, count } of PICKS.flatMap((pick) => poolsOf(pick, build, scores, rules)))
      counts.set(name, count + (counts.get(name) ?? 0));
    return counts;
  };
  const before = sizes(settled);
  const grown = [...sizes(now)].filter(([name, count]) => count > (before.get(name) ?? 0));
  return [...grown.map(([name]) => name), "class"].map((name) => buildText.pools[name] ?? shown(name));
}

/** Sums up a rebuilt sheet in a few lines, in place of a line for each of its numbers. */
export function cardFor(
  context: ActionContext,
  before: Sheet,
  after: Sheet,
  changes: Change[],
  kit?: Kit,
): GameEvent[] {
  const [old, now] = [characterOf(before), characterOf(after)];
  if (!now || !changes.some(({ type }) => type === "system"))
    return changes.length ? changes : [{ type: "noted", text: buildText.unchanged(before.name) }];
  const [was, is] = [Creature.of(before, context.rules), Creature.of(after, context.rules)];
  // A character of another class is shown whole, like a new one.
  const from = old?.build.classes[0]?.name === now.build.classes[0]?.name ? old : undefined;
  const raised = ABILITIES.filter((one) => now.scores[one] !== from?.scores[one]);
  const maximum = from && before.maxHp !== after.maxHp ? `${before.maxHp} → ${after.maxHp}` : after.maxHp;
  const numbers = `HP ${maximum} · AC ${is.ac}`;
  const title = joinTexts(
    [titleOf(now.build), numbers, ...(raised.length ? [scoreLine(now.scores, raised)] : [])],
    " · ",
  );

  const picks = (pick: (typeof PICKS)[number]): Text[] => differences(from?.build[pick] ?? [], now.build[pick]);
  const chosen = [...now.build.choices, ...(old?.build.choices ?? [])];
  const featuresIn = ({ features }: Creature): string[] =>
    features
      .map(({ name }) => name)
      .filter((name) => !/ Spells \d$/.test(name) && !chosen.includes(name.toLowerCase()));
  const slots = after.resources
    .filter(
      ({ name, max }) => SLOTS.test(name) && !before.resources.some((one) => one.name === name && one.max === max),
    )
    .map(({ name, max }) => joinTexts([shown(name), `×${max}`], " "));
  const gear = Object.entries(kit ?? {}).map(([name, count]) =>
    joinTexts([localName(name, "gear"), count > 1 ? `×${count}` : ""], " "),
  );
  const settled = settledOf(context, after);
  const gained = from ? [...differences(featuresIn(was), featuresIn(is)), ...slots] : [];
  const details = [
    [...labelled(fifthText.labels.skills, picks("skills")), ...labelled(buildText.expertise, picks("expertise"))],
    [...labelled(buildText.choices, picks("choices")), ...labelled(buildText.gained, gained)],
    labelled(fifthText.labels.spells, [...picks("spells"), ...differences(from ? grantedTo(was) : [], grantedTo(is))]),
    labelled(buildText.gear, gear),
  ];
  const lines = [
    ...details,
    // This is no detail, since a player who named these expects to cast them.
    labelled(
      fifthText.labels.spellbook,
      unprepared(now)
        .filter((name) => !unprepared(from).includes(name))
        .map(shown),
    ),
    old || kit ? [] : [buildText.noKit],
    old || settled ? [] : [buildText.allOpen],
    old && settled && (after.level ?? 0) > (before.level ?? 0)
      ? [buildText.stillOpen(joinTexts(stillOpen(context, now, settled), ", "))]
      : [],
  ].filter((parts) => parts.length);
  return [
    ...changes.map((change) => {
      if (change.type === "system") return { ...change, note: title };
      return change.type === "coins" || change.type === "renamed" ? change : { ...change, hidden: true };
    }),
    ...lines.map(
      (parts): GameEvent => ({
        type: "noted",
        text: joinTexts(parts, " · "),
        detailOf: !from && details.includes(parts) ? subjectOf(after) : undefined,
      }),
    ),
  ];
}
