import { LRUCache } from "lru-cache";
import { parseBody } from "../campaign/skills/body.js";
import { performSkill } from "../campaign/skills/run.js";
import { findSkill, type Skill } from "../campaign/skills/skill.js";
import { type Post, trouble } from "../delivery/post.js";
import { asAnswerToCheck } from "../game/answers.js";
import { type Batch, rollsIn } from "../game/batch.js";
import { turnKeyOf } from "../game/combat/options.js";
import { endsTurn, reactionIn } from "../game/combat/replies.js";
import { waitOf } from "../game/combat/run.js";
import { changesBooks, type GameEvent } from "../game/event-schema.js";
import { hasWhispered } from "../game/sheet.js";
import type { GameState } from "../game/state.js";
import { sheetById } from "../game/state.js";
import type { TypedVerb } from "../game/system.js";
import type { ActionCall, Order } from "../game/verb.js";
import { withoutSecrets } from "../game/view.js";
import type { ServerDirectory } from "../hosting/registry.js";
import { eventEntries } from "../store/entries.js";
import { awaitsDm, fightContext } from "../table/fight/context.js";
import { isHumanDm } from "../table/gms.js";
import { type IncomingMessage, receiveMessage } from "../table/messages/receive.js";
import { isDiceSkill, verbIn } from "../table/messages/verbs.js";
import { clearAway, seatNewcomer } from "../table/seating.js";
import type { Commit, Table } from "../table/table.js";
import { assertNotRolledByDm, awaitsRollOf, wasAskedInWords } from "../table/turn/own-rolls.js";
import { booksText } from "../text/books.js";
import { fightText } from "../text/fights.js";
import type { Text } from "../text/language.js";
import { Refusal, refuse } from "../text/refusal.js";
import { bold } from "../text/rich.js";
import { tableText } from "../text/table.js";
import { typedText } from "../text/typed.js";
import { type Arguments, CommandContext } from "./context.js";
import { commandNamed } from "./dispatch.js";
import type { Caller, Person } from "./front-end.js";
import { noteOnCheck } from "./rules/answers.js";
import { revealButtons } from "./rules/roll-buttons.js";
import { react } from "./rules/turns.js";

const ANSWERED = "That is the roll that you called for. Go on from it.";
const MAX_LENGTH = 500;
const MAX_PASTE_LENGTH = 4000;
/** A front end may deliver a message again, but never one that is further back than this. */
const REMEMBERED_COMMANDS = 100;
/** People end their turn by habit after acting, and may do so for this long without having seen that it had ended. */
const HABIT_MS = 30_000;

/** Maps a channel and a user to the time of their last command, if that ended their turn by itself. */
const endedByItself = new LRUCache<string, number>({ max: 10_000 });

/** A typed command is answered in the channel, and is marked as heard in the transaction that books it. */
class TypedContext extends CommandContext {
  constructor(
    servers: ServerDirectory,
    caller: Caller,
    readonly message: IncomingMessage,
  ) {
    super(servers, caller, {});
  }

  markHeard(): void {
    const heard = this.table.properties.get("typed") ?? [];
    if (!heard.includes(this.message.ref))
      this.table.properties.set("typed", [...heard, this.message.ref].slice(-REMEMBERED_COMMANDS));
  }

  override commit<Result, Decision = undefined>(change: Commit<Result, Decision>): Promise<Result> {
    return this.table.commit({
      ...change,
      write: (writer, decision: Decision) => {
        this.markHeard();
        return change.write(writer, decision);
      },
    });
  }

  /** The channel sees the answer, so it says whom it is for. */
  refusal(why: Text): Post {
    return trouble([bold(this.table.seats.player(this.person.id)?.character ?? this.person.name), ` · ${this.t(why)}`]);
  }
}

/** Makes a caller of someone who typed a message, and who is answered in the channel. */
export function callerAt(table: Table, person: Person): Caller {
  const unavailable = async (): Promise<never> => refuse(tableText.unexpected);
  return {
    person,
    server: table.env.server,
    channel: table.channel,
    channelName: "",
    locale: table.locale,
    fileLimit: 0,
    tell: async ({ prose, cards }) => void table.post({ prose, cards }),
    publish: async () => undefined,
    working: async () => undefined,
    ask: unavailable,
    openBranch: unavailable,
  };
}

