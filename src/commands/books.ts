import { requireSheet } from "../game/action.js";
import { describeEvent } from "../game/describe.js";
import { describeSheet } from "../game/describe-sheet.js";
import type { SheetId } from "../game/sheet.js";
import { type EventView, type SheetView, viewEvent, viewSheet, viewState } from "../game/view.js";
import { eventsBefore } from "../store/queries.js";
import { booksText } from "../text/books.js";
import { characterText } from "../text/character.js";
import { spansOf } from "../text/rich.js";
import { type Feature, type Option, suggestionsOf } from "./command.js";
import type { CommandContext } from "./context.js";
import { offersTo } from "./rules/menus.js";

const LEDGER_PAGE_SIZE = 15;
/** A page looks back over only this many events, so it costs the same in a campaign of any length. */
const MAX_EVENTS_SCANNED = 2000;
const IN_LEDGER: EventView["type"][] = ["change", "created", "rested", "timePassed", "deadline", "answered"];

export const whoseOption: Option = {
  name: "name",
  description: characterText.whoseOption,
  suggest: (ctx) => suggestionsOf(viewState(ctx.table.ledger.state, "table").sheets.map(({ name }) => name)),
};

/** Finds the sheet in the `name` option, or else the caller's own, as the caller may see it. */
export function sheetAskedFor(ctx: CommandContext): SheetView {
  const context = ctx.actionContext;
  const sheet = requireSheet(context, ctx.string("name") ?? "me");
  return viewSheet(sheet, sheet.id === ctx.actor.me ? "player" : "table", context.turn);
}

async function sheet(ctx: CommandContext): Promise<void> {
  const found = sheetAskedFor(ctx);
  const hint = found.draft ? [ctx.t(characterText.draft)] : [];
  // A GM may be playing too, and is shown no spoiler unasked.
  if (ctx.isGm && !found.details) hint.push(ctx.t(characterText.onScreen));
  await ctx.showCard(
    found.name,
    [...describeSheet(found, ctx.table.wording), ...hint],
    found.id === ctx.actor.me ? offersTo(ctx) : [],
  );
}

async function ledgerPage(ctx: CommandContext, before: number, only?: SheetId): Promise<void> {
  const { ledger, wording } = ctx.table;
  const recent = eventsBefore(ledger, before, MAX_EVENTS_SCANNED);
  const belongs = (event: EventView): boolean =>
    only ? event.type === "change" && event.change.sheetId === only : IN_LEDGER.includes(event.type);
  const wanted = recent.flatMap(({ id, turn, body }) => {
    const event = viewEvent(body.event, "table");
    return event && belongs(event) ? [{ id, turn, event }] : [];
  });
  const page = wanted.slice(0, LEDGER_PAGE_SIZE);
  const lines = page.toReversed().flatMap(({ turn, event }) => {
    // What was agreed to follows as changes of its own.
    const agreed = event.type === "answered" && event.answer === "agreed";
    return describeEvent(event, wording)
      .slice(0, agreed ? 1 : undefined)
      .map((line) => [`#${turn} `, ...spansOf(line)]);
  });
  const last = wanted.length > page.length ? page.at(-1) : recent[MAX_EVENTS_SCANNED - 1];
  const older = last && { label: ctx.t(booksText.older), control: "ledger", subject: `${last.id}:${only ?? ""}` };
  const shown = lines.length ? lines : [ctx.t(booksText.emptyLedger)];
  await ctx.showCard(ctx.t(booksText.ledgerTitle), shown, older && [older]);
}

export const books: Feature = {
  commands: [
    { name: "sheet", description: characterText.sheetCommand, options: [whoseOption], run: sheet },
    {
      name: "ledger",
      description: characterText.ledgerCommand,
      options: [{ ...whoseOption, description: characterText.ledgerOption }],
      run: (ctx) => ledgerPage(ctx, Number.MAX_SAFE_INTEGER, ctx.string("name") ? sheetAskedFor(ctx).id : undefined),
    },
  ],
  controls: [
    {
      name: "ledger",
      run(ctx, subject) {
        const [before, only] = subject.split(":");
        return ledgerPage(ctx, Number(before), only);
      },
    },
  ],
};
