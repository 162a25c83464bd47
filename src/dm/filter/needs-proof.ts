import type { Claim } from "./claims.js";
import { hasRole, is, isCharacter, since, withRole } from "./tokens.js";

/** Only a number that is stated as a fact about the books has to be found in them. */
export function needsProof(claim: Claim, unitsBooked: Set<string>): boolean {
  const { number, outOf, label, noun, kind, owners, before, sentence } = claim;
  if (!label?.unit || is(label, "other") || isSupposed(claim)) return false;
  if (is(label, "coins")) return isPartyMoney(claim, unitsBooked.has("coins"));
  // Everyone sees a monster fall, and "At 0 HP you are down" is only a rule.
  if (number === 0 && !outOf) return owners.every(isCharacter) && hasRole(before, "someone");
  if (kind === "total" || hasRole(sentence, "someone")) return true;
  // An amount that concerns nobody may be the strength of a potion for sale.
  return !hasRole(sentence, "coins", "supposes") && (unitsBooked.has(label.unit) || is(noun, "changes") || !kind);
}

/** Speech, a price, an offer, a choice, a rule, a possibility and a denial state nothing. */
function isSupposed({ label, kind, quoted, isChoice, before, clause, lead, tail, sentence }: Claim): boolean {
  if (quoted ? !is(label, "hp") : isChoice && kind !== "total") return true;
  // "Your roll of 24" and "your last 2 HP" take the number for granted, whatever is then supposed of it.
  const isGiven = is(lead.at(-1), is(label, "dice") ? "of" : "left") && hasRole(lead.slice(-4), "your");
  if (isGiven) return hasRole(since(lead, "your"), "supposes");
  if (hasRole(tail, "threshold") || (is(before[0], "instructs") && is(before[1], "a"))) return true;
  if (hasRole(kind === "total" ? clause : sentence, "condition")) return true;
  if (hasRole(hasRole(lead, "changes") ? lead : clause, "denies")) return true;
  // "It costs 5 gold" is only a price, but "it costs Bram 5 gold" is a payment.
  return clause.some((word, at) => is(word, "supposes") && !(is(word, "changes") && is(clause[at + 1], "someone")));
}

/** Most money in a story is a price or a stranger's. It is the party's when it changes hands, or when they hold it. */
function isPartyMoney({ noun, kind, owners, before, clause, lead, tail }: Claim, wasBooked: boolean): boolean {
  const verb = since(clause, "party");
  const gap = withRole(verb, "unknown").length;
  if (kind !== "total" && hasRole([...clause, ...tail], "changes") && !hasRole(verb, "sees"))
    return wasBooked || (hasRole(clause, "changes") && hasRole([...before, ...tail.slice(0, 3)], "party"));
  if (!owners.some(isCharacter)) return false;
  const words = [...(hasRole(clause, "unknown") ? clause : before), ...tail];
  const purse = words.findLastIndex((word) => is(word, "coins") && !(word.coin && noun));
  if (purse >= 0) return is(words[purse - 2], "someone") || !is(words[purse - 1], "a", "of");
  if (!(kind || wasBooked) || hasRole(verb, "sees") || (gap && hasRole(verb, "they"))) return false;
  const isLeft = hasRole([...lead, ...tail.slice(0, 3)], "left");
  // A clause with no subject carries on from the one before it, as the last of "Mira: 5 HP, 25 cp" does.
  const carriesOn = hasRole(before, "party") && (is(clause[0], "has") || hasRole(before, "hp"));
  if (!hasRole(clause, "party", "they")) return !gap && (isLeft || carriesOn || is(tail[0], "to"));
  if (isLeft || !gap) return isLeft || hasRole(lead, "has", "sums", "to") || is(clause.at(-2), "unknown");
  // The sum may be the object of a verb that is not known, as in "you shell out 3 gold".
  return gap <= 2 && is(verb.at(-1), "unknown") && verb.every((word) => is(word, "unknown", "a", "the", "has"));
}