/**
 * Books what a batch decided. The DM is woken only for a roll that it asked for, or a ruling. A roll that follows its
 * player's line joins that line's turn, unless the telling has begun.
 */
async function book(ctx: TypedContext, decide: (batch: Batch) => Promise<GameEvent[]>): Promise<GameEvent[]> {
  const { table, person } = ctx;
  const { ledger, scheduler } = table;
  const player = await ctx.playerIfAny();
  const turnToJoin = (): number | undefined => {
    const { runningTurn: turn, isTelling, openTurn } = scheduler;
    return turn && !isTelling && awaitsRollOf(ledger, person.id, turn, openTurn) ? turn : undefined;
  };
  return ctx.commit({
    decide: () => decide(table.batch(ctx.actor, turnToJoin())),
    write(writer, events) {
      if (scheduler.runningTurn) assertNotRolledByDm(ledger.turns(scheduler.runningTurn), events);
      const turn = rollsIn(events).length ? turnToJoin() : undefined;
      const isWatcher = !player && !ctx.isGm;
      if (events.some(changesBooks)) {
        if (isWatcher) refuse(booksText.noCharacter);
        ctx.assertNotPaused();
        if (player) clearAway(writer, player);
      }
      const isAnswer =
        rollsIn(events).length > 0 && wasAskedInWords(ledger, person.id, ctx.message.text, scheduler.openTurn);
      const note = ctx.noteForDm(noteOnCheck(events, ledger.state) ?? (isAnswer ? ANSWERED : undefined));
      const entries = eventEntries(events, { user: person.id, reported: isWatcher });
      writer.append([...entries, ...note], { turn }, revealButtons(writer, events));
      if (turn) scheduler.startOver();
      return events;
    },
  });
}

/** A refusal may list what a sheet holds, so the one that is shown comes from the books as the table knows them. */
function performAll(ctx: TypedContext, batch: Batch, calls: ActionCall[]): GameEvent[] {
  const open = ctx.table.batch(ctx.actor);
  try {
    for (const { action, input } of calls)
      if (ctx.isGm && action === "edit") batch.performAgreed(action, input);
      else batch.perform(action, input);
    return batch.events;
  } catch (error) {
    const sheet = sheetById(open.context.state, ctx.actor.me);
    if (!sheet || !hasWhispered(sheet) || !(error instanceof Refusal)) throw error;
    open.context = withoutSecrets(open.context);
    for (const { action, input } of calls) open.perform(action, input);
    return refuse(typedText.needsPrivacy(calls[0]?.action ?? "skill"));
  }
}

function run(ctx: TypedContext, name: string, args: Arguments = {}): Promise<void> {
  const command = commandNamed(name);
  if (!ctx.may(command.access)) refuse(tableText.gmOnly);
  Object.assign(ctx.args, args);
  return command.run(ctx);
}

async function useSkill(ctx: TypedContext, skill: Skill, words: string): Promise<void> {
  const { system } = ctx.table.rules;
  if (skill.private) refuse(typedText.needsPrivacy(skill.name));
  const hasMechanics = parseBody(skill.body, system).some(({ type }) => type === "action" || type === "script");
  if (!hasMechanics || !isDiceSkill(skill.name)) return run(ctx, "skill", { name: skill.name, arguments: words });
  let printed = "";
  await book(ctx, async (batch) => {
    ({ printed } = await performSkill(skill, { raw: words, named: {} }, batch));
    return asAnswerToCheck(batch);
  });
  if (printed && !skill.narrate) await ctx.caller.tell({ prose: printed });
}

async function endTurn(ctx: TypedContext, mayBeHabit: boolean): Promise<void> {
  const { state } = ctx.table.ledger;
  const current = sheetById(state, state.fight?.current) ?? refuse(fightText.noFight);
  if (mayBeHabit)
    await ctx.say(current.id === ctx.actor.me ? typedText.endedByItself : fightText.notYourTurn(current.name));
  else await book(ctx, async (batch) => batch.perform("fight", { step: "next", who: "me" }));
}

function orderOf(ctx: TypedContext, { yieldsTo, takesPaste, read }: TypedVerb, words: string): Order {
  const { table } = ctx;
  const most = takesPaste ? MAX_PASTE_LENGTH : MAX_LENGTH;
  if (words.length > most || (words.includes("\n") && !takesPaste)) refuse(typedText.oneLine(most));
  const own = yieldsTo && findSkill(table.campaign.skills, yieldsTo.skill);
  return own?.userInvocable && own.fileRoot.kind !== "bundle"
    ? { skill: own.name, words: `${yieldsTo?.words ?? ""} ${words}`.trim() }
    : read(words, withoutSecrets(ctx.actionContext));
}

