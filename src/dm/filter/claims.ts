import type { SheetView } from "../../game/view.js";
import { type Figure, figuresIn, REACH } from "./figures.js";
import type { KnownNumbers } from "./known-numbers.js";
import { NUMBERED } from "./sentences.js";
import { hasRole, is, isCharacter, Lexicon, since, type Token, withRole } from "./tokens.js";

/** A claim is what a sentence says of one figure, with the verb that stands at `verbAt` in its clause. */
export interface Claim extends Figure {
  /** A figure with no kind may be a total or an amount. */
  kind?: "total" | "maximum" | "amount";
  owners: SheetView[];
  verbAt: number;
  isChoice: boolean;
}

export class ClaimReader {
  readonly #lexicon: Lexicon;
  /** The sentence before says who "she" is, and a line such as "HP:" labels the numbers below it. */
  #previous: Token[] = [];

  constructor(readonly known: KnownNumbers) {
    this.#lexicon = new Lexicon(known.sheets, known.currency);
  }

  claimsIn(sentence: string): Claim[] {
    const tokens = this.#lexicon.read(sentence.replace(NUMBERED, "").replace(/^\s*- /, ""));
    const isValue = tokens.find((token) => !token.sheets && !is(token, "is", "pause"))?.number !== undefined;
    const isChoice = NUMBERED.test(sentence) || (/^\s*[-*•] /.test(sentence) && is(tokens[0], "changes"));
    const claims = figuresIn([...(isValue ? since(this.#previous, "number") : []), ...tokens]).map((figure) => {
      const kind = kindOf(figure);
      const people = peopleOf(figure, kind);
      const owners = people.length ? people.flatMap((word) => this.#meant(word, figure.before)) : this.known.sheets;
      return { ...figure, kind, owners, verbAt: figure.clause.findLastIndex(isVerb), isChoice };
    });
    if (!isValue && tokens.length) this.#previous = tokens.slice(-REACH.before);
    return claims;
  }

  #meant(word: Token, before: Token[]): SheetView[] {
    const { sheets, players } = this.known;
    const named = (before.some((one) => one.sheets) ? before : this.#previous).flatMap((one) => one.sheets ?? []);
    if (word.sheets || is(word, "they")) return word.sheets ?? named;
    if (!is(word, "party")) return sheets.filter((sheet) => !isCharacter(sheet));
    const isAddressed = is(before[0], "party") && before[1]?.text === ",";
    const speakers = sheets.filter(({ id }) => players.speakers.includes(id) || !players.speakers.length);
    return [...(isAddressed ? [] : speakers), ...named].filter(isCharacter);
  }
}

/** "Your hand", "the wound" and 失去的 are no verbs. */
const isVerb = (word: Token, at: number, all: Token[]): boolean =>
  is(word, "changes", "has", "left", "wounds") && !is(all[at - 1], "a", "the", "your") && all[at + 1]?.text !== "的";

/** The words nearest to a figure decide whether it is how much there is, or how much changed. */
function kindOf({ label, noun, outOf, clause, lead, tail }: Figure): Claim["kind"] {
  const [last, verb] = [clause.at(-1), withRole(clause, "has", "left", "changes").at(-1)];
  if (is(label, "dice")) return "total";
  if (hasRole([...clause.slice(-4), ...tail.slice(0, 1)], "maximum")) return "maximum";
  if (is(last, "sign") || is(noun, "changes") || (!noun && last?.text === "for")) return "amount";
  if (is(last, "to", "from") || is(tail[0], "left") || tail[0]?.text === "→") return "total";
  // "The thirty copper" points back to a sum that is known already, which may be either.
  if (is(last, "the", "your") || hasRole(tail, "coins") || verb?.text.startsWith("count")) return undefined;
  if (verb) return is(verb, "changes") && (!is(verb, "left") || verb === last) ? "amount" : "total";
  if (is(label, "changes") || is(tail[0], "changes")) return "amount";
  // The colon of "Done: two points become a slot" labels nothing, and begins a statement.
  const isSubject = last?.text === ":" && !hasRole(clause, "someone") && tail.length > 0;
  return outOf || !noun || (hasRole(lead, "is") && !isSubject) ? "total" : undefined;
}

/** Finds the words for whose figure it is, where the sentence makes that plain. */
function peopleOf({ label, before, clause, lead, tail, sentence }: Figure, kind: Claim["kind"]): Token[] {
  const [people, earlier] = [withRole(clause, "someone"), withRole(before, "someone")];
  // A roll concerns two sides, so it is pinned on someone only where its clause begins with them.
  if (is(label, "dice")) return clause[0]?.sheets || is(clause[0], "party") ? people : [];
  if (kind !== "amount" && people.length) return people.slice(-1);
  if (kind !== "amount") return withRole(earlier.length ? [...before, ...tail] : sentence, "someone");
  if (is(clause[0], "undergoes")) return earlier;
  // Whoever begins the clause may deal the blow, and not take it.
  const isAgent = is(label, "hp") && hasRole(clause.slice(0, 2), "someone") && !hasRole(lead, "undergoes");
  return [...people.slice(isAgent ? 1 : 0), ...withRole(tail, "someone")].filter((word) => !is(word, "they"));
}
