import type { Claim } from "./claims.js";
import { hasRole, is, isCharacter, since, type Token, withRole } from "./tokens.js";

/** A price or a find changes hands after all in "…, and you pay" and "… and pocket it". */
const PAID = /^(?:, )?(?:(?:and |which )?(?:you|你) (?:pay|hand|付)|and (?:pocket|take))(?: (?:it|them|with|[.,。])|$)/;

/** Only a number that is stated as a fact about the books has to be found in them. */
export function needsProof(claim: Claim, booked: Set<number>): boolean {
  const { number, outOf, label, kind, owners, quoted, isChoice, before, tail, sentence } = claim;
  if (!label?.unit || is(label, "other") || (quoted ? !is(label, "hp") : isChoice && kind !== "total")) return false;
  const sequel = sentence.slice(before.length + tail.length).map(({ text }) => text);
  if (is(label, "coins")) return PAID.test(sequel.join(" ")) || (!isSupposed(claim) && isPartyMoney(claim, booked));
  // Everyone sees a monster fall, and "At 0 HP you are down" is only a rule.
  if (number === 0 && !outOf && !(owners.every(isCharacter) && hasRole(before, "someone"))) return false;
  // An amount that concerns nobody may be the strength of a potion for sale.
  return !isSupposed(claim) && (kind === "total" || hasRole(sentence, "someone") || !hasRole(sentence, "coins"));
}

/** A price, an offer, a rule, a possibility and a denial state nothing. */
function isSupposed({ label, kind, before, clause, lead, verbAt, tail }: Claim): boolean {
  // "Your roll of 24" and "your last 2 HP" take the number for granted, whatever is then supposed of it.
  const isGiven = is(lead.at(-1), is(label, "dice") ? "of" : "left") && hasRole(lead.slice(-4), "your");
  if (isGiven) return hasRole(since(lead, "your"), "supposes");
  if (hasRole([...clause.slice(-2), ...tail.slice(0, 1)], "bounds")) return true;
  if (hasRole([...(kind === "total" ? clause : since(before, "joins")), ...tail], "condition")) return true;
  return clause.some((word, at) => is(word, "supposes", "denies") && !word.isPerfective && governs(clause, at, verbAt));
}

/** "Can" governs the bite in "it can bite you for 6", but not in "before you can move it bites you for 6". */
function governs(clause: Token[], at: number, verbAt: number): boolean {
  // "It costs 5 gold" is only a price, but "it costs Bram 5 gold" and "you pay the price of 5 gold" are payments.
  if (at === verbAt) return !is(clause[at + 1], "someone") && !is(clause[at - 1], "party");
  if (at > verbAt) return !is(clause[verbAt], "gives");
  const gap = clause.slice(at + 1, verbAt);
  if (clause[verbAt]?.isPerfective || (is(clause[at], "denies") && is(gap.at(-1), "unknown"))) return false;
  return is(gap.at(-1), "to") || !gap.some((word, n) => n && is(word, "someone", "the") && !is(gap[n - 1], "links"));
}

/** Most money in a story is a price or a stranger's. It is the party's when it changes hands, or when they hold it. */
function isPartyMoney({ noun, kind, owners, before, clause, lead, verbAt, tail }: Claim, booked: Set<number>): boolean {
  const [verb, deed] = [clause[verbAt], since(clause, "party")];
  const gap = withRole(deed, "unknown").length;
  if (kind !== "total" && (is(verb, "changes") || hasRole(tail, "changes", "moves")) && !hasRole(deed, "sees")) {
    if (hasRole([...(is(clause[0], "a", "the") ? clause : before), ...tail], "party")) return true;
    // What a stranger pays can be the party's only if the party was paid.
    return is(verb, "gives", "loses") && !is(clause[verbAt - 1], "they") ? booked.has(1) : booked.size > 0;
  }
  if (!owners.some(isCharacter)) return false;
  const words = [...(hasRole(clause, "unknown") ? clause : before), ...tail];
  const purse = words.findLastIndex((word) => is(word, "coins") && !(word.coin && noun));
  if (purse >= 0) return is(words[purse - 2], "someone") || !is(words[purse - 1], "a", "of");
  if (hasRole(deed, "sees") || (gap && hasRole(deed, "they"))) return false;
  const isLeft = hasRole([...lead, ...tail.slice(0, 3)], "left");
  // A clause with no subject carries on from the one before it, as the last of "Mira: 5 HP, 25 cp" does.
  const carriesOn = hasRole(before, "party") && (is(clause[0], "has") || hasRole(before, "hp"));
  if (!hasRole(clause, "party", "they")) return !gap && (isLeft || carriesOn || is(tail[0], "to"));
  if (isLeft || !gap) return isLeft || hasRole(lead, "has", "sums", "to") || is(clause.at(-2), "unknown");
  // The verb may not be known, as in "you shell out 3 gold" and "you grease his palm with 3 gold".
  if (is(clause[0], "party") && /^(?:with|for)$/.test(clause.at(-1)?.text ?? "")) return true;
  return gap <= 2 && is(deed.at(-1), "unknown") && deed.every((word) => is(word, "unknown", "a", "the", "has"));
}
