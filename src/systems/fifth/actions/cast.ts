import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label } from "../../../game/action.js";
import { resourceChange } from "../../../game/actions/numbers.js";
import { timeEvents } from "../../../game/actions/time.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { powersOf } from "../choices.js";
import { libraryOf } from "../content/library.js";
import { englishName } from "../content/names.js";
import { type Creature, tagOf } from "../creature.js";
import type { Spell } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import type { Bearing } from "../record.js";
import { bearingOf } from "../record.js";
import { defineRule, edgeSchema, namesSchema, settle } from "../resolve/aftermath.js";
import type { Begun } from "../resolve/counterspell.js";
import { begunSpell, COUNTERSPELL, counter, offerCounter } from "../resolve/counterspell.js";
import { rollTest } from "../resolve/d20.js";
import { actionsOf, assertAble, finish, markSpent, pay, spendSlot, spentBy } from "../resolve/economy.js";
import { applyEffect, breakCover, CONCENTRATING, endUnsupported } from "../resolve/effects.js";
import { isEnforced, leaveToDm, resolvePower, targetsOf } from "../resolve/power.js";
import type { Resolution } from "../resolve/resolution.js";
import { assertMet, rollWithBonuses, spendFor, type Use } from "../resolve/use.js";
import { castingOf, scaled, spellsOf } from "../spellbook.js";
import { alternatives, listed, nearest, pick, saveOf, shown } from "../words.js";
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
  return names.includes(spell.name) ? spell : refuse(fifthText.lacks(caster.name, shown(spell.name), listed(names)));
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
  if (spell.options && !spell.options.includes(chosen ?? ""))
    refuse(fifthText.needsChoice(shown(spell.name), alternatives(spell.options)));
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
function payForSpell(
  resolution: Resolution,
  caster: Creature,
  spell: Spell,
  { level, ritual }: Pick<Input, "level" | "ritual">,
): number {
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
  return ways.find(({ freeWith }) => freeWith === free)?.level ?? spell.level;
}

/** A spell cast as a bonus action leaves room for no other in that turn, except a cantrip. */
function countSpell(resolution: Resolution, caster: Creature, { cost, level }: Spell): void {
  const { spells, casts } = spentBy(resolution, resolution.now(caster));
  if (cost === "action") {
    if (casts >= actionsOf(resolution.now(caster), true)) refuse(fifthText.spent(caster.name, shown(cost)));
    markSpent(resolution, caster, { casts: casts + 1 });
  }
  if (cost === "reaction" || (cost !== "bonus" && !level)) return;
  if (spells.includes("bonus") || (cost === "bonus" && spells.length)) refuse(fifthText.oneSpell);
  markSpent(resolution, caster, { spells: [...spells, cost === "bonus" ? "bonus" : "levelled"] });
}

function isWilling(resolution: Resolution, { user, dc }: Use, { name, unwilling }: Spell, target: Creature): boolean {
  if (!unwilling || target.isFriend === user.isFriend) return true;
  return !rollTest(resolution, target, saveOf(unwilling), { dc, tags: ["magical", "spell"], reason: name }).success;
}

/** A resource of the spell's name counts its charges. */
function setCharges(resolution: Resolution, caster: Creature, { name, charges: max = 0 }: Spell, left: number): void {
  resolution.emit(resourceChange(resolution.now(caster).sheet, name, left > 0 ? { name, left, max } : undefined, ""));
  if (left <= 0) resolution.end(caster, name);
}

/** Nobody was named as being in the area, so the dice are rolled for whoever the DM finds there. */
function castBlindly(resolution: Resolution, use: Use): void {
  const { name, save, damage } = use.power;
  rollWithBonuses(resolution, use, [...(damage ?? []), ...(save?.damage ?? [])]);
  const against = save ? ` with a ${save.ability} save against DC ${use.dc}` : "";
  leaveToDm(resolution, { name, text: `No target was named. If anyone is caught, apply it${against}.` }, true);
}

/** A countered spell still costs its action and its slot. */
function wasteSpell(resolution: Resolution, begun?: Begun): void {
  if (!begun) return;
  const { caster, spell, level } = begun;
  pay(resolution, caster, spell);
  payForSpell(resolution, caster, spell, { level });
  markSpent(resolution, caster, { begun: null });
  finish(resolution, caster);
}

