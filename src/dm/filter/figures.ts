import { hasRole, is, since, type Token, until, withRole } from "./tokens.js";

/** A number's meaning is looked for within this many words, which keeps the check linear. */
export const REACH = { before: 24, after: 8, unknown: 3 };
const FRACTION = /^(?:\/|of(?: \S+){0,2}?) (\d+)/;
const [ROLL, HP, OTHER] = (["dice", "hp", "other"] as const).map((unit) => ({ text: "", unit, roles: [unit] }));

/** A figure is a number, such as "5/12 HP" or "1 gold and 3 silver", and the words around it. */
export interface Figure extends Pick<Token, "isScore" | "quoted"> {
  number: number;
  outOf?: number;
  worth?: number;
  /** The noun is a unit that follows the number. The label is the noun, or else a unit that the context suggests. */
  noun?: Token;
  label?: Token;
  /** The clause is `before` since its last pause, and the lead is the clause since its last unknown word. */
  before: Token[];
  clause: Token[];
  lead: Token[];
  /** The tail runs on to a pause or a number, and the sentence is every word within reach. */
  tail: Token[];
  sentence: Token[];
}

export function figuresIn(tokens: Token[]): Figure[] {
  const figures: Figure[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const isOneCoin = is(tokens[at], "a") && tokens[at + 1]?.coin && nounAt(tokens, at + 1);
    const { number = isOneCoin ? 1 : undefined, isScore, quoted } = tokens[at] ?? {};
    if (number === undefined) continue;
    const before = tokens.slice(Math.max(0, at - REACH.before), at);
    const { end, ...quantity } = quantityAt(tokens, at, number);
    at = end - 1;
    // The 3 of "14 + 3" is a modifier, and the sum goes on after it.
    if (!quantity.noun && is(before.at(-1), "sign") && (!before.at(-2)?.unit || is(before.at(-2), "dice"))) continue;
    const [clause, after] = [since(before, "pause"), tokens.slice(end, end + REACH.after)];
    const words = { before, clause, lead: since(clause, "unknown"), tail: until(after, "pause", "number") };
    const figure = { number, isScore, quoted, ...quantity, ...words, sentence: [...before, ...after] };
    figures.push({ ...figure, label: figure.noun ?? labelOf(figure) });
  }
  return figures;
}

/** Reads on through a number's maximum, its unit and any smaller coins. */
function quantityAt(tokens: Token[], at: number, number: number): Partial<Figure> & { end: number } {
  const next = tokens.slice(at + 1, at + 6).map((token) => token.number ?? token.text.replaceAll(" ", ""));
  const [fraction, outOf] = FRACTION.exec(next.join(" ")) ?? [];
  let end = at + 1 + (fraction?.split(" ").length ?? 0);
  const noun = nounAt(tokens, end);
  if (noun) end = tokens.indexOf(noun, end) + 1;
  const from = end + (/^(?:and|[,、和与])$/.test(tokens[end]?.text ?? "") ? 1 : 0);
  const [count, coin = Infinity] = [tokens[from]?.number, tokens[from + 1]?.coin];
  const rest = count && coin < (noun?.coin ?? 0) ? quantityAt(tokens, from, count) : { worth: 0, end };
  const worth = noun?.coin && number * noun.coin + (rest.worth ?? 0);
  return { outOf: Number(outOf) || undefined, noun, worth, end: rest.end };
}

/** Finds the unit that follows a number, perhaps after an adjective, as in "3 slashing damage". */
function nounAt(tokens: Token[], at: number): Token | undefined {
  const isAdjective = is(tokens[at], "unknown", "wounds", "maximum") && tokens[at]?.text.length !== 1;
  const [noun, next] = tokens.slice(isAdjective ? at + 1 : at, at + 3);
  if (!noun?.unit || is(noun, "dice") || is(next, "dice")) return undefined;
  if (is(noun, "coins") && !noun.coin) return /^(?:coins?|. 币|💰|🪙)$/.test(noun.text) ? noun : undefined;
  // "3 silver rings", "two healing potions" and 两个血印 do not count the unit that they begin with.
  const mayDescribe = noun.coin ? /^(?:[a-z]{3,}[^s]|.)$/ : /^(?:heal|血$)/;
  return is(next, "unknown", "coins", "body") && mayDescribe.test(noun.text) ? undefined : noun;
}

/** A bare number counts what is spoken of nearest to it: "HP: 5", "19 on the die", "takes 3 damage and drops to 2". */
function labelOf(figure: Figure): Token | undefined {
  const { number, outOf, isScore, before, clause, lead, tail, sentence } = figure;
  const last = before.at(-1);
  const hasArticle = is(before.at(is(last, "unknown") ? -2 : -1), "a");
  const reach = isScore || hasArticle ? REACH.unknown : 0;
  const nearest = (words: Token[]): Token | undefined => {
    const at = words.findIndex(({ unit }) => unit && !(hasArticle && unit === "other"));
    return withRole(words.slice(0, at), "unknown").length <= reach ? words[at] : undefined;
  };
  const trailing = is(tail[0], "links") && !last?.unit && tail.slice(0, 4).find(({ unit }) => unit);
  if (trailing && (isScore || (number > 1 && (!is(tail[0], "of") || tail[1]?.text === "your")))) return trailing;
  const governor = clause.findLast((token) => !is(token, "someone", "a", "of"));
  if (!isBare(figure, hasArticle) || is(governor, "compares")) return OTHER;
  if (last?.text === "for" && hasRole(clause, "wounds", "body")) return HP;
  // A clause about something else, such as "and the clock strikes 9", borrows no earlier unit.
  const isAside = hasRole(since(clause, "number"), "unknown") && !is(last, "to");
  const counted = before.findLastIndex((word, at) => is(word, "number") && is(before[at + 1], "unknown"));
  const label = nearest((isAside ? since(clause, "number") : before.slice(counted + 1)).toReversed());
  if (isScore && is(last, "undergoes") && (!label || is(label, "dice"))) return HP;
  // "Rolls in at 5" says when.
  if (label) return is(label, "dice") && last?.text === "at" && !hasRole(lead, "dice", "sums") ? OTHER : label;
  const isResult = hasArticle || is(last, "your") || last?.text === "'s" || hasRole(lead, "sums");
  if (isScore && (isResult || is(nearest(until(sentence.slice(before.length), "number")), "dice"))) return ROLL;
  return hasRole(outOf ? before.slice(-6) : lead, "someone") && (outOf || hasRole(lead, "left")) ? HP : undefined;
}

/** The 4 of "4 candles" is not bare. */
function isBare({ number, isScore, before, tail: [next, second] }: Figure, hasArticle: boolean): boolean {
  const last = before.at(-1);
  if (isScore && is(last, "of") && is(before.at(-2), "dice")) return true;
  // The word after "a 9" or "your 9" is a verb if it takes an object.
  if (is(next, "unknown")) return number > 1 && (hasArticle || is(last, "your")) && is(second, "the", "someone");
  if (next?.unit) return is(next, "dice") && (hasArticle || is(last, "dice") || next.text === "to hit");
  if (isScore) return true;
  // A number in words is often a pronoun, an hour or an idiom, so it needs a plainer link.
  if (next ? is(next, "of") : is(last, "dice")) return !next;
  return is(last, "a", "to") || (number > 1 && (hasArticle || is(last, "is", "from", "has", "left")));
}
