import { nameKey } from "../../../base/strings.js";
import { findSheet, requireSheet, typicalRoll } from "../../../game/action.js";
import { edit } from "../../../game/actions/edit.js";
import { showCondition } from "../../../game/describe-change.js";
import { foesOf, isFighting } from "../../../game/fight.js";
import type { Patch } from "../../../game/patch.js";
import type { Sheet } from "../../../game/sheet.js";
import { sheetById } from "../../../game/state.js";
import type { ActionContext, TypedVerb } from "../../../game/system.js";
import type { Order } from "../../../game/verb.js";
import { withoutWhispered } from "../../../game/view.js";
import { characterText } from "../../../text/character.js";
import { inEach, type Locale } from "../../../text/language.js";
import { percentileText } from "../../../text/percentile.js";
import { diceBotText } from "../../../text/percentile-commands.js";
import { refuse } from "../../../text/refusal.js";
import { sheetText } from "../../../text/sheets.js";
import { typedText } from "../../../text/typed.js";
import { MAX_REPEATS } from "../actions/check.js";
import { MAX_SETS } from "../actions/create.js";
import { hasHouseRule, termsFor } from "../checks.js";
import { figuresOf, listValues, skillsOf, stLineOf } from "../describe.js";
import { nameOn, valueFor, withDamageBonus } from "../investigator.js";
import { WAYS } from "../second-chances.js";
import { patchOf, readSt } from "../st.js";
import { CHARACTERISTICS, TRAITS, traitNamed } from "../traits.js";
import { type CheckWords, readCheck, takeExtraDice, takeName } from "./check-words.js";
import { deedIn, partlyNamed, withTargetApart } from "./deeds.js";
import { HABITS } from "./habits.js";

type Read = TypedVerb["read"];

const { forms } = percentileText;
const NAMES = TRAITS.flatMap(({ shown, aliases }) => [...Object.values(shown), ...aliases]).join("|");
const NAME = `(?:${NAMES.replaceAll(".", String.raw`\.`).replaceAll(" ", " ?")})(?![a-z])`;

/** A command needs no space after it, but ".rain" and ".stop" are ordinary words. `next` is what else may follow. */
const formOf = (names: string, next = "(?!)"): RegExp => new RegExp(`^[.。!/](?:${names})(?=(?![a-z])|${next})`, "i");
const CHECK_FOLLOWS = `[bp](?![a-z])|[bp]?${NAME}`;

const act = (action: string, input: Record<string, unknown>): Order => ({ calls: [{ action, input }] });

/** Splits off the characters that are mentioned at the end of a line. */
function mentionsIn(words: string, context: ActionContext): { rest: string; sheets: Sheet[] } {
  const [rest = "", ...names] = words.split("@").map((part) => part.trim());
  const playedBy = (name: string): Sheet | undefined =>
    sheetById(context.state, context.party.find(({ player }) => player && nameKey(player) === nameKey(name))?.sheetId);
  return {
    rest,
    sheets: names.map(
      (name) => findSheet(context, name) ?? playedBy(name) ?? partlyNamed(context, name) ?? requireSheet(context, name),
    ),
  };
}

function subjectIn(words: string, context: ActionContext): { rest: string; sheet: Sheet } {
  const { rest, sheets } = mentionsIn(words, context);
  if (sheets.length > 1) refuse(percentileText.oneAtATime);
  if (sheets[0]?.kind === "monster" && context.actor.role === "player") refuse(sheetText.notYours(sheets[0].name));
  return { rest, sheet: sheets[0] ?? requireSheet(context, "me") };
}

const knownTo =
  (...sheets: (Sheet | undefined)[]) =>
  (name: string): boolean =>
    traitNamed(name) !== undefined || sheets.some((sheet) => sheet && valueFor(sheet, name) !== undefined);

function statedIn({ what, value, adjustment, difficulty, bonus }: CheckWords, sheet: Sheet | undefined): object {
  const start = value ?? (adjustment && sheet ? termsFor(sheet, what).value : undefined);
  const total = start === undefined ? undefined : Math.max(0, typicalRoll(`${start}${adjustment}`, {}).total);
  return { what, value: total, difficulty, bonus };
}

