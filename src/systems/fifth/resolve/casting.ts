import { nameKey } from "../../../base/strings.js";
import { resourceChange } from "../../../game/actions/numbers.js";
import { timeEvents } from "../../../game/actions/time.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { englishName } from "../content/names.js";
import type { Creature } from "../creature.js";
import type { Duration, Spell } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import type { Bearing } from "../record.js";
import { scaled } from "../spellbook.js";
import { saveOf } from "../test-names.js";
import { alternatives, shown } from "../words.js";
import { settle } from "./aftermath.js";
import { takeAim } from "./aim.js";
import { type Edge, rollTest } from "./d20.js";
import { assertAble, pay } from "./economy.js";
import { applyEffect, breakCover, CONCENTRATING, endUnsupported } from "./effects.js";
import { castingUse, layArea, useAgain } from "./lasting.js";
import { displace } from "./movement.js";
import { boardOf } from "./position.js";
import { isEnforced, leaveToDm, resolvePower, targetsOf } from "./power.js";
import { isCountered } from "./reactions.js";
import type { Resolution } from "./resolution.js";
import { countSpell, payForSpell } from "./spell-costs.js";
import { assertMet, joiningUses, rollWithBonuses, spendFor, type Use } from "./use.js";

const RITUAL_MINUTES = 10;

/** A casting is what was said about one spell, beyond its name. */
interface Casting {
  targets?: string[];
  level?: number;
  ritual?: boolean;
  choice?: string;
  at?: string;
  with?: string[];
  edge?: Edge;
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

/** Spends the action, the slot and the time that a spell takes. Gives the level at which it is cast. */
function beginCasting(resolution: Resolution, caster: Creature, spell: Spell, given: Casting): number {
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
  return slot;
}

function payForMetamagic(resolution: Resolution, metamagic: Use[], spell: Spell, slot: number): void {
  const hasOneTarget = !spell.self && !spell.area && (spell.strikes ?? spell.targets ?? 1) === 1;
  for (const one of metamagic) {
    assertMet(one.power, hasOneTarget ? ["one-target"] : []);
    spendFor(resolution, { ...one, values: { ...one.values, slot } });
    if (one.power.leftToDm) leaveToDm(resolution, one.power, false);
  }
}

function lengthened(duration: Duration | undefined, factor: number): Duration {
  const { rounds, minutes } = duration ?? {};
  return { ...duration, rounds: rounds && rounds * factor, minutes: minutes && minutes * factor };
}

export function castAnew(resolution: Resolution, caster: Creature, written: Spell, given: Casting): void {
  const metamagic = joiningUses(caster, given.with ?? [], ["spell"]);
  const alters: NonNullable<FeaturePower["alters"]> = Object.assign({}, ...metamagic.map(({ power }) => power.alters));
  const spell = { ...written, cost: given.ritual ? ("long" as const) : (alters.cost ?? written.cost) };
  assertAble(caster, "cast");
  if (spell.options && !spell.options.includes(nameKey(englishName(given.choice ?? ""))))
    refuse(fifthText.needsChoice(shown(spell.name), alternatives(spell.options)));
  const aimed = takeAim(resolution, caster, scaled(spell, given.level ?? spell.level, 1), given);
  if (!aimed) return;
  const { names, aim } = aimed;
  const slot = beginCasting(resolution, caster, spell, given);
  if (isCountered(resolution, caster, spell, slot)) return;

  const use = castingUse(resolution.now(caster), spell, slot, given);
  payForMetamagic(resolution, metamagic, use.power, slot);
  const { moreTargets, durationFactor = 1 } = alters;
  const power = { ...use.power, alters, ...(moreTargets && { targets: 1 + moreTargets, strikes: undefined }) };
  const duration = lengthened(spell.duration, durationFactor);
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
  if (spell.charges) setCharges(resolution, caster, spell, spell.charges - targets.length);
  if (!spell.effects?.some(({ breaks }) => breaks)) breakCover(resolution, caster);
  const paidAhead =
    spell.delayed && isPaidAhead && targets.length ? "Those targets have had what their next turn brings. " : "";
  if (aim && spell.again === "free")
    resolution.note(
      undefined,
      `The engine itself settles what ${spell.name} does to whoever enters it or stays in it. Roll none of that.`,
    );
  else if (spell.again)
    resolution.note(
      undefined,
      `${paidAhead}While ${spell.name} lasts, cast it again with targets whenever it strikes anew. That takes no slot. To cast it afresh, first end it with use.`,
    );
}

/** Strikes with a spell that is still going, which takes no slot. */
export function strikeAgain(
  resolution: Resolution,
  caster: Creature,
  spell: Spell,
  running: Bearing,
  given: Casting,
): void {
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
  for (const { bearer, condition, bearing } of resolution.effects)
    if (moving.includes(condition.name) && bearing.link === link) resolution.end(bearer, condition.name);
  resolvePower(resolution, use, targets);
  if (charges) setCharges(resolution, caster, spell, resolution.left(caster, name) - 1);
}
