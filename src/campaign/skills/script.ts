import { z } from "zod";
import { clip, oneLine } from "../../base/strings.js";
import { findAction, sheetsInSight } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import { worth } from "../../game/coins.js";
import type { GameEvent } from "../../game/event-schema.js";
import { findStat } from "../../game/names.js";
import type { Sheet } from "../../game/sheet.js";
import { sheetById, sheetByName } from "../../game/state.js";
import type { Action } from "../../game/system.js";
import { clipEach, type Text, text } from "../../text/language.js";
import { problemText, scriptText } from "../../text/problems.js";
import { Refusal, refuse } from "../../text/refusal.js";
import type { ArgumentExpander } from "./arguments.js";
import { runSandboxed } from "./sandbox.js";

const MAX_PRINTED_LENGTH = 20_000;

/** The host is the skill run that a script belongs to. */
export interface ScriptHost {
  expander: ArgumentExpander;
  batch: Batch;
  perform(action: Action, given: Record<string, unknown>): GameEvent[];
  broken(why: Text): never;
}

/** The prelude runs inside the sandbox. `ask` is its only way out, and only JSON passes through it. */
const PRELUDE = `(ask) => {
  const { parse, stringify } = JSON;
  const call = (name, input) => {
    const { value, error, refusal } = parse(ask(stringify({ name, input })));
    if (error !== undefined) throw Object.assign(new Error(error), { name: "Refusal", refusal });
    return value;
  };
  const log = (...values) =>
    call("log", values.map((value) => (typeof value === "object" ? stringify(value) : String(value))).join(" "));
  const { actions, ...globals } = call("globals");
  globalThis.console = { log, info: log, warn: log, error: log };
  globalThis.game = {
    ...globals,
    ...Object.fromEntries(actions.map((name) => [name, (input) => call(name, input)])),
    get sheets() { return call("sheets"); },
    sheet: (name = "me") => call("sheet", String(name)),
    stat: (name = "") => call("stat", String(name)),
    refuse: (...reasons) => call("refuse", reasons.map(String)),
  };
}`;

const requestSchema = z.object({ name: z.string(), input: z.unknown().optional() });
const inputSchema = z.record(z.string(), z.unknown()).catch({});
const wordsSchema = z.string().catch("");
const reasonsSchema = z.array(z.string().transform((reason) => clip(oneLine(reason), 500))).catch([]);

function resultOf(all: GameEvent[]): object {
  // A script may print what it is given, and its author knows nothing of the DM's deadlines.
  const events = all.filter((event) => !(event.type === "deadline" && event.deadline.secret));
  const rolled = events.find((event) => event.type === "rolled");
  if (!rolled) return { events };
  return { ...rolled.roll, success: rolled.verdict?.success, events };
}

/** Runs a script's actions in the host's batch, and returns what the script printed. */
export async function runScript(script: { path: string; source: string }, host: ScriptHost): Promise<string> {
  const { batch, expander } = host;
  const refusals: Refusal[] = [];
  let printed = "";

  const { system } = batch.context.rules;
  const copyOf = (sheet?: Sheet): object | undefined => sheet && { ...sheet, coins: worth(sheet.purse) };
  const answer = (name: string, input: unknown): unknown => {
    const { state, actor, party } = batch.context;
    switch (name) {
      case "globals":
        return {
          actions: system.actions.map((action) => action.name),
          me: sheetById(state, actor.me)?.name,
          party: party.map(({ sheetId }) => sheetById(state, sheetId)?.name),
          turn: batch.context.turn,
          coins: batch.context.rules.currency.map(({ shown, value }) => ({ name: shown.en, value })),
          arguments: expander.raw,
          args: expander.positional,
          named: Object.fromEntries(expander.named),
        };
      case "sheets":
        return sheetsInSight(batch.context).map(copyOf);
      case "sheet":
        return copyOf(
          input === "me"
            ? sheetById(state, actor.me)
            : sheetByName({ sheets: sheetsInSight(batch.context) }, wordsSchema.parse(input)),
        );
      case "stat":
        return findStat(sheetById(state, actor.me)?.stats ?? [], wordsSchema.parse(input));
      case "log":
        printed = clip(`${printed}${wordsSchema.parse(input)}\n`, MAX_PRINTED_LENGTH);
        return undefined;
      case "refuse": {
        const [english = "", traditional = english, simplified = traditional] = reasonsSchema.parse(input);
        return english ? refuse(text(english, traditional, simplified)) : host.broken(scriptText.needsReason);
      }
      default:
        return resultOf(
          host.perform(findAction(system, name) ?? host.broken(scriptText.malformed), inputSchema.parse(input)),
        );
    }
  };

  const failure = await runSandboxed({ ...script, prelude: PRELUDE }, (request) => {
    try {
      const { name, input } = requestSchema.safeParse(JSON.parse(request)).data ?? host.broken(scriptText.malformed);
      return JSON.stringify({ value: answer(name, input) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return JSON.stringify({ error: error.message, refusal: refusals.push(error) - 1 });
    }
  });
  if (!failure) return printed.trimEnd();
  // A refusal that the script did not catch is the player's answer, in their language.
  throw refusals[failure.refusal ?? -1] ?? host.broken(problemText.about(script.path, clipEach(failure.message, 300)));
}
