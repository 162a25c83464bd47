import { findSheet, seatFor } from "../../../game/action.js";
import type { Area, Board, Square, Token } from "../../../game/board/board.js";
import { FEET_PER_SQUARE } from "../../../game/board/board.js";
import type { Going } from "../../../game/board/destination.js";
import { cutShort, squaresFrom } from "../../../game/board/destination.js";
import type { Place } from "../../../game/board/grid.js";
import { feetApart, squaresApart, tokenOf } from "../../../game/board/grid.js";
import { cheapestFirst } from "../../../game/board/layout/grid.js";
import type { Route } from "../../../game/board/routes.js";
import { bestRoute, routesOf } from "../../../game/board/routes.js";
import { COVER, coverOf } from "../../../game/board/sight.js";
import { isBoxy, isDirected } from "../../../game/board/templates.js";
import { foesOf } from "../../../game/fight.js";
import { isStanding } from "../../../game/sheet.js";
import type { GameState } from "../../../game/state.js";
import type { Creature } from "../creature.js";
import type { Power, Spell } from "../entries.js";
import type { AnyPower } from "../feature.js";
import { meleeWeaponOf } from "../multiattack.js";
import { bearingOf } from "../record.js";
import { hasReaction, spentBy } from "./economy.js";
import type { Resolution } from "./resolution.js";

// Nothing here changes the books. Without a board everyone is in reach of everyone, and the DM judges the rest.

export const HALF_COVER = 2;
const TOUCH = 5;
/** Whoever has one of these goes no nearer to its cause. */
const FEARS = ["frightened", "turned"];
const USUAL_RANGE = 60;

/** What happens in a whisper has no place on the table's board. */
export const boardOf = ({ state, context }: Resolution): Board | undefined =>
  context.actor.inWhisper ? undefined : state.fight?.board;

export const placeIn = (resolution: Resolution, { id }: Creature): Token | undefined =>
  tokenOf(boardOf(resolution), id);

export function feetBetween(resolution: Resolution, a: Creature, b: Creature): number | undefined {
  const [own, theirs] = [placeIn(resolution, a), placeIn(resolution, b)];
  return own && theirs && feetApart(own, theirs);
}

/** Lists the others who take up room on the board. A fallen foe takes none. */
export function othersOnBoard(resolution: Resolution, { id }: Creature): { creature: Creature; token: Token }[] {
  return (boardOf(resolution)?.tokens ?? []).flatMap((token) => {
    const creature = resolution.byId(token.sheetId);
    const takesRoom = creature && (creature.isFriend ? !creature.sheet.dead : isStanding(creature.sheet));
    return takesRoom && token.sheetId !== id ? { creature, token } : [];
  });
}

export const isAway = ({ context }: Resolution, { sheet }: Creature): boolean => seatFor(context, sheet)?.away ?? false;
export const isUnseen = ({ tags }: Creature): boolean =>
  (tags.has("is-hidden") || tags.has("is-invisible")) && !tags.has("is-faerie-fire");

export const sees = (watcher: Creature, creature: Creature): boolean =>
  !isUnseen(creature) && !watcher.tags.has("is-blinded");
/** Everyone knows where their own side is. */
export const isKnownTo = (watcher: Creature, creature: Creature): boolean =>
  watcher.isFriend === creature.isFriend || !isUnseen(creature);

/** Lists the foes who could strike a creature, with how far they reach in feet. */
export function threatsTo(
  resolution: Resolution,
  creature: Creature,
): { foe: Creature; token: Token; reach: number }[] {
  return othersOnBoard(resolution, creature).flatMap(({ creature: foe, token }) => {
    const reach =
      foe.isFriend === creature.isFriend || !sees(foe, creature) || foe.has("cannot", "act") || isAway(resolution, foe)
        ? 0
        : reachOf(meleeWeaponOf(foe)?.power);
    return reach ? { foe, token, reach } : [];
  });
}

export const isPressed = (resolution: Resolution, creature: Creature): boolean =>
  threatsTo(resolution, creature).some(({ foe }) => (feetBetween(resolution, creature, foe) ?? Infinity) <= TOUCH);

export const provokes = (creature: Creature): boolean => !creature.tags.has("is-disengaged");

export const reachOf = (power?: Power): number => (power?.attack?.melee ? (power.attack.reach ?? TOUCH) : 0);

/** Gives how far away a power's target or the origin of its area may be, in feet. 0 means that it starts at its user. */
export function rangeOf(power: AnyPower): number {
  const { attack, area, text = "", contest, heal, cures, stabilises, sharesHealing } = power;
  if (power.range !== undefined && power.range !== "Self")
    return power.range === "Touch" ? TOUCH : Number(/^(\d+) f/.exec(power.range)?.[1] ?? Infinity);
  if (area) return 0;
  if (attack) return attack.ranged ? (attack.range?.at(-1) ?? USUAL_RANGE) : reachOf(power);
  const isTouch = contest || ((heal || cures || stabilises) && !sharesHealing);
  return isTouch ? TOUCH : Number(/within (\d+) f/.exec(text)?.[1] ?? USUAL_RANGE);
}

/** Getting up takes half of one's speed, and is part of any move. */
export const feetToStand = ({ tags, speed }: Creature): number => (tags.has("is-prone") ? Math.max(1, speed >> 1) : 0);

export function feetLeft(resolution: Resolution, creature: Creature): number {
  const { dashes, feet } = spentBy(resolution, creature);
  return resolution.state.fight?.current === creature.id ? Math.max(0, creature.speed * (1 + dashes) - feet) : 0;
}

