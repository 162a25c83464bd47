import { clip } from "../../base/strings.js";
import type { Batch } from "../../game/batch.js";
import type { GameEvent } from "../../game/event-schema.js";
import { reportEvents } from "../../game/report.js";
import type { Action } from "../../game/system.js";
import { commandWord } from "../../text/command-names.js";
import { mechanicsText } from "../../text/folder.js";
import { listOf, type Text } from "../../text/language.js";
import { scriptText } from "../../text/problems.js";
import { refuse } from "../../text/refusal.js";
import { assignWords, requiredInputs, typedInputs } from "./action-line.js";
import { ArgumentExpander } from "./arguments.js";
import { type ActionLine, type Part, parseBody } from "./body.js";
import { placeWords } from "./choices.js";
import { runScript } from "./script.js";
import type { Skill, SkillArguments } from "./skill.js";

const MAX_ACTIONS = 200;
const MAX_SCRIPTS = 5;
const MAX_FILLED_LENGTH = 250_000;

export interface SkillOutcome {
  /** The DM reads this body, which has the arguments and results filled in. */
  text: string;
  /** The table reads what the scripts printed if the skill is not narrated. */
  printed: string;
}

class SkillRun {
  readonly printed: string[] = [];
  /** Each action's events are kept here, because the batch may since have merged them into one consent request. */
  readonly #results: GameEvent[][] = [];

  constructor(
    readonly skill: Skill,
    readonly expander: ArgumentExpander,
    readonly batch: Batch,
  ) {}

  broken(why: Text): never {
    return refuse(mechanicsText.broken(this.skill.name, why));
  }

  perform(action: Action, given: Record<string, unknown>): GameEvent[] {
    if (this.#results.length >= MAX_ACTIONS) this.broken(scriptText.tooManyActions(MAX_ACTIONS));
    const unknownKey = Object.keys(given).find((key) => key !== "reason" && !Object.hasOwn(action.input.shape, key));
    if (unknownKey) this.broken(scriptText.noSuchInput(action.name, clip(unknownKey, 40)));
    const events: GameEvent[] = [];
    // An action is counted before it runs, so that refused ones count too.
    this.#results.push(events);
    events.push(...this.batch.perform(action.name, typedInputs(action, given, this.skill.name)));
    return events;
  }

  async play(part: Part): Promise<string> {
    switch (part.type) {
      case "prose":
        return this.expander.prose(part.text);
      case "shell":
        return `[Not run, as there is no shell here: ${clip(part.line, 200)}. If it matters, do the same with your tools.]`;
      case "action":
        return this.#report(this.#performLine(part));
      case "script":
        return this.#runScript(part.path);
    }
  }

  #report(events: GameEvent[]): string {
    return reportEvents(events, this.batch.context.rules);
  }

  #performLine(line: ActionLine): GameEvent[] {
    const written = Object.entries(assignWords(line, this.batch.context.rules.currency));
    const inputs = Object.fromEntries(written.map(([key, words]) => [key, this.expander.input(words).trim()]));
    const missing = requiredInputs(line.action).filter((key) => !inputs[key]);
    const { name, shown, argumentNames } = this.skill;
    const wanted = (argumentNames.length ? argumentNames : missing).map((word) => commandWord(word, name));
    if (missing.length) refuse(mechanicsText.needs(shown.name, shown.hint ?? listOf(wanted)));
    return this.perform(line.action, inputs);
  }

  async #runScript(path: string): Promise<string> {
    if (this.printed.length >= MAX_SCRIPTS) this.broken(scriptText.tooManyScripts(MAX_SCRIPTS));
    const source = this.skill.scripts.get(path) ?? this.broken(scriptText.unreadable(path));
    const before = this.#results.length;
    const printed = await runScript({ path, source }, this);
    this.printed.push(printed);
    // The DM learns what was booked, whatever the script says about it.
    return [printed, this.#report(this.#results.slice(before).flat())].filter(Boolean).join("\n");
  }
}

/** Runs a skill's actions and scripts in the batch. After a Refusal the batch must be thrown away. */
export async function performSkill(skill: Skill, args: SkillArguments, batch: Batch): Promise<SkillOutcome> {
  const run = new SkillRun(skill, new ArgumentExpander(skill, placeWords(skill, args, batch.context)), batch);
  const inSkill = { arguments: run.expander.raw, isBundled: skill.fileRoot.kind === "bundle" };
  batch.actAs({ inSkill });
  let text = "";
  for (const part of parseBody(skill.body, batch.context.rules.system)) {
    text += await run.play(part);
    if (text.length > MAX_FILLED_LENGTH) run.broken(scriptText.tooMuchText(MAX_FILLED_LENGTH));
  }
  if (run.expander.hasUnplaced) text += `\n\nARGUMENTS: ${run.expander.raw}`;
  return { text, printed: run.printed.filter(Boolean).join("\n") };
}
