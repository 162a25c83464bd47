import { z } from "zod";
import { label, seatFor, sheetOrStranger, shortName } from "../../../game/action.js";
import { checkInput, namesSchema } from "../../../game/actions/check.js";
import { roll as plainRoll } from "../../../game/actions/roll.js";
import { type Sheet, subjectOf } from "../../../game/sheet.js";
import { sheetById } from "../../../game/state.js";
import { booksText } from "../../../text/books.js";
import { consentText } from "../../../text/consent.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import {
  ask,
  askingFor,
  rollCheck,
  show,
  type Terms,
  takesOwnRoll,
  termsFor,
  throwFor,
  tick,
  waitingFor,
  winnerOf,
} from "../checks.js";
import { DIFFICULTIES, isSuccess, MAX_EXTRA_DICE, rollD100, targetOf } from "../d100.js";
import { has, nameOn, recordOf, valueFor } from "../investigator.js";
import { defineRule, knowingDamageBonus, type Resolution } from "../resolution.js";
import { follow, retry, WAYS, whyNoRetry } from "../second-chances.js";
import { storedName, traitNamed } from "../traits.js";
import { takeDifficulty, testName } from "../words.js";
import { rollToLive } from "../wounds.js";

export const MAX_REPEATS = 12;
export const extraDiceSchema = z.int().min(-MAX_EXTRA_DICE).max(MAX_EXTRA_DICE);

const statedSchema = z.object({
  what: label.default(""),
  /** It is used in place of the sheet's. */
  value: z.int().min(0).max(9999).optional(),
  difficulty: z.enum(DIFFICULTIES).optional(),
  bonus: extraDiceSchema.optional(),
  by_book: z.boolean().optional(),
});
type Stated = z.output<typeof statedSchema>;

interface Attempt {
  reason?: string;
  comment?: string;
  secret?: boolean;
  /** The DM asked for this check, and its button was pressed. */
  asked?: boolean;
}

function termsOf(sheet: Sheet | undefined, { what, value, difficulty = "regular", bonus = 0, by_book }: Stated): Terms {
  const rule = { difficulty, dice: bonus, ignoresHouseRule: by_book };
  if (value === undefined) return { ...termsFor(sheet ?? refuse(booksText.noCharacter), what), ...rule };
  const isGiven = Boolean(sheet && what) && value !== (sheet && valueFor(sheet, what));
  return { name: sheet ? nameOn(sheet, what) : storedName(what), value, ...rule, isGiven };
}

/** A player may roll from someone else's sheet, but that changes nothing on it. */
export function isAtStake({ context: { actor } }: Resolution, sheet: Sheet): boolean {
  return sheet.kind === "character" && !actor.inWhisper && (actor.role !== "player" || actor.me === sheet.id);
}

/** A player who makes the check that the DM asked for has answered it, on the DM's terms. */
function attempt(resolution: Resolution, sheet: Sheet, stated: Stated, given: Attempt): void {
  const { actor } = resolution.context;
  const { asked: wasAsked, ...showing } = given;
  const terms = termsOf(sheet, stated);
  const waiting = waitingFor(resolution, sheet);
  const asked = waiting?.call?.action === ownCheck.name ? statedSchema.safeParse(waiting.call.input).data : undefined;
  const isSame = waiting && asked?.what === terms.name && !terms.isGiven && !given.secret;
  if (isSame && actor.role === "dm" && !seatFor(resolution.context, sheet)?.away)
    refuse(consentText.checkWaits(sheet.name));
  const isOwn = actor.role !== "dm" && actor.me === sheet.id;
  if (isSame && isOwn && (!terms.dice || terms.dice === asked.bonus)) {
    resolution.emit({ type: "checkClosed", check: waiting, rolled: true });
    attempt(resolution, sheet, asked, { reason: waiting.reason, asked: true });
    return;
  }
  // A roll against a value of the player's own choosing does not bind the DM.
  const test = terms.isGiven ? undefined : terms.name;
  const thrown = rollCheck(resolution, sheet, terms, { ...showing, test, unasked: (waiting && isOwn) || undefined });
  const isDms = wasAsked || actor.role === "dm" || actor.inSkill !== undefined;
  if (isAtStake(resolution, sheet) && !given.secret) follow(resolution, sheet, thrown, isDms);
}

