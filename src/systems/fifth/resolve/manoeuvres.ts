import { isFighting } from "../../../game/fight.js";
import { isStanding } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import { SIZES } from "../entries.js";
import { bearingOf } from "../record.js";
import { checkOf, type Test } from "../test-names.js";
import { shown } from "../words.js";
import { bonusFor, passiveScore, rollTest } from "./d20.js";
import { markSpent, spentBy } from "./economy.js";
import { leaveToDm } from "./power.js";
import type { Resolution } from "./resolution.js";
import type { Use } from "./use.js";

const FIRST_AID_DC = 10;
/** This marks a turn in which a creature got out of a hold. */
export const BROKE_FREE = "broke free";

function bestTest(resolution: Resolution, creature: Creature, skills: string[]): Test {
  const bonus = (test: Test): number => bonusFor(resolution, creature, test);
  return skills.map(checkOf).reduce((best, test) => (bonus(test) > bonus(best) ? test : best));
}

export const isTooLarge = (target: Creature, user: Creature): boolean =>
  SIZES.indexOf(target.size) > SIZES.indexOf(user.size) + 1;

/** Hiding is against the keenest foe, and is the DM's to judge if there is none. */
export function winsContest(resolution: Resolution, { user, power }: Use, target: Creature): boolean {
  const { skill = "", against = [], passive } = power.contest ?? {};
  const { name: reason } = power;
  if (!against.length) return rollTest(resolution, user, checkOf(skill), { dc: FIRST_AID_DC, reason }).success;
  if (passive) {
    const { context } = resolution;
    const scores = resolution.creatures
      .filter(({ isFriend, sheet }) => isFriend !== user.isFriend && isStanding(sheet) && !sheet.gone && !sheet.hidden)
      .filter(({ sheet, tags }) => !tags.has("is-unconscious") && (!context.state.fight || isFighting(context, sheet)))
      .map((foe) => passiveScore(resolution, foe, bestTest(resolution, foe, against)));
    const { total } = rollTest(resolution, user, checkOf(skill), { reason });
    if (!scores.length) leaveToDm(resolution, { name: reason, text: "End hidden if anyone would notice." }, true);
    const isHidden = scores.every((score) => total >= score);
    if (!isHidden) resolution.note(fifthCombatText.isNoticed(user.name));
    return isHidden;
  }
  if (isTooLarge(target, user)) refuse(fifthText.tooLarge(target.name));
  const own = rollTest(resolution, user, checkOf(skill), { reason }).total;
  const wins =
    target.has("cannot", "act") ||
    own > rollTest(resolution, target, bestTest(resolution, target, against), { reason }).total;
  resolution.note(fifthText.wins(wins ? user.name : target.name));
  return wins;
}

export function breakFree(resolution: Resolution, user: Creature): void {
  const holds = user.sheet.conditions.map((condition) => ({ name: condition.name, ...bearingOf(condition) }));
  const hold = holds.find((one) => one.escape) ?? holds.find(({ name }) => ["grappled", "restrained"].includes(name));
  if (!hold) refuse(fifthText.nothingTo(shown("Escape")));
  const { name, escape: given = hold.save?.dc, by, link } = hold;
  const holder = resolution.byId(by);
  const contested = (): number =>
    holder ? rollTest(resolution, holder, checkOf("athletics"), { reason: name }).total + 1 : 0;
  const dc = given === "contest" ? contested() : given;
  // A spell's hold is broken by plain strength, and a grapple by skill.
  const test = link ? checkOf("str") : bestTest(resolution, user, ["athletics", "acrobatics"]);
  if (rollTest(resolution, user, test, { dc, reason: "Escape" }).success) {
    resolution.end(user, name);
    resolution.markUsed(user, [BROKE_FREE]);
  }
  if (dc === undefined) leaveToDm(resolution, { name: "Escape", text: `End ${name} if that roll is enough.` }, true);
}

export function move(resolution: Resolution, { user, power, values }: Use): void {
  const { speed } = user;
  const spent = spentBy(resolution, user);
  if (power.movement === "stand" && !user.tags.has("is-prone")) refuse(fifthText.nothingTo(shown(power.name)));
  const crawl = user.tags.has("is-prone") ? 2 : 1;
  const dashes = spent.dashes + Number(power.movement === "dash");
  const wanted = { dash: 0, stand: Math.max(1, speed >> 1), move: (values.amount ?? 0) * crawl, escape: 0 }[
    power.movement ?? "move"
  ];
  const left = Math.max(0, speed * (1 + dashes) - spent.feet);
  if (wanted > left) refuse(fifthText.tooFar(user.name, Math.floor(left / crawl)));
  markSpent(resolution, user, { dashes, feet: spent.feet + wanted });
  if (resolution.state.fight) resolution.note(fifthText.moves(user.name, left - wanted));
}
