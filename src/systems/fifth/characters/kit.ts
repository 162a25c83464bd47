import { combine, findCoin, showMoney, worth } from "../../../game/coins.js";
import { findNamed, splitCount } from "../../../game/names.js";
import type { Patch } from "../../../game/patch.js";
import type { Sheet } from "../../../game/sheet.js";
import type { Rules } from "../../../game/system.js";
import { fifthText } from "../../../text/fifth.js";
import { buildText } from "../../../text/fifth-characters.js";
import { refuse } from "../../../text/refusal.js";
import { findGear, gearNames } from "../content/gear.js";
import type { Gear } from "../entries.js";
import { raceNamed } from "../origins.js";
import { recordOf } from "../record.js";
import { CLASS_DEFAULTS, INSTEAD } from "../rows/defaults.js";
import { nearest, shown } from "../words.js";
import { type Character, entriesIn } from "./picks.js";

const STARTING_GOLD = 10;
/** A class's other options for its equipment cost up to about this much more, in gold, than its usual ones. */
export const GOLD_FOR_OPTIONS = 50;
export const COPPER_IN_GOLD = 100;
const AMMUNITION = 20;
const ARMS_FOR_STYLE: Record<string, string> = {
  "two-weapon fighting": "2 shortsword",
  "great weapon fighting": "greatsword",
  archery: "longbow",
};

type Counted = { gear: Gear; count: number };
export type Kit = Record<string, number>;

function countedIn(written: string): Counted {
  const [, number, rest] = /^(\d{1,4}) (.+)$/.exec(written) ?? [];
  const { name, count = 1 } = rest ? { name: rest, count: Number(number) } : splitCount(written);
  const gear = findGear(name) ?? refuse(fifthText.noSuch(name, nearest(gearNames(), name)));
  return gear.price === undefined || count < 1 ? refuse(buildText.notForSale(shown(gear.name))) : { gear, count };
}

export const priceOf = (kit: Kit): number =>
  Object.entries(kit).reduce((sum, [name, count]) => sum + (findGear(name)?.price ?? 0) * count, 0);

/** Things with the same use take each other's place in a kit. */
const useOf = ({ name, weapon, armor }: Gear): string =>
  weapon ? `weapon ${weapon.ranged}` : armor && armor.weight !== "shield" ? "armor" : name.replace(/^.+ pack$/, "pack");

function withAmmunition(list: Counted[]): Kit {
  const shots = list
    .filter(({ gear }) => gear.weapon?.properties.includes("ammunition") && /bow/.test(gear.name))
    .map(({ gear }) => countedIn(`${AMMUNITION} ${/cross/i.test(gear.name) ? "crossbow bolt" : "arrow"}`));
  const unlisted = shots.filter((shot) => list.every(({ gear }) => gear !== shot.gear));
  return Object.fromEntries([...list, ...unlisted].map(({ gear, count }) => [gear.name, count]));
}

/** Gives the first class's starting equipment, with what is wished for in place of what has the same use. */
export function kitFor({ build, scores }: Character, wishes?: string): Kit {
  const isSmall = raceNamed(build.race ?? "")?.size === "small";
  const usual = (CLASS_DEFAULTS[build.classes[0]?.name ?? ""]?.kit ?? []).map(countedIn).map((one) => {
    const { name, weapon, armor } = one.gear;
    const isTooHeavy = (isSmall && weapon?.properties.includes("heavy")) || (armor?.strength ?? 0) > scores.str;
    return isTooHeavy ? countedIn(INSTEAD[name] ?? name) : one;
  });
  const styled = build.choices.flatMap((choice) => ARMS_FOR_STYLE[choice] ?? []);
  const wanted = (wishes ? entriesIn(wishes) : styled).map(countedIn);
  const uses = new Set(wanted.map(({ gear }) => useOf(gear)));
  const needsBothHands = wanted.some(
    ({ gear: { weapon }, count }) => !weapon?.ranged && weapon?.properties.includes(count > 1 ? "light" : "two-handed"),
  );
  const isReplaced = ({ gear }: Counted): boolean =>
    uses.delete(useOf(gear)) || (needsBothHands && gear.armor?.weight === "shield");
  const kit = withAmmunition([...usual.filter((one) => !isReplaced(one)), ...wanted]);
  const most = priceOf(withAmmunition(usual)) + GOLD_FOR_OPTIONS * COPPER_IN_GOLD;
  const inGold = (price: number): number => Math.ceil(price / COPPER_IN_GOLD);
  return priceOf(kit) > most ? refuse(buildText.tooDear(inGold(priceOf(kit)), inGold(most))) : kit;
}

/** Returns true if the sheet still has all that its kit gave it, so that the kit can be taken back. */
export function holdsKit(sheet: Sheet): boolean {
  return Object.entries(recordOf(sheet).kit ?? {}).every(([name, count]) => countOf(sheet, name) >= count);
}

const countOf = ({ items }: Sheet, name: string): number => findNamed(items, name)?.count ?? 0;

export const startingCoins = ({ currency }: Rules): number => STARTING_GOLD * (findCoin("gold", currency)?.value ?? 0);

/** Takes back the old kit, and tops up what the sheet has to the new one. Gold comes only with the first. */
export function outfitted(sheet: Sheet, kit: Kit, rules: Rules): Pick<Patch, "items" | "coins"> & { given: Kit } {
  const old = recordOf(sheet).kit;
  const items: Kit = {};
  const given: Kit = {};
  for (const name of Object.keys({ ...old, ...kit })) {
    const own = countOf(sheet, name) - (old?.[name] ?? 0);
    items[name] = Math.max(own, kit[name] ?? 0);
    if (items[name] > own) given[name] = items[name] - own;
  }
  const coin = findCoin("gold", rules.currency)?.value ?? 1;
  const gold = old ? 0 : Math.ceil((startingCoins(rules) - worth(sheet.purse)) / coin);
  const coins = gold > 0 ? showMoney(combine(sheet.purse, { [coin]: gold }), rules.currency, "en") : undefined;
  return { items, coins, given };
}
