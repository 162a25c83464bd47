import { NUMBERED, Sentences } from "./sentences.js";
import { hasRole, is, isCharacter, type Lexicon, type Token, until } from "./tokens.js";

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

const SPANS = "minutes|days?|nights?|weeks?|months?|morning|afternoon|evening";
const TIME_PASSES = new RegExp(
  [
    String.raw`\b(?:hours?|overnight|(?:next|following) (?:day|morning)|all (?:day|night|morning|afternoon))\b`,
    String.raw`\b(?:${SPANS}) (?:later|pass|go|slip|drag|crawl|wear|of (?:travel|\w+ing))`,
    String.raw`\b(?:after|takes?|spends?|waits?|walks?|rides?|travels?|march(?:es)?|sails?) (?:\S+ ){0,4}(?:${SPANS})\b`,
    String.raw`(?:^|\b(?:by|at|till) )(?:dawn|daybreak|sunrise|morning|noon|midday|evening|dusk|sunset|nightfall|midnight)(?: (?:you|they|the)\b|$)`,
    String.raw`\b(?:night|dusk|dawn|morning|evening|sun) (?:falls|comes|breaks|finds|sets|rises)\b`,
    "小时|时辰|[天日周月钟]之?后|[天日夜]过去|第二天|[次翌隔][日天]|整[天夜晚]|半天|天[亮黑]|入夜|夜幕|日落|[走行等过]\\S{1,2}[天日夜]",
  ].join("|"),
);
const SOMEONE_JOINS = new RegExp(
  [
    String.raw`\b(?:joins?|joined|accompan(?:y|ies)|(?:comes?|goes|tags?|travels?) (?:along|with (?:you|them|the party))|falls? in (?:beside|behind|with|step)|signs? on|is hired)\b`,
    String.raw`\b(?:your|their) (?:new )?(?:guide|companion|hireling)\b`,
    "加入|入[队伙]|同行|随行|结伴|[跟随和与]你们(?:一[起同道]|走|上路)|跟上你们|成为?你们的",
  ].join("|"),
);

/** Chinese is matched in Simplified characters, and without the spaces that joining its tokens leaves. */
const says = (pattern: RegExp, clause: Token[]): boolean =>
  pattern.test(
    clause
      .map(({ text }) => text)
      .join(" ")
      .replace(/ (?=\p{sc=Han})/gu, ""),
  );

/** Whoever is joining must not be in the party already. */
function showsJoining(clause: Token[]): boolean {
  const isInParty = clause[0]?.sheets?.every((sheet) => isCharacter(sheet) || (sheet.ally && !sheet.gone));
  return !isInParty && says(SOMEONE_JOINS, clause);
}

const TELLS = {
  wound: (clause: Token[]) => !hasRole(clause, "figurative") && showsWound(clause),
  payment: (clause: Token[]) => !hasRole(clause, "figurative") && showsPayment(clause),
  time: (clause: Token[]) => says(TIME_PASSES, clause),
  companion: showsJoining,
};
export type Tell = keyof typeof TELLS;

/** Finds the sentences that seem to narrate something that belongs in the books, for the audit to ask about. */
export function tellsOf(narration: string, lexicon: Lexicon): Record<Tell, string[]> {
  const tells: Record<Tell, string[]> = { wound: [], payment: [], time: [], companion: [] };
  for (const sentence of new Sentences().completed(narration, true)) {
    if (NUMBERED.test(sentence)) continue;
    const clauses: Token[][] = [[]];
    for (const token of lexicon.read(sentence)) {
      if (is(token, "pause")) clauses.push([]);
      else if (!token.quoted) clauses.at(-1)?.push(token);
    }
    const done = clauses.filter((clause) => !hasRole(clause, "supposes", "condition", "denies"));
    for (const tell of Object.keys(TELLS) as Tell[]) if (done.some(TELLS[tell])) tells[tell].push(sentence.trim());
  }
  return tells;
}
