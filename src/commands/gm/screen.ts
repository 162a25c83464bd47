import { oneLine } from "../../base/strings.js";
import type { Card } from "../../delivery/post.js";
import { hasCome } from "../../game/actions/time.js";
import { listOrders } from "../../game/combat/orders.js";
import { describeEvent, describeEvents } from "../../game/describe.js";
import { describeSheet } from "../../game/describe-sheet.js";
import { describeTime } from "../../game/describe-time.js";
import type { GameEvent } from "../../game/event-schema.js";
import { isSecretRoll } from "../../game/event-schema.js";
import { isStanding, type Sheet } from "../../game/sheet.js";
import { behindScreen, knownSheets, sheetById } from "../../game/state.js";
import { viewSheet, viewState } from "../../game/view.js";
import { type Entry, eventsIn, isBy } from "../../store/entries.js";
import { ExportView } from "../../store/export-view.js";
import type { Table } from "../../table/table.js";
import { fightText } from "../../text/fights.js";
import { gmText } from "../../text/gm.js";
import { listOf, type Text } from "../../text/language.js";
import { bold, type Line, spansOf } from "../../text/rich.js";
import type { Command } from "../command.js";
import type { CommandContext } from "../context.js";
import { steersAt, withdrawButton } from "./steers.js";

const RECENT_TURNS = 30;
const MAX_ROLLS = 10;

/** Gives each creature's numbers in a line. Of several monsters that are alike, only the first has the rest. */
function creatureLines({ table }: CommandContext, sheets: Sheet[]): Line[] {
  const shown = new Set<string>();
  return sheets.flatMap((sheet) => {
    const lines = describeSheet(viewSheet(sheet, "screen"), table.wording);
    const numbers = lines.find((line) => typeof line === "string" && line.startsWith("HP ")) ?? "";
    const rest = sheet.kind === "monster" ? lines.filter((line) => line !== numbers) : [];
    const isNew = shown.size < shown.add(JSON.stringify(rest)).size;
    return [[bold(sheet.name), ` ${numbers}`], ...(isNew ? rest.map((line) => ["\u2003", ...spansOf(line)]) : [])];
  });
}

/** A player's own secret roll is between them and the DM, so it is shown only where the DM is a person. */
function secretRolls({ table, person }: CommandContext, recent: Entry[]): Line[] {
  const forGm = new ExportView(recent);
  const seen = recent.filter((entry) => table.hasHumanDm || isBy(entry, person.id) || forGm.bodyOf(entry));
  return datedLines(table, seen, isSecretRoll).slice(-MAX_ROLLS);
}

/** Describes some of these entries' events, each after the number of its turn. */
function datedLines({ wording }: Table, entries: Entry[], isWanted: (event: GameEvent) => boolean): Line[] {
  return entries.flatMap((entry) =>
    describeEvents(eventsIn([entry]).filter(isWanted), "screen", wording).map((line) => [
      `#${entry.turn} `,
      ...spansOf(line),
    ]),
  );
}

function waiting(ctx: CommandContext): Line[] {
  const { ledger, scheduler, wording } = ctx.table;
  const { requests, checks, fight } = viewState(ledger.state, "screen");
  const unanswered = ledger.turns(ledger.lastTurn + 1, scheduler.openTurn);
  const rulings = eventsIn(unanswered).filter((event) => event.type === "noted" && event.ruling);
  const current = sheetById(ledger.state, fight?.current);
  const speakers = unanswered.flatMap(({ body }) =>
    body.type === "skillUse" || (body.type === "message" && body.startsTurn) ? body.who : [],
  );
  return [
    ...describeEvents(rulings, "dm", wording),
    ...(fight && current ? [ctx.t(fightText.turnOf(current.name, fight.round))] : []),
    ...listOrders(ledger.state).map(ctx.t),
    ...requests.flatMap((request) => describeEvent({ type: "requested", request }, wording)),
    ...checks.flatMap((check) => describeEvent({ type: "checkAsked", check }, wording)),
    ...(speakers.length ? [ctx.t(gmText.unanswered(ctx.t(listOf([...new Set(speakers)]))))] : []),
  ];
}

function screen(ctx: CommandContext): Promise<void> {
  const { ledger, scheduler, seats, wording } = ctx.table;
  const { state } = ledger;
  const recent = ledger.turns(ledger.lastTurn - RECENT_TURNS, scheduler.openTurn);
  const steers = steersAt(ctx);
  const present = knownSheets(state).filter(
    (one) => seats.playerOf(one.id) ?? (one.kind === "monster" && isStanding(one) && !one.gone),
  );
  // A whisper is its player's secret, even from a GM.
  const whispered = state.sheets.filter(({ hidden, hiddenByGm }) => hidden && !hiddenByGm).length;
  const steerLines = steers.map(({ turn, body: { text, turns } }, i) => {
    const lasts = turns ? ` · ${ctx.t(gmText.throughTurn(turn + turns - 1))}` : "";
    return `#${i + 1} ${oneLine(text)}${lasts}`;
  });
  const card = (title: Text, lines: Line[]): Card[] => (lines.length ? [{ title: ctx.t(title), lines }] : []);
  const cards = [
    ...card(gmText.timeTitle, [
      ...describeTime(viewState(state, "screen"), wording),
      ...datedLines(ctx.table, recent, hasCome),
    ]),
    ...card(gmText.creaturesTitle, creatureLines(ctx, present)),
    ...card(gmText.hiddenTitle, [
      ...creatureLines(ctx, behindScreen(state)),
      ...(whispered ? [ctx.t(gmText.fromWhispers(whispered))] : []),
    ]),
    ...card(gmText.rollsTitle, secretRolls(ctx, recent)),
    ...card(gmText.steersTitle, steerLines),
    ...card(gmText.waitingTitle, waiting(ctx)),
  ];
  const buttons = steers.map(({ body }, i) => withdrawButton(body.key, `${ctx.t(gmText.withdrawButton)} #${i + 1}`));
  return ctx.caller.tell({ cards, buttons });
}

export const screenCommand: Command = { name: "gm screen", description: gmText.screenCommand, run: screen };
