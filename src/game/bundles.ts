import { nameKey } from "../base/strings.js";
import { thingKey } from "./names.js";
import { numberField } from "./sheet.js";
import { type GameState, sheetByName } from "./state.js";

// The DM gives a cost and what it buys as separate calls, in any order. This works out which belong together. Linking
// too much only delays a change, whereas linking too little hands out goods for nothing, so a doubt is settled for a link.

export interface Call {
  name: string;
  input: Record<string, unknown>;
}

/** A party is a sheet's id, or else the key of a name in the world. */
interface Party {
  key: string;
  hasSheet: boolean;
}

interface Stake {
  kind: "coins" | "item" | "resource" | "heal" | "condition" | "damage" | "attack";
  from?: Party;
  to?: Party;
  /** This is the key of the item, the resource or the weapon. */
  thing: string;
  words: Set<string>;
}

const FILLER = new Set("the and for from with his her their its one two into out off was has".split(" "));
const REMEDY = /potion|draught|elixir|salve|tonic|balm|bandage|herb|heal|cure|药|丹|绷带|治|疗/;

/** Reduces words to their first letters, and Chinese to pairs of characters, so that "heals" meets "healing". */
function stemsOf(text: string): string[] {
  const found = nameKey(text.slice(0, 500)).matchAll(/([a-z]{3,})|(?=(\p{sc=Han}{2}))/gu);
  return [...found].flatMap(([, word = "", pair]) => pair ?? (FILLER.has(word) ? [] : word.slice(0, 4)));
}

/** Reads what a call would move. It goes by the input alone, so that it also works for a call that is refused. */
function stakeOf({ name, input }: Call, state: GameState, names: Set<string>): Stake | undefined {
  const text = (key: string): string => (typeof input[key] === "string" ? input[key] : "");
  const party = (key: string): Party => {
    const sheet = sheetByName(state, text(key));
    return { key: sheet?.id ?? thingKey(text(key)), hasSheet: sheet !== undefined };
  };
  const thing = text("item") || text("name") || text("weapon");
  const words = new Set(stemsOf(`${thing} ${text("reason")}`).filter((stem) => !names.has(stem)));
  const about = { thing: thingKey(thing), words };
  if (name === "give" && input.price && !party("from").hasSheet)
    return { kind: "coins", from: party("to"), to: party("from"), ...about };
  if (name === "pay" || name === "give")
    return { kind: name === "pay" ? "coins" : "item", from: party("from"), to: party("to"), ...about };
  if (name === "track" && numberField(thing) !== "xp")
    return { kind: "resource", [Number(input.change) < 0 ? "from" : "to"]: party("who"), ...about };
  if (name === "heal" || name === "condition" || name === "damage") return { kind: name, to: party("who"), ...about };
  return name === "attack" ? { kind: name, from: party("who"), ...about } : undefined;
}

const isSame = (a?: Party, b?: Party): boolean => a !== undefined && a.key === b?.key;

/** Scores how plainly a call is what a cost is for. A score of 0 means that it is not. */
function affinity(cost: Stake, other: Stake, areNeighbours: boolean): number {
  const { from: payer, to: payee } = cost;
  if (!payer || cost.kind === "attack" || cost === other) return 0;
  if (isSame(payer, other.to) && isSame(payee, other.from)) return 8;
  const sharesWords = [...cost.words].some((word) => other.words.has(word));
  // Here something is used up or sold, and is not handed to anyone on the books.
  const isUse = cost.kind !== "coins" && payer.hasSheet && !payee?.hasSheet;
  if (other.kind === "attack") return isUse && sharesWords && isSame(payer, other.from) ? 4 : 0;
  if (other.kind === "damage") return isUse && sharesWords ? 4 : 0;
  if (other.from && isSame(payee, other.from) && payee?.key !== thingKey("world")) {
    // Either an item is passed on, or one character pays for what another gets.
    if (payee?.hasSheet && cost.kind === "item" && cost.thing === other.thing) return 8;
    if (!payee?.hasSheet) return 1;
  }
  if (!payer.hasSheet || other.from?.hasSheet) return 0;
  const isOwnGain = isSame(payer, other.to) && (other.kind !== "condition" || (isUse && areNeighbours));
  const isCure = other.kind === "heal" && isUse && (cost.kind === "resource" || REMEDY.test(cost.thing));
  const isNamed = sharesWords && (isUse || isOwnGain || other.kind === "heal");
  return 4 * Number(isNamed) + 2 * Number(isOwnGain) + Number(isCure);
}

/** Returns, for each call, the places of all the calls that stand, wait or fall with it, its own included. */
export function bundlesOf(calls: Call[], state: GameState): number[][] {
  const names = new Set(state.sheets.flatMap(({ name }) => stemsOf(name)));
  const stakes = calls.map((call) => stakeOf(call, state, names));
  const scoresOf = (cost: Stake | undefined, at: number): number[] =>
    stakes.map((other, place) => (cost && other ? affinity(cost, other, Math.abs(at - place) === 1) : 0));
  // A cost that is plainly for something is not also taken to be for what it only might have bought.
  const matrix = stakes
    .map(scoresOf)
    .map((row) => (Math.max(...row) > 1 ? row.map((one) => (one > 1 ? one : 0)) : row));
  const bundles = calls.map((_, place) => [place]);
  for (const place of calls.keys()) {
    const scores = matrix.map((row) => row[place] ?? 0);
    // Two people who each drink a potion get their own healing, and do not wait for each other.
    const best = Math.max(1, ...scores);
    const joined = new Set(bundles.filter((_, i) => i === place || scores[i] === best).flat());
    const bundle = [...joined].sort((a, b) => a - b);
    for (const member of bundle) bundles[member] = bundle;
  }
  return bundles;
}
