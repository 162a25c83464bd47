import { FEET_PER_SQUARE } from "../../../game/board/board.js";
import { isAtEdge, placesCalled, squaresFrom } from "../../../game/board/destination.js";
import type { Place } from "../../../game/board/grid.js";
import { leaving } from "../../../game/combat/run.js";
import { rankTargets } from "../../../game/combat/wits.js";
import { findNamed } from "../../../game/names.js";
import type { Combat } from "../../../game/system.js";
import type { ActionCall } from "../../../game/verb.js";
import type { Creature } from "../creature.js";
import type { Applied } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import { isInMultiattack, mightOf, multiattackOf } from "../multiattack.js";
import { bestAim, bystandersOf, hasTemplate, isHostile } from "../resolve/aim.js";
import { isDying } from "../resolve/dying.js";
import { LEGENDARY_ACTIONS, spentBy } from "../resolve/economy.js";
import { CONCENTRATING, isImmune } from "../resolve/effects.js";
import {
  boardOf,
  canReach,
  feetToStand,
  goingOf,
  hasInRange,
  isPressed,
  placeIn,
  provokes,
  rangeOf,
  sees,
} from "../resolve/position.js";
import { isEnforced } from "../resolve/power.js";
import type { Resolution } from "../resolve/resolution.js";
import { STANDARD_ACTIONS } from "../rows/actions.js";
import { DEATH_SAVE } from "../test-names.js";
import type { Weapon } from "../weapons.js";
import { weaponRangeOf, weaponsOf } from "../weapons.js";
import type { Range } from "./footwork.js";
import { keepAway, leaveHazard, moving, shortenShot } from "./footwork.js";
import type { Ploy } from "./repertoire.js";
import { armsOf, attackCall, candidatesFor, damageOf, isOfUse, isSpell, ploysOf, powerOf } from "./repertoire.js";

/** A guard goes this far from its post, in feet. */
const LEASH = 15;
/** Only so many foes are weighed, which keeps a turn quick in a crowd. */
const MAX_WEIGHED = 4;
/** Holding a foe with an effect is worth this much damage for each point of proficiency. */
const WORTH_OF_EFFECT = 3;

/** An attack with disadvantage is worth this share of one without. */
const POOR_SHOT = 0.4;

interface Choice {
  worth: number;
  isRanged: boolean;
  isFree?: boolean;
  /** An area that aims itself has none. */
  target?: Creature;
  range: Range;
  call: ActionCall;
}

const using = ({ name }: Creature, what: string): ActionCall => ({ action: "use", input: { who: name, what } });

/** What the text makes depend on something that the engine cannot see, such as a charge, is the DM's to use. */
const isPlain = (power: FeaturePower): boolean =>
  isEnforced(power) &&
  !power.joins &&
  !power.contest &&
  !power.movement &&
  !STANDARD_ACTIONS.includes(power) &&
  (!power.leftToDm || isSpell(power) || Boolean(power.attack || power.area || /within \d+ f/.test(power.text ?? "")));

function weigh(resolution: Resolution, user: Creature, ploy: Ploy, foes: Creature[]): Choice[] {
  const power = powerOf(user, ploy);
  const level = ploy.levels[0] || undefined;
  const spell = isSpell(power) ? power : undefined;
  const isBusy = spell?.concentration && findNamed(user.sheet.conditions, CONCENTRATING);
  // A presence that frightens is tried once, since those who withstand it are proof against it.
  const isStale = power.cost === "free" && isHostile(power) && resolution.state.fight?.round !== 1;
  if (!isPlain(power) || isBusy || isStale || spell?.options || (spell?.delayed && !hasTemplate(spell))) return [];
  const candidates = candidatesFor(resolution, user, ploy, foes);
  const [first] = candidates;
  if (!first) return [];
  const feet = rangeOf(power) || (power.area?.feet ?? 0);
  const choice = (worth: number, targets: Creature[]): Choice[] =>
    worth > 0
      ? [
          {
            worth,
            isFree: power.cost === "free",
            isRanged: rangeOf(power) > 2 * FEET_PER_SQUARE,
            target: targets[0],
            range: { normal: feet, feet },
            call: ploy.call({ level, targets: targets.map(({ name }) => name) }),
          },
        ]
      : [];
  if (!isHostile(power)) {
    const isNeeded = power.heal
      ? first.sheet.hp * 3 <= first.sheet.maxHp
      : power.cost === "bonus" && power.self && Boolean(power.effects) && !power.spends;
    return isNeeded && !power.heal?.includes("amount")
      ? choice(damageOf(user, { ...power, damage: [{ dice: power.heal ?? "1", type: "" }] }), [first])
      : [];
  }
  const holds = (power.save?.effects ?? power.effects ?? []).some(({ name }) => name !== "charmed");
  const factor = power.attack?.ranged && isPressed(resolution, user) ? POOR_SHOT : 1;
  const each = factor * (damageOf(user, power) + (holds ? WORTH_OF_EFFECT * user.prof : 0));
  if (!boardOf(resolution) || !hasTemplate(power)) {
    // With no map, an area is taken to catch a few foes and no friend.
    const most = power.targets ?? (power.area ? Math.max(2, Math.round(power.area.feet / 10)) : 1);
    const targets = candidates
      .filter((one) => one === first || hasInRange(resolution, user, [one, first], rangeOf(power)))
      .slice(0, most);
    return choice(each * targets.length, targets);
  }
  const aim = bestAim(resolution, user, power);
  const caught =
    aim?.caught.filter(
      (one) => one.isFriend !== user.isFriend && one.sheet.hp && isOfUse(resolution, user, ploy, one),
    ) ?? [];
  if (aim && bystandersOf(user, power, aim).length) return [];
  return caught.length ? choice(each * caught.length, []) : choice(each, [first]);
}

