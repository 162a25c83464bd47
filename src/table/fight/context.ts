import { newId } from "../../base/ids.js";
import { turnKeyOf } from "../../game/combat/options.js";
import type { Wait } from "../../game/combat/run.js";
import type { SheetId } from "../../game/sheet.js";
import type { GameState } from "../../game/state.js";
import type { ActionContext, Actor } from "../../game/system.js";
import type { Entry } from "../../store/entries.js";
import type { OpenCampaign } from "../open-campaign.js";

/** Gives the books as the engine sees them when it plays a fight. */
export function fightContext({ ledger, campaign, seats }: OpenCampaign, turn = ledger.lastTurn + 1): ActionContext {
  const party = seats.players().map(({ sheetId, away = false }) => ({ sheetId, away }));
  const actor: Actor = { role: "dm", speakers: [] };
  return { state: ledger.state, rules: campaign.settings.rules, actor, turn, lastPlayed: turn, party, newId };
}

/** Tells one wait of a fight from the next. */
export function waitKeyOf({ fight }: GameState, wait: Wait | undefined): string {
  return fight && wait ? (wait.question?.id ?? `${turnKeyOf(fight)} ${wait.player} ${Boolean(wait.sheet)}`) : "";
}

/** Says whether the model has yet to answer a line by this character's player. */
export function awaitsDm({ ledger, hasHumanDm }: OpenCampaign, sheetId: SheetId | undefined): boolean {
  const isTheirLine = ({ body }: Entry): boolean =>
    body.type === "message" && body.startsTurn && body.sheetId === sheetId;
  return !hasHumanDm && ledger.turns(ledger.lastTurn + 1, ledger.lastTurn + 2).some(isTheirLine);
}

const MAX_REACTION_MS = 20_000;

/** People who share one keyboard have all the time that they want. */
export function patienceFor({ campaign, env }: OpenCampaign, { question }: Wait): number | undefined {
  const { deadlineMs } = campaign.settings;
  if (env.immediate) return undefined;
  return question ? Math.min(MAX_REACTION_MS, deadlineMs) : deadlineMs;
}
