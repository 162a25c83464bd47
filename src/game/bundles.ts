import { sharesWords, stemsOf, thingKey } from "./names.js";
import { namesSharedPurse, SHARED_PURSE } from "./shared-purse.js";
import { type GameState, sheetByName, sheetByPartOfName } from "./state.js";
import type { ActionContext } from "./system.js";

// The DM gives a cost and what it buys as separate calls, in any order. This works out which belong together. Linking
// too much only delays a change, whereas linking too little hands out goods for nothing, so a doubt is settled for a link.

export interface Call {
  name: string;
  input: Record<string, unknown>;
}

/** A party's key is a sheet's id, or else the key of a name in the world. Someone in the world has no side. */
interface Party {
  key: string;
  side?: "character" | "ally" | "foe";
}

interface Stake {
  kind: "coins" | "item" | "resource" | "skill" | "attack" | "damage" | "condition" | "heal" | "boon" | "raise";
  from?: Party;
  to?: Party;
  /** This is the key of the item, the resource or the weapon. */
  thing: string;
  words: Set<string>;
}

/** These inputs of `sheet` are worth paying for, whereas a name or a description is not. */
const RAISES = ["max_hp", "defense", "level", "stats", "attacks", "resources"];
/** A cost that is plainly for something scores above this. */
const MIGHT_BUY = 1;

const textOf = ({ input }: Call, key: string): string => (typeof input[key] === "string" ? input[key] : "");

const spawnedBy = (call: Call): string => textOf(call, "as") || textOf(call, "name");

function partyNamed(name: string, calls: Call[], state: GameState): Party {
  if (namesSharedPurse(name)) return { key: SHARED_PURSE.id, side: "ally" };
  const party = state.sheets.filter(({ kind, ally }) => kind === "character" || ally);
  const sheet = sheetByName(state, name) ?? sheetByPartOfName({ sheets: party }, name);
  const kind = thingKey(name.replace(/ \d+$/, ""));
  const monster = sheet ?? calls.find((one) => one.name === "spawn" && thingKey(spawnedBy(one)) === kind)?.input;
  const side = sheet?.kind === "character" ? "character" : monster && (monster.ally ? "ally" : "foe");
  return { key: sheet?.id ?? thingKey(name), side };
}

/** Reads what a call would move. It goes by the input alone, so that it also works for a call that is refused. */
function stakeOf(call: Call, calls: Call[], { state, actor }: ActionContext, names: Set<string>): Stake | undefined {
  const { name, input } = call;
  const party = (key: string): Party => partyNamed(textOf(call, key), calls, state);
  const thing = textOf(call, "item") || textOf(call, "name") || textOf(call, "weapon");
  const said = `${thing} ${textOf(call, "reason") || textOf(call, "arguments")}`;
  const about = { thing: thingKey(thing), words: new Set([...stemsOf(said)].filter((stem) => !names.has(stem))) };
  switch (name) {
    case "pay":
    case "give":
      if (input.price && !party("from").side) return { kind: "coins", from: party("to"), to: party("from"), ...about };
      return { kind: name === "pay" ? "coins" : "item", from: party("from"), to: party("to"), ...about };
    case "split":
      return { kind: "coins", from: party("from"), to: partyNamed(SHARED_PURSE.name, calls, state), ...about };
    case "track":
      return {
        kind: "resource",
        [String(input.change).trim().startsWith("-") ? "from" : "to"]: party("who"),
        ...about,
      };
    case "condition": {
      const isStruck = (one: Call): boolean =>
        ["attack", "damage"].includes(one.name) &&
        thingKey(textOf(one, one.name === "attack" ? "target" : "who")) === thingKey(textOf(call, "who"));
      // A condition that comes with a blow is part of the harm.
      const kind = input.end ? "heal" : calls.some(isStruck) ? "damage" : name;
      return { kind, to: party("who"), ...about };
    }
    case "heal":
    case "damage":
      return { kind: name, to: party("who"), ...about };
    case "sheet": {
      // The shaping of a draft is not bought, unless its reason says so.
      const to = sheetByName(state, textOf(call, "who"))?.draft ? undefined : party("who");
      return RAISES.some((key) => key in input) ? { kind: "raise", to, ...about } : undefined;
    }
    case "spawn":
      return { kind: "boon", to: partyNamed(spawnedBy(call), calls, state), ...about };
    case "skill": {
      const named = [party("arguments"), party("who")].find(({ side }) => side);
      const [speaker, another] = actor.speakers;
      return {
        kind: name,
        to: named ?? (speaker && !another ? { key: speaker, side: "character" } : undefined),
        ...about,
      };
    }
    case "rest":
      return { kind: "boon", to: party("who").side ? party("who") : { key: "party", side: "ally" }, ...about };
    case "attack":
      return { kind: name, from: party("who"), ...about };
    default: {
      // What someone outside the party does for a target, such as a priest's spell, may have been paid for.
      const [target] = Array.isArray(input.targets) && party("who").side !== "character" ? input.targets : [];
      return target && !state.fight
        ? { kind: "boon", to: partyNamed(String(target), calls, state), ...about }
        : undefined;
    }
  }
}