export const hazardsFor = (resolution: Resolution, creature: Creature): Square[] =>
  (boardOf(resolution)?.areas ?? []).flatMap((area) => (zoneFor(resolution, area, creature) ? area.squares : []));

/** Options and tactics ask for the same routes many times over. */
const knownRoutes = new WeakMap<GameState, Map<string, Route[]>>();

function findRoutes(resolution: Resolution, board: Board, creature: Creature, token: Token, flies: boolean): Route[] {
  const others = othersOnBoard(resolution, creature);
  const blocks = ({ creature: other }: (typeof others)[0]): boolean =>
    !flies && other.isFriend !== creature.isFriend && isStanding(other.sheet);
  const threats = (provokes(creature) ? threatsTo(resolution, creature) : []).filter(({ foe }) =>
    hasReaction(resolution, foe),
  );
  return routesOf(board, {
    ...token,
    flies,
    feared: creature.sheet.conditions.flatMap(
      (one) => (FEARS.includes(one.name) && tokenOf(board, bearingOf(one).by ?? "")) || [],
    ),
    foes: others.filter(blocks).map((one) => one.token),
    friends: others.filter((one) => !blocks(one)).map((one) => one.token),
    threats: threats.map((one) => ({ ...one.token, reach: one.reach / FEET_PER_SQUARE })),
    hazards: hazardsFor(resolution, creature),
  });
}

export function goingOf(resolution: Resolution, given: Creature, flies?: boolean): Going | undefined {
  const creature = resolution.now(given);
  const [board, token] = [boardOf(resolution), placeIn(resolution, creature)];
  if (!board || !token) return undefined;
  const known = knownRoutes.get(resolution.state) ?? new Map<string, Route[]>();
  const key = `${creature.id} ${flies}`;
  const routes =
    known.get(key) ?? findRoutes(resolution, board, creature, token, flies ?? Boolean(creature.statBlock?.speed.fly));
  knownRoutes.set(resolution.state, known.set(key, routes));
  return {
    board,
    routes,
    feet: Math.max(0, feetLeft(resolution, creature) - feetToStand(creature)),
    foes: foesOf(resolution.context, creature.sheet).flatMap(({ id }) => tokenOf(board, id) ?? []),
    find: (name) => tokenOf(board, findSheet(resolution.context, name)?.id ?? ""),
  };
}

export const isWithin = (board: Board, from: Place, target: Place, feet: number): boolean =>
  feetApart(from, target) <= feet && coverOf(board, from, target) !== COVER.total;

/** Says whether a creature has all of these within so many feet and in sight, where it stands. */
export function hasInRange(resolution: Resolution, user: Creature, targets: Creature[], feet: number): boolean {
  const [board, own] = [boardOf(resolution), placeIn(resolution, user)];
  return targets.every((target) => {
    const theirs = placeIn(resolution, target);
    return !board || !own || !theirs || own === theirs || isWithin(board, own, theirs, feet);
  });
}

/**
 * Finds the best route to where it would have, which is one that it can finish in this turn if there is any. A safe one
 * comes first, and then, for what works from afar, one that ends beside no foe.
 */
export function routeInto(
  resolution: Resolution,
  user: Creature,
  targets: Creature[],
  feet: number,
): { route?: Route; arrives: boolean } {
  if (hasInRange(resolution, user, targets, feet)) return { arrives: true };
  const going = goingOf(resolution, user);
  const places = targets.flatMap((one) => (one.id === user.id ? [] : (placeIn(resolution, one) ?? [])));
  const fits = (route: Route): boolean => places.every((place) => going && isWithin(going.board, route, place, feet));
  const near = going?.routes.filter((route) => route.feet <= going.feet) ?? [];
  const foes = feet > TOUCH ? threatsTo(resolution, user).map(({ token }) => token) : [];
  const flawOf = (route: Route): number => 2 * Number(route.isRisky) + Number(squaresFrom(route, foes) <= 1);
  const route = cheapestFirst(near, flawOf).find(fits);
  if (route || !going) return { route, arrives: true };
  const whole = going.routes.find(fits) ?? bestRoute(going.routes, (one) => squaresFrom(one, places));
  return { route: whole && cutShort(going, whole), arrives: false };
}

export const canReach = (resolution: Resolution, user: Creature, targets: Creature[], feet: number): boolean =>
  routeInto(resolution, user, targets, feet).arrives;

export function hasCover(resolution: Resolution, user: Creature, target: Creature): boolean {
  const [board, own, theirs] = [boardOf(resolution), placeIn(resolution, user), placeIn(resolution, target)];
  if (!board || !own || !theirs || squaresApart(own, theirs) <= 1) return false;
  const bodies = othersOnBoard(resolution, user).filter(
    ({ creature }) => creature.id !== target.id && creature.sheet.hp,
  );
  return (
    coverOf(
      board,
      own,
      theirs,
      bodies.map(({ token }) => token),
    ) !== COVER.none
  );
}

/** Its user picks whom such an area affects, so it spares their friends. */
export const isChoosy = (power: AnyPower): boolean =>
  (power.targets !== undefined && !power.pool) ||
  (power.area !== undefined && !rangeOf(power) && !isDirected(power.area) && !isBoxy(power.area));

/** Gives the spell behind a lasting area, if it strikes this creature there. */
export function zoneFor(
  resolution: Resolution,
  area: Area,
  creature: Creature,
): { caster: Creature; spell: Spell } | undefined {
  const caster = resolution.byId(area.sheetId);
  const spell = caster?.library.spell(area.name);
  if (!caster || spell?.again !== "free" || (isChoosy(spell) && caster.isFriend === creature.isFriend))
    return undefined;
  return isAway(resolution, creature) || caster.has("cannot", "harm", [], creature) ? undefined : { caster, spell };
}
