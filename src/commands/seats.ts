import { type Button, notice, type Post } from "../delivery/post.js";
import { describeSheet } from "../game/describe-sheet.js";
import { holderOf, sheetById } from "../game/state.js";
import { viewSheet } from "../game/view.js";
import { type Member, memberOf, type Player, VACATED } from "../store/seats.js";
import { freeCharacters, nameForNewCharacter, takeSeat } from "../table/seating.js";
import type { Writer } from "../table/writer.js";
import type { Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { bold, type Line, spansOf } from "../text/rich.js";
import { seatText } from "../text/seats.js";
import { tableText } from "../text/table.js";
import { type Feature, type Option, suggestionsOf } from "./command.js";
import type { CommandContext } from "./context.js";
import { tellRecap } from "./recap.js";
import { offersTo, openMenu } from "./rules/menus.js";

/** A message has room for one more button than this. */
const MAX_OFFERED = 24;

/** Changes the seats, and tells the table. */
function changeSeats(ctx: CommandContext, change: (writer: Writer) => Post | Text): Promise<void> {
  return ctx.commit({
    write(writer) {
      const news = change(writer);
      writer.post("en" in news ? notice(ctx.t(news)) : news);
    },
  });
}

export function assertMayJoin({ table, person, isGm }: CommandContext, maySwitch = false): void {
  const player = table.seats.player(person.id);
  if (table.seats.get(person.id)?.standing === "removed" && !isGm) refuse(seatText.youWereRemoved);
  if (player && !maySwitch) refuse(seatText.alreadyYou(player.character));
}

/** With no name, it asks whom to play if anyone is free. */
function joinOrAsk(ctx: CommandContext): Promise<void> {
  const name = ctx.string("name");
  const free = freeCharacters(ctx.table).slice(0, MAX_OFFERED);
  if (name || !free.length) return join(ctx, name);
  assertMayJoin(ctx);
  const lines = free.map((sheet): Line => {
    const [summary = ""] = describeSheet(viewSheet(sheet, "table"), { ...ctx.table.wording, locale: ctx.locale });
    return [bold(sheet.name), " · ", ...spansOf(summary)];
  });
  return ctx.showCard(ctx.t(seatText.whomToPlay), lines, [
    ...free.map(({ id, name }): Button => ({ label: name, control: "join-as", subject: id, style: "primary" })),
    { label: ctx.t(seatText.newCharacterButton), control: "join-as" },
  ]);
}

function joinAs(ctx: CommandContext, id: string): Promise<void> {
  const { table, person } = ctx;
  assertMayJoin(ctx);
  const chosen = id ? (sheetById(table.ledger.state, id) ?? refuse(tableText.lapsed)) : undefined;
  return join(ctx, chosen?.name ?? nameForNewCharacter(table, person));
}

/** Seats the caller as the named character or a free one, and tells a latecomer the story so far. */
export async function sitDown(ctx: CommandContext, name?: string): Promise<void> {
  const { table, person } = ctx;
  const player = table.seats.player(person.id);
  assertMayJoin(ctx, name !== undefined);
  await changeSeats(ctx, (writer) => takeSeat(writer, person, name, ctx.isGm));
  if (table.ledger.lastTurn && !player) await tellRecap(ctx);
}

async function join(ctx: CommandContext, name?: string): Promise<void> {
  await sitDown(ctx, name);
  if (offersTo(ctx)[0]?.subject === "new") await openMenu(ctx, "new");
}

async function watch(ctx: CommandContext): Promise<void> {
  const { table, person } = ctx;
  const player = table.seats.player(person.id);
  if (player) refuse(seatText.alreadyYou(player.character));
  if (table.seats.get(person.id)?.standing !== "removed")
    await table.commit({ write: (writer) => writer.seat(person, VACATED) });
  await ctx.say(seatText.watching);
}

const seatOf = ({ table }: CommandContext, { id }: Member): Player =>
  table.seats.player(id) ?? refuse(seatText.notSeated);

function leave(ctx: CommandContext): Promise<void> {
  return changeSeats(ctx, (writer) => {
    const { character } = seatOf(ctx, ctx.person);
    writer.seat(ctx.person, VACATED);
    return seatText.left(ctx.person.name, character);
  });
}

function retire(ctx: CommandContext): Promise<void> {
  const { properties } = ctx.table;
  return changeSeats(ctx, (writer) => {
    const { character, sheetId } = seatOf(ctx, ctx.person);
    properties.set("retired", [...(properties.get("retired") ?? []), sheetId]);
    writer.seat(ctx.person, VACATED);
    return seatText.retired(character);
  });
}

function away(ctx: CommandContext): Promise<void> {
  const who = ctx.member("player") ?? ctx.person;
  if (who.id !== ctx.person.id && !ctx.isGm) refuse(seatText.onlyYourself);
  return changeSeats(ctx, (writer) => {
    const { away, character } = seatOf(ctx, who);
    writer.seat(who, { away: !away });
    return away ? seatText.back(character) : seatText.away(character);
  });
}

const named = (ctx: CommandContext): Member => ctx.member("player") ?? refuse(seatText.needsPlayer);

async function seat(ctx: CommandContext): Promise<void> {
  const { ledger, seats, properties } = ctx.table;
  const [who, name, gm] = [named(ctx), ctx.string("character"), ctx.args.gm];
  if (typeof gm === "boolean") {
    await changeSeats(ctx, (writer) => {
      writer.seat(who, { gm });
      return seatText.gmChanged(who.name, gm);
    });
    if (!name) return;
  }
  await changeSeats(ctx, (writer) => {
    const id = name && holderOf(ledger.state, name)?.id;
    const holder = seats.playerOf(id);
    if (holder) writer.seat(memberOf(holder), VACATED);
    const retired = properties.get("retired")?.filter((other) => other !== id);
    properties.set("retired", retired);
    return takeSeat(writer, who, name, true);
  });
}

function unseat(ctx: CommandContext): Promise<void> {
  const who = named(ctx);
  return changeSeats(ctx, (writer) => {
    writer.seat(who, { ...VACATED, standing: "removed", gm: false });
    return seatText.removed(who.name);
  });
}

const player: Option = { name: "player", description: seatText.playerOption, type: "user" };
const character = (name: string): Option => ({
  name,
  description: seatText.nameOption,
  suggest: (ctx) => suggestionsOf(freeCharacters(ctx.table).map((sheet) => sheet.name)),
});

export const seating: Feature = {
  commands: [
    { name: "join", description: seatText.joinCommand, options: [character("name")], run: joinOrAsk },
    { name: "away", description: seatText.awayCommand, access: "player", options: [player], run: away },
    { name: "leave", description: seatText.leaveCommand, access: "player", run: leave },
    { name: "retire", description: seatText.retireCommand, access: "player", run: retire },
    {
      name: "seat",
      description: seatText.seatCommand,
      access: "gm",
      options: [
        { ...player, required: true },
        character("character"),
        { name: "gm", description: seatText.gmOption, type: "boolean" },
      ],
      run: seat,
    },
    {
      name: "unseat",
      description: seatText.unseatCommand,
      access: "gm",
      options: [{ ...player, required: true }],
      run: unseat,
    },
  ],
  controls: [
    { name: "join", run: (ctx) => join(ctx) },
    { name: "join-as", run: joinAs },
    { name: "watch", run: watch },
  ],
};
