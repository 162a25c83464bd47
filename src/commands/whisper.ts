import { performSkill } from "../campaign/skills/run.js";
import { findSkill } from "../campaign/skills/skill.js";
import { notice, type Post, trouble } from "../delivery/post.js";
import { whisperEntries } from "../dm/memory/window.js";
import { ModelFailure } from "../dm/model.js";
import { privateSkillIn } from "../dm/turn-context.js";
import { describeEvents } from "../game/describe.js";
import type { TypedVerb } from "../game/system.js";
import { type Body, type BodyOf, type EntryOf, eventEntries, eventsIn, startsTurn } from "../store/entries.js";
import { whispersAfter } from "../store/queries.js";
import { speakerOf } from "../store/seats.js";
import { explainError } from "../table/explain.js";
import { MAX_MESSAGE_LENGTH } from "../table/messages/receive.js";
import { verbIn } from "../table/messages/verbs.js";
import { answerWhisper } from "../table/turn/whisper.js";
import { careText } from "../text/care.js";
import { findChoices } from "../text/choices.js";
import { paceText } from "../text/pace.js";
import { refuse } from "../text/refusal.js";
import { tableText } from "../text/table.js";
import { withoutChoices } from "../text/without-choices.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

/**
 * Plays one exchange of a player's private conversation. `decide` returns the entries that begin it. If none of them is
 * for the DM to answer, only their cards are shown. `ref` is set if it was typed in their thread.
 */
export async function whisper(
  ctx: CommandContext,
  decide: () => Promise<{ entries: Body[]; printed?: Post }>,
  ref?: string,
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
        writer.append(begun.entries, { whisper: person.id, ref });
        return { ...begun, before };
      },
    });
    const answer = entries.some(startsTurn) ? await answerTo(ctx, before + 1, ref !== undefined) : printed;
    const events = eventsIn(whispersAfter(ledger, person.id, before));
    // A request has its card at the table. The DM's secret rolls stay secret in a whisper too.
    const own = events.filter((event) => !("request" in event));
    const lines = describeEvents(own, "table", table.wording);
    if (events.some(({ type }) => type === "requested")) lines.push(ctx.t(careText.waitsAtTable));
    await caller.tell({ ...answer, cards: [...(lines.length ? [{ lines }] : []), ...(answer?.cards ?? [])] });
  } finally {
    whispering.delete(person.id);
  }
}

/** A failure of the model is an answer too, so that the player still sees what was rolled and booked. */
async function answerTo(ctx: CommandContext, opening: number, inThread: boolean): Promise<Post> {
  try {
    const answer = await answerWhisper(ctx.table, opening, ctx.person.id);
    return inThread ? { prose: inWords(ctx, answer.body) } : withButtons(ctx, answer);
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    return trouble(ctx.t(explainError(error)));
  }
}

function proseOf(ctx: CommandContext, { outcome, text }: BodyOf<"narration">): string {
  if (outcome === "narrated") return text;
  return ctx.t(
    outcome === "refused"
      ? tableText.modelRefused
      : outcome === "passed"
        ? careText.nothingToAdd
        : tableText.unfinished,
  );
}

/** A thread has no buttons, so choices that the prose does not list are added to it. */
function inWords(ctx: CommandContext, answer: BodyOf<"narration">): string {
  const listed = findChoices(answer.text).length ? [] : answer.choices.map((choice, i) => `${i + 1}. ${choice}`);
  return [proseOf(ctx, answer), ...listed].join("\n");
}

function withButtons(ctx: CommandContext, { id, body }: EntryOf<"narration">): Post {
  const toThread = { label: ctx.t(careText.threadButton), control: "whisper-thread", subject: String(id) };
  return {
    prose: withoutChoices(proseOf(ctx, body), body.choices),
    buttons: [
      ...body.choices.map((label, index) => ({ label, control: "whisper-choice", subject: `${id}:${index}` })),
      { label: ctx.t(careText.reply), control: "whisper-reply", style: "primary" },
      ...(ctx.caller.openWhisperThread ? [toThread] : []),
    ],
  };
}

/** Dice are rolled for the whisperer alone, with no model call. Any other command would show at the table. */
function rollInPrivate(ctx: CommandContext, verb: TypedVerb, words: string): Promise<void> {
  const { table, person } = ctx;
  const decide = async (): Promise<{ entries: Body[] }> => {
    const batch = table.batch({ ...ctx.actor, inWhisper: true });
    const order = verb.read(words, batch.context);
    const skill = "skill" in order && order.skill === "roll" && findSkill(table.campaign.skills, order.skill);
    if (!skill) refuse(careText.onlyDiceInWhisper);
    await performSkill(skill, { raw: order.words, named: {} }, batch);
    // A whisper's card hides secret rolls, as being the DM's.
    const events = batch.events.map((event) => (event.type === "rolled" ? { ...event, secret: undefined } : event));
    return { entries: eventEntries(events, { user: person.id }) };
  };
  return whisper(ctx, decide);
}

/** A reply carries on any private skill that it answers, while /whisper always turns to the game. */
async function say(ctx: CommandContext, text: string, isReply = true, ref?: string): Promise<void> {
  const { campaign, ledger, env, hasHumanDm } = ctx.table;
  const speaker = speakerOf(await ctx.player());
  const inSkill = isReply ? privateSkillIn(campaign, whisperEntries(ledger, speaker.user)) : undefined;
  if (text.length > MAX_MESSAGE_LENGTH) refuse(paceText.tooLong(ctx.person.name, MAX_MESSAGE_LENGTH));
  const typed = campaign.settings.typedCommands && verbIn(campaign, text);
  if (typed) return rollInPrivate(ctx, typed.verb, typed.words);
  if (hasHumanDm && !inSkill) refuse(careText.whisperToPerson);
  if (!env.model) refuse(tableText.noModelKey);
  const entries: Body[] = [{ type: "message", ...speaker, text, startsTurn: true, inSkill }];
  return whisper(ctx, async () => ({ entries }), ref);
}

const messageIn = (ctx: CommandContext): string => ctx.string("message") ?? refuse(careText.emptyWhisper);

/** Nothing goes into a thread until its player asks, because the server's moderators can read it. */
async function moveToThread(ctx: CommandContext, subject: string): Promise<void> {
  const { table, person, caller } = ctx;
  const answer = table.ledger.byId(Number(subject));
  if (answer?.whisper !== person.id || answer.body.type !== "narration") refuse(tableText.lapsed);
  const { character } = await ctx.player();
  await caller.working();
  const opening = { ...notice(ctx.t(careText.threadOpening)), prose: inWords(ctx, answer.body) };
  try {
    const open = caller.openWhisperThread ?? refuse(careText.noThread);
    const channel = await open(ctx.t(careText.threadName(character)), opening);
    await caller.tell(notice([ctx.t(careText.threadOpened), " ", { channel }]));
  } catch (error) {
    // This replaces the answer that was pressed, whose Reply button is now the way to go on.
    await caller.tell({
      ...trouble(ctx.t(explainError(error))),
      ...withButtons(ctx, { ...answer, body: answer.body }),
    });
  }
}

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
      run: (ctx) => say(ctx, messageIn(ctx), false),
    },
  ],
  controls: [
    { name: "whisper", run: (ctx) => say(ctx, messageIn(ctx)) },
    { name: "whisper-typed", run: (ctx, ref) => say(ctx, messageIn(ctx), true, ref) },
    { name: "whisper-thread", run: moveToThread },
    { name: "whisper-choice", run: choose },
    { name: "whisper-reply", catchUp: "never", run: reply },
  ],
};
