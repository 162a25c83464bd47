import { z } from "zod";
import { assertValidAttack, defineAction, label, shortName, wholeNumber } from "../../game/action.js";
import { parseAttacks, spawnCount, spawnMonsters } from "../../game/actions/spawn.js";
import { readOrders } from "../../game/combat/orders.js";
import { NAMELESS_ATTACK } from "../../game/notation.js";
import { sheetSchema } from "../../game/sheet.js";

export const spawn = defineAction({
  name: "spawn",
  description: 'Give a monster or NPC a sheet. attacks: {"bite":"+2 1d6"}, or one attack. It joins any fight.',
  tool: true,
  input: z.object({
    name: shortName,
    hp: wholeNumber.min(1),
    defense: wholeNumber,
    attack: z.string().optional(),
    attacks: z.record(shortName, z.string()).optional(),
    initiative: wholeNumber.optional(),
    count: spawnCount,
    ally: z.boolean().optional(),
    orders: label.optional(),
  }),
  decide(context, { name, hp, defense, attack, attacks: named, initiative, count = 1, ally, orders: words }, chance) {
    const { orders, notes } = readOrders(context, words);
    const attacks = parseAttacks(name, { ...(attack && { [NAMELESS_ATTACK]: attack }), ...named });
    const stats = initiative ? [{ name: "initiative", value: initiative }] : [];
    const numbers = { hp, maxHp: hp, defense, attacks, stats };
    const template = sheetSchema.parse({ id: context.newId(), name, kind: "monster", ally, orders, ...numbers });
    for (const one of attacks) assertValidAttack(context, one, template);
    return [...spawnMonsters(context, template, count, chance), ...notes];
  },
});
