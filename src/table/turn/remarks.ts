import type { SheetId } from "../../game/sheet.js";
import { behindScreen, sheetById } from "../../game/state.js";
import { type Entry, isBy } from "../../store/entries.js";
import { wasRewoundTo } from "../../store/queries.js";
import type { OpenCampaign } from "../open-campaign.js";
import { absentIn } from "./pace.js";

const QUIET_TURNS = 3;

const REWOUND = "the GM took the story back to here. Players may speak of what came after, but none of it has happened";

const isPlay = ({ body }: Entry): boolean => "who" in body || body.type === "event";

const asLines = (lists: Record<string, string[]>): string[] =>
  Object.entries(lists).flatMap(([heading, items]) => (items.length ? `${heading}: ${items.join("; ")}` : []));

/** Describes the people at the table for the DM's request. A private skill is told only of their boundaries. */
export function remarksFor(table: OpenCampaign, turn: number, whisper: string | null, isPrivate = false): string[] {
  const { ledger, properties } = table;
  const players = table.seats.players();
  const recent =
    !whisper && !ledger.state.fight && players.length > 1 && turn > QUIET_TURNS
      ? ledger.turns(turn - QUIET_TURNS + 1, turn)
      : undefined;
  const absent = absentIn(table, turn);
  const quiet = players.filter(
    ({ user, sheetId }) => !absent.includes(sheetId) && recent?.every((entry) => !(isPlay(entry) && isBy(entry, user))),
  );
  const named = (ids: SheetId[]): string[] => ids.flatMap((id) => sheetById(ledger.state, id)?.name ?? []);
  const boundaries = (kind: string): string[] =>
    (properties.get("boundaries") ?? []).flatMap((one) => (one.kind === kind ? one.text : []));
  const offLimits = { "Lines, never in the story": boundaries("line"), "Veils, only off screen": boundaries("veil") };
  if (isPrivate) return asLines(offLimits);
  const byPost = table.campaign.settings.pace === "rounds";
  return asLines({
    "Players' characters": players.map(({ character }) => character),
    "Away, so out of harm's way": named(absent),
    "Quiet lately, so turn to them": quiet.map(({ character }) => character),
    Retired: named(properties.get("retired") ?? []),
    "Hidden by the GM, and unknown to the table until an attack, a wound or a fight names them": whisper
      ? []
      : behindScreen(ledger.state).map(({ name }) => name),
    ...offLimits,
    Rewound: wasRewoundTo(ledger, turn - 1) ? [REWOUND] : [],
    "Play-by-post":
      byPost && ledger.state.fight ? ["a line is its player's whole turn, so end each with fight next"] : [],
  });
}
