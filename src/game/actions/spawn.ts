import { z } from "zod";
import { nameKey } from "../../base/strings.js";
import type { Chance } from "../../dice/index.js";
import { fightText } from "../../text/fights.js";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { assertRoomFor, contextAfter } from "../action.js";
import type { GameEvent } from "../event-schema.js";
import { isFighting, joinFight } from "../fight.js";
import { parseAttack } from "../notation.js";
import { type Attack, isStanding, isWorthKeeping, type Sheet, subjectOf } from "../sheet.js";
import { firstFreeName, holderOf, MAX_MONSTERS } from "../state.js";
import type { ActionContext } from "../system.js";

const MAX_SPAWN_COUNT = 20;

export const spawnCount = z.int().min(1).max(MAX_SPAWN_COUNT).optional();

export function parseAttacks(who: string, written: Record<string, string>): Attack[] {
  assertRoomFor(who, "attacks", Object.keys(written).length);
  return Object.entries(written).map(([weapon, numbers]) => parseAttack(weapon, numbers));
}

/** Puts copies of a monster on the books, and into the fight if there is one. */
export function spawnMonsters(context: ActionContext, template: Sheet, count: number, chance: Chance): GameEvent[] {
  const { name } = template;
  if (nameKey(name) === "me" || holderOf(context.state, name)?.kind === "character") refuse(sheetText.nameTaken(name));
  const known = count === 1 ? holderOf(context.state, name) : undefined;
  // A named ally is one person, who has left and is now back.
  if (known?.gone && known.ally && isStanding(known)) {
    if (context.actor.inWhisper) return [];
    if (context.state.fight) return [joinFight(context, known, chance)];
    return [{ type: "cameBack", ...subjectOf(known) }];
  }
  // Someone who is won over keeps their sheet.
  const isMet = known && !known.hidden && isStanding(known) && !context.actor.inWhisper;
  if (template.ally && isMet && !known.ally && !context.state.fight)
    return [{ type: "created", sheet: { ...known, ally: true, gone: undefined } }];
  const events: GameEvent[] = [];
  for (let made = 0; made < count; made++) {
    const now = contextAfter(context, events);
    const numbered = firstFreeName(name, (one) => isNameFree(now, one), count > 1);
    const aliases = template.aliases.map((alias) => alias + numbered.slice(name.length));
    const sheet = { ...template, id: context.newId(), name: numbered, aliases };
    events.push({ type: "created", sheet });
    if (context.state.fight && !context.actor.inWhisper && sheet.orders?.stance !== "out")
      events.push(joinFight(now, sheet, chance));
  }
  const monsters = contextAfter(context, events).state.sheets.filter(({ kind }) => kind === "monster");
  return monsters.length > MAX_MONSTERS ? refuse(fightText.tooManyMonsters(MAX_MONSTERS)) : events;
}

/** A fallen monster's name is free again once its fight is over and it has been looted. */
function isNameFree(context: ActionContext, name: string): boolean {
  const holder = holderOf(context.state, name);
  if (holder?.kind !== "monster") return !holder;
  return !isStanding(holder) && !isFighting(context, holder) && !isWorthKeeping(holder);
}