async function obey(ctx: TypedContext, order: Order): Promise<void> {
  const { table, person, message } = ctx;
  const key = `${table.channel} ${person.id}`;
  if ("says" in order) return ctx.say(order.says);
  // Commands that were fetched together must each find the fight where the one before left it.
  await table.fightClock.settled();
  if ("command" in order) return run(ctx, order.command, order.args);
  if ("skill" in order)
    return useSkill(ctx, findSkill(table.campaign.skills, order.skill) ?? refuse(tableText.lapsed), order.words);
  const mayBeHabit = message.at - (endedByItself.get(key) ?? 0) < HABIT_MS;
  endedByItself.delete(key);
  if ("endsTurn" in order) return endTurn(ctx, mayBeHabit);
  const turnOf = ({ fight }: GameState): string | undefined => fight && turnKeyOf(fight);
  const before = turnOf(table.ledger.state);
  await book(ctx, async (batch) => performAll(ctx, batch, order.calls));
  if (turnOf(table.ledger.state) !== before) endedByItself.set(key, message.at);
}

type Task = (ctx: TypedContext) => Promise<void>;

/** Reads a line such as "yes" or "that's my turn" as the press that it stands for. */
function fightReplyIn(table: Table, { person, text, to, narrates }: IncomingMessage): Task | undefined {
  const me = table.ledger.state.fight && !table.paused && table.seats.player(person.id)?.sheetId;
  if (!me || narrates || to === "player") return undefined;
  const { player, question } = waitOf(fightContext(table)) ?? {};
  if (question && player === me) {
    const place = reactionIn(text, question);
    return place === undefined ? undefined : (ctx) => react(ctx, `${question.id} ${place}`);
  }
  // What they said just before must be played first. Someone who plays alone may mean a turn that has already ended.
  if (!endsTurn(text) || awaitsDm(table, me) || table.seats.players().length < 2) return undefined;
  return async (ctx) => (player === me ? obey(ctx, { endsTurn: true }) : undefined);
}

/** Runs a message that is a typed command or ends with one, once. Says whether it did, and so has dealt with it. */
export async function receiveTyped(
  servers: ServerDirectory,
  table: Table,
  message: IncomingMessage,
  personOf: () => Person,
): Promise<boolean> {
  const { campaign, properties, ledger, env, sender } = table;
  const { ref, person, at, text } = message;
  const found = verbIn(campaign, text);
  if (properties.get("typed")?.includes(ref) || (found && !campaign.settings.typedCommands)) return true;
  const lastLine = text.trim().split("\n").at(-1) ?? "";
  if (!found && campaign.settings.typedCommands && !ledger.hasRef(ref) && verbIn(campaign, lastLine))
    return table.scheduler.holdWhile(async () => {
      // The line is kept whole, as the channel has it, so that it is not later taken for an edit.
      await receiveMessage(table, message);
      return receiveTyped(servers, table, { ...message, ref: `${ref}@command`, text: lastLine }, personOf);
    });
  const task: Task | undefined = found
    ? (ctx) => obey(ctx, orderOf(ctx, found.verb, found.words))
    : fightReplyIn(table, message);
  if (!task || ledger.hasRef(ref)) return Boolean(found);
  const ctx = new TypedContext(servers, callerAt(table, personOf()), message);
  try {
    // Dice have a limit of their own, so that they use up none of a player's lines.
    if (env.rateLimit.allows(`typed ${person.id}`, at)) {
      if (!(await ctx.playerIfAny()) && found?.verb.seats?.(found.words) && !isHumanDm(table, ctx.person))
        await table.commit({ write: (writer) => seatNewcomer(writer, ctx.person) });
      await task(ctx);
    } else {
      const key = `typed:${person.id}:${Math.floor(env.now() / 60_000)}`;
      sender.putOnce(key, ctx.refusal(typedText.tooFast), ledger.lastTurn);
    }
    ctx.markHeard();
  } catch (error) {
    if (!(error instanceof Refusal) || table.closed) throw error;
    await ctx.commit({ write: (writer) => writer.post(ctx.refusal(error.text)) });
  } finally {
    ctx.end();
  }
  return true;
}
