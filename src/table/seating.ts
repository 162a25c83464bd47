import { clip, nameKey, oneLine } from "../base/strings.js";
import { type Button, notice, type Post } from "../delivery/post.js";
import { MAX_NAME_LENGTH, type Sheet } from "../game/sheet.js";
import { firstFreeName, holderOf } from "../game/state.js";
import { type Member, memberOf, type Player } from "../store/seats.js";
import { refuse } from "../text/refusal.js";
import { seatText } from "../text/seats.js";
import { makeCharacter } from "./new-character.js";
import type { OpenCampaign } from "./open-campaign.js";
import type { Writer } from "./writer.js";

/** These characters are invisible outside an emoji, so they could make one name pass for another. */
const INVISIBLE = /(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\p{DI}|[\p{Cc}\u2800]/gu;
const withoutInvisible = (name: string): string => oneLine(oneLine(name).replace(INVISIBLE, ""));

export function freeCharacters(table: OpenCampaign): Sheet[] {
  return unplayed(table).filter(({ dead }) => !dead);
}

function unplayed({ properties, ledger, seats }: OpenCampaign): Sheet[] {
  const taken = [...seats.players().map(({ sheetId }) => sheetId), ...(properties.get("retired") ?? [])];
  return ledger.state.sheets.filter(({ id, kind }) => kind === "character" && !taken.includes(id));
}

/** A new character is called after its player, until it is given a name. */
export function nameForNewCharacter({ ledger }: OpenCampaign, person: Member): string {
  const isFree = (name: string): boolean => !holderOf(ledger.state, name) && nameKey(name) !== "me";
  return firstFreeName(clip(withoutInvisible(person.name), MAX_NAME_LENGTH - 4) || "Adventurer", isFree);
}

/** Seats someone as the named character or a free one, creating it if need be. Returns the announcement. */
export function takeSeat(writer: Writer, person: Member, wanted?: string, byGm = false): Post {
  const { table } = writer;
  const { state } = table.ledger;
  const name = wanted ?? freeCharacters(table)[0]?.name ?? nameForNewCharacter(table, person);
  const existing = holderOf(state, name) ?? holderOf(state, withoutInvisible(name));
  if (existing && table.seats.player(person.id)?.sheetId === existing.id) refuse(seatText.alreadyYou(existing.name));
  if (existing && !unplayed(table).some(({ id }) => id === existing.id)) refuse(seatText.taken(existing.name));
  const sheet = existing ?? makeCharacter(writer, person, withoutInvisible(name), byGm);
  writer.seat(person, { standing: "player", sheetId: sheet.id, away: false });
  const short = !existing && sheet.spent ? ` ${seatText.startsShort[table.locale]}` : "";
  return notice(seatText.seated(person.name, sheet.name)[table.locale] + short);
}

const isUndecided = ({ seats }: OpenCampaign, { id }: Member): boolean =>
  (seats.get(id)?.standing ?? "asked") === "asked";

/** Gives a new character to someone who has not yet chosen whether to play. */
export function seatNewcomer(writer: Writer, person: Member): void {
  const { table } = writer;
  if (isUndecided(table, person)) writer.post(takeSeat(writer, person, nameForNewCharacter(table, person)));
}

/** Returns the person's seat. At an empty table they get one without being asked. */
export function seatAtEmptyTable(writer: Writer, person: Member, narrationFollows = false): Player | undefined {
  const { table } = writer;
  if (isUndecided(table, person) && !table.seats.players().length) {
    const seated = takeSeat(writer, person);
    // When many tables begin at once, their narrations come first.
    if (narrationFollows) table.sender.postWhenIdle(seated, table.ledger.lastTurn);
    else table.post(seated);
  }
  return table.seats.player(person.id);
}

export function clearAway(writer: Writer, player: Player): void {
  if (player.away) writer.seat(memberOf(player), { away: false });
}

/** Asks a newcomer, once, whether they want to play. */
export function askNewcomer(writer: Writer, person: Member): void {
  const { seats, locale } = writer.table;
  if (seats.get(person.id)) return;
  writer.seat(person, { standing: "asked" });
  const buttons: Button[] = [
    { label: seatText.joinButton[locale], control: "join", style: "primary" },
    { label: seatText.watchButton[locale], control: "watch" },
  ];
  writer.post(notice(seatText.joinOrWatch(person.name)[locale], buttons));
}