function oppose(resolution: Resolution, sides: [[Sheet, Stated], [Sheet, Stated]], showing: Attempt): void {
  if (sides[0][0].id === sides[1][0].id) refuse(percentileText.needsRival);
  const [first, second] = sides.map(([sheet, stated]) => ({
    sheet,
    thrown: show(resolution, sheet, throwFor(resolution, termsOf(sheet, stated), sheet), showing),
  }));
  const place = first && second && winnerOf(first.thrown, second.thrown);
  const winner = place === undefined ? undefined : [first, second][place];
  const draw = first && isSuccess(first.thrown.level) ? percentileText.stalemate : percentileText.bothFail;
  const text = winner ? percentileText.wins(winner.sheet.name) : draw;
  resolution.emit(showing.secret ? { type: "noted", forDm: text.en } : { type: "noted", text });
  if (winner && isAtStake(resolution, winner.sheet) && !showing.secret) tick(resolution, winner.sheet, winner.thrown);
}

const dmInput = checkInput.extend({
  difficulty: z.enum(["regular", "hard", "extreme"]).optional(),
  bonus: extraDiceSchema.optional(),
  secret: z.boolean().optional(),
  against: z.string().optional(),
  with: label.optional(),
  retry: z.enum(WAYS).optional(),
});
type CheckInput = z.output<typeof dmInput>;

function statedFor(resolution: Resolution, sheet: Sheet, { what, dc, bonus, ...given }: CheckInput): Stated {
  const { rest, difficulty = given.difficulty } = takeDifficulty(what);
  const { name, value } = termsFor(sheet, rest);
  // A `dc` of half or a fifth of the skill can only mean that difficulty. Any other is a habit from another game.
  const meant = DIFFICULTIES.find((one) => one !== "critical" && targetOf(value, one) === dc);
  if (dc !== undefined && !meant) resolution.emit({ type: "noted", forDm: `dc is unused: ${sheet.name} has a sheet.` });
  return { what: name, difficulty: difficulty ?? meant, bonus };
}

function checkFor(resolution: Resolution, sheet: Sheet, given: CheckInput): void {
  const { actor } = resolution.context;
  const { secret, against } = given;
  const reason = given.reason === "check" ? "" : given.reason;
  const stated = statedFor(resolution, sheet, given);
  if (given.retry) {
    if (!actor.speakers.includes(sheet.id)) refuse(consentText.theirChoice(sheet.name));
    const { failed } = recordOf(sheet);
    if (failed?.name !== stated.what) refuse(whyNoRetry(sheet, failed !== undefined));
    retry(resolution, sheet, given.retry);
  } else if (against) {
    const theirs = { what: given.with ?? stated.what };
    oppose(
      resolution,
      [
        [sheet, stated],
        [resolution.named(against), theirs],
      ],
      { reason, secret },
    );
  } else if (stated.what === "CON" && has(sheet, "dying") && actor.role === "dm") rollToLive(resolution, sheet);
  else if (!takesOwnRoll(resolution, sheet, termsOf(sheet, stated))) {
    const call = { action: ownCheck.name, input: { ...stated, asked: true } };
    const dice = testName(stated.what, stated.difficulty ?? "regular");
    const isAsked =
      given.ask && !secret && ask(resolution, sheet, { dice, words: askingFor(dice, stated.bonus), reason, call });
    if (!isAsked) attempt(resolution, sheet, stated, { reason, secret });
  }
}