const checking =
  (options: { secret?: boolean; by_book?: boolean; bonus?: number }): Read =>
  (words, context) => {
    const { rest, sheets } = mentionsIn(words, context);
    if (sheets.length > 1) refuse(percentileText.oneAtATime);
    const me = sheetById(context.state, context.actor.me);
    const sheet = sheets[0] ?? me;
    const read = { bonus: options.bonus, ...readCheck(withTargetApart(context, rest, knownTo(me)), knownTo(sheet)) };
    const { times = 1, rest: comment, bonus } = read;
    if (times < 1 || times > MAX_REPEATS) refuse(percentileText.tooManyRepeats(MAX_REPEATS));
    // To someone who is fighting, a mention is a target and not another sheet to roll from.
    const isOwn = me && (sheet === me || isFighting(context, me));
    const deed = isOwn && deedIn(context, me, { ...read, rest: sheets[0]?.name ?? comment });
    if (deed && options.secret) refuse(percentileText.bySheetOnly(`.ra ${words}`));
    if (deed) return { calls: [deed] };
    return act("own_check", {
      ...options,
      ...statedIn(read, sheet),
      bonus,
      who: sheet && [sheet.name],
      times,
      comment,
    });
  };

/** HKTRPG puts the value first, and takes lists, as in "cc 60,40 偵查,聆聽". */
const valueFirst =
  (bonus: number): Read =>
  (words, context) => {
    const [, values, rest = ""] = /^(?:<=? ?)?(\d+(?:,\d+)*) ?(.*)/.exec(words) ?? [];
    if (!values) return checking({ bonus })(words, context);
    if (/^[-+*/d]\d/i.test(rest)) refuse(typedText.usage(forms.cc));
    const sheet = sheetById(context.state, context.actor.me);
    const [numbers, labels] = [values.split(","), values.includes(",") ? rest.split(",") : [rest]];
    if (numbers.length > MAX_REPEATS) refuse(percentileText.tooManyRepeats(MAX_REPEATS));
    const calls = numbers.map((value, place) => {
      const { name, rest: comment } = takeName(labels[place]?.trim() ?? "", knownTo(sheet));
      const read = { what: name, value: Number(value), adjustment: "", bonus, rest: comment.replace(/^[ @]+/, "") };
      const input = { who: sheet && [sheet.name], what: name, value: Number(value), bonus, comment };
      return (sheet && deedIn(context, sheet, read)) ?? { action: "own_check", input };
    });
    return { calls };
  };

/** The rival's name may end the line with no "@". */
function withRivalMarked(words: string, context: ActionContext): string {
  if (words.includes("@") || !words.includes(" ")) return words;
  const parts = words.split(" ");
  const isSkill = knownTo(sheetById(context.state, context.actor.me));
  const place = parts.findIndex(
    (part, at) => at > 0 && !isSkill(part) && findSheet(context, parts.slice(at).join(" ")),
  );
  if (place > 0) return parts.with(place, `@${parts[place]}`).join(" ");
  // Whatever follows the skills is a part of a name, or a name that has no sheet.
  const { rest } = readCheck(words, isSkill);
  const theirs = rest ? readCheck(rest, isSkill) : undefined;
  const hasSkill = theirs && (!theirs.what || isSkill(theirs.what) || partlyNamed(context, theirs.rest));
  const name = hasSkill && !partlyNamed(context, rest) ? theirs.rest : rest;
  return name ? `${words.slice(0, -name.length)}@${name}` : words;
}

const opposing =
  (by_book: boolean): Read =>
  (words, context) => {
    const { rest, sheets } = mentionsIn(withRivalMarked(words, context), context);
    const [first, second, third] = sheets.length === 1 ? [requireSheet(context, "me"), ...sheets] : sheets;
    if (!first || !second || third) refuse(typedText.usage(forms.opposed));
    const mine = readCheck(rest, knownTo(first, second));
    const theirs = mine.rest ? readCheck(mine.rest, knownTo(second)) : mine;
    if (mine.times || theirs.times || theirs.rest) refuse(typedText.usage(forms.opposed));
    // Other bots settle a blow with an opposed check, and here the foe chooses its own defence.
    const isAtFoe = first.id === context.actor.me && foesOf(context, first).some(({ id }) => id === second.id);
    const deed = isAtFoe && deedIn(context, first, { ...mine, rest: second.name });
    if (deed) return { calls: [deed] };
    const side = (read: CheckWords, sheet: Sheet): object => ({ ...statedIn(read, sheet), who: sheet.name, by_book });
    return act("opposed", { sides: [side(mine, first), side(theirs, second)] });
  };

