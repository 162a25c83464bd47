import { isDeepStrictEqual } from "node:util";
import { clip, oneLine } from "../base/strings.js";
import { type Button, notice, type Post } from "../delivery/post.js";
import { showMoment } from "../game/calendar.js";
import { showPurse, worth } from "../game/coins.js";
import { localised } from "../game/describe-change.js";
import { findExact } from "../game/names.js";
import { NUMBER_FIELDS } from "../game/sheet.js";
import { sheetById } from "../game/state.js";
import { type SheetView, type StateView, viewState } from "../game/view.js";
import { isBy } from "../store/entries.js";
import type { WritableLedger } from "../store/ledger.js";
import { standingSteers } from "../store/steers.js";
import { lastStartedTurn, planUndo, rewind, stateAt, timelineVersion, type Undo, undo } from "../store/timeline.js";
import type { OpenCampaign } from "../table/open-campaign.js";
import { changeTimeline } from "../table/turn/timeline.js";
import type { Writer } from "../table/writer.js";
import { gmText } from "../text/gm.js";
import type { Text } from "../text/language.js";
import { purseText } from "../text/purse.js";
import { refuse } from "../text/refusal.js";
import { bold, type Line } from "../text/rich.js";
import { sheetText } from "../text/sheets.js";
import { tableText } from "../text/table.js";
import { timeText } from "../text/time.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";
import { turnLabel, turnOption, validTurn } from "./turn-option.js";

const MAX_TURNS_LISTED = 5;
const MAX_CHANGES_LISTED = 6;

type Difference = { name: string; from?: number; to?: number };

/** Identifies the timeline that a confirmation card was drawn from. */
function timelineStamp({ ledger }: OpenCampaign): string {
  return `${lastStartedTurn(ledger)}.${timelineVersion(ledger)}`;
}

/** A press counts once, and never undoes a finished turn that its card did not name. */
function assertTimelineUnchanged({ ledger }: OpenCampaign, seen: string): void {
  const [last = 0, version] = seen.split(".").map(Number);
  if (version !== timelineVersion(ledger) || ledger.lastTurn > last) refuse(timeText.previewStale);
}

/** Lists the names whose values differ, each with its value now and then. */
function differences<T extends { name: string }>(now: T[], old: T[], numberOf: (one: T) => number): Difference[] {
  const names = new Set([...now, ...old].map(({ name }) => name));
  return [...names].flatMap((name) => {
    const [from, to] = [now, old].map((list) => findExact(list, name)).map((one) => one && numberOf(one));
    return from === to ? [] : { name, from, to };
  });
}

function sheetChanges(ctx: CommandContext, sheet: SheetView, then: StateView): string[] {
  const earlier = sheetById(then, sheet.id);
  const [now, old] = [sheet.details, earlier?.details];
  if (!earlier || !now || !old) return [];
  const wording = { ...ctx.table.wording, locale: ctx.locale };
  const moved = (name: string, from: number | string = "–", to: number | string = "–"): string | false =>
    from !== to && `${name} ${from} → ${to}`;
  const toggled = (some: Difference[], isItem = false): string[] =>
    some.map(({ name, to }) => `${to ? "+" : "−"} ${localised(name, wording, isItem)}`);
  const changes = [
    sheet.dead && !earlier.dead && ctx.t(timeText.livesAgain),
    sheet.name !== earlier.name && `→ ${earlier.name}`,
    moved("HP", now.hp, old.hp),
    worth(now.purse) !== worth(old.purse) &&
      [now, old].map(({ purse }) => showPurse(purse, wording.currency, ctx.locale)).join(" → "),
    ...NUMBER_FIELDS.map((field) => moved(ctx.t(sheetText.labels[field]), now[field], old[field])),
    ...toggled(differences(sheet.conditions, earlier.conditions, () => 1)),
    ...differences(now.items, old.items, ({ count }) => count).map(({ name, from = 0, to = 0 }) =>
      moved(localised(name, wording, true), from, to),
    ),
    ...[
      ...differences(now.resources, old.resources, ({ left }) => left),
      ...differences(now.stats, old.stats, ({ value }) => value),
    ].map(({ name, from, to }) => moved(localised(name, wording), from, to)),
    ...toggled(
      differences(now.attacks, old.attacks, () => 1),
      true,
    ),
  ].filter((change) => change !== false);
  if (changes.length)
    return changes.length > MAX_CHANGES_LISTED ? [...changes.slice(0, MAX_CHANGES_LISTED), "…"] : changes;
  return isDeepStrictEqual({ ...now, purse: {} }, { ...old, purse: {} }) ? [] : [ctx.t(timeText.otherChanges)];
}

function bookChanges(ctx: CommandContext, then: StateView): Line[] {
  const { sheets, purse, fight, clock } = viewState(ctx.table.ledger.state, "gm");
  const lines = sheets.flatMap((now): Line[] => {
    const changes = sheetChanges(ctx, now, then);
    return changes.length ? [[bold(now.name), ` ${changes.join(" · ")}`]] : [];
  });
  if (worth(purse) !== worth(then.purse)) {
    const [now, old] = [purse, then.purse].map((one) => showPurse(one, ctx.table.wording.currency, ctx.locale));
    lines.push([bold(ctx.t(purseText.shared)), ` ${now} → ${old}`]);
  }
  if (clock !== then.clock)
    lines.push(`🕰️ ${[clock, then.clock].map((one) => ctx.t(showMoment(one, ctx.table.rules))).join(" → ")}`);
  if (then.fight) return [...lines, ctx.t(timeText.backInFight(then.fight.round))];
  return fight ? [...lines, ctx.t(timeText.fightNotBegun)] : lines;
}

