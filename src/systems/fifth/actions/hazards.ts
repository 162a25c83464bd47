import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label, requireLivingSheet, typicalRoll } from "../../../game/action.js";
import { namesSchema } from "../../../game/actions/check.js";
import { conditionInput, condition as plainCondition } from "../../../game/actions/condition.js";
import { heal as plainHeal } from "../../../game/actions/hit-points.js";
import { assertPresent } from "../../../game/fight.js";
import { subjectOf } from "../../../game/sheet.js";
import { booksText } from "../../../text/books.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { englishName } from "../content/names.js";
import { type Creature, tagOf } from "../creature.js";
import { ABILITIES, DAMAGE_TYPES } from "../entries.js";
import { rollTest } from "../resolve/d20.js";
import { applyEffect, exhaustionOf, setExhaustion } from "../resolve/effects.js";
import { halved, harm, restore, rollDamage } from "../resolve/harm.js";
import type { Resolution } from "../resolve/resolution.js";
import { saveOf } from "../test-names.js";
import { typedDamage } from "../weapons.js";
import { alternatives } from "../words.js";
import { defineRule } from "./rule.js";

const save = { save: z.enum(ABILITIES).optional(), dc: z.int().optional() };

const OTHER_NAMES = {
  blinded: /^blind(?:ness)?$/,
  deafened: /^deaf(?:ness)?$/,
  exhaustion: /^exhausted$/,
  frightened: /^(?:afraid|scared|terrified)$/,
  paralyzed: /^paralys(?:ed|is)$/,
  poisoned: /^poison$/,
  prone: /^(?:knocked|lying) (?:prone|down)$/,
  stunned: /^stun$/,
  surprised: /^(?:surprise|[被遭受]?突袭|措手不及)$/,
  unconscious: /^(?:asleep|sleeping|knocked out)$/,
};

function victim(resolution: Resolution, name: string): Creature {
  assertPresent(resolution.context, requireLivingSheet(resolution.context, name));
  return resolution.named(name);
}

function assertWholeSave(given: { save?: string; dc?: number }): void {
  if (!given.save !== (given.dc === undefined)) refuse(fifthText.needsSaveAndDc);
}

export const damage = defineRule({
  name: "damage",
  description:
    "Harm from a trap, a fall or a ruling, to one or several. With save and dc, a success avoids it, or halves it if half.",
  tool: true,
  input: z.object({
    who: namesSchema,
    amount: z.string().describe('"3" or "1d6+1"'),
    reason: label,
    type: z.string().optional(),
    ...save,
    half: z.boolean().optional(),
  }),
  play(resolution, { who, amount, reason, type: written = "", half, ...given }) {
    assertWholeSave(given);
    const { dice, type: typed = "" } = typedDamage(amount);
    const { total, notation } = typicalRoll(dice, {});
    const type = nameKey(englishName(written || typed));
    if (total < 0 || (written && !DAMAGE_TYPES.includes(type)))
      refuse(total < 0 ? booksText.negative(amount) : fifthText.noSuch(written, alternatives(DAMAGE_TYPES)));
    const victims = [...new Set(who.map((name) => victim(resolution, name)))];
    const wounds = rollDamage(resolution, undefined, [{ name: "", dice: notation, type }], reason);
    for (const one of victims) {
      const result =
        given.save && rollTest(resolution, one, saveOf(given.save), { dc: given.dc, tags: [type], reason });
      const shares = [wounds, half ? halved(wounds) : [], []];
      harm(resolution, one, shares[Number(result?.success ?? 0) + Number(Boolean(half && result?.evades))] ?? [], {
        reason,
      });
    }
  },
});

export const heal = defineRule({
  ...plainHeal,
  play(resolution, given) {
    for (const event of plainHeal.decide(resolution.context, given, resolution.chance)) {
      const healed = event.type === "hp" && resolution.byId(event.sheetId);
      if (healed) restore(resolution, healed, event.change, event.reason);
      else resolution.emit(event);
    }
  },
});

export const condition = defineRule({
  name: "condition",
  description:
    "Add or end a condition; the rules' own are enforced. With save and dc, a success avoids it, and repeat lets them try again each turn.",
  tool: true,
  input: conditionInput.omit({ while_down: true }).extend({ ...save, repeat: z.boolean().optional() }),
  play(resolution, { who, name: written, rounds, minutes, end, repeat, ...given }) {
    assertWholeSave(given);
    const creature = victim(resolution, who);
    const key = nameKey(englishName(written));
    const english = Object.entries(OTHER_NAMES).find(([, names]) => names.test(key))?.[0] ?? key;
    const level = /^exhaust\w+ (?:level )?(\d)$/.exec(english)?.[1];
    if (level) return setExhaustion(resolution, creature, end ? 0 : Number(level));
    const name = english === "exhaustion" ? english : (creature.library.effect(english)?.name ?? written);
    if (end && name === "exhaustion") return setExhaustion(resolution, creature, exhaustionOf(creature) - 1);
    // The core refuses what cannot be a condition, or cannot be ended.
    const plain = plainCondition.decide(resolution.context, { who, name, end }, resolution.chance);
    if (end) return resolution.emit(...plain);
    const against = given.save && { ability: given.save, dc: given.dc ?? 0 };
    if (
      against &&
      rollTest(resolution, creature, saveOf(against.ability), { dc: against.dc, tags: [tagOf(name)], reason: name })
        .success
    )
      return;
    // Surprise costs its bearer's first turn and no other, even if that turn has just come.
    if (name === "surprised")
      return resolution.emit({
        type: "condition",
        ...subjectOf(creature.sheet),
        name,
        condition: { name, rounds: 1 },
        reason: "",
      });
    applyEffect(resolution, creature, { name, rounds, minutes, repeat }, { save: against });
    if (name !== "exhaustion" && !creature.library.effect(name))
      resolution.note(undefined, `${name} is only a label, and changes no roll.`);
  },
});