function castAnew(resolution: Resolution, caster: Creature, written: Spell, given: Input): void {
  const metamagic = joiners(caster, given.with ?? [], ["spell"]);
  const alters: NonNullable<FeaturePower["alters"]> = Object.assign({}, ...metamagic.map(({ power }) => power.alters));
  const spell = { ...written, cost: given.ritual ? ("long" as const) : (alters.cost ?? written.cost) };
  assertAble(caster, "cast");
  if (offerCounter(resolution, caster, spell, given.level)) return;
  pay(resolution, caster, spell);
  if (spentBy(resolution, resolution.now(caster)).begun) markSpent(resolution, caster, { begun: null });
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
  const strikesNow = given.targets?.length ? !spell.delayed || spell.again === "free" || spell.charges : !spell.again;
  const targets = strikesNow
    ? targetsOf(resolution, caster, { ...power, self: power.self && !spell.delayed }, given.targets)
    : [];
  if (link || spell.again) {
    const { values, choice } = use;
    applyEffect(
      resolution,
      caster,
      { name: link ? CONCENTRATING : spell.name },
      { user: caster, spell: spell.name, link, values, choice, duration },
    );
    // This ends whatever the caster was concentrating on before.
    while (endUnsupported(resolution));
  }
  if (spell.name === COUNTERSPELL.name && begunSpell(resolution))
    wasteSpell(resolution, counter(resolution, caster, slot));
  else if (!isEnforced(spell)) leaveToDm(resolution, spell, false);
  else if (spell.area && !spell.again && !given.targets?.length && !targets.length) castBlindly(resolution, use);
  else
    resolvePower(
      resolution,
      { ...use, power, link, duration },
      targets.filter((one) => isWilling(resolution, use, spell, one)),
    );
  const isHeld = ({ sheet }: Creature): boolean =>
    sheet.conditions.some((one) => one.name !== CONCENTRATING && bearingOf(one).link === link);
  // Once every target has saved, nothing is left to concentrate on.
  if (link && spell.save && !spell.again && !spell.area && !spell.leftToDm && !resolution.creatures.some(isHeld))
    resolution.end(caster, CONCENTRATING);
  if (spell.charges) setCharges(resolution, caster, spell, spell.charges - targets.length);
  if (![...(spell.effects ?? [])].some(({ breaks }) => breaks)) breakCover(resolution, caster);
  const paidAhead =
    spell.delayed && spell.again === "free" && targets.length
      ? "Those targets have had what their next turn brings. "
      : "";
  if (spell.again)
    resolution.note(
      undefined,
      `${paidAhead}While ${spell.name} lasts, cast it again with targets whenever it strikes anew. That takes no slot. To cast it afresh, first end it with use.`,
    );
}

function strikeAgain(resolution: Resolution, caster: Creature, spell: Spell, running: Bearing, given: Input): void {
  const { name, again: cost = "free", charges, effects = [] } = spell;
  const { link, values, choice } = running;
  // What strikes by itself, such as an area that someone enters, needs no turn of its caster's.
  if (cost !== "free") pay(resolution, caster, { name, cost });
  const use = castingUse(caster, spell, values.slot ?? spell.level, { ...given, choice: given.choice ?? choice });
  const power = { ...use.power, self: false, leftToDm: false };
  const targets = targetsOf(resolution, caster, power, given.targets);
  for (const target of cost === "free" && spell.save && resolution.state.fight ? targets : []) {
    if (resolution.usedThisTurn(target).includes(name)) refuse(fifthText.struckAlready(shown(name), target.name));
    resolution.markUsed(target, [name]);
  }
  // A spell that is on one creature leaves it for the next.
  const moving = spell.area ? [] : effects.filter(({ onUser }) => !onUser).map((one) => one.name);
  for (const bearer of resolution.creatures)
    for (const held of bearer.sheet.conditions)
      if (moving.includes(held.name) && bearingOf(held).link === link) resolution.end(bearer, held.name);
  resolvePower(resolution, { ...use, power, link }, targets);
  if (charges) setCharges(resolution, caster, spell, resolution.left(caster, name) - 1);
}

export const cast = defineRule({
  name: "cast",
  description:
    "Settle a whole spell: slot, attack or saves, damage, healing, effects and concentration. Name all who are in its area. level: a higher slot. choice: a damage type or condition, if it offers one. with: metamagic. Casting a lasting spell again strikes with it, for no slot.",
  tool: true,
  input,
  play(resolution, written) {
    const caster = resolution.named(written.who);
    const spell = requireSpell(caster, written);
    // "Reduce" names both a spell and a choice.
    const half = spell.name.split("/").find((one) => one !== spell.name && nameKey(one) === nameKey(written.spell));
    const given = { ...written, choice: written.choice ?? half };
    const running = caster.sheet.conditions.map(bearingOf).find((one) => one.spell === spell.name);
    const slot = running?.values.slot ?? spell.level;
    // Only whoever runs the game can say that someone has walked into a spell.
    const isBarred = spell.again === "free" && resolution.context.actor.role === "player";
    if (!running || !spell.again || isBarred || (given.level ?? slot) !== slot)
      castAnew(resolution, caster, spell, given);
    else strikeAgain(resolution, caster, spell, running, given);
    finish(resolution, caster);
  },
});
