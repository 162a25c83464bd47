import { nameKey } from "../../../base/strings.js";
import { findSheet } from "../../../game/action.js";
import { rankTargets, woundsOf } from "../../../game/combat/wits.js";
import { isStanding, type Sheet } from "../../../game/sheet.js";
import type { Creature } from "../creature.js";
import { feetBetween, isKnownTo } from "./position.js";
import type { Resolution } from "./resolution.js";

const OPEN_TARGET = /^(?:(.+) or )?(any|weakest)$/;

/**
 * Finds whom a target's words mean now. Whoever declares early cannot know who will still stand, so "any" is the nearest
 * foe, "weakest" the most hurt, and "Ogre or any" the ogre while it lasts. With no foe left to pick, it is `last`.
 */
export function targetOf(resolution: Resolution, user: Creature, words: string, last?: Creature): Creature {
  const { context } = resolution;
  const [, name, pick] = OPEN_TARGET.exec(nameKey(words)) ?? [];
  if (!pick || findSheet(context, words)) return resolution.named(words);
  const first = name ? findSheet(context, name) : undefined;
  const foes = rankTargets(context, user.sheet).filter((foe) => isKnownTo(user, resolution.of(foe)));
  const feetTo = (foe: Sheet): number => feetBetween(resolution, user, resolution.of(foe)) ?? 0;
  const [other] = foes.toSorted((a, b) => (pick === "any" ? feetTo(a) - feetTo(b) : woundsOf(b) - woundsOf(a)));
  const isOut = !name || (first !== undefined && (first.gone || !isStanding(first)));
  return isOut && other ? resolution.of(other) : (last ?? resolution.named(name ?? words));
}
