import { isDeepStrictEqual } from "node:util";
import { decideEdit } from "../../../game/actions/edit.js";
import type { GameEvent } from "../../../game/event-schema.js";
import { findNamed } from "../../../game/names.js";
import type { Patch } from "../../../game/patch.js";
import type { Sheet } from "../../../game/sheet.js";
import { sheetAfter } from "../../../game/sheet-changes.js";
import type { ActionContext } from "../../../game/system.js";
import { fifthText } from "../../../text/fifth.js";
import { buildText } from "../../../text/fifth-characters.js";
import { joinTexts } from "../../../text/language.js";
import { Faults, refuse } from "../../../text/refusal.js";
import { term } from "../../../text/terms.js";
import { totalLevel } from "../creature.js";
import { derivedFrom } from "../derived.js";
import { CLASS_NAMES, fullRaceNamed, raceNamed, raceNames } from "../origins.js";
import { type Build, buildSchema, recordOf } from "../record.js";
import { DRAGONS } from "../rows/choices.js";
import { classesFor, classesIn } from "../shape.js";
import { abilityNamed, alternatives, listed, shown } from "../words.js";
import { cardFor, scoreLine } from "./card.js";
import { holdsKit, type Kit, kitFor, outfitted } from "./kit.js";
import { type Character, entriesIn, withPicks } from "./picks.js";
import { levelIn, PICKS, type Pick as PickName } from "./pools.js";
import {
  areLegal,
  carriedOver,
  HIGHEST_SCORE,
  haveGrown,
  increasesOf,
  NEEDED_TO_MULTICLASS,
  POINTS,
  type Scores,
  scoresOf,
  unmetRequirement,
  usualScores,
  withScores,
} from "./scores.js";
import {
  allowedLevel,
  characterOf,
  isDueKit,
  mayPrepare,
  openChoices,
  preparedBy,
  settledOf,
  spellbookOf,
} from "./standing.js";

/** Whatever is not wished for stays as it is, or else gets a default. */
export type Wishes = Partial<Record<PickName | "name" | "race" | "class" | "abilities" | "equipment", string>> & {
  level?: number;
};

/** Reads the race and the classes. Other words beside a class, as in "elf wizard" or "life cleric", count too. */
function originFor(context: ActionContext, sheet: Sheet, wishes: Wishes): Pick<Build, "race" | "classes" | "choices"> {
  const old = recordOf(sheet).build;
  const named = classesIn(entriesIn(wishes.class?.replaceAll("/", ",")));
  const isOwnClass = named.length === 1 && !named[0]?.level && old?.classes.some(({ name }) => name === named[0]?.name);
  const taken =
    named.length && !(isOwnClass && settledOf(context, sheet))
      ? named
      : (old?.classes ?? refuse(buildText.needsClass(listed(CLASS_NAMES))));
  const beside = named.flatMap(({ subclass }) => subclass ?? []);
  const written = wishes.race || beside.find(raceNamed);
  // "Blue dragonborn" names an ancestry too.
  const dragon = `${/^(\w+) dragonborn$/i.exec(written ?? "")?.[1]?.toLowerCase()} dragon`;
  const ancestry = dragon in DRAGONS ? [dragon] : [];
  const race =
    written &&
    (fullRaceNamed(ancestry.length ? "dragonborn" : written) ??
      refuse(fifthText.noSuch(written, alternatives(raceNames()))));
  // "Elf" does not turn an elf from a file into a high elf.
  const isOwn = written && raceNamed(written)?.name === old?.race;
  return {
    race: (!isOwn && race) || (old ? old.race : "human"),
    classes: classesFor(taken, wishes.level, taken === named, old ? totalLevel(old) : allowedLevel(context, sheet)),
    choices: [...ancestry, ...beside.filter((words) => !raceNamed(words))],
  };
}

/** Reads "str 15, dex +1". */
function scoresIn(words: string, current: Scores): Partial<Scores> {
  const pairs = [...words.normalize("NFKC").matchAll(/(\p{L}+)[\s:=]*([+-]?)(\d+)/gu)];
  const unread = (): never => refuse(fifthText.noSuch(words, fifthText.examples.scores));
  if (pairs.length !== (words.normalize("NFKC").match(/\d+/g)?.length ?? -1)) unread();
  return Object.fromEntries(
    pairs.map(([, name = "", sign, number]) => {
      const ability = abilityNamed(name) ?? unread();
      const score = sign ? current[ability] + Number(sign + number) : Number(number);
      return [ability, score < 3 ? refuse(fifthText.notAScore(term(ability), score)) : score];
    }),
  );
}

