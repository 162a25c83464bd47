import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label } from "../../../game/action.js";
import { timeEvents } from "../../../game/actions/time.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { englishName } from "../content/names.js";
import { type Creature, tagOf } from "../creature.js";
import type { Spell } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import { bearingOf } from "../record.js";
import { defineRule, edgeSchema, namesSchema, settle } from "../resolve/aftermath.js";
import { assertAble, finish, markSpent, pay, spendSlot, spentBy } from "../resolve/economy.js";
import { applyEffect, breakCover, CONCENTRATING, endUnsupported } from "../resolve/effects.js";
import { isEnforced, leaveToDm, resolvePower, targetsOf } from "../resolve/power.js";
import type { Resolution } from "../resolve/resolution.js";
import { assertMet, spendFor, type Use } from "../resolve/use.js";
import { castingOf, scaled, spellsOf } from "../spellbook.js";
import { listed, nearest, pick, shown } from "../words.js";
import { joiners } from "./attack.js";

const RITUAL_MINUTES = 10;

const input = z.object({
  who: z.string(),
  spell: label,
  targets: namesSchema.optional(),
  level: z.int().min(0).max(9).optional(),
  ritual: z.boolean().optional(),
  choice: label.optional(),
  with: namesSchema.optional(),
  edge: edgeSchema,
});
type Input = z.output<typeof input>;

function requireSpell(caster: Creature, written: string): Spell {
  const { library } = caster;
  const known = spellsOf(caster);
  const spell = library.spell(written) ?? library.spell(pick(known, written)?.name ?? "");
  if (!spell)
    refuse(fifthText.noSuch(written, nearest([...known.map(({ name }) => name), ...library.names("spell")], written)));
  const names = [...new Set(known.map(({ name }) => name))];
  return names.includes(spell.name) ? spell : refuse(fifthText.lacks(caster.name, spell.name, listed(names)));
}

function castingUse(
  caster: Creature,
  spell: Spell,
  slot: number,
  { choice, edge }: Pick<Input, "choice" | "edge">,
): Use & { power: Spell } {
  const { mod, dc, toHit, level } = castingOf(caster, spell);
  const reach = spell.attack ? [spell.attack.melee ? "melee" : "ranged"] : [];
  const tags = [
    "spell",
    "magical",
    tagOf(spell.name),
    tagOf(spell.school),
    ...reach,
    ...(spell.level ? [] : ["cantrip"]),
  ];
  const chosen = choice && nameKey(englishName(choice));
  return {
    user: caster,
    power: scaled(spell, slot, level),
    values: { slot, mod, level },
    tags,
    dc,
    toHit,
    edge,
    choice: chosen,
    duration: spell.duration,
  };
}

/** Gives the level at which the spell is cast. */
function payForSpell(resolution: Resolution, caster: Creature, spell: Spell, { level, ritual }: Input): number {
  const name = shown(spell.name);
  if (ritual && !(spell.ritual && caster.classes.some(({ casting }) => casting?.rituals)))
    refuse(fifthText.noRitual(caster.name, name));
  if (!spell.level || ritual) return spell.level;
  if (level && level < spell.level) refuse(fifthText.slotTooLow(name, spell.level));
  const ways = spellsOf(caster).filter((one) => one.name === spell.name);
  const usesOf = (resource: string): number =>
    caster.sheet.resources.find((one) => nameKey(one.name) === nameKey(resource))?.left ?? Infinity;
  const free = ways.find(({ freeWith }) => freeWith && (usesOf(freeWith) || ways.length === 1))?.freeWith;
  if (!free || ((level ?? 0) > spell.level && ways.length > 1))
    return spendSlot(resolution, caster, spell.level, level || undefined);
  if (usesOf(free) < Infinity) resolution.adjust(caster, free, -1);
  return spell.level;
}

/** A spell cast as a bonus action leaves room for no other in that turn, except a cantrip. */
function countSpell(resolution: Resolution, caster: Creature, { cost, level }: Spell): void {
  if (cost === "reaction" || (cost !== "bonus" && !level)) return;
  const { spells } = spentBy(resolution, resolution.now(caster));
  if (spells.includes("bonus") || (cost === "bonus" && spells.length)) refuse(fifthText.oneSpell);
  markSpent(resolution, caster, { spells: [...spells, cost === "bonus" ? "bonus" : "levelled"] });
}

