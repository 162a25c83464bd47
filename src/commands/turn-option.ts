import { clip, oneLine } from "../base/strings.js";
import { bodiesOf } from "../store/entries.js";
import { lastClosedTurn } from "../store/timeline.js";
import type { OpenCampaign } from "../table/open-campaign.js";
import { combatText } from "../text/combat.js";
import { COLON, type Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { term } from "../text/terms.js";
import { timeText } from "../text/time.js";
import type { Option } from "./command.js";
import type { CommandContext } from "./context.js";

/** Labels a turn with its number and its first words. */
export function turnLabel({ ledger, locale }: OpenCampaign, turn: number): string {
  const messages = ledger.turns(turn).flatMap(({ body }) => {
    if (body.type === "skillUse") return [`${body.who}${COLON[locale]}/${term(body.skill)[locale]}`];
    if (body.type === "engineNote" && body.round) return [`⚔️ ${combatText.round(body.round)[locale]}`];
    return body.type === "message" && body.startsTurn ? [body.who + COLON[locale] + body.text] : [];
  });
  const told = bodiesOf(ledger.turns(turn), "narration").at(-1)?.text ?? "";
  return clip(`#${turn} ${oneLine(messages.join(" · ") || told)}`, 90);
}

export function turnOption(description: Text): Option {
  const suggest: Option["suggest"] = ({ table }, typed) => {
    const lastTurn = lastClosedTurn(table.ledger);
    const recent = Array.from({ length: Math.min(lastTurn, 25) }, (_, back) => lastTurn - back);
    const named = /^[1-9]\d*$/.test(typed) && Number(typed) <= lastTurn ? [Number(typed)] : [];
    return [...new Set([...named, ...recent])].map((turn) => ({ label: turnLabel(table, turn), value: turn }));
  };
  return { name: "turn", description, type: "integer", suggest, quotesPlayers: true };
}

export function validTurn(ctx: CommandContext, turn: number): number {
  const lastTurn = lastClosedTurn(ctx.table.ledger);
  return Number.isInteger(turn) && turn >= 0 && turn <= lastTurn ? turn : refuse(timeText.noSuchTurn(turn, lastTurn));
}
