import { hpChange } from "../../../game/actions/hit-points.js";
import { assertPresent } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import { subjectOf } from "../../../game/sheet.js";
import { booksText } from "../../../text/books.js";
import { fifthText } from "../../../text/fifth.js";
import { fightText } from "../../../text/fights.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import type { Power } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import { shown } from "../words.js";
import { isAmount, partOf } from "./d20.js";
import { isDying, kill, stabilise } from "./dying.js";
import { assertAble } from "./economy.js";
import { isImmune } from "./effects.js";
import { grantTempHp, harm, restore, rollParts } from "./harm.js";
import { raisesShield, SHIELD } from "./reactions.js";
import type { Resolution } from "./resolution.js";
import { strike } from "./strike.js";
import { applyAll, diceOf, forceSaves, rollWithBonuses, type Use } from "./use.js";

const HARMS = ["attack", "damage", "save", "pool", "slays"] as const;
const HELPS = ["effects", "heal", "tempHp", "cures", "stabilises", "revives"] as const;
const MAX_ADVICE_LENGTH = 1500;

const does = (power: Power, fields: readonly (keyof Power)[]): boolean =>
  fields.some((field) => (Array.isArray(power[field]) ? power[field].length : power[field]));

export const isHarmful = (power: Power): boolean => does(power, HARMS);
export const isEnforced = (power: Power): boolean => does(power, [...HARMS, ...HELPS]);

/** Resolves the names of a power's targets. One that only helps falls on its user if nobody is named. */
export function targetsOf(
  resolution: Resolution,
  user: Creature,
  power: FeaturePower,
  names: string[] = [],
): Creature[] {
  const { name, self, area, strikes, revives, contest } = power;
  const isHostile = does(power, HARMS) || Boolean(contest && !self);
  if (self && (!isHostile || !names.length)) return isHostile && area ? [] : [user];
  if (!isEnforced(power)) return [];
  if (power.forOthers && (!names.length || names.some((one) => resolution.named(one).id === user.id)))
    refuse(fifthText.needsOther(shown(name)));
  if (!names.length) return isHostile ? (area ? [] : refuse(fifthText.needsTargets(shown(name)))) : [user];
  const named = names.map((one) => resolution.named(one));
  const targets = strikes ? named : [...new Set(named)];
  const most = strikes ?? power.targets ?? (area ? Infinity : 1);
  if (targets.length > most) refuse(fifthText.tooManyTargets(shown(name), most));
  for (const { sheet } of targets) {
    if (sheet.dead && !revives) refuse(booksText.isDead(sheet.name));
    if (isHostile && sheet.kind === "monster" && !sheet.hp && !area) refuse(fightText.isDown(sheet.name));
    assertPresent(resolution.context, sheet);
  }
  return targets.filter(({ sheet }) => !isHostile || sheet.hp || sheet.kind === "character");
}

/** This marks a turn that does not end by itself, since the DM has yet to say what came of it. */
export const NEEDS_RULING = "needs a ruling";

/** Says on the card that a rule is the DM's, and gives the DM its words. */
export function leaveToDm(
  resolution: Resolution,
  { name, text = "" }: Pick<Power, "name" | "text">,
  isPartly: boolean,
): void {
  const words = text.length > MAX_ADVICE_LENGTH ? `${text.slice(0, MAX_ADVICE_LENGTH)}… (search has the rest)` : text;
  const line = (isPartly ? fifthText.restLeftToDm : fifthText.leftToDm)(shown(name));
  // The next telling is a round away, and the fight must not go on as if nothing had been done.
  const wakesDm = (!isPartly && resolution.state.fight !== undefined) || undefined;
  resolution.emit({ type: "noted", text: line, forDm: words || undefined, ruling: true, wakesDm });
  const current = resolution.byId(resolution.state.fight?.current);
  if (wakesDm && current) resolution.markUsed(current, [NEEDS_RULING]);
}

function isAffected(
  resolution: Resolution,
  { user, power: { name, only, except = [] } }: Use,
  target: Creature,
): boolean {
  if (name === SHIELD.stops) raisesShield(resolution, target, user, name);
  const isImmuneTo = (what: string): boolean => isImmune(resolution, target, what);
  if ((!only || target.isAnyOf(only)) && !target.isAnyOf(except) && ![name, ...except].some(isImmuneTo)) return true;
  resolution.note(fifthText.unaffected(target.name, shown(name)));
  return false;
}

/** Takes the weakest first, for as long as the pool of HP lasts. */
function withinPool(resolution: Resolution, use: Use, pool: string, targets: Creature[]): Creature[] {
  let left = rollParts(resolution, use.user, [{ name: "", dice: diceOf(pool, use) }], use.power.name);
  const awake = targets.filter(({ tags }) => !tags.has("is-unconscious")).sort((a, b) => a.sheet.hp - b.sheet.hp);
  return awake.filter(({ sheet }) => {
    left -= sheet.hp;
    return left >= 0;
  });
}

