import { z } from "zod";
import { nameKey } from "../../base/strings.js";
import type { Chance } from "../../dice/index.js";
import { fightText } from "../../text/fights.js";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { contextAfter, defineAction, findSheet, requireSheet, seatFor, sheetsInSight } from "../action.js";
import { byInitiative } from "../apply-event.js";
import type { GameEvent } from "../event-schema.js";
import { assertTurnOf, canAct, endFight, isFighting, passTurn, settleFight, toCombatant } from "../fight.js";
import { thingKey } from "../names.js";
import { isStanding, isWorthKeeping, type Sheet, subjectOf } from "../sheet.js";
import { firstFreeName, holderOf, knownSheets, MAX_MONSTERS } from "../state.js";
import type { ActionContext } from "../system.js";

/** Puts copies of a monster on the books, and into the fight if there is one. */
export function spawnMonsters(context: ActionContext, template: Sheet, count: number, chance: Chance): GameEvent[] {
  const { name } = template;
  if (nameKey(name) === "me" || holderOf(context.state, name)?.kind === "character") refuse(sheetText.nameTaken(name));
  const known = count === 1 ? holderOf(context.state, name) : undefined;
  // A named ally is one person, who has left and is now back.
  if (known?.gone && known.ally && isStanding(known)) {
    if (context.actor.inWhisper) return [];
    if (context.state.fight) return [{ type: "joinedFight", combatant: toCombatant(context, known, chance) }];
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
    if (context.state.fight && !context.actor.inWhisper)
      events.push({ type: "joinedFight", combatant: toCombatant(context, sheet, chance) });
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

/** Resolves a comma-separated list of names, in which "Rat" also stands for "Rat 1" and "Rat 2". */
export function sheetsNamed(context: ActionContext, names: string): Sheet[] {
  const whole = findSheet(context, names);
  const found = (whole ? [names] : names.split(/[,，、]/)).flatMap((name) => {
    const copies = sheetsInSight(context).filter((one) => thingKey(one.name.replace(/ \d+$/, "")) === thingKey(name));
    return copies.length ? copies : [requireSheet(context, name)];
  });
  return [...new Set(found)];
}

function start(context: ActionContext, who: string | undefined, chance: Chance): GameEvent[] {
  const { sheets, fight } = context.state;
  if (fight && !who) refuse(fightText.fightIsOn);
  const called = (
    who ? sheetsNamed(context, who) : knownSheets(context.state).filter(({ kind, gone }) => kind === "monster" && !gone)
  ).filter(isStanding);
  const fighters = sheets.filter(
    (one) => !one.dead && !isFighting(context, one) && (called.includes(one) || (!fight && seatFor(context, one))),
  );
  const order = byInitiative(fighters.map((one) => toCombatant(context, one, chance)));
  if (fight) return order.map((combatant) => ({ type: "joinedFight", combatant }));
  const able = order.filter((one) => canAct(context, one));
  const [first] = able;
  if (!first || able.every(({ side }) => side === first.side)) refuse(fightText.needsTwoSides);
  return [{ type: "fightBegan", id: context.newId(), order, sheetId: first.sheetId, who: first.who }];
}

function leave(context: ActionContext, who: string): GameEvent[] {
  const alone = findSheet(context, who);
  const events: GameEvent[] = [];
  for (const sheet of alone ? [alone] : sheetsNamed(context, who)) {
    const now = contextAfter(context, events);
    const { fight } = now.state;
    if (sheet.kind === "character" && !isFighting(now, sheet)) refuse(fightText.noFight);
    if (fight?.current === sheet.id) events.push(...passTurn(now, fight));
    events.push({ type: "left", ...subjectOf(sheet), kept: isWorthKeeping(sheet) });
  }
  return events;
}

export const fight = defineAction({
  name: "fight",
  description:
    "The tracker. start: roll initiative for the party and who (default: all monsters). next: end a turn with no attack. leave: who flees or is gone. Closes itself when a side is down.",
  tool: true,
  input: z.object({ step: z.enum(["start", "next", "leave", "end"]), who: z.string().optional() }),
  decide(context, { step, who }, chance) {
    if (step === "start") return start(context, who, chance);
    if (step === "leave") return leave(context, who ?? refuse(fightText.whoLeaves));
    const running = context.state.fight ?? refuse(fightText.noFight);
    if (step === "end") return endFight(context.state, running, "stopped");
    if (who) assertTurnOf(context, requireSheet(context, who));
    return passTurn(context, running);
  },
});

export const skipAway = defineAction({
  name: "skip_away",
  description: "Pass the turn if its character is away or has no player any more. Otherwise does nothing.",
  tool: false,
  input: z.object({}),
  decide: (context) => settleFight(context),
});
