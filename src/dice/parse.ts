import { diceText } from "../text/dice.js";
import { refuse } from "../text/refusal.js";
import { applyAdvantage, EDGE, EDGE_IN_COMMENT } from "./advantage.js";
import { Cursor, isDigit } from "./cursor.js";
import { MAX_DICE, MAX_LENGTH, MAX_REPEATS } from "./limits.js";
import { readComment } from "./read-comment.js";
import { ExpressionReader, type RollOptions } from "./read-expression.js";
import type { RollRequest } from "./tree.js";

/** Matches another bot's pasted command. Secret ones (/gmroll, .rh) are left out, since our roll would be public. */
const PASTED_COMMAND = /[/!.]?(?:roll|r)(?: +|(?=\d*d[\d%]))/y;
const PASTED_REPEAT = /[/!](?:rr|multiroll) +(\d+) +/y;
/** Matches the count in 6x 4d6, 6#4d6 and 6 4d6. */
const REPEAT = /(\d+)(?: *[x#] *(?=[-+({ ]*(?:\d*d[\d%f]|adv|dis|floor|ceil|round))| +(?=\d+d[\d%f]))/y;
const SIGNED_D20 = /[+-](?=d20(?!\d))/y;
/** These ask for a second tens die, which no modifier gives. Read as a sign, a drop or a comment, they would not get it. */
const SIGNED_D100 = /[+-]d(?:%|100(?!\d))/y;
const BONUS_DIE = new RegExp(
  String.raw`d(?:%|100) ?[bp]\d*(?![a-z<>=\d])|\b(?:bonus|penalty)(?: dic?e\b| *\d*$)|(?:[獎奖][勵励]|[懲惩][罰罚])(?:骰| *\d*$)|${EDGE_IN_COMMENT.source}`,
);
/** Dice Maiden separates several rolls with semicolons. */
const NEXT_ROLL = /[;；](?=[\s(（{+-]*(?:[\d０-９]+[\sx#]+)?[\d０-９]*[dｄＤ][\d０-９%f])/i;

/** Parses every roll that an input asks for. Names are looked up now, so a request can be rolled many times. */
export function parseAll(input: string, options: RollOptions = {}): RollRequest[] {
  if (input.length > MAX_LENGTH) refuse(diceText.cannotRoll(input, diceText.tooLong(MAX_LENGTH)));
  const requests: RollRequest[] = [];
  let rolls = 0;
  let dice = 0;
  for (const part of NEXT_ROLL.test(input) ? input.split(NEXT_ROLL) : [input]) {
    const reader = new ExpressionReader(new Cursor(part), options);
    const request = readRequest(reader);
    requests.push(request);
    rolls += request.repeats;
    for (const { count } of reader.dice) dice += count * request.repeats;
    if (request.repeats < 1 || rolls > MAX_REPEATS) reader.cursor.fail(diceText.badRepeats(MAX_REPEATS));
    if (dice > MAX_DICE) reader.cursor.fail(diceText.tooManyDice(MAX_DICE));
  }
  return requests;
}

/** Refuses an input that asks for more than one total. */
export function parseOne(input: string, options: RollOptions = {}): RollRequest {
  const requests = parseAll(input, options);
  const request = requests[0];
  if (requests.length === 1 && request?.repeats === 1) return request;
  return refuse(diceText.cannotRoll(input, diceText.oneRollOnly));
}

function readRequest(reader: ExpressionReader): RollRequest {
  const { cursor, edges, dice } = reader;
  cursor.skipSpaces();
  if (!isDigit(cursor.peek())) cursor.take(PASTED_COMMAND);
  const repeats = Number(cursor.take(isDigit(cursor.peek()) ? REPEAT : PASTED_REPEAT)?.[1] ?? 1);
  while (!isDigit(cursor.peek())) {
    const edge = cursor.take(EDGE) ?? cursor.take(SIGNED_D20);
    if (!edge) break;
    edges.push(edge[0]);
    cursor.skipSpaces();
  }
  if (cursor.sees(SIGNED_D100)) cursor.fail(diceText.noBonusDice);
  const expression = reader.read();
  if (dice[0]?.sides === 100 && dice[0].count === 1 && BONUS_DIE.test(cursor.text.replace(/#.*/, "")))
    cursor.fail(diceText.noBonusDice);
  const ending = cursor.ended ? undefined : readComment(cursor, dice.length > 0);
  if (ending) edges.push(...ending.edges);
  // Among other words an edge may be mere description, as in "2d6 sneak attack with advantage".
  const all = ending ? [...edges, ...ending.mentioned] : edges;
  if (all.length && !applyAdvantage(all, dice) && edges.length) cursor.fail(diceText.edgeNeedsD20);
  return { input: cursor.input, expression, repeats, comment: ending?.comment, hint: cursor.hint };
}
