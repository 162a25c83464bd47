import { type Post, trouble } from "../delivery/post.js";
import { ModelFailure } from "../dm/model.js";
import { describeEvents } from "../game/describe.js";
import { type Body, type EntryOf, eventsIn, startsTurn } from "../store/entries.js";
import { whispersAfter } from "../store/queries.js";
import { speakerOf } from "../store/seats.js";
import { explainError } from "../table/explain.js";
import { answerWhisper } from "../table/turn/whisper.js";
import { careText } from "../text/care.js";
import { refuse } from "../text/refusal.js";
import { tableText } from "../text/table.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

/**
 * Plays one exchange of a player's private conversation. `decide` returns the entries that begin it. If none of them is
 * for the DM to answer, only their cards are shown.
 */
export async function whisper(
  ctx: CommandContext,
  decide: () => Promise<{ entries: Body[]; printed?: Post }>,
): Promise<void> {
  const { table, person, caller } = ctx;
  const { ledger, whispering } = table;
  if (whispering.has(person.id)) refuse(careText.stillWhispering);
  ctx.assertMayCallModel();
  whispering.add(person.id);
  try {
    await caller.working();
    const { entries, printed, before } = await table.commit({
      decide,
      write(writer, begun) {
        const before = ledger.head;
        writer.append(begun.entries, { whisper: person.id });
        return { ...begun, before };
      },
    });
    const answer = entries.some(startsTurn) ? await answerTo(ctx, before + 1) : printed;
    // The DM's secret rolls stay secret in a whisper too.
    const lines = describeEvents(eventsIn(whispersAfter(ledger, person.id, before)), "table", table.wording);
    await caller.tell({ ...answer, cards: [...(lines.length ? [{ lines }] : []), ...(answer?.cards ?? [])] });
  } finally {
    whispering.delete(person.id);
  }
}

/** A failure of the model is an answer too, so that the player still sees what was rolled and booked. */
async function answerTo(ctx: CommandContext, opening: number): Promise<Post> {
  try {
    return answerPost(ctx, await answerWhisper(ctx.table, opening, ctx.person.id));
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    return trouble(ctx.t(explainError(error)));
  }
}

function answerPost(ctx: CommandContext, { id, body: { outcome, text, choices } }: EntryOf<"narration">): Post {
  const remarks = { refused: tableText.modelRefused, unfinished: tableText.unfinished, passed: careText.nothingToAdd };
  return {
    prose: outcome === "narrated" ? text : ctx.t(remarks[outcome]),
    buttons: [
      ...choices.map((label, index) => ({ label, control: "whisper-choice", subject: `${id}:${index}` })),
      { label: ctx.t(careText.reply), control: "whisper-reply", style: "primary" },
    ],
  };
}

async function say(ctx: CommandContext, text: string): Promise<void> {
  const speaker = speakerOf(await ctx.player());
  if (ctx.table.hasHumanDm) refuse(careText.whisperToPerson);
  if (!ctx.table.env.model) refuse(tableText.noModelKey);
  return whisper(ctx, async () => ({ entries: [{ type: "message", ...speaker, text, startsTurn: true }] }));
}

const sayMessage = (ctx: CommandContext): Promise<void> =>
  say(ctx, ctx.string("message") ?? refuse(careText.emptyWhisper));

function choose(ctx: CommandContext, subject: string): Promise<void> {
  const [id = 0, index = 0] = subject.split(":").map(Number);
  const [answer, ...later] = whispersAfter(ctx.table.ledger, ctx.person.id, id - 1);
  const isLatest = answer?.id === id && !later.some(({ body }) => startsTurn(body));
  const choice = isLatest && answer.body.type === "narration" && answer.body.choices[index];
  return say(ctx, choice || refuse(tableText.lapsed));
}

function reply(ctx: CommandContext): Promise<void> {
  return ctx.caller.ask({
    title: ctx.t(careText.whisperTitle),
    control: "whisper",
    fields: [{ name: "message", label: ctx.t(careText.messageOption), long: true }],
  });
}

export const whispers: Feature = {
  commands: [
    {
      name: "whisper",
      description: careText.whisperCommand,
      access: "player",
      options: [{ name: "message", description: careText.messageOption, required: true }],
      run: sayMessage,
    },
  ],
  controls: [
    { name: "whisper", run: sayMessage },
    { name: "whisper-choice", run: choose },
    { name: "whisper-reply", catchUp: "never", run: reply },
  ],
};
