import { nameKey } from "../base/strings.js";
import { sheetByName } from "../game/state.js";
import { type Member, memberOf, type Player } from "../store/seats.js";
import type { OpenCampaign } from "../table/open-campaign.js";
import type { Table } from "../table/table.js";
import type { Locale } from "../text/language.js";
import { terminalText } from "../text/terminal.js";

/** Finds a player by their character's name, or else by their own. */
export function playerNamed({ seats, ledger }: OpenCampaign, name: string): Player | undefined {
  return (
    seats.playerOf(sheetByName(ledger.state, name)?.id) ??
    seats.players().find((player) => nameKey(player.name) === nameKey(name))
  );
}

/** Where the DM is human, this person at the keyboard narrates. No newcomer gets their id. */
export const HUMAN_DM: Member = { id: "0", name: "GM" };

export function speakerNamed(table: OpenCampaign, name: string): Member | undefined {
  if (table.hasHumanDm && /^[gd]m$/.test(nameKey(name))) return HUMAN_DM;
  const player = playerNamed(table, name);
  return player && memberOf(player);
}

/** Makes a member with no seat. A small id stays valid if the folder moves to Discord, and is nobody's there. */
export function newcomer(table: OpenCampaign | undefined, locale: Locale): Member {
  let id = 1;
  while (table?.seats.player(String(id))) id++;
  return { id: String(id), name: terminalText.player(String(id))[locale] };
}

/** Returns whoever spoke last, if they still play, or else the first player. */
export function lastPlayer({ seats, ledger, scheduler }: Table): Player | undefined {
  const [message] = ledger.latest("message", 1, scheduler.openTurn);
  return (message && seats.player(message.body.user)) ?? seats.players()[0];
}
