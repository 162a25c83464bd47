import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { log } from "../base/log.js";
import { inSlices, mapSteps } from "../base/steps.js";
import { clip } from "../base/strings.js";
import { label } from "../game/action.js";
import type { Batch } from "../game/batch.js";
import { type BodyOf, bodiesOf, startsTurn } from "../store/entries.js";
import { findChoices } from "../text/choices.js";
import { Fallbacks } from "./fallbacks.js";
import { NarrationFilter } from "./filter/index.js";
import { knownNumbersAt } from "./filter/known-numbers.js";
import { type Message, PASS, textMessage, toolResult } from "./history.js";
import { escapeText, tag } from "./markup.js";
import { MAX_REPLY_TOKENS, type Model, ModelFailure, type Payer, textOf } from "./model.js";
import { requestFor } from "./request.js";
import { runToolCalls, type ToolStep } from "./tool-step.js";
import { currentEntries, type TurnContext, unanswered } from "./turn-context.js";

const MAX_CALLS_PER_TURN = 12;
const RETRY_DELAYS_MS = [100, 400, 1000, 2000, 3000];
const MAX_RETRY_WAIT_MS = 8000;
/** This is doubled whenever a reply is cut off. */
const INITIAL_REPLY_TOKENS = 4096;
const PROBE_TOKENS = 16;
const RETELL_NOTE =
  "Tell your last narration again in new words. The same things happened: every roll and change stands, and nothing new is rolled or booked. Give only the narration.";
const CORRECTION = {
  problem:
    "Your reply was not shown. These sentences give a die result, a total, or an amount paid, suffered or healed that the books do not hold, or a number that the players may not know (a secret roll, a monster's HP):",
  bookFirst: "If something should have been rolled or booked, call the tool first; never repeat a call.",
  remedy: "Give the whole narration again, with the books' numbers or none, and do not mention this note.",
};
const PROBE_NOTE = "This is a test of the connection. Answer with one word.";
const MAX_QUOTE_LENGTH = 2000;
const reasonSchema = z.looseObject({ reason: label, amount: z.coerce.string().optional() });

/** A turn needs these things from the table that it is played at. */
export interface TurnHooks {
  model: Model;
  signal: AbortSignal;
  /** This asks for new words for a finished turn, so no tool runs. */
  retell?: boolean;
  /** Runs tools against the books while nothing else can change them, and commits the result. */
  commit(play: (batch: Batch) => Promise<ToolStep>): Promise<ToolStep>;
  /** Shows narration that is not committed yet. Empty text takes it back. */
  preview(text: string): void;
  /** This is called when a model call has failed and will be tried again. */
  onRetry(failure: ModelFailure): void;
  /** This is called when a reply begins, though the model may then think for a long time. */
  onStart?(): void;
  /** This is called when the turn goes on without its pictures. */
  onPicturesDropped?(): void;
}

export type Narration = BodyOf<"narration">;

export function narrationOf(outcome: Narration["outcome"], text = ""): Narration {
  return { type: "narration", text, choices: findChoices(text), outcome };
}

/** Plays a turn on from its last entry to its narration, which the caller commits. Throws a ModelFailure if it cannot. */
export function playTurn(context: TurnContext, hooks: TurnHooks): Promise<Narration> {
  return new Turn(context, hooks).play();
}

/** A reply that ran out of tokens is no sign of trouble with the model, however long it took. */
class CutOff extends ModelFailure {}

class Turn {
  readonly #prompts: Fallbacks;
  /** These are the model's replies, thinking included, and their results. They are never stored. */
  #steps: Message[] = [];
  #maxTokens = INITIAL_REPLY_TOKENS;
  #failures = 0;
  readonly #payer: Payer;
  /** The DM gets one chance in a turn to put a false number right. */
  #corrected = false;

  constructor(
    readonly context: TurnContext,
    readonly hooks: TurnHooks,
  ) {
    this.#prompts = new Fallbacks(context);
    const latest = currentEntries(context).findLast(({ body }) => startsTurn(body));
    // The name comes from the ledger, so a turn that is resumed or tried again goes on with what its line has left.
    const line = latest && !hooks.retell ? `${latest.id} ${latest.at}` : randomUUID();
    this.#payer = { line, user: context.whisper ?? undefined };
  }