/** Healing that is shared out brings nobody above half of their HP. */
export const roomToHeal = ({ sharesHealing }: FeaturePower, { sheet }: Creature): number =>
  (sharesHealing ? sheet.maxHp >> 1 : sheet.maxHp) - sheet.hp;

function healAll(resolution: Resolution, use: Use, formula: string, targets: Creature[]): void {
  const { user, power, tags, values } = use;
  if (power.sharesHealing && targets.every((one) => roomToHeal(power, one) <= 0))
    refuse(fifthText.healsToHalf(shown(power.name)));
  const bonuses = resolution.modifiers(user, "healing", tags, undefined, values).filter(isAmount);
  const parts = [{ name: "", dice: diceOf(formula, use) }, ...bonuses.map(partOf)];
  let amount = rollParts(resolution, user, parts, power.name);
  if (!power.sharesHealing) for (const target of targets) restore(resolution, target, amount, power.name, parts);
  else
    for (const [place, target] of targets.toSorted((a, b) => b.sheet.hp - a.sheet.hp).entries()) {
      const share = Math.min(roomToHeal(power, target), Math.ceil(amount / (targets.length - place)));
      if (share > 0) restore(resolution, target, share, power.name);
      amount -= Math.max(0, share);
    }
}

function help(resolution: Resolution, use: Use, targets: Creature[]): void {
  const { name, heal, tempHp, cures = [], stabilises, revives } = use.power;
  for (const { sheet } of revives ? targets : []) {
    if (!sheet.dead) refuse(booksText.notDead(sheet.name));
    resolution.emit(
      { type: "life", ...subjectOf(sheet), dead: false, reason: name },
      hpChange(sheet, heal ? 0 : 1, name),
    );
  }
  if (heal && targets.length) healAll(resolution, use, heal, targets);
  const temporary =
    tempHp && targets.length ? rollParts(resolution, use.user, [{ name: "", dice: diceOf(tempHp, use) }], name) : 0;
  for (const target of targets) {
    grantTempHp(resolution, target, temporary, name);
    for (const options of cures.map((one) => one.split("/"))) {
      const held = options.filter((one) => findNamed(target.sheet.conditions, one));
      resolution.end(target, held.find((one) => one === use.choice) ?? held[0] ?? "", name);
    }
    if (stabilises && !isDying(target)) refuse(fifthText.notDying(target.name));
    if (stabilises) stabilise(resolution, target);
  }
}

/** Does what a power does to its targets, once it has been paid for. */
export function resolvePower(resolution: Resolution, use: Use, named: Creature[]): void {
  const { user, power } = use;
  const { name, attack, save, pool, slays, strikes = 1 } = power;
  const affected = [...new Set(named)].filter((target) => isAffected(resolution, use, resolution.now(target)));
  if (does(power, HARMS)) for (const target of affected) assertAble(resolution.now(user), "harm", target);
  const targets = pool ? withinPool(resolution, use, pool, affected) : affected;
  // Rays and darts go round the targets, and pass by a monster that has fallen.
  const isUp = (one: Creature): boolean =>
    resolution.now(one).sheet.hp > 0 || (one.sheet.kind === "character" && !resolution.now(one).sheet.dead);
  const aimed = power.strikes
    ? Array.from({ length: strikes }, (_, i) => named[i % named.length] ?? [])
        .flat()
        .filter((one) => targets.includes(one))
    : targets;
  if (attack) {
    for (const target of aimed) if (isUp(target)) strike(resolution, use, target);
  } else {
    if (power.damage && strikes > 1) resolution.note(fifthText.darts(strikes));
    const wounds = aimed.length ? rollWithBonuses(resolution, use, power.damage) : [];
    for (const target of aimed)
      if (isUp(target)) harm(resolution, target, wounds, { reason: name, by: user, tags: use.tags });
    if (save) forceSaves(resolution, use, save, targets);
    for (const target of slays ? targets : [])
      if (target.sheet.hp <= (slays ?? 0)) kill(resolution, target, name);
      else resolution.note(fifthText.unaffected(target.name, shown(name)));
    help(resolution, use, targets);
    for (const target of targets)
      applyAll(
        resolution,
        use,
        target,
        power.effects?.filter(({ onUser }) => !onUser),
      );
    applyAll(
      resolution,
      use,
      user,
      power.effects?.filter(({ onUser }) => onUser),
    );
  }
  if (power.leftToDm) leaveToDm(resolution, power, true);
}
