import { isDeepStrictEqual } from "node:util";
import { clip, oneLine } from "../base/strings.js";
import { type Button, notice, type Post } from "../delivery/post.js";
import { showPurse, worth } from "../game/coins.js";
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
import { tableText } from "../text/table.js";
import { timeText } from "../text/time.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";
import { turnLabel, turnOption, validTurn } from "./turn-option.js";

const MAX_TURNS_LISTED = 5;

/** Identifies the timeline that a confirmation card was drawn from. */
function timelineStamp({ ledger }: OpenCampaign): string {
  return `${lastStartedTurn(ledger)}.${timelineVersion(ledger)}`;
}

/** A press counts once, and never undoes a finished turn that its card did not name. */
function assertTimelineUnchanged({ ledger }: OpenCampaign, seen: string): void {
  const [last = 0, version] = seen.split(".").map(Number);
  if (version !== timelineVersion(ledger) || ledger.lastTurn > last) refuse(timeText.previewStale);
}

function sheetChanges(ctx: CommandContext, sheet: SheetView, then: StateView): string[] {
  const earlier = sheetById(then, sheet.id);
  const [now, old] = [sheet.details, earlier?.details];
  if (!earlier || !now || !old) return [];
  const { currency } = ctx.table.wording;
  const rest = ({ health: _health, draft: _draft, details, ...others }: SheetView): object => ({
    ...others,
    ...details,
    hp: 0,
    purse: {},
  });
  return [
    now.hp !== old.hp && `HP ${now.hp} → ${old.hp}`,
    worth(now.purse) !== worth(old.purse) &&
      [now, old].map(({ purse }) => showPurse(purse, currency, ctx.locale)).join(" → "),
    !isDeepStrictEqual(rest(sheet), rest(earlier)) && ctx.t(timeText.otherChanges),
  ].filter((change) => change !== false);
}

function bookChanges(ctx: CommandContext, then: StateView): Line[] {
  const { sheets, purse, fight } = viewState(ctx.table.ledger.state, "gm");
  const lines = sheets.flatMap((now): Line[] => {
    const changes = sheetChanges(ctx, now, then);
    return changes.length ? [[bold(now.name), ` ${changes.join(" · ")}`]] : [];
  });
  if (worth(purse) !== worth(then.purse)) {
    const [now, old] = [purse, then.purse].map((one) => showPurse(one, ctx.table.wording.currency, ctx.locale));
    lines.push([bold(ctx.t(purseText.shared)), ` ${now} → ${old}`]);
  }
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