const isPartOf = (part: Build, whole: Build): boolean =>
  part.classes[0]?.name === whole.classes[0]?.name &&
  part.classes.every(({ name, level }) => levelIn(whole, name) >= level);

function scoresFor(build: Build, sheet: Sheet, words: string | undefined, settled?: Character): Scores {
  const old = characterOf(sheet);
  const from = [old, settled].find((one) => one && isPartOf(one.build, build));
  const isUsual = from && !settled && isDeepStrictEqual(from.scores, usualScores(from.build));
  // A character who had no race gains its traits, and their scores are taken to have its bonuses in them.
  const then = from && { ...from.build, race: from.build.race ?? build.race };
  const carried = from && then && !isUsual ? carriedOver(from.scores, then, build) : undefined;
  const current = carried ?? (old ? undefined : scoresOf(sheet)) ?? usualScores(build);
  if (!words && (then?.race ?? build.race) === build.race) return current;
  const named = words ? scoresIn(words, current) : {};
  const isAllowed = (scores: Scores): boolean =>
    areLegal(scores, build) ||
    [settled, old].some(
      (one) => one && one.build.race === build.race && haveGrown(scores, build, one.scores, one.build),
    );
  return (
    withScores(current, named, build, isAllowed, settled?.scores) ??
    // "dex +2" after a level may mean in place of the increase that was given by default.
    (words && settled
      ? withScores(current, scoresIn(words, settled.scores), build, isAllowed, settled.scores)
      : undefined) ??
    withScores(current, named, build, isAllowed) ??
    (words
      ? refuse(buildText.badScores(POINTS, increasesOf(build), HIGHEST_SCORE, scoreLine(usualScores(build))))
      : usualScores(build))
  );
}

/** Works out the legal character that comes of these wishes, or refuses them. */
export function characterFor(context: ActionContext, sheet: Sheet, wishes: Wishes): Character {
  const [old, settled] = [characterOf(sheet), settledOf(context, sheet)];
  const { choices: beside, ...origin } = originFor(context, sheet, wishes);
  const blank = buildSchema.parse(origin);
  const earlier = [old, settled].find((one) => one && isPartOf(one.build, blank));
  const start = { ...blank, ...earlier?.build, ...origin };
  const faults = new Faults();
  const scores = faults.attempt(() => scoresFor(start, sheet, wishes.abilities, settled)) ?? usualScores(start);
  const unmet = unmetRequirement(scores, start);
  const isAsItWas = old?.build.classes.length === start.classes.length && earlier === old && !wishes.abilities;
  if (unmet && !isAsItWas)
    faults.add(
      buildText.cannotCombine(shown(unmet.name), joinTexts(unmet.any.map(shown), " / "), NEEDED_TO_MULTICLASS),
    );
  // What was settled is offered its place before what was added since.
  for (const pick of PICKS)
    if (settled)
      start[pick] = start[pick].toSorted(
        (a, b) => Number(settled.build[pick].includes(b)) - Number(settled.build[pick].includes(a)),
      );
  const choices = [...beside, wishes.choices ?? ""].join(",");
  const book = earlier && settled ? spellbookOf(context, settled) : [];
  const build = withPicks({ build: start, scores }, { ...wishes, choices }, context.rules, { earlier, book, faults });
  faults.assertNone();
  const spellbook = [...new Set([...book, ...spellbookOf(context, { build, scores })])];
  return { scores, build: { ...build, spellbook } };
}

/** Holds HP and uses at what a character in play has left. Only a new level adds to them. */
function withoutRefills(sheet: Sheet, patch: Patch): Patch {
  const resources = Object.entries(patch.resources ?? {}).map(([name, size]) => {
    const left = Math.min(Number.parseInt(size, 10), findNamed(sheet.resources, name)?.left ?? 0);
    return [name, size && `${left}/${size}`];
  });
  const maximum = patch.max_hp ?? sheet.maxHp;
  // Someone who is hurt stays so, or a lower maximum and then the old one would heal them.
  const hp = sheet.hp < sheet.maxHp ? Math.min(sheet.hp, Math.max(1, maximum - 1)) : maximum;
  return { ...patch, hp, resources: Object.fromEntries(resources) };
}

