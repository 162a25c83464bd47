import { assertPresent } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import type { Condition } from "../../../game/sheet.js";
import { subjectOf } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import { type Creature, tagOf } from "../creature.js";
import { type Applied, type Duration, SIZES } from "../entries.js";
import { type Bearing, bearingOf } from "../record.js";
import { MAX_EXHAUSTION } from "../rows/conditions.js";
import { saveOf } from "../test-names.js";
import { shown } from "../words.js";
import { rollTest } from "./d20.js";
import type { Resolution } from "./resolution.js";

export const CONCENTRATING = "concentrating";

/** This is what all the effects of one use of a power have in common. */
export type Origin = Pick<Bearing, "link" | "choice" | "save" | "spell"> & {
  user?: Creature;
  values?: Bearing["values"];
  duration?: Duration;
};

export function isImmune(resolution: Resolution, creature: Creature, to: string, tags: string[] = []): boolean {
  return resolution.modifiers(creature, "immune", tags).some(({ value }) => value.split("/").includes(tagOf(to)));
}

export function exhaustionOf({ sheet }: Creature): number {
  return Math.max(0, ...sheet.conditions.map(({ name }) => Number(/^exhaustion (\d)$/.exec(name)?.[1] ?? 0)));
}

export function setExhaustion(resolution: Resolution, creature: Creature, level: number): void {
  const subject = subjectOf(creature.sheet);
  const name = `exhaustion ${level}`;
  resolution.end(creature, `exhaustion ${exhaustionOf(resolution.now(creature))}`);
  if (level >= MAX_EXHAUSTION) resolution.emit({ type: "life", ...subject, dead: true, reason: "exhaustion" });
  else if (level > 0) resolution.emit({ type: "condition", ...subject, name, condition: { name }, reason: "" });
}

const ROUNDS_IN_MINUTE = 10;

/** Nobody knows how long concentration will hold, so it counts as a minute. */
function roundsLeft(condition: Condition): number {
  const { until, link } = bearingOf(condition);
  if (until) return 1;
  return condition.rounds ?? (condition.minutes ?? (link ? 1 : Infinity)) * ROUNDS_IN_MINUTE;
}

/** Puts an effect on a creature. Of two with one name from different sources, the one that lasts longer stays. */
export function applyEffect(resolution: Resolution, target: Creature, applied: Applied, origin: Origin = {}): void {
  const { user, duration, ...shared } = origin;
  const bearer = resolution.now((applied.onUser && user) || target);
  const { repeat, onDamage, escape: breaking, during, largest, repeatDamage, breaks } = applied;
  const names = bearer.library.effect(applied.name) ? [applied.name] : applied.name.split("/");
  const [name = ""] = [...names.filter((one) => one.startsWith(origin.choice?.slice(0, 4) ?? "")), ...names];
  if (bearer.sheet.dead || (during && !findNamed(bearer.sheet.conditions, during))) return;
  if (largest && SIZES.indexOf(bearer.size) > SIZES.indexOf(largest)) return;
  if (isImmune(resolution, bearer, name, shared.save?.magical ? ["magical"] : [])) {
    resolution.note(fifthText.immune(bearer.name, shown(name)));
    return;
  }
  assertPresent(resolution.context, bearer.sheet);
  if (name === "exhaustion") {
    setExhaustion(resolution, bearer, exhaustionOf(bearer) + 1);
    return;
  }
  // An effect that is linked to concentration ends with it, and needs no clock of its own.
  const spellLength = shared.link && !shared.spell ? {} : duration;
  const length: Duration = applied.rounds || applied.minutes || applied.until ? applied : (spellLength ?? {});
  // The clock stands still in a fight, so a minute is counted in rounds.
  const { rounds, minutes, until }: Duration = length.minutes === 1 ? { rounds: ROUNDS_IN_MINUTE } : length;
  const [whose, edge] = until?.split("-") ?? [];
  const bearing: Bearing = {
    ...shared,
    values: shared.values ?? {},
    by: user?.id,
    repeat,
    breaks,
    repeatDamage,
    onDamage,
    during,
    escape: breaking === true ? (shared.save?.dc ?? "contest") : breaking,
    until: until && {
      of: whose === "user" && user ? user.id : bearer.id,
      edge: edge === "end" ? "end" : "start",
      since: resolution.turnStamp,
    },
  };
  const fresh = (rounds !== undefined && resolution.state.fight?.current === bearer.id) || undefined;
  const condition = { name, rounds, minutes, fresh, system: JSON.parse(JSON.stringify(bearing)) };
  const earlier = findNamed(bearer.sheet.conditions, name);
  const isRival = user && earlier && !earlier.whispered && !shared.spell && bearingOf(earlier).by !== user.id;
  if (isRival && roundsLeft(earlier) >= roundsLeft(condition)) return;
  const held = earlier?.name ?? name;
  resolution.emit({
    type: "condition",
    ...subjectOf(bearer.sheet),
    name: held,
    condition: { ...condition, name: held },
    reason: "",
  });
}

