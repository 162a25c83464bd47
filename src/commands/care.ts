import { oneLine } from "../base/strings.js";
import { notice } from "../delivery/post.js";
import { narrationOf } from "../dm/turn.js";
import { withdraw } from "../game/actions/check.js";
import type { GameEvent } from "../game/event-schema.js";
import { endFight } from "../game/fight.js";
import type { GameState } from "../game/state.js";
import type { Rules } from "../game/system.js";
import { eventEntries, needsAnswer, roundClosedBy } from "../store/entries.js";
import { expireChoices } from "../table/turn/narration.js";
import { clearTrouble } from "../table/turn/notices.js";
import type { Writer } from "../table/writer.js";
import { careText } from "../text/care.js";
import { refuse } from "../text/refusal.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

const MAX_BOUNDARIES = 40;
const MAX_BOUNDARY_LENGTH = 150;
const STOP_NOTE =
  "A player has stopped this scene. Do not finish or describe it, and do not ask who or why. Cut away in one sentence to something different, and keep clear of what was just happening.";

/** The fight and the asked rolls are part of the scene. */
function sceneEnding(state: GameState, rules: Rules): GameEvent[] {
  return [...state.checks.map(withdraw), ...(state.fight ? endFight({ state, rules }, state.fight, "stopped") : [])];
}

/**
 * Answers privately and posts apart from the command, so that nothing shows who asked. It works past the rate limit too,
 * but then buys no call: the turn is closed as it stands, and the DM hears of it with the table's next line.
 */
async function stop(ctx: CommandContext): Promise<void> {
  const { table } = ctx;
  const startsTurn = ctx.withinRateLimit();
  const write = (writer: Writer): void => {
    let turn = table.ledger.lastTurn + 1;
    // The rounds that have yet to be told are part of the scene too.
    for (; roundClosedBy(table.ledger.turns(turn)); turn++) writer.append([narrationOf("untold")], { turn });
    writer.append(eventEntries(sceneEnding(table.ledger.state, table.rules)), { turn, isTold: true });
    writer.append([{ type: "engineNote", text: STOP_NOTE, startsTurn }], { turn });
    if (!startsTurn && table.ledger.turns(turn).some(needsAnswer)) {
      writer.append([narrationOf("unfinished")], { turn });
      table.pictures.delete(turn);
      clearTrouble(table);
    }
    expireChoices(table);
    writer.post(notice(careText.stopped[table.locale]));
  };
  await table.scheduler.interruptTurn(() => table.commit({ write }));
  await ctx.say(careText.stoppedPrivately);
}

async function setBoundaries(ctx: CommandContext): Promise<void> {
  const { properties } = ctx.table;
  const remove = ctx.number("remove");
  const before = properties.get("boundaries") ?? [];
  if (remove !== undefined && !ctx.isGm) refuse(careText.onlyGmRemoves);
  if (remove !== undefined && !before[remove - 1]) refuse(careText.noSuchBoundary);
  const added = (["line", "veil"] as const)
    .map((kind) => ({ kind, text: oneLine(ctx.string(kind) ?? "") }))
    .filter(({ text }) => text);
  const all = [...before.filter((_, i) => i + 1 !== remove), ...added];
  if (all.length > MAX_BOUNDARIES || added.some(({ text }) => text.length > MAX_BOUNDARY_LENGTH))
    refuse(careText.tooManyBoundaries(MAX_BOUNDARIES, MAX_BOUNDARY_LENGTH));
  properties.set("boundaries", all);
  const lines = all.map(({ kind, text }, i) => `#${i + 1} ${ctx.t(careText[kind])} · ${text}`);
  await ctx.showCard(ctx.t(careText.boundariesTitle), [...lines, ctx.t(careText.boundariesHint)]);
}

export const care: Feature = {
  commands: [
    {
      name: "stop",
      description: careText.stopCommand,
      access: "player",
      anonymous: true,
      catchUp: "meanwhile",
      run: stop,
    },
    {
      name: "boundaries",
      description: careText.boundariesCommand,
      access: "player",
      options: [
        { name: "line", description: careText.lineOption },
        { name: "veil", description: careText.veilOption },
        { name: "remove", description: careText.removeOption, type: "integer" },
      ],
      anonymous: true,
      run: setBoundaries,
    },
  ],
};