function assertMayPrepare(context: ActionContext, sheet: Sheet, now: Character, settled: Character): void {
  const gained = totalLevel(now.build) - totalLevel(settled.build);
  const dropped = preparedBy(settled, context).filter((name) => !now.build.spells.includes(name));
  if (dropped.length > Math.max(0, gained) && context.actor.role !== "gm" && !mayPrepare(context, sheet))
    refuse(buildText.restFirst(sheet.name));
}

/** A new character's kit follows their class, and their race unless they chose it themselves. */
function newKitFor(
  context: ActionContext,
  sheet: Sheet,
  now: Character,
  { equipment, class: taken }: Wishes,
): Kit | undefined {
  const [{ kit }, old] = [recordOf(sheet), characterOf(sheet)];
  const isAskedFor = equipment !== undefined;
  if (!kit || !old) return isAskedFor || (taken && isDueKit(context, sheet)) ? kitFor(now, equipment) : undefined;
  if (settledOf(context, sheet) || !holdsKit(sheet))
    return equipment ? refuse(buildText.outfittedAlready(sheet.name)) : undefined;
  const usual = kitFor(old);
  const followsRace = old.build.race !== now.build.race && Object.keys(kit).every((name) => name in usual);
  const isOtherClass = old.build.classes[0]?.name !== now.build.classes[0]?.name;
  return equipment || followsRace || isOtherClass ? kitFor(now, equipment) : undefined;
}

/** Gives the events that make a sheet the character that is wished for. Their card is a summary. */
export function rebuild(context: ActionContext, sheet: Sheet, wishes: Wishes): GameEvent[] {
  const { turn, rules } = context;
  const [record, old, settled] = [recordOf(sheet), characterOf(sheet), settledOf(context, sheet)];
  const now = characterFor(context, sheet, wishes);
  if (settled && wishes.spells) assertMayPrepare(context, sheet, now, settled);

  const isHigher = !old || totalLevel(now.build) > Math.max(totalLevel(old.build), record.open?.level ?? 0);
  const isSpent = sheet.hp < sheet.maxHp || sheet.resources.some(({ left, max }) => left < max);
  // A class with nothing to spend must not be a way back to full slots.
  const worn = !isHigher && (isSpent || (record.worn && !mayPrepare(context, sheet)));
  const derived = derivedFrom(sheet, now.build, now.scores);
  const patch = worn ? withoutRefills(sheet, derived) : derived;

  const kit = newKitFor(context, sheet, now, wishes);
  const { given, ...goods } = kit ? outfitted(sheet, kit, rules) : { given: record.kit };

  // Defaults that fill a gap can be changed for a while, like those of a new level.
  const isFilled = PICKS.some((pick) => now.build[pick].length > (old?.build[pick].length ?? 0));
  const level = Math.max(totalLevel(now.build), record.open?.level ?? 0);
  const opensNow = isHigher || (isFilled && !openChoices(context, sheet));
  // When a draft ends, its race, classes and scores are settled at once.
  const bare = { scores: now.scores, build: buildSchema.parse({ race: now.build.race, classes: now.build.classes }) };
  const since = opensNow ? turn : record.open?.turn;
  const open =
    since && (opensNow || !settled) ? { turn: since, level, settled: settled ?? bare, isDraft: !settled } : record.open;
  const isSame = isDeepStrictEqual(JSON.parse(JSON.stringify(now)), old) && !kit;
  const set = { build: now.build, open: open ?? null, kit: given ?? null, worn: worn || null };
  const system = { set: JSON.parse(JSON.stringify(set)), note: buildText.nothing };
  const edit = { who: sheet.name, reason: "", name: wishes.name };
  const changes = decideEdit(context, isSame ? edit : { ...patch, ...goods, ...edit, system });
  return cardFor(context, sheet, changes.reduce(sheetAfter, sheet), changes, kit);
}