/** Ends what lasts until this edge of a creature's turn, unless it began in the turn that has this stamp. */
export function endEffectsAtTurn(resolution: Resolution, of: Creature, edge: "start" | "end", stamp = ""): void {
  for (const { bearer, condition, bearing } of resolution.effects) {
    const { until } = bearing;
    if (until?.of === of.id && until.edge === edge && until.since !== stamp) resolution.end(bearer, condition.name);
  }
}

/** Ends the effects that do not outlast their bearer's attack or spell. */
export function breakCover(resolution: Resolution, creature: Creature): void {
  for (const condition of creature.sheet.conditions)
    if (bearingOf(condition).breaks) resolution.end(creature, condition.name);
}

/** Rolls an effect's save again, and ends the effect on a success. Says whether it did. */
export function repeatSave(resolution: Resolution, creature: Creature, name: string): boolean {
  const condition = findNamed(resolution.now(creature).sheet.conditions, name);
  const { save } = (condition && bearingOf(condition)) ?? {};
  if (!save) return false;
  const tags = [tagOf(name), ...(save.magical ? ["magical"] : [])];
  const reason = condition?.whispered ? "" : name;
  const { success } = rollTest(resolution, creature, saveOf(save.ability), { dc: save.dc, tags, reason });
  if (success) resolution.end(creature, name);
  return success;
}

/** Ends concentration on each spell that was only ever on its bearers, and has none left. Says whether any ended. */
export function endIdleConcentration(resolution: Resolution): boolean {
  const { effects } = resolution;
  const borne = effects.flatMap(({ condition, bearing }) => (condition.name === CONCENTRATING ? [] : bearing.link));
  const idle = effects.filter(({ bearer, condition, bearing: { link, spell: name } }) => {
    const spell = condition.name === CONCENTRATING && name && !borne.includes(link) && bearer.library.spell(name);
    return spell && (spell.save || spell.effects) && !spell.again && !spell.area && !spell.leftToDm;
  });
  for (const { bearer } of idle) resolution.end(bearer, CONCENTRATING);
  return idle.length > 0;
}

/** Ends each effect whose reason for lasting has gone. Says whether any did. */
export function endUnsupported(resolution: Resolution): boolean {
  const before = resolution.events.length;
  const creatures = resolution.creatures.filter(({ sheet }) => sheet.conditions.some(({ system }) => system));
  const holdsOn = (one?: Creature): boolean => one !== undefined && !one.sheet.gone && !one.has("cannot", "act");
  const links = creatures
    .filter((one) => holdsOn(one) && !one.tags.has("is-rage"))
    .flatMap(({ sheet }) => {
      const held = findNamed(sheet.conditions, CONCENTRATING);
      return held ? bearingOf(held).link : [];
    });
  for (const creature of creatures)
    for (const condition of creature.sheet.conditions) {
      const { link, until, during, by } = bearingOf(condition);
      const isOver =
        (link && !links.includes(link)) ||
        (until && !resolution.byId(until.of)) ||
        (during && !findNamed(creature.sheet.conditions, during)) ||
        (condition.name === "grappled" && by && !holdsOn(resolution.byId(by))) ||
        (["rage", "wild shape"].includes(condition.name) && creature.tags.has("is-unconscious"));
      if (isOver) resolution.end(creature, condition.name);
    }
  return resolution.events.length > before;
}