/** Another GM's words are not shown unasked, since this one may be playing. */
function steersDropped(ctx: CommandContext, to: number): Line[] {
  const { ledger } = ctx.table;
  return standingSteers(ledger, ledger.lastTurn + 1)
    .filter(({ turn }) => turn > to)
    .map(({ body: { user, text } }) =>
      ctx.t(user === ctx.person.id ? timeText.dropsSteer(clip(oneLine(text), 200)) : timeText.dropsOthersSteer),
    );
}

async function askToRewind(ctx: CommandContext): Promise<void> {
  if (ctx.args.undo) return askToUndo(ctx);
  const { table } = ctx;
  const { ledger } = table;
  const begun = lastStartedTurn(ledger);
  const to = validTurn(ctx, ctx.number("turn") ?? Math.max(0, Math.min(begun - 1, ledger.lastTurn)));
  if (!ledger.turns(to + 1).length) refuse(timeText.nothingToRewind);
  const last = Math.max(begun, to + 1);
  const turns = Array.from({ length: Math.min(last - to, MAX_TURNS_LISTED) }, (_, i) => turnLabel(table, to + 1 + i));
  const lines = [
    ctx.t(timeText.willUndo(to + 1, last)),
    ...turns,
    ...(last - to > MAX_TURNS_LISTED ? ["…"] : []),
    ...bookChanges(ctx, viewState(stateAt(ledger, to), "gm")),
    ...steersDropped(ctx, to),
  ];
  const subject = `${to}:${timelineStamp(table)}`;
  const button: Button = { label: ctx.t(timeText.rewindButton), control: "rewind", subject, style: "consent" };
  await ctx.showCard(ctx.t(timeText.rewindTitle(to)), lines, [button]);
}

/** Stops the DM and changes the timeline. `change` returns the post that tells the table who did what. */
async function moveStory(ctx: CommandContext, seen: string, change: (ledger: WritableLedger) => Post): Promise<void> {
  const { table } = ctx;
  assertTimelineUnchanged(table, seen);
  const write = (writer: Writer): void => {
    assertTimelineUnchanged(table, seen);
    changeTimeline(table, () => writer.post(change(writer.ledger)));
  };
  await table.scheduler.interrupt(() => table.commit({ write }));
  await ctx.say(tableText.done);
}

/** The table's marker of a rewind or an undo has a button that takes it back, however old it is. */
function marker(ctx: CommandContext, words: Text, id: number, label: Text): Post {
  return notice(ctx.t(words), [{ label: ctx.t(label), control: "undo-preview", subject: String(id) }]);
}

function confirmRewind(ctx: CommandContext, subject: string): Promise<void> {
  const [to, seen = ""] = subject.split(":");
  return moveStory(ctx, seen, (ledger) => {
    const words = timeText.rewound(ctx.person.name, Number(to) + 1, Math.max(lastStartedTurn(ledger), Number(to) + 1));
    return marker(ctx, words, rewind(ledger, Number(to)), timeText.undoButton);
  });
}

function undoOf({ table }: CommandContext, id?: string): Undo {
  return planUndo(table.ledger, id ? Number(id) : undefined) ?? refuse(timeText.nothingToUndo);
}

async function askToUndo(ctx: CommandContext, wanted?: string): Promise<void> {
  const { table } = ctx;
  const { id, keptTurn } = undoOf(ctx, wanted);
  const subject = `${timelineStamp(table)}:${id}`;
  const button: Button = { label: ctx.t(timeText.undoButton), control: "undo-rewind", subject, style: "consent" };
  await ctx.say(timeText.willUndoRewind(keptTurn, lastStartedTurn(table.ledger) - keptTurn), [button]);
}

function confirmUndo(ctx: CommandContext, subject: string): Promise<void> {
  const [seen = "", wanted] = subject.split(":");
  return moveStory(ctx, seen, (ledger) => {
    const id = undo(ledger, undoOf(ctx, wanted));
    return marker(ctx, timeText.undone(ctx.person.name, ledger.lastTurn), id, timeText.switchBackButton);
  });
}

async function retell(ctx: CommandContext): Promise<void> {
  const { ledger, scheduler, env } = ctx.table;
  if (!env.model) refuse(tableText.noModelKey);
  const [last] = ledger.latest("narration", 1, ledger.lastTurn);
  if (!last) refuse(timeText.nothingToRetell);
  if (last.body.user) refuse(gmText.toldByPerson);
  // A refused turn is in no request, so the DM would retell the one before it.
  if (last.body.outcome === "refused") refuse(timeText.neverNarrated);
  if (scheduler.busy) refuse(timeText.stillTalking);
  if (!ctx.isGm && !ledger.turns(ledger.lastTurn).some((entry) => isBy(entry, ctx.person.id)))
    refuse(timeText.notYourTurn);
  ctx.assertMayCallModel();
  const announced = ctx.announce(notice(ctx.t(timeText.retelling(ctx.person.name, ledger.lastTurn))));
  scheduler.retell();
  await announced;
}

export const rewinding: Feature = {
  commands: [
    {
      name: "rewind",
      description: timeText.rewindCommand,
      access: "gm",
      options: [
        turnOption(timeText.rewindTurnOption),
        { name: "undo", description: timeText.undoOption, type: "boolean" },
      ],
      run: askToRewind,
    },
    { name: "retell", description: timeText.retellCommand, access: "player", run: retell },
  ],
  controls: [
    { name: "rewind", access: "gm", run: confirmRewind },
    { name: "undo-preview", access: "gm", run: askToUndo },
    { name: "undo-rewind", access: "gm", run: confirmUndo },
  ],
};
