import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label } from "../../../game/action.js";
import { edgeSchema, namesSchema } from "../../../game/actions/check.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { powersOf } from "../choices.js";
import { libraryOf } from "../content/library.js";
import type { Creature } from "../creature.js";
import type { Spell } from "../entries.js";
import { castAnew, strikeAgain } from "../resolve/casting.js";
import { runningOf } from "../resolve/lasting.js";
import { spellsOf } from "../spellbook.js";
import { listed, nearest, pick, shown } from "../words.js";
import { defineRule } from "./rule.js";

const input = z.object({
  who: z.string(),
  spell: label,
  targets: namesSchema.optional(),
  level: z.int().min(0).max(9).optional(),
  ritual: z.boolean().optional(),
  choice: label.optional(),
  at: label.optional(),
  with: namesSchema.optional(),
  edge: edgeSchema,
});
type Input = z.output<typeof input>;

/** A spell that is on the sheet and not in the rules takes the slot that is named, and the rest is the DM's. */
function unlisted(name: string, level = 0): Spell {
  const text = "No rule has this spell. Rule on it. It took a slot only if a level was given.";
  return { kind: "spell", name, level, text, cost: "action", school: "", classes: [], range: "" };
}

function requireSpell(caster: Creature, { spell: written, level, ritual }: Input): Spell {
  const { library, record } = caster;
  const known = [...spellsOf(caster), ...((ritual && record.build?.spellbook) || []).map((name) => ({ name }))];
  const own = pick(known, written)?.name;
  const spell = library.spell(written) ?? (own && (library.spell(own) ?? unlisted(own, level)));
  if (!spell && pick(powersOf(caster), written)?.joins) refuse(fifthText.joins(shown(written)));
  if (!spell)
    refuse(
      fifthText.noSuch(written, nearest([...known.map(({ name }) => name), ...libraryOf({}).names("spell")], written)),
    );
  const names = [...new Set(known.map(({ name }) => library.spell(name)?.name ?? name))];
  if (names.includes(spell.name)) return spell;
  const why = record.build?.spellbook.includes(spell.name) ? fifthText.unprepared : fifthText.lacks;
  return refuse(why(caster.name, shown(spell.name), listed(names)));
}

export const cast = defineRule({
  name: "cast",
  description:
    "Settle a whole spell: slot, attack or saves, damage, healing, effects and concentration. On a map an area aims itself to spare friends, or at targets, or at a place; otherwise name all who are in it. level: a higher slot. choice: a damage type or condition, if it offers one. with: metamagic. Casting a lasting spell again strikes with it, for no slot.",
  tool: true,
  input,
  play(resolution, written) {
    const caster = resolution.named(written.who);
    const spell = requireSpell(caster, written);
    // "Reduce" names both a spell and a choice.
    const half = spell.name.split("/").find((one) => one !== spell.name && nameKey(one) === nameKey(written.spell));
    const given = { ...written, choice: written.choice ?? half };
    const running = runningOf(caster, spell.name);
    const slot = running?.values.slot ?? spell.level;
    // Only whoever runs the game can say that someone has walked into a spell.
    const isBarred = spell.again === "free" && resolution.context.actor.role === "player";
    if (!running || !spell.again || isBarred || (given.level ?? slot) !== slot)
      castAnew(resolution, caster, spell, given);
    else strikeAgain(resolution, caster, spell, running, given);
  },
});
