import type { Claim } from "./claims.js";
import type { Figure } from "./figures.js";
import type { Fact, KnownNumbers } from "./known-numbers.js";
import { needsProof } from "./needs-proof.js";
import { hasRole, is, isCharacter, unitNamed } from "./tokens.js";

export function holds(claim: Claim, known: KnownNumbers): boolean {
  if (tellsSecret(claim, known)) return false;
  return !needsProof(claim, known.payments) || isInBooks(claim, known) || known.said.some((one) => repeats(claim, one));
}

function isInBooks(claim: Claim, known: KnownNumbers): boolean {
  const { number, outOf, worth, label, kind, sentence } = claim;
  const isKnown = (value: number, kinds: string[], coin?: number): boolean =>
    known.has(value, (fact) => kinds.includes(fact.kind) && (fact.coin ?? coin) === coin && fits(fact, claim));
  const kinds = [...(kind ? [kind] : ["total", "amount"]), ...(hasRole(sentence, "together") ? ["pooled"] : [])];
  if (!is(label, "coins")) return isKnown(number, kinds) && (!outOf || isKnown(outOf, ["maximum", "total"]));
  const coins = label?.coin ? [label.coin] : known.currency.map(({ value }) => value);
  return coins.some((value) => isKnown(Math.round(worth ?? number * value), kinds, value));
}

function fits({ unit, kind, sheet, past, sign }: Fact, claim: Claim): boolean {
  const { label, noun, clause, lead, tail, owners } = claim;
  if ((sheet && owners.length && !owners.includes(sheet)) || sign === -signOf(claim)) return false;
  if (past && !(hasRole([...clause, ...tail], "past") || is(lead.at(-1), "from") || is(tail[0], "to"))) return false;
  const wanted = is(lead.at(-1), "natural") ? "face" : label?.unit;
  if (unit === wanted) return true;
  const isOnSheet = !is(label, "hp", "coins", "dice");
  // A skill's name may stand for its value or for a roll of it.
  if (kind !== "amount") return unit === label?.text || (unit === "dice" && isOnSheet && !noun);
  // A unit that this sheet lacks may be another name for one that it has, as 理智 is for SAN.
  const isLacking = !sheet?.details?.resources.some(({ name }) => unitNamed(name) === wanted);
  return isOnSheet && isLacking && unit !== "hp" && unit !== "coins";
}

/** An amount is told as a gain (1), a loss (-1) or neither (0). "You give the ring for 3 gold" is neither. */
function signOf({ label, noun, clause, verbAt }: Claim): number {
  const [subject, verb, object] = [clause[verbAt - 1], clause[verbAt], clause[verbAt + 1]];
  if (!is(label, "coins")) return is(verb, "gains") ? 1 : -(is(verb, "loses", "wounds") || is(noun, "loses"));
  const paid = is(verb, "gains") ? 1 : -is(verb, "gives", "loses");
  return clause.at(-1)?.text === "for" ? 0 : is(subject, "party") ? paid : +(is(verb, "gives") && is(object, "party"));
}

/** A player's words vouch for an amount, or for a roll that is only mentioned, and never for a total. */
function repeats({ number, worth, label, lead, kind }: Claim, said: Figure): boolean {
  if (is(label, "dice")) return said.number === number && lead.every((w) => !is(w, "dice") || is(w, "natural"));
  const isSameUnit = said.label?.unit === label?.unit || !(said.label || is(said.tail[0], "unknown"));
  return kind !== "total" && isSameUnit && (said.worth && worth ? said.worth === worth : said.number === number);
}

/** A secret is stopped even if it is bare or supposed, unless it is plainly said of something else. */
function tellsSecret(claim: Claim, known: KnownNumbers): boolean {
  const { number, outOf = number, label, kind, owners, clause, sentence } = claim;
  const has = (value: number, kind: string, unit: string): boolean =>
    known.has(value, (fact) => fact.kind === kind && fact.unit === unit);
  const isHidden = hasRole(sentence, "hidden");
  const mayBeRoll = is(label, "dice") || !label || (!label.text && isHidden);
  if (mayBeRoll && has(number, "secret", "dice") && (isHidden || !has(number, "total", "dice"))) return true;
  if (!number || (label && !is(label, "hp")) || ![number, outOf].some((n) => has(n, "secret", "hp"))) return false;
  // "The brute" may be a monster that the sentence does not name.
  const isHeld = kind !== "amount" && (label || outOf !== number || hasRole(clause, "has", "left"));
  if (!hasRole(sentence, "someone")) return !!isHeld && hasRole(clause, "unknown");
  const isOfMonster = !hasRole(sentence, "party", "they") || !owners.some(isCharacter);
  return isOfMonster && (outOf !== number || kind !== "amount" || !isInBooks(claim, known));
}