/** Gives the worth of the effect that a hit may bring, such as paralysis. It is taken to hold half the time. */
function worthOfRider(resolution: Resolution, user: Creature, { power }: Weapon, target: Creature): number {
  const { effects = [], except = [] } = power.save ?? power;
  const takes = ({ name }: Applied): boolean =>
    !findNamed(target.sheet.conditions, name) && !isImmune(resolution, target, name);
  return effects.some(takes) && !target.isAnyOf(except) ? (WORTH_OF_EFFECT * user.prof) / 2 : 0;
}

/** The attacks of a Multiattack come in its order. Any other weapon takes the whole action. */
function weaponChoices(resolution: Resolution, user: Creature, foes: Creature[], staysPut: boolean): Choice[] {
  const { used, attacks } = spentBy(resolution, user);
  const whole = multiattackOf(user, weaponsOf(user)).map(({ power }) => power.name);
  const left = attacks
    ? used.reduce((names, name) => (names.includes(name) ? names.toSpliced(names.indexOf(name), 1) : names), whole)
    : whole;
  const arms = armsOf(resolution, user);
  const isInRoutine = (weapon: Weapon): boolean => !whole.length || isInMultiattack(user, weapon, whole);
  if (attacks && !weaponsOf(user).some((one) => used.includes(one.power.name) && isInRoutine(one))) return [];
  return arms
    .filter((one) => !attacks || isInRoutine(one))
    .flatMap((weapon) => {
      const isRanged = weapon.tags.includes("ranged");
      const range = rangeOfWeapon(weapon);
      const within = (feet: number): Creature | undefined =>
        foes.find((one) => (staysPut ? hasInRange : canReach)(resolution, user, [one], feet));
      const near = within(range.normal);
      const target = near ?? within(range.feet);
      if (!target) return [];
      const routine = left[0] === weapon.power.name ? arms.filter((one) => left.includes(one.power.name)) : [];
      const worthOf = (one: Weapon): number => mightOf(one) + worthOfRider(resolution, user, one, target);
      const might = Math.max(...[weapon, ...routine].map(worthOf)) + routine.length / 100;
      const count = isInRoutine(weapon) ? Math.max(1, whole.length) : 1;
      // A throw is for when the foe cannot be reached, and a shot at close quarters is a poor one.
      const factor = isRanged ? (isPressed(resolution, user) || !near ? POOR_SHOT : 0.9) : 1;
      return { worth: might * count * factor, isRanged, target, range, call: attackCall(user, weapon, target) };
    });
}

function rangeOfWeapon(weapon: Weapon): Range {
  const feet = weaponRangeOf(weapon);
  return { feet, normal: (weapon.tags.includes("ranged") && weapon.power.attack?.range?.[0]) || feet };
}

function postOf(resolution: Resolution, user: Creature): { words?: string; places: Place[] } | undefined {
  const { stance, target, post } = user.sheet.orders ?? {};
  const [going, own] = [stance === "guard" && goingOf(resolution, user), placeIn(resolution, user)];
  if (!going || !own) return undefined;
  const words = resolution.byId(target)?.name ?? post;
  const places = words ? placesCalled(going, words) : [];
  return places.length ? { words, places } : { places: [own] };
}