export const check = defineRule({
  name: "check",
  description:
    "Roll a skill, a characteristic or Luck. bonus: bonus dice, negative for penalty dice. ask: players roll, by a button. against (and with, their skill): opposed. dc: only the skill of someone with no sheet. retry: a player pushes their failed check, or spends Luck on it.",
  tool: true,
  input: dmInput,
  play(resolution, given) {
    const { what, dc, difficulty, bonus, reason, secret } = given;
    const done = new Set<string>();
    for (const who of given.who) {
      const isStranger = dc !== undefined && !sheetOrStranger(resolution.context, who);
      const sheet = isStranger ? undefined : resolution.named(who);
      if (!sheet)
        rollCheck(resolution, sheet, termsOf(sheet, { what, value: dc, difficulty, bonus }), {
          who: label.parse(who),
          reason,
          secret,
        });
      else if (!done.has(sheet.id)) checkFor(resolution, sheet, given);
      if (sheet) done.add(sheet.id);
    }
  },
});

/** Only a GM may roll for a monster, whose value a player could otherwise work out. */
function rollerNamed(resolution: Resolution, name: string): Sheet {
  const sheet = resolution.named(name);
  return sheet.kind === "monster" && resolution.context.actor.role === "player"
    ? refuse(percentileText.notTheirs)
    : sheet;
}

export const ownCheck = defineRule({
  name: "own_check",
  description: "Make a check as a player types it, or as its button does.",
  tool: false,
  input: statedSchema.extend({
    who: namesSchema.optional(),
    times: z.int().min(1).max(MAX_REPEATS).default(1),
    secret: z.boolean().optional(),
    asked: z.boolean().optional(),
    comment: label.optional(),
    reason: label.optional(),
  }),
  play(resolution, { who: names, times, secret, asked, reason, comment: typed, ...given }) {
    const [who] = names ?? [];
    const sheet = who === undefined ? undefined : rollerNamed(resolution, who);
    // A name that no rule or sheet knows is only the player's own word for the roll.
    const isKnown = given.value === undefined || traitNamed(given.what) || (sheet && valueFor(sheet, given.what));
    const stated = isKnown ? given : { ...given, what: "" };
    const comment = [!isKnown && given.what, typed].filter(Boolean).join(" ");
    if (sheet && times === 1) return attempt(resolution, sheet, stated, { reason, comment, secret, asked });
    for (let made = 0; made < times; made++) rollCheck(resolution, sheet, termsOf(sheet, stated), { comment, secret });
  },
});

const sideSchema = statedSchema.extend({ who: z.string() });

export const opposed = defineRule({
  name: "opposed",
  description: "Make an opposed check, as a player types it.",
  tool: false,
  input: z.object({ sides: z.tuple([sideSchema, sideSchema]) }),
  play(resolution, { sides: [first, second] }) {
    oppose(
      resolution,
      [
        [rollerNamed(resolution, first.who), first],
        [second.value === undefined ? resolution.named(second.who) : rollerNamed(resolution, second.who), second],
      ],
      {},
    );
  },
});

export const secondChance = defineRule({
  name: "retry",
  description: "Push your failed check, or spend Luck on it.",
  tool: false,
  input: z.object({ way: z.enum(WAYS), id: shortName.optional() }),
  play: (resolution, { way, id }) => retry(resolution, resolution.named("me"), way, id),
});

export const roll = knowingDamageBonus(plainRoll, "dice", "who");

export const tens = defineRule({
  name: "tens",
  description: "Roll a d100 with bonus or penalty dice, against nothing.",
  tool: false,
  input: z.object({ bonus: extraDiceSchema, secret: z.boolean().optional(), comment: label.optional() }),
  play(resolution, { bonus, secret, comment }) {
    const sheet = sheetById(resolution.context.state, resolution.context.actor.me);
    const made = { ...rollD100(resolution.chance, bonus), comment: comment || undefined };
    const sources = percentileText.extraDice(bonus);
    resolution.emit({ type: "rolled", ...(sheet && subjectOf(sheet)), roll: made, sources, secret, reason: "" });
  },
});
