import { z } from "zod";
import { assertValidAttack, isPlayerHere, label, shortName, wholeNumber } from "../../../game/action.js";
import { parseAttacks, spawnCount, spawnMonsters } from "../../../game/actions/spawn.js";
import { readOrders } from "../../../game/combat/orders.js";
import { findNamed } from "../../../game/names.js";
import { isStanding, type Resource, sheetSchema } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { libraryOf } from "../content/library.js";
import { localName } from "../content/names.js";
import { slotName } from "../derived.js";
import type { Monster } from "../entries.js";
import { LEGENDARY_RESISTANCE } from "../resolve/d20.js";
import { LEGENDARY_ACTIONS } from "../resolve/economy.js";
import type { Resolution } from "../resolve/resolution.js";
import { nearest } from "../words.js";
import { defineRule } from "./rule.js";

/** A hard fight for one character of each level is worth this much XP. */
const HARD_XP = [
  75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900, 2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300, 8500,
];
const DIFFICULTIES = Object.entries({ deadly: 1.5, hard: 1, medium: 2 / 3, easy: 1 / 3, trivial: 0 });
/** Foes count for more in numbers: one, two, three to six, seven to ten, and so on. */
const CROWD_FACTORS = [1, 1.5, 2, 2, 2, 2, 2.5, 2.5, 2.5, 2.5, 3, 3, 3, 3];

function resourcesOf({ powers, casting, legendaryActions, legendaryResistance }: Monster): Resource[] {
  const counts: [string, number | undefined, string?][] = [
    ...powers.map(({ name, shares = name, uses, recharge }): (typeof counts)[0] => [
      shares,
      recharge ? 1 : uses?.count,
      uses?.restoredBy,
    ]),
    ...(casting?.slots ?? []).map((count, i): (typeof counts)[0] => [slotName(i + 1), count]),
    ...(casting?.innate ?? []).map(({ name, uses }): (typeof counts)[0] => [name, uses]),
    [LEGENDARY_ACTIONS, legendaryActions],
    [LEGENDARY_RESISTANCE, legendaryResistance],
  ];
  const resources = counts.flatMap(([name, max, restoredBy = "long"]) =>
    max ? [{ name, left: max, max, restoredBy }] : [],
  );
  return [...new Map(resources.map((one) => [one.name, one])).values()];
}

function difficultyNow(resolution: Resolution): string | undefined {
  const present = resolution.creatures.filter(({ sheet }) => isStanding(sheet) && !sheet.gone);
  const foes = present.filter(({ isFriend }) => !isFriend).flatMap(({ statBlock }) => statBlock?.xp ?? []);
  const party = present.filter(({ sheet }) => isPlayerHere(resolution.context, sheet));
  const hard = party.reduce((sum, { sheet }) => sum + (HARD_XP[(sheet.level ?? 1) - 1] ?? 0), 0);
  const weight =
    foes.reduce((sum, xp) => sum + xp, 0) * (CROWD_FACTORS[foes.length - 1] ?? 4) * (party.length < 3 ? 1.5 : 1);
  const [word] = DIFFICULTIES.find(([, share]) => weight >= hard * share) ?? [];
  const unrated = present.filter(({ isFriend, statBlock }) => !isFriend && !statBlock).map(({ name }) => name);
  const which = unrated.length
    ? `the foes now standing, apart from ${unrated.join(", ")} (not rated),`
    : "all the foes now standing";
  return hard && foes.length ? `A fight with ${which} would be ${word} for this party.` : undefined;
}

export const spawn = defineRule({
  name: "spawn",
  description:
    'Give a monster or NPC a sheet, by its stat block\'s name. as: what the story calls it. Only one with no stat block needs hp, defense and attacks ({"bite":"+2 1d6"}). It joins any fight.',
  tool: true,
  input: z.object({
    name: shortName,
    count: spawnCount,
    as: shortName.optional(),
    ally: z.boolean().optional(),
    orders: label.optional(),
    hp: wholeNumber.min(1).optional(),
    defense: wholeNumber.optional(),
    attacks: z.record(shortName, z.string()).optional(),
  }),
  play(resolution, { name, count = 1, as: given, ally, orders: words, defense, attacks: written = {}, hp: stated }) {
    const { context, chance } = resolution;
    const library = libraryOf(context.rules);
    const { orders, notes } = readOrders(context, words);
    const monster = library.monster(name);
    const english = monster && findNamed([monster], name)?.name;
    const called = given ?? (english && localName(english, "monster")[context.rules.locale ?? "en"]) ?? name;
    const hp = stated ?? monster?.hp ?? refuse(fifthText.needsNumbers(name, nearest(library.names("monster"), name)));
    const attacks = parseAttacks(called, written);
    const known = monster && { system: { monster: monster.name }, resources: resourcesOf(monster) };
    const template = sheetSchema.parse({
      id: context.newId(),
      name: called,
      aliases: english && !given && english !== called ? [english] : [],
      kind: "monster",
      ally,
      orders,
      hp,
      maxHp: hp,
      defense,
      attacks,
      ...known,
    });
    for (const attack of attacks) assertValidAttack(context, attack, template);
    resolution.emit(...spawnMonsters(context, template, count, chance), ...notes);
    const difficulty = ally ? undefined : difficultyNow(resolution);
    if (difficulty) resolution.note(undefined, difficulty);
  },
});