const sanity: Read = (words, context) => {
  const { rest: all, sheet } = subjectIn(words, context);
  const [half, cap] = [/--half/i.test(all), /--cap[= ]?(\d+)/i.exec(all)?.[1]];
  const plain = all.replace(/--half|--cap[= ]?\d+/gi, "").replace(/ ?([-+*/]) ?/g, "$1");
  const { bonus, rest } = takeExtraDice(plain.trim());
  const [, loss = "", after = ""] = /^([\dd+*/-]*) ?(.*)/i.exec(rest) ?? [];
  // One bot reads a leading number as the sanity, and another as the roll or the loss.
  const [second] = /^[\dd+*/-]*\d/i.exec(after) ?? [];
  if (/^\d+$/.test(loss))
    refuse(percentileText.readTwoWays(`.sc ${second ?? `0/${Number(loss) > 20 ? "1d6" : loss}`}`));
  if (after.startsWith("(") || (second && /\D/.test(second))) refuse(percentileText.fixesTheDie(forms.sanity));
  const isAsked = context.state.checks.some(({ sheetId, dice }) => sheetId === sheet.id && dice === "SAN");
  if (!loss && !isAsked) refuse(typedText.usage(forms.sanity));
  const [, value, comment] = /^(?:(\d+)(?: |$))?(.*)/.exec(after) ?? [];
  const numbers = { value: value ? Number(value) : undefined, cap: cap ? Number(cap) : undefined };
  return act("own_sanity", { who: [sheet.name], loss, bonus, half, comment, ...numbers });
};

function namesIn(words: string, sheet: Sheet, form = forms.names): string[] {
  const names: string[] = [];
  for (let left = words; left; ) {
    const { name, rest } = takeName(left, knownTo(sheet));
    // A value may follow a name, as other bots ask, but only the sheet's own.
    const [taken = "", value] = /^ ?(\d+)?[ ,、]*/.exec(rest) ?? [];
    if (!knownTo(sheet)(name)) refuse(name ? percentileText.notOnSheet(sheet.name, name) : typedText.usage(form));
    if (value && Number(value) !== valueFor(sheet, name)) refuse(typedText.usage(form));
    names.push(nameOn(sheet, name));
    left = rest.slice(taken.length);
  }
  return names;
}

function editing(context: ActionContext, sheet: Sheet, patch: Patch): Order {
  const input = { ...patch, who: sheet.name, reason: "" };
  const isNew = edit.decide(context, input, () => 1).length > 0;
  return isNew ? act(edit.name, input) : { says: percentileText.unchanged(sheet.name) };
}

const POOLS = ["HP", "SAN", "MP", "Luck"];
const ST_STEPS = "show|list|export|del|rm|clr|clear|help";

const setting: Read = (words, context) => {
  const { rest, sheet } = subjectIn(words, context);
  const [, step = "", given = ""] = new RegExp(`^(${ST_STEPS})(?![a-z]) ?(.*)`, "is").exec(rest) ?? [];
  const removing = (names: string[]): Order =>
    editing(context, sheet, { stats: Object.fromEntries(names.map((name) => [name, null])) });
  if (!rest || /^help/i.test(step)) return { says: percentileText.stUsage };
  if (/^(?:del|rm)/i.test(step)) return removing(namesIn(given, sheet));
  if (/^cl/i.test(step)) return removing([...sheet.stats.map(({ name }) => name), ...POOLS]);
  if (step && sheet.kind === "monster") refuse(characterText.charactersOnly);
  if (/^export/i.test(step)) return { says: inEach((locale) => stLineOf(sheet, locale)) };
  if (step) {
    const names = given
      ? namesIn(given, sheet)
      : [...CHARACTERISTICS, ...POOLS, ...figuresOf(sheet), ...skillsOf(sheet)];
    const { rules } = context;
    const conditions = given ? [] : withoutWhispered(sheet).conditions;
    const partsIn = (locale: Locale): string[] => [
      ...conditions.map((one) => showCondition(one, { currency: rules.currency, locale, rules })),
      ...listValues(sheet, names, locale),
    ];
    return { says: inEach((locale) => [sheet.name, ...partsIn(locale)].join(" · ")) };
  }
  const patch = patchOf(readSt(rest));
  return patch ? editing(context, sheet, patch) : act("amend", { who: sheet.name, line: rest });
};

const improving: Read = (words, context) => {
  const { rest, sheet } = subjectIn(words, context);
  return act("improve", { who: sheet.name, skills: namesIn(rest, sheet, forms.improve) });
};