  async play(): Promise<Narration> {
    const stepsPlayed = bodiesOf(unanswered(currentEntries(this.context)), "toolCalls").length;
    for (let call = stepsPlayed + 1; ; call++) {
      const isLastCall = call >= MAX_CALLS_PER_TURN;
      try {
        const narration = await this.#step(isLastCall);
        if (narration) return narration;
      } catch (error) {
        this.hooks.preview("");
        if (!(error instanceof ModelFailure)) throw error;
        // Every later try would begin with this same call, and be rejected in the same way.
        if (isLastCall && isRequestAtFault(error)) return narrationOf("unfinished");
        if (!isRequestAtFault(error)) await this.#waitToRetry(error, isLastCall);
        // Only so many plainer requests exist, so they need not use up the turn's calls.
        else if (this.#fallBack(error)) call--;
        else if (await this.#messagesCaused(error)) return narrationOf("refused");
        else throw error;
      }
    }
  }

  /** Makes one model call. It gives the narration that ends the turn, or nothing if another call must follow. */
  async #step(isLastCall: boolean): Promise<Narration | undefined> {
    const reply = await this.#ask(isLastCall);
    if (reply.stop_reason === "refusal") return narrationOf("refused");
    const uses = reply.content.filter((block) => block.type === "tool_use");
    if (!uses.length) return this.#checkedNarration(reply, isLastCall);
    if (isLastCall) return narrationOf("unfinished");
    if (this.hooks.retell) throw new ModelFailure("passing", "a retelling called a tool");
    const checked = await inSlices(mapSteps(uses, (use) => this.#withoutFalseReason(use)));
    const { calls, isLast } = await this.hooks.commit((batch) => runToolCalls(checked, this.context, batch));
    if (isLast) return narrationOf("untold");
    this.#steps.push(
      { role: "assistant", content: reply.content.flatMap(replayableBlocks) },
      { role: "user", content: calls.map((call, i) => toolResult(uses[i]?.id ?? "", call)) },
    );
    return undefined;
  }

  /** A reason goes on a card, where a false number would look like the engine's. */
  #withoutFalseReason(use: Anthropic.ToolUseBlock): Anthropic.ToolUseBlock {
    const input = reasonSchema.safeParse(use.input).data;
    if (!input) return use;
    // The call is not booked yet, so its own amount has to vouch for a reason that repeats it.
    const { stopped } = new NarrationFilter(knownNumbersAt(this.context, input.amount)).finish(input.reason);
    return stopped.length ? { ...use, input: { ...(use.input as object), reason: "" } } : use;
  }

  async #checkedNarration(reply: Anthropic.Message, isLastCall: boolean): Promise<Narration | undefined> {
    const text = textOf(reply).trim();
    if (!text) throw new ModelFailure("passing", "the reply was empty");
    if (text.toLowerCase() === PASS) return narrationOf("passed");
    const { passed, stopped } = await inSlices(new NarrationFilter(knownNumbersAt(this.context)).finishing(text));
    if (!stopped.length || this.#corrected || isLastCall)
      return narrationOf(passed ? "narrated" : "unfinished", passed);
    this.#corrected = true;
    const quoted = escapeText(clip(stopped.join("\n"), MAX_QUOTE_LENGTH));
    const { problem, bookFirst, remedy } = CORRECTION;
    const note = [problem, quoted, ...(this.hooks.retell ? [] : [bookFirst]), remedy].join("\n");
    this.#steps.push(
      { role: "assistant", content: reply.content.flatMap(replayableBlocks) },
      textMessage("user", tag("engine", {}, note)),
    );
    return undefined;
  }