export function* plan(resolution: Resolution, user: Creature, ranked: Creature[]): Generator<ActionCall> {
  const { feet, actions: hasActed } = spentBy(resolution, user);
  if (isDying(user)) return yield deathSaveOf(user);
  if (user.tags.has("is-turned")) return yield* feet ? [] : [moving(user, "away", true), using(user, "Dodge")];
  const post = postOf(resolution, user);
  const threatens = (foe: Creature): boolean =>
    !post || squaresFrom(placeIn(resolution, foe) as Place, post.places) * FEET_PER_SQUARE <= LEASH;
  const seen = ranked.filter((one) => sees(user, one));
  const foes = (seen.length ? seen : ranked)
    .toSorted((a, b) => Number(threatens(b)) - Number(threatens(a)))
    .slice(0, MAX_WEIGHED);
  const [first] = foes;
  if (!first) return;
  if (feetToStand(user)) yield using(user, "Stand");
  const ploys = ploysOf(resolution, user)
    .filter(({ power }) => power.cost !== "legendary")
    .flatMap((ploy) => weigh(resolution, user, ploy, foes));
  const isAtHand = ({ target, range }: Choice): boolean =>
    !target || hasInRange(resolution, user, [target], range.feet);
  const choicesIf = (staysPut: boolean): Choice[] =>
    [...weaponChoices(resolution, user, foes, staysPut), ...ploys.filter((one) => !staysPut || isAtHand(one))]
      .filter((one) => one.isRanged || threatens(first) || isAtHand(one))
      .sort((a, b) => b.worth - a.worth);
  const choices = choicesIf(false);
  const [best] = choices;
  const isSkirmisher = user.sheet.orders?.stance === "skirmish";
  const isWary = isSkirmisher || (!post && best?.isRanged && witsOf(user) === "cunning");
  const shot = isSkirmisher ? choices.find(({ isRanged }) => isRanged) : best;
  const isCornered = isPressed(resolution, user);
  if ((isWary || best?.isRanged) && !isCornered) yield* leaveHazard(resolution, user);
  if (isWary && !feet) {
    if (isCornered && provokes(user) && user.has("bonus-action", "disengage")) yield using(user, "Disengage");
    // Only a weapon is weighed anew against whoever is in sight from there.
    const targets = shot?.target && shot.call.action !== "attack" ? [shot.target] : foes;
    yield* keepAway(resolution, user, targets, shot?.range);
  }
  if (shot?.target && !post && !(isSkirmisher && canReach(resolution, user, [shot.target], shot.range.normal)))
    yield* shortenShot(resolution, user, shot.target, shot.range);
  // Whoever keeps away has chosen its ground, and no attack may move it from there.
  const open = isSkirmisher ? choicesIf(true) : choices;
  const [presences, actions] = [open.filter(({ isFree }) => isFree), open.filter(({ isFree }) => !isFree)];
  // A presence that frightens is part of a Multiattack, and does not come with a breath.
  const opens = !hasActed && (actions[0]?.call.action ?? "attack") === "attack";
  const preferred = actions.filter(({ isRanged }) => isRanged && isSkirmisher && !isCornered);
  yield* [...(opens ? presences : []), ...preferred, ...actions].map(({ call }) => call);
  if (!hasActed && !user.speed) yield using(user, "Escape");
  if (!hasActed && !isCornered) {
    if (post?.words && !feet) yield moving(user, post.words);
    const advances = !(post && feet) && !isWary && boardOf(resolution);
    // There may be no room left beside its first choice.
    if (advances) yield* foes.filter(threatens).map(({ name }) => moving(user, name, true));
  }
  if (!isCornered) yield* leaveHazard(resolution, user);
  if (!hasActed) yield using(user, "Dodge");
}

/** On a map a creature runs for the edge, and is gone at the start of a turn there. */
export function* flee(resolution: Resolution, user: Creature): Generator<ActionCall> {
  const [board, token] = [boardOf(resolution), placeIn(resolution, user)];
  if (!user.speed) return yield using(user, "Escape");
  if (spentBy(resolution, user).feet) return;
  if (isPressed(resolution, user) && provokes(user) && witsOf(user) === "cunning") yield using(user, "Disengage");
  if (board && token && !isAtEdge(board, token)) yield* [moving(user, "edge", true), moving(user, "edge")];
  yield leaving(user.sheet, "flee");
}

/** Each legendary creature takes one action after another's turn, if it has one that reaches anyone. */
export function* legendaryActions(resolution: Resolution): Generator<ActionCall> {
  const { order = [], last } = resolution.state.fight ?? {};
  for (const { sheetId } of order) {
    const user = resolution.byId(sheetId);
    if (!user?.statBlock?.legendaryActions || sheetId === last || !user.sheet.hp) continue;
    const { playedBy, stance } = user.sheet.orders ?? {};
    if (
      playedBy ||
      stance === "flee" ||
      stance === "yield" ||
      resolution.usedThisTurn(user).includes(LEGENDARY_ACTIONS)
    )
      continue;
    const foes = rankTargets(resolution.context, user.sheet)
      .slice(0, MAX_WEIGHED)
      .map((sheet) => resolution.of(sheet));
    const choices = ploysOf(resolution, user).flatMap((ploy) =>
      ploy.power.cost === "legendary"
        ? weigh(resolution, user, ploy, foes).map((one) => ({
            ...one,
            worth: one.worth / (ploy.power.legendaryCost ?? 1),
          }))
        : [],
    );
    yield* choices.sort((a, b) => b.worth - a.worth).map(({ call }) => call);
  }
}

export const deathSaveOf = ({ name }: Creature): ActionCall => ({
  action: "check",
  input: { who: [name], what: DEATH_SAVE.name, reason: "" },
});

const MINDLESS = ["construct", "ooze", "plant", "undead"];
const LEAST_CUNNING = 6;

/** A legendary creature is the end of a story, and does not run from it unless the DM says so. */
export function witsOf(creature: Creature): ReturnType<Combat["witsOf"]> {
  const { statBlock } = creature;
  if (statBlock?.legendaryActions || MINDLESS.includes(statBlock?.type ?? "")) return "mindless";
  return creature.score("int") < LEAST_CUNNING ? "animal" : "cunning";
}