const isSame = (a?: Party, b?: Party): boolean => a !== undefined && a.key === b?.key;
const isFriend = (party?: Party): boolean => party?.side === "character" || party?.side === "ally";

/** Returns true if a cost might be for a call that says nothing about it. Harm to the payer's own side never is. */
function mightBuy({ from: payer, to: payee, kind }: Stake, other: Stake, isUse: boolean): boolean {
  const isOwnSide = isFriend(other.to) !== (payer?.side === "foe");
  if (other.kind === "attack") return isUse;
  // What one character puts down or uses up does not raise another's sheet.
  if (other.kind === "raise" && isUse) return isSame(payer, other.to);
  if (other.kind === "damage") return isUse && other.to?.side !== undefined && !isOwnSide;
  // What one character hands another can do something only for the one who takes it.
  if (payee?.side === "character") return kind === "item" && isSame(payee, other.to) && !other.from;
  return isOwnSide || other.kind === "skill" || (other.kind === "condition" && isUse);
}

/** Scores how plainly a call is what a cost is for. A score of 0 means that it is not. */
function affinity(cost: Stake, other: Stake): number {
  const { from: payer, to: payee } = cost;
  const isNamed = sharesWords(cost.words, other.words);
  // What a skill costs cannot be read from its call, so only its words can tie something to it.
  if (cost.kind === "skill") return isNamed && !other.from && other.kind !== "skill" ? 3 : 0;
  if (!payer || cost.kind === "attack" || cost === other) return 0;
  if (isSame(payer, other.to) && isSame(payee, other.from)) return 8;
  // A hireling comes for their wage, whatever else they are handed.
  if (cost.kind === "coins" && other.kind === "boon" && isSame(payee, other.to)) return 8;
  // Here something is used up or sold, and is not handed to anyone on the books.
  const isUse = cost.kind !== "coins" && payer.side !== undefined && !payee?.side;
  const might = mightBuy(cost, other, isUse) ? MIGHT_BUY : 0;
  if (other.kind === "attack" && !isSame(payer, other.from)) return 0;
  if (other.kind === "attack" || other.kind === "damage") return isUse && isNamed ? 4 : might;
  const isFromPayee = isSame(payee, other.from) && payee?.key !== thingKey("world");
  if (isFromPayee && payee?.side && cost.kind === "item" && cost.thing === other.thing) return 8;
  // Gifts from the world and loot from a foe cost nothing. Between two strangers, the payer is a character, misspelt.
  const isFree = payer.side ? payer.side === "foe" && !isUse : payee?.side !== undefined;
  const hasOwnSource = other.from?.side && !(isFromPayee && payee?.side !== "character");
  if (isFree || hasOwnSource) return 0;
  const isOwnGain = isSame(payer, other.to) && other.kind !== "condition";
  return 4 * Number(isNamed && (payee?.side !== "character" || !other.from)) + 2 * Number(isOwnGain) + might;
}

/** Returns, for each call, the places of all the calls that stand, wait or fall with it, its own included. */
export function bundlesOf(calls: Call[], context: ActionContext): number[][] {
  const names = new Set(context.state.sheets.flatMap(({ name }) => [...stemsOf(name)]));
  const stakes = calls.map((call) => stakeOf(call, calls, context, names));
  const scores = stakes.map((cost) => stakes.map((other) => (cost && other ? affinity(cost, other) : 0)));
  // Two people who each drink a potion get their own healing, and do not wait for each other.
  const best = calls.map((_, place) => Math.max(MIGHT_BUY, ...scores.map((row) => row[place] ?? 0)));
  const bundles = calls.map((_, place) => [place]);
  for (const [at, row] of scores.entries()) {
    const closest = [...calls.keys()].filter((place) => row[place] === best[place]);
    const plain = closest.filter((place) => row[place] !== MIGHT_BUY);
    // A cost that is plainly for something buys only that and more of the same. Any other buys whatever nothing else does.
    const words = new Set(plain.flatMap((place) => [...(stakes[place]?.words ?? [])]));
    const isLikePlain = (place: number): boolean =>
      plain.includes(place) || sharesWords(stakes[place]?.words ?? new Set(), words);
    const bought = plain.length ? closest.filter(isLikePlain) : closest;
    const bundle = [...new Set([at, ...bought].flatMap((place) => bundles[place] ?? []))].sort((a, b) => a - b);
    for (const member of bundle) bundles[member] = bundle;
  }
  return bundles;
}