/** A die with no sides is a d100, and words with no dice before them say what a d100 is for. */
const rolling =
  (secret: boolean): Read =>
  (words, context) => {
    const { bonus, rest } = takeExtraDice(words);
    if (bonus) return act("tens", { bonus, secret, comment: rest });
    const me = context.actor.me === undefined ? undefined : findSheet(context, "me");
    const isSkill = knownTo(me);
    if (secret && me && isSkill(takeName(words, isSkill).name)) return checking({ secret })(words, context);
    const dice = (me ? withDamageBonus(words, () => me) : words)
      .replace(/^(\d+ ?# ?)?(?=$|[+-] ?\d+(?![\dd]))/, "$11d100")
      .replace(/^((?:\d+ ?# ?)?\d*d)(?![\d%a-z])/i, "$1100");
    const hasDice = /^[\d(]|^d[\d%]|^\S*\dd\d/i.test(dice);
    return { skill: "roll", words: `${secret ? "secret " : ""}${hasDice ? "" : "1d100 #"}${dice}` };
  };

const sets: Read = (words) => {
  const count = Number(words || 1);
  return Number.isInteger(count) && count >= 1 && count <= MAX_SETS
    ? act("roll_sets", { count })
    : refuse(typedText.usage(diceBotText.sets(MAX_SETS)));
};

const instead = (form: Parameters<typeof typedText.usage>[0]) => (): never => refuse(typedText.usage(form));
const hktrpg = (name: string): RegExp => new RegExp(String.raw`^[.。!]?${name}(?= ?(?:<=? ?)?\d| ${NAME})`, "i");

/** The first form that fits a line counts, so ".rah" comes before ".ra". */
export const VERBS: TypedVerb[] = [
  { form: formOf("rav", NAME), read: opposing(false) },
  { form: formOf("rcv", NAME), read: opposing(true) },
  { form: formOf("rah", CHECK_FOLLOWS), read: checking({ secret: true }) },
  { form: formOf("rch", CHECK_FOLLOWS), read: checking({ secret: true, by_book: true }) },
  { form: formOf("ra", CHECK_FOLLOWS), read: checking({}) },
  { form: formOf("rc", CHECK_FOLLOWS), read: checking({ by_book: true }) },
  { form: formOf("rh", "[bdp](?![a-z])"), read: rolling(true) },
  { form: formOf("r|roll", "[bdp](?![a-z])"), read: rolling(false) },
  { form: formOf("sc", "[bdp](?![a-z])"), read: sanity },
  {
    form: formOf("st", `${NAME}|(?:${ST_STEPS})(?![a-z])`),
    takesPaste: true,
    seats: (words) => /\d/.test(words) && !words.includes("@"),
    read: setting,
  },
  { form: formOf("en", NAME), read: improving },
  { form: /^(?:[.。!/]ti|[.。]?ccrt)(?=$| )/i, read: () => act("bout", { kind: "immediate" }) },
  { form: /^(?:[.。!/]li|[.。]?ccsu)(?=$| )/i, read: () => act("bout", { kind: "summary" }) },
  { form: formOf("coc7(?!\\d)|coc"), seats: () => true, read: sets },
  { form: formOf("cc7build"), seats: () => true, read: (_, context) => sets("", context) },
  ...[1, 2].flatMap((dice) => [
    { form: hktrpg(String.raw`cc(?:\+?${dice}(?=[ <])|\(\+?${dice}\))`), read: valueFirst(dice) },
    { form: hktrpg(String.raw`cc(?:[n-]${dice}(?=[ <])|\(-${dice}\))`), read: valueFirst(-dice) },
  ]),
  { form: hktrpg(String.raw`cc(?:n?[3-9](?= \d|<)|b|n|\([+-]?\d+\))`), read: instead(forms.cc) },
  { form: hktrpg("cc"), read: valueFirst(0) },
  { form: formOf("dp"), read: instead(forms.improve) },
  { form: formOf("setcoc"), read: (_, { rules }) => ({ says: percentileText.houseRule(hasHouseRule(rules)) }) },
  ...WAYS.map((way): TypedVerb => {
    const form = new RegExp(String.raw`^[.。!/]${way}(?=$| [\w-]{12}$)`, "i");
    return { form, read: (id) => act("retry", { way, id: id || undefined }) };
  }),
  ...HABITS,
];
