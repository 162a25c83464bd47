import { isDeepStrictEqual } from "node:util";
import { newId } from "../base/ids.js";
import { nameKey } from "../base/strings.js";
import { coinChange, itemChange } from "../game/actions/trade.js";
import { afterPaying, type Currency, worth } from "../game/coins.js";
import type { Change } from "../game/event-schema.js";
import { findNamed } from "../game/names.js";
import { isDraft, MAX_NAME_LENGTH, newCharacter, type Sheet, subjectOf } from "../game/sheet.js";
import { MAX_CHARACTERS, sheetById } from "../game/state.js";
import { eventEntries } from "../store/entries.js";
import type { Member, Seat } from "../store/seats.js";
import { refuse } from "../text/refusal.js";
import { seatText } from "../text/seats.js";
import type { OpenCampaign } from "./open-campaign.js";
import type { Writer } from "./writer.js";

const MAX_MADE_BY_ONE_PLAYER = 10;
/** The heir of a character who lasted this long starts afresh, whatever that character left. */
const TURNS_TO_EARN_A_START = 10;

type Made = NonNullable<Seat["made"]>[number];

function isFinished({ properties }: OpenCampaign, { id, dead }: Sheet): boolean {
  return dead || (properties.get("retired")?.includes(id) ?? false);
}

/** A draft that nobody has played or shaped is only a name, so a second thought about the name needs no second sheet. */
function isUnused({ table, openTurn }: Writer, person: Member, sheet: Sheet, { after }: Made): boolean {
  const shape = ({ maxHp, defense, level, stats, attacks, resources, about }: Omit<Sheet, "draft">): unknown => [
    maxHp,
    defense,
    level,
    stats,
    attacks,
    resources,
    about,
  ];
  if (!sheet.draft || !isDraft(sheet, openTurn()) || isFinished(table, sheet)) return false;
  const isTheirs = (table.seats.playerOf(sheet.id)?.user ?? person.id) === person.id;
  return (
    isTheirs && isDeepStrictEqual(shape(sheet), shape(sheet.draft.start)) && !table.seats.wasPlayed(sheet.id, after)
  );
}

/** Moves as much of the usual coins and items as the last character has left to their heir, so that none are made. */
function inheritance(last: Sheet, heir: Sheet, usual: Sheet, currency: Currency): Change[] {
  const purse = worth(last.purse) < worth(usual.purse) ? last.purse : usual.purse;
  const coins = worth(purse)
    ? [coinChange(last, afterPaying(last.purse, purse, currency), ""), coinChange(heir, purse, "")]
    : [];
  const items = usual.items.flatMap(({ name, count }) => {
    const held = findNamed(last.items, name);
    const moved = held && !held.whispered ? Math.min(count, held.count) : 0;
    return moved ? [itemChange(last, name, -moved, ""), itemChange(heir, name, moved, "")] : [];
  });
  return [...coins, ...items].map((change) => {
    const other = change.sheetId === last.id ? heir : last;
    return { ...change, traded: true, other: other.name, otherId: other.id };
  });
}

/** Returns a character for a person to play. Only one that a GM makes is sure to get the usual coins and items. */
export function makeCharacter(writer: Writer, person: Member, name: string, byGm: boolean): Sheet {
  const { table, ledger } = writer;
  if (!name || name.length > MAX_NAME_LENGTH || nameKey(name) === "me") refuse(seatText.badName(MAX_NAME_LENGTH));
  const made = byGm ? [] : (table.seats.get(person.id)?.made ?? []);
  const [latest, last] = [made.at(-1), sheetById(ledger.state, made.at(-1)?.sheetId)];
  if (latest && last && isUnused(writer, person, last, latest)) {
    const renamed = eventEntries([{ type: "renamed", ...subjectOf(last), name, unused: true, reason: "" }]);
    ledger.append(renamed, { turn: writer.openTurn() });
    return { ...last, name };
  }
  if (made.length >= MAX_MADE_BY_ONE_PLAYER) refuse(seatText.madeTooMany(MAX_MADE_BY_ONE_PLAYER));
  if (ledger.state.sheets.filter((one) => one.kind === "character" && !isFinished(table, one)).length >= MAX_CHARACTERS)
    refuse(seatText.tooMany(MAX_CHARACTERS));
  const { defaultSheet: usual, rules } = table.campaign.settings;
  const forebear = last && isFinished(table, last) ? last : undefined;
  const startsAfresh = !latest || !last || (forebear && ledger.lastTurn >= latest.after + TURNS_TO_EARN_A_START);
  // A system may give starting equipment of its own, and reads from the draft's start whether any is due.
  const hasKit = worth(usual.purse) > 0 || usual.items.length > 0 || last?.system !== undefined;
  const isShort = !startsAfresh && hasKit;
  const fresh = newCharacter(isShort ? { ...usual, spent: true } : usual, newId(), name, ledger.lastTurn);
  const sheet = isShort ? { ...fresh, purse: {}, items: [] } : fresh;
  // It belongs to turn 0, because seats never rewind and so a seat's character must not either.
  ledger.append(eventEntries([{ type: "created", sheet }]), { turn: 0 });
  // A rewind can bring the last character back, so what they hand down goes back too.
  if (forebear && !startsAfresh)
    ledger.append(eventEntries(inheritance(forebear, sheet, usual, rules.currency)), { turn: writer.openTurn() });
  if (!byGm) writer.seat(person, { made: [...made, { sheetId: sheet.id, after: ledger.lastTurn }] });
  return sheet;
}
