import { NUMBERED, Sentences } from "./sentences.js";
import { hasRole, is, type Lexicon, type Token, until } from "./tokens.js";

const hasSheet = (token: Token): boolean => Boolean(token.sheets) || is(token, "party");

/** A blow has to land on someone with a sheet: "stabs Mira", "sinks into your ankle", "Bram is wounded". */
function showsWound(clause: Token[]): boolean {
  if (hasRole(clause, "hp")) return hasRole(clause, "changes") && clause.some(hasSheet);
  const verb = clause.findLastIndex((token) => is(token, "wounds"));
  const [before, after] = [clause.slice(0, verb + 1), clause.slice(verb + 1, verb + 7)];
  const isPassive = hasRole(before.slice(-3), "suffers") && !before.at(-1)?.text.endsWith("ing");
  if (isPassive && before.some(hasSheet)) return true;
  const victim = verb < 0 ? -1 : after.findIndex((token) => hasSheet(token) || is(token, "they"));
  const isWhole = after.slice(0, 2).some(hasSheet) && !is(after[victim], "your") && !is(after[victim + 1], "of");
  return victim >= 0 && (isWhole || hasRole(after.slice(victim), "body"));
}

/** A character has to pay or buy, or coins have to be handed over or pocketed. */
function showsPayment(clause: Token[]): boolean {
  if (hasRole(clause, "trades") && hasRole(until(clause, "trades"), "party")) return true;
  const hasCoins = clause.some(({ coin, text }) => coin || /^coins?$/.test(text));
  return hasCoins && hasRole(clause, "changes") && hasRole(clause, "party", "gains");
}

/** Finds the sentences that seem to narrate a wound or a payment, for the audit to ask about. */
export function tellsOf(narration: string, lexicon: Lexicon): { wound: string[]; payment: string[] } {
  const tells = { wound: [] as string[], payment: [] as string[] };
  for (const sentence of new Sentences().completed(narration, true)) {
    if (NUMBERED.test(sentence)) continue;
    const clauses: Token[][] = [[]];
    for (const token of lexicon.read(sentence)) {
      if (is(token, "pause")) clauses.push([]);
      else if (!token.quoted) clauses.at(-1)?.push(token);
    }
    const done = clauses.filter((clause) => !hasRole(clause, "supposes", "condition", "denies", "figurative"));
    if (done.some(showsWound)) tells.wound.push(sentence.trim());
    if (done.some(showsPayment)) tells.payment.push(sentence.trim());
  }
  return tells;
}