  async #ask(isLastCall: boolean): Promise<Anthropic.Message> {
    const { model, signal, preview, retell } = this.hooks;
    const retellNote = retell ? [textMessage("user", tag("engine", {}, RETELL_NOTE))] : [];
    const request = requestFor(this.#prompts.current, [...retellNote, ...this.#steps], this.#maxTokens);
    let filter: NarrationFilter | undefined;
    let callingTools = false;
    const reply = await model.respond(isLastCall || retell ? { ...request, tool_choice: { type: "none" } } : request, {
      signal,
      payer: this.#payer,
      onStart: this.hooks.onStart,
      patience: 2 ** Math.min(this.#failures, 2),
      onText: (text) => {
        filter ??= new NarrationFilter(knownNumbersAt(this.context));
        // After a false sentence the reply will be asked for again, so the rest of it is not worth showing.
        if (!callingTools && filter.read(text) && (this.#corrected || !filter.stopped.length)) preview(filter.passed);
      },
      onToolCall: () => {
        callingTools = true;
        preview("");
      },
    });
    switch (reply.stop_reason) {
      case "end_turn":
      case "stop_sequence":
      case "tool_use":
      case "refusal":
        return reply;
      case "model_context_window_exceeded":
        throw new ModelFailure("too-long");
      default:
        // A cut-off tool call parses as a partial object, so nothing of such a reply is used.
        if (reply.stop_reason !== "max_tokens")
          throw new ModelFailure("passing", `the reply stopped at ${reply.stop_reason}`);
        this.#maxTokens = Math.min(2 * this.#maxTokens, MAX_REPLY_TOKENS);
        throw new CutOff("passing", "the reply was cut off");
    }
  }

  /** Moves on to a request that is plainer or shorter, and says whether there was one. */
  #fallBack(failure: ModelFailure): boolean {
    const hadPictures = this.#prompts.hasPictures;
    const change = this.#prompts.next(failure.kind === "too-long", this.#steps);
    if (!change) return false;
    log.warn({ err: failure, turn: this.context.turn }, `a request was turned down, and is sent again ${change}`);
    if (hadPictures && !this.#prompts.hasPictures) this.hooks.onPicturesDropped?.();
    this.#steps = [];
    return true;
  }

  /**
   * Says whether a request with no history left was turned down for the turn's own messages, which would stall the table
   * for ever. The same request is tried without them to find out. After a 400, that waits for a second message.
   */
  async #messagesCaused({ kind }: ModelFailure): Promise<boolean> {
    const lines = unanswered(currentEntries(this.context)).filter(({ body }) => startsTurn(body));
    if (kind === "rejected" && lines.length < 2) return false;
    const { model, signal } = this.hooks;
    const messages = [textMessage("user", tag("engine", {}, PROBE_NOTE))];
    await model.respond(
      { ...this.#prompts.current.head, max_tokens: PROBE_TOKENS, messages },
      { signal, payer: this.#payer },
    );
    return true;
  }

  async #waitToRetry(failure: ModelFailure, isLastCall: boolean): Promise<void> {
    const delay = RETRY_DELAYS_MS[this.#failures++];
    if (
      isLastCall ||
      !["passing", "silent"].includes(failure.kind) ||
      delay === undefined ||
      failure.retryAfterMs > MAX_RETRY_WAIT_MS
    )
      throw failure;
    // A server may choke on a picture without saying so, and every later try would hold the same picture.
    if (this.#failures === RETRY_DELAYS_MS.length && this.#prompts.hasPictures) this.#fallBack(failure);
    if (!(failure instanceof CutOff)) this.hooks.onRetry(failure);
    await sleep(Math.max(delay, failure.retryAfterMs), undefined, { signal: this.hooks.signal });
  }
}

const isRequestAtFault = ({ kind }: ModelFailure): boolean => kind === "too-long" || kind === "rejected";

function replayableBlocks(block: Anthropic.ContentBlock): Anthropic.ContentBlockParam[] {
  if (block.type === "text") return block.text.trim() ? [{ type: "text", text: block.text }] : [];
  if (block.type === "tool_use") return [{ type: "tool_use", id: block.id, name: block.name, input: block.input }];
  return block.type === "thinking" || block.type === "redacted_thinking" ? [block] : [];
}
