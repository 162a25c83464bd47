import { contextAfter, findSheet } from "../../../game/action.js";
import type { GameEvent } from "../../../game/event-schema.js";
import type { Action } from "../../../game/system.js";
import { sumOf } from "../formula.js";
import { testNamed } from "../test-names.js";
import { check as plainCheck } from "./check.js";

/** A player who makes the very check that the DM asked them for has answered it, as if by its button. */
export const check: Action = {
  ...plainCheck,
  decide(context, input, chance) {
    const given = plainCheck.input.safeParse(input).data ?? {};
    const [who, another] = (given.who ?? []) as string[];
    const { me, role } = context.actor;
    const isOwnRoll = role !== "dm" && who && !another && findSheet(context, who)?.id === me;
    const isPlain = !given.ask && !given.secret && !given.passive && !given.against;
    const waiting = context.state.checks.find(({ sheetId }) => sheetId === me);
    const asked = waiting?.call?.input;
    if (!isOwnRoll || !isPlain || !asked || testNamed(String(given.what))?.name !== waiting.dice)
      return plainCheck.decide(context, input, chance);
    const [edge, opposite] = new Set([asked.edge, given.edge].filter(Boolean));
    // A player may well repeat the bonus that the DM named.
    const bonuses = [...new Set([asked.bonus, given.bonus].filter(Boolean).map((one) => sumOf([String(one)])))];
    const answer = { ...asked, who: [who], reason: waiting.reason, edge: opposite ? undefined : edge };
    const closed: GameEvent = { type: "checkClosed", check: waiting, rolled: true };
    const bonus = bonuses.length ? sumOf(bonuses) : undefined;
    return [closed, ...plainCheck.decide(contextAfter(context, [closed]), { ...answer, bonus }, chance)];
  },
};
