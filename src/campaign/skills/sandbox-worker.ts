import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { receiveMessageOnPort } from "node:worker_threads";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { messageOf, oneLine } from "../../base/strings.js";
import { workerTask } from "../../base/workers.js";
import { type Text, verbatim } from "../../text/language.js";
import { scriptText } from "../../text/problems.js";
import {
  type Failure,
  MAX_CALL_LENGTH,
  MAX_CALLS,
  MAX_SCRIPT_MB,
  MAX_SCRIPT_MS,
  type SandboxTask,
  STARTED,
  TOO_SLOW,
} from "./sandbox-protocol.js";

// Node has WebAssembly, but its types come only with the browser's.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

const PAGES_PER_MB = 16;
const STACK_BYTES = 256 * 1024;
const OUT_OF_MEMORY = scriptText.outOfMemory(MAX_SCRIPT_MB);

/** Each script gets its own interpreter and memory, which are dropped whole afterwards, so no handle is freed. */
async function freshContext(): Promise<QuickJSContext> {
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: MAX_SCRIPT_MB * PAGES_PER_MB });
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant as unknown as QuickJSSyncVariant, { wasmMemory }),
  );
  return quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext();
}

function askGame({ port, answered }: SandboxTask, request: string): string {
  Atomics.store(answered, 0, 0);
  port.postMessage(request);
  Atomics.wait(answered, 0, 0);
  return receiveMessageOnPort(port)?.message;
}

function failureOf(thrown: unknown): Failure {
  // With no memory left for an Error, the interpreter throws null.
  if (thrown === null || thrown === "") return { message: OUT_OF_MEMORY };
  const { message = thrown, stack, refusal } = Object(thrown);
  if (message === "out of memory") return { message: OUT_OF_MEMORY };
  const line = /\bscript:(\d+)/.exec(String(stack))?.[1];
  const words = oneLine(String(message).slice(0, 1000));
  return {
    message: line ? scriptText.atLine(line, words) : verbatim(words),
    refusal: typeof refusal === "number" ? refusal : undefined,
  };
}

function execute(context: QuickJSContext, task: SandboxTask): Failure | undefined {
  const { prelude, source } = task;
  let deadline = performance.now() + MAX_SCRIPT_MS;
  let calls = 0;
  /** Once this is set, the script has failed, whatever it goes on to catch. */
  let limitHit: Text | undefined;
  context.runtime.setInterruptHandler(() => {
    if (performance.now() > deadline) limitHit ??= TOO_SLOW;
    return limitHit !== undefined;
  });
  const ask = context.newFunction("ask", (handle) => {
    const request = context.typeof(handle) === "string" ? context.getString(handle) : "";
    if (++calls > MAX_CALLS) limitHit ??= scriptText.tooManyCalls(MAX_CALLS);
    if (!request || request.length > MAX_CALL_LENGTH) limitHit ??= scriptText.callTooLong(MAX_CALL_LENGTH);
    if (limitHit) throw new Error(limitHit.en);
    const asked = performance.now();
    const answer = askGame(task, request);
    deadline += performance.now() - asked;
    return context.newString(answer);
  });
  context.unwrapResult(context.callFunction(context.unwrapResult(context.evalCode(prelude)), context.undefined, ask));
  const result = context.evalCode(source, "script", { type: "global" });
  const failure = result.error && !limitHit ? failureOf(context.dump(result.error)) : undefined;
  if (limitHit) return { message: limitHit };
  if (result.error) return failure;
  // A promise can fail unseen, and half of a script's actions would be booked.
  const state = context.getPromiseState(result.value);
  const isAsync = context.runtime.hasPendingJob() || !(state.type === "fulfilled" && state.notAPromise);
  return isAsync ? { message: scriptText.isAsync } : undefined;
}

let next = freshContext();
workerTask(async (task: SandboxTask): Promise<Failure | undefined> => {
  const context = await next;
  task.port.postMessage(STARTED);
  try {
    return execute(context, task);
  } catch (error) {
    return { message: verbatim(messageOf(error)) };
  } finally {
    // The next interpreter is made after this result has gone, while nobody is waiting.
    next = yieldToEventLoop().then(freshContext);
  }
});
