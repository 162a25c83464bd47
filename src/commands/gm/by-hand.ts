import { sheetsNamed } from "../../game/actions/fight.js";
import { hasCome } from "../../game/actions/time.js";
import type { Batch } from "../../game/batch.js";
import { spawnedHidden } from "../../game/behind-screen.js";
import { describeEvents } from "../../game/describe.js";
import type { GameEvent } from "../../game/event-schema.js";
import { reportEvents } from "../../game/report.js";
import { subjectOf } from "../../game/sheet.js";
import { behindScreen } from "../../game/state.js";
import type { Actor } from "../../game/system.js";
import { viewEvent } from "../../game/view.js";
import { type Body, eventEntries } from "../../store/entries.js";
import { gmText } from "../../text/gm.js";
import { refuse } from "../../text/refusal.js";
import { type Command, suggestionsOf } from "../command.js";
import type { CommandContext } from "../context.js";

const BY_HAND = "The GM did what follows by hand. It stands: work it into the story, and do not book it again.";
const IN_SECRET = "The table has seen none of this:";

const isSecret = (event: GameEvent): boolean => (viewEvent(event, "table")?.type ?? "secretRoll") === "secretRoll";

/** Behind the screen a GM can name the creatures that a GM has hidden. */
export function actorBehindScreen(ctx: CommandContext): Actor {
  return { ...ctx.actor, agreedFor: behindScreen(ctx.table.ledger.state).map(({ id }) => id) };
}

/**
 * Commits a batch, and tells the DM and the GM what the table does not see of the events that `decide` returns. The card
 * is never the command's answer, because Discord lets everyone read the options of a command that was answered in public.
 */
async function commitByHand(ctx: CommandContext, decide: (batch: Batch) => GameEvent[], hides = false): Promise<void> {
  const { table, person } = ctx;
  const secrets = await table.commit({
    write(writer) {
      const batch = table.batch(actorBehindScreen(ctx));
      const decided = decide(batch);
      const events = hides ? spawnedHidden(batch.events) : batch.events;
      if (!events.length) refuse(gmText.nothingChanged);
      const unseen = decided.filter((event) => !events.includes(event));
      const report = reportEvents(unseen, batch.context.rules);
      const text = [BY_HAND, ...(report ? [IN_SECRET, report] : [])].join("\n");

      const told: Body = { type: "engineNote", text, startsTurn: false, user: person.id };
      writer.append([told, ...eventEntries(events, { user: person.id })]);
      return decided.filter((event) => unseen.includes(event) || isSecret(event));
    },
  });
  // A GM who plays learns of a secret deadline that has come only from the screen.
  const shown = ctx.actor.me ? secrets.filter((event) => !hasCome(event)) : secrets;
  const lines = describeEvents(shown, "screen", table.wording);
  if (lines.length) await ctx.showCard(ctx.t(gmText.onlyYou), lines);
}

/** Performs one of the system's actions, with nobody's consent. What it spawns can be hidden. */
export function performByHand(ctx: CommandContext, action: string, input: unknown, hides: boolean): Promise<void> {
  const decide = (batch: Batch): GameEvent[] => {
    // Like a monster that is spawned in a whisper, a hidden one stays out of the fight.
    batch.actAs({ inWhisper: hides });
    return batch.performAgreed(action, input);
  };
  return commitByHand(ctx, decide, hides);
}

function reveal(ctx: CommandContext): Promise<void> {
  return commitByHand(ctx, (batch) => {
    const { context } = batch;
    const who = ctx.string("who");
    const sheets = behindScreen(context.state).filter((sheet) => !who || sheetsNamed(context, who).includes(sheet));
    if (!sheets.length) refuse(gmText.nobodyHidden);
    batch.add(sheets.map((sheet) => ({ type: "cameBack", ...subjectOf(sheet) })));
    for (const { name } of context.state.fight ? sheets : [])
      batch.performAgreed("fight", { step: "start", who: name });
    return [];
  });
}

export const revealCommand: Command = {
  name: "gm reveal",
  description: gmText.revealCommand,
  options: [
    {
      name: "who",
      description: gmText.revealOption,
      suggest: ({ table }) => suggestionsOf(behindScreen(table.ledger.state).map(({ name }) => name)),
    },
  ],
  run: reveal,
};
