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
import type { CallOptions } from "./model.js";
import { MAX_REPLY_TOKENS, type Model, ModelFailure, type Payer, textOf } from "./model.js";
import { requestFor } from "./request.js";
import { runToolCalls, type ToolStep } from "./tool-step.js";
import { NOT_NARRATED, narrateTool, textSoFar, wordsOfNarrate } from "./tools/narrate.js";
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
  /** This is called when a narration is sent back for a false number. */
  onCorrection?(): void;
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
  #prompts: Fallbacks;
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
    const { reply, early } = await this.#ask(isLastCall);
    if (reply.stop_reason === "refusal") return narrationOf("refused");
    const uses = reply.content.filter((block) => block.type === "tool_use");
    const said: Message = { role: "assistant", content: reply.content.flatMap(replayableBlocks) };
    if (!uses.length) return this.#checkedNarration(textOf(reply).trim(), [said], isLastCall);
    if (isLastCall) return narrationOf("unfinished");
    if (this.hooks.retell) throw new ModelFailure("passing", "a retelling called a tool");
    const booking = uses.filter(({ name }) => name !== narrateTool.name);
    const late = booking.slice(early?.calls.length);
    const steps = [early ?? [], late.length ? await this.#book(late) : []].flat();
    const calls = steps.flatMap((step) => step.calls);
    const words = wordsOfNarrate(uses.findLast(({ name }) => name === narrateTool.name)?.input);
    const results = uses.map((use) =>
      toolResult(use.id, calls[booking.indexOf(use)] ?? { result: NOT_NARRATED, failed: false }),
    );
    const exchange: Message[] = [said, { role: "user", content: results }];
    if (words && steps.every(({ isForeseen }) => isForeseen))
      return this.#checkedNarration(words, exchange, isLastCall);
    if (steps.at(-1)?.isLast) return narrationOf("untold");
    this.hooks.preview("");
    this.#steps.push(...exchange);
    return undefined;
  }

  async #book(uses: Anthropic.ToolUseBlock[]): Promise<ToolStep> {
    const checked = await inSlices(mapSteps(uses, (use) => this.#withoutFalseReason(use)));
    return this.hooks.commit((batch) => runToolCalls(checked, this.context, batch));
  }

  /** A reason goes on a card, where a false number would look like the engine's. */
  #withoutFalseReason(use: Anthropic.ToolUseBlock): Anthropic.ToolUseBlock {
    const input = reasonSchema.safeParse(use.input).data;
    if (!input) return use;
    // The call is not booked yet, so its own amount has to vouch for a reason that repeats it.
    const { stopped } = new NarrationFilter(knownNumbersAt(this.context, input.amount)).finish(input.reason);
    return stopped.length ? { ...use, input: { ...(use.input as object), reason: "" } } : use;
  }

  async #checkedNarration(text: string, exchange: Message[], isLastCall: boolean): Promise<Narration | undefined> {
    if (!text) throw new ModelFailure("passing", "the reply was empty");
    if (text.toLowerCase() === PASS) return narrationOf("passed");
    const { passed, stopped } = await inSlices(new NarrationFilter(knownNumbersAt(this.context)).finishing(text));
    if (!stopped.length || this.#corrected || isLastCall)
      return narrationOf(passed ? "narrated" : "unfinished", passed);
    this.#corrected = true;
    this.hooks.onCorrection?.();
    const quoted = escapeText(clip(stopped.join("\n"), MAX_QUOTE_LENGTH));
    const { problem, bookFirst, remedy } = CORRECTION;
    const note = [problem, quoted, ...(this.hooks.retell ? [] : [bookFirst]), remedy].join("\n");
    this.#steps.push(...exchange, textMessage("user", tag("engine", {}, note)));
    return undefined;
  }

  /** The calls before a `narrate` are booked as soon as it begins, so that its words can be shown as they come. */
  async #ask(isLastCall: boolean): Promise<{ reply: Anthropic.Message; early?: ToolStep }> {
    const { model, signal, preview, retell } = this.hooks;
    const retellNote = retell ? [textMessage("user", tag("engine", {}, RETELL_NOTE))] : [];
    const request = requestFor(this.#prompts.current, [...retellNote, ...this.#steps], this.#maxTokens);
    const mayCall = !isLastCall && !retell;
    let filter: NarrationFilter | undefined;
    let source: "text" | "narrate" | undefined = "text";
    let [callCount, early] = [0, undefined as Promise<ToolStep> | undefined];
    const show = (text: string): void => {
      filter ??= new NarrationFilter(knownNumbersAt(this.context));
      // After a false sentence the reply will be asked for again, so the rest of it is not worth showing.
      if (filter.read(text) && (this.#corrected || !filter.stopped.length)) preview(filter.passed);
    };
    const onToolCall: CallOptions["onToolCall"] = (name, earlier) => {
      const place = ++callCount;
      [source, filter] = [undefined, undefined];
      preview("");
      if (name !== narrateTool.name || !mayCall || earlier.some((use) => use.name === name)) return;
      early = earlier.length ? this.#book(earlier) : undefined;
      const begin = (step?: ToolStep): void => {
        if (place === callCount && step?.isForeseen !== false) source = "narrate";
      };
      // A failure is thrown where the step is awaited, below.
      Promise.resolve(early).then(begin, () => undefined);
    };
    try {
      const reply = await model.respond(mayCall ? request : { ...request, tool_choice: { type: "none" } }, {
        signal,
        payer: this.#payer,
        onStart: this.hooks.onStart,
        patience: 2 ** Math.min(this.#failures, 2),
        onText: (text) => source === "text" && show(text),
        onToolCall,
        onToolInput: (json) => source === "narrate" && show(textSoFar(json)),
      });
      return { reply: this.#whole(reply), early: await early };
    } catch (error) {
      // What was booked stands, so the next request is built again from the ledger.
      if (await early) [this.#prompts, this.#steps] = [new Fallbacks(this.context), []];
      throw error;
    }
  }

  #whole(reply: Anthropic.Message): Anthropic.Message {
    const { stop_reason: reason } = reply;
    if (["end_turn", "stop_sequence", "tool_use", "refusal"].includes(reason ?? "")) return reply;
    if (reason === "model_context_window_exceeded") throw new ModelFailure("too-long");
    // A cut-off tool call parses as a partial object, so it is never used.
    if (reason !== "max_tokens") throw new ModelFailure("passing", `the reply stopped at ${reason}`);
    this.#maxTokens = Math.min(2 * this.#maxTokens, MAX_REPLY_TOKENS);
    throw new CutOff("passing", "the reply was cut off");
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
