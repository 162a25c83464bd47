import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label } from "../../../game/action.js";
import { namesSchema } from "../../../game/actions/check.js";
import { resourceChange } from "../../../game/actions/numbers.js";
import { timeEvents } from "../../../game/actions/time.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { powersOf } from "../choices.js";
import { libraryOf } from "../content/library.js";
import { englishName } from "../content/names.js";
import type { Creature } from "../creature.js";
import type { Spell } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import type { Bearing } from "../record.js";
import { bearingOf } from "../record.js";
import { defineRule, edgeSchema, settle } from "../resolve/aftermath.js";
import { takeAim } from "../resolve/aim.js";
import { rollTest } from "../resolve/d20.js";
import { assertAble, markSpent, pay, spendSlot, spentBy, whyNoSpell } from "../resolve/economy.js";
import { applyEffect, breakCover, CONCENTRATING, endUnsupported } from "../resolve/effects.js";
import { castingUse, layArea, runningOf, useAgain } from "../resolve/lasting.js";
import { displace } from "../resolve/movement.js";
import { boardOf } from "../resolve/position.js";
import { isEnforced, leaveToDm, resolvePower, targetsOf } from "../resolve/power.js";
import { isCountered } from "../resolve/reactions.js";
import type { Resolution } from "../resolve/resolution.js";
import { assertMet, rollWithBonuses, spendFor, type Use } from "../resolve/use.js";
import { scaled, spellsOf } from "../spellbook.js";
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
  return names.includes(spell.name) ? spell : refuse(fifthText.lacks(caster.name, shown(spell.name), listed(names)));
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

function countSpell(resolution: Resolution, caster: Creature, spell: Spell): void {
  const { cost, level } = spell;
  const spent = spentBy(resolution, resolution.now(caster));
  const why = whyNoSpell(resolution.now(caster), spent, spell);
  if (why) refuse(why);
  const kinds = cost === "bonus" ? (["bonus"] as const) : level && cost !== "reaction" ? (["levelled"] as const) : [];
  markSpent(resolution, caster, {
    casts: spent.casts + Number(cost === "action"),
    spells: [...spent.spells, ...kinds],
  });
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

function castAnew(resolution: Resolution, caster: Creature, written: Spell, given: Input): void {
  const metamagic = joiners(caster, given.with ?? [], ["spell"]);
  const alters: NonNullable<FeaturePower["alters"]> = Object.assign({}, ...metamagic.map(({ power }) => power.alters));
  const spell = { ...written, cost: given.ritual ? ("long" as const) : (alters.cost ?? written.cost) };
  assertAble(caster, "cast");
  if (spell.options && !spell.options.includes(nameKey(englishName(given.choice ?? ""))))
    refuse(fifthText.needsChoice(shown(spell.name), alternatives(spell.options)));
  const aimed = takeAim(resolution, caster, scaled(spell, given.level ?? spell.level, 1), given);
  if (!aimed) return;
  const { names, aim } = aimed;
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
  if (isCountered(resolution, caster, spell, slot)) return;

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
  // With no map, those who are named as being in an area take now what they would at the start of their turn.
  const isPaidAhead = !aim && spell.again === "free";
  const strikesNow = names?.length ? !spell.delayed || isPaidAhead || spell.charges : !spell.again && !aim;
  const targets = strikesNow
    ? targetsOf(resolution, caster, { ...power, self: power.self && !spell.delayed && !aim }, names)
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
    if (aim && (spell.again === "free" || spell.difficult)) layArea(resolution, caster, spell, aim.template);
  }
  if (spell.teleports && boardOf(resolution))
    displace(resolution, caster, given.at ?? given.targets?.[0] ?? "away", spell.teleports, true);
  else if (!isEnforced(spell)) leaveToDm(resolution, spell, false);
  else if (spell.area && !spell.again && !aim && !names?.length && !targets.length) castBlindly(resolution, use);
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
    spell.delayed && isPaidAhead && targets.length ? "Those targets have had what their next turn brings. " : "";
  if (spell.again && !(aim && spell.again === "free"))
    resolution.note(
      undefined,
      `${paidAhead}While ${spell.name} lasts, cast it again with targets whenever it strikes anew. That takes no slot. To cast it afresh, first end it with use.`,
    );
}

function strikeAgain(resolution: Resolution, caster: Creature, spell: Spell, running: Bearing, given: Input): void {
  const { name, again: cost = "free", charges, effects = [] } = spell;
  const { link } = running;
  const use = useAgain(caster, spell, running, given);
  // What strikes by itself, such as an area that someone enters, needs no turn of its caster's.
  const aimed = cost === "free" ? { names: given.targets } : takeAim(resolution, caster, { ...use.power, cost }, given);
  if (!aimed) return;
  if (cost !== "free") pay(resolution, caster, { name, cost });
  const targets = targetsOf(resolution, caster, use.power, aimed.names);
  for (const target of cost === "free" && spell.save && resolution.state.fight ? targets : []) {
    if (resolution.usedThisTurn(target).includes(name)) refuse(fifthText.struckAlready(shown(name), target.name));
    resolution.markUsed(target, [name]);
  }
  // A spell that is on one creature leaves it for the next.
  const moving = spell.area ? [] : effects.filter(({ onUser }) => !onUser).map((one) => one.name);
  for (const bearer of resolution.creatures)
    for (const held of bearer.sheet.conditions)
      if (moving.includes(held.name) && bearingOf(held).link === link) resolution.end(bearer, held.name);
  resolvePower(resolution, use, targets);
  if (charges) setCharges(resolution, caster, spell, resolution.left(caster, name) - 1);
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