function castAnew(resolution: Resolution, caster: Creature, written: Spell, given: Input): void {
  const metamagic = joiners(caster, given.with ?? [], ["spell"]);
  const alters: NonNullable<FeaturePower["alters"]> = Object.assign({}, ...metamagic.map(({ power }) => power.alters));
  const spell = { ...written, cost: given.ritual ? ("long" as const) : (alters.cost ?? written.cost) };
  assertAble(caster, "cast");
  pay(resolution, caster, spell);
  countSpell(resolution, caster, spell);
  const title = shown(spell.name);
  const before = resolution.events.length;
  resolution.note(fifthText.casts(caster.name, title));
  const slot = payForSpell(resolution, caster, spell, given);
  const how = given.ritual ? fifthText.asRitual(title) : slot > spell.level ? fifthText.atLevel(title, slot) : title;
  resolution.events[before] = { type: "noted", text: fifthText.casts(caster.name, how) };
  const minutes = (spell.minutesToCast ?? 0) + (given.ritual ? RITUAL_MINUTES : 0);
  resolution.emit(...timeEvents(resolution.context, minutes, false, spell.name));
  if (minutes) settle(resolution);

  const use = castingUse(resolution.now(caster), spell, slot, given);
  const hasOneTarget = !spell.self && !spell.area && (use.power.strikes ?? use.power.targets ?? 1) === 1;
  for (const one of metamagic) {
    assertMet(one.power, hasOneTarget ? ["one-target"] : []);
    spendFor(resolution, { ...one, values: { ...one.values, slot } });
    if (one.power.leftToDm) leaveToDm(resolution, one.power, false);
  }
  const { moreTargets, durationFactor = 1 } = alters;
  const power = { ...use.power, alters, ...(moreTargets && { targets: 1 + moreTargets, strikes: undefined }) };
  const { rounds, minutes: lasting } = spell.duration ?? {};
  const duration = {
    ...spell.duration,
    rounds: rounds && rounds * durationFactor,
    minutes: lasting && lasting * durationFactor,
  };
  const link = spell.concentration ? resolution.context.newId() : undefined;
  // With no positions, those who are named as being in an area take now what they would at the start of their turn.
  const strikesNow = given.targets?.length ? !spell.delayed || spell.again === "free" : !spell.again;
  const targets = strikesNow
    ? targetsOf(resolution, caster, { ...power, self: power.self && !spell.delayed }, given.targets)
    : [];
  if (link || spell.again) {
    const { values, choice } = use;
    applyEffect(
      resolution,
      caster,
      { name: link ? CONCENTRATING : spell.name },
      { spell: spell.name, link, values, choice, duration },
    );
    // This ends whatever the caster was concentrating on before.
    while (endUnsupported(resolution));
  }
  if (!isEnforced(spell)) leaveToDm(resolution, spell, false);
  else resolvePower(resolution, { ...use, power, link, duration }, targets);
  if (![...(spell.effects ?? [])].some(({ breaks }) => breaks)) breakCover(resolution, caster);
  if (spell.again)
    resolution.note(
      undefined,
      `While ${spell.name} lasts, cast it again with targets whenever it strikes anew. That takes no slot.`,
    );
}

export const cast = defineRule({
  name: "cast",
  description:
    "Settle a whole spell: slot, attack or saves, damage, healing, effects and concentration. Name all who are in its area. level: a higher slot. choice: a damage type or condition, if it offers one. with: metamagic. Casting a lasting spell again strikes with it, for no slot.",
  tool: true,
  input,
  play(resolution, given) {
    const caster = resolution.named(given.who);
    const spell = requireSpell(caster, given.spell);
    const running = caster.sheet.conditions.map(bearingOf).find((one) => one.spell === spell.name);
    const slot = running?.values.slot ?? spell.level;
    // Only whoever runs the game can say that someone has walked into a spell.
    const isBarred = spell.again === "free" && resolution.context.actor.role === "player";
    if (!running || !spell.again || isBarred || (given.level ?? slot) !== slot)
      castAnew(resolution, caster, spell, given);
    else {
      // What strikes by itself, such as an area that someone enters, needs no turn of its caster's.
      if (spell.again !== "free") pay(resolution, caster, { name: spell.name, cost: spell.again });
      const use = castingUse(caster, spell, slot, { ...given, choice: given.choice ?? running.choice });
      const power = { ...use.power, self: false, leftToDm: false };
      resolvePower(
        resolution,
        { ...use, power, link: running.link },
        targetsOf(resolution, caster, power, given.targets),
      );
    }
    finish(resolution, caster);
  },
});
