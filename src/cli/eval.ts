import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { copyCampaignFiles } from "../archive/install.js";
import { clip, oneLine } from "../base/strings.js";
import { describeProblem } from "../campaign/describe.js";
import { findSkill } from "../campaign/skills/skill.js";
import { ModelFailure } from "../dm/model.js";
import { addSkill } from "../eval/add-skill.js";
import { createInn, ENGLISH_INN } from "../eval/inn.js";
import { EvalRunner } from "../eval/runner.js";
import { type Result, trySituations } from "../eval/situations.js";
import { RUNS, readTrials, type TrialResult, tryTriggers } from "../eval/triggers.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { Config } from "./config.js";
import { isFolder, layersOf } from "./folders.js";
import { createHost } from "./host.js";

interface Options {
  campaign?: string;
  trials?: string;
}

const SKILL_FILE = /^skill\.md$/i;

const money = (dollars: number): string => `$${dollars.toFixed(4)}`;
const quoted = (line: string): string => JSON.stringify(clip(oneLine(line), 100));

/** Exits non-zero if anything failed. */
export async function evaluate(config: Config, skill: string | undefined, options: Options): Promise<void> {
  if (!skill && (options.campaign || options.trials))
    refuse(verbatim("--campaign and --trials go with a skill: tavernkeep eval <skill>."));
  if (options.campaign && !isFolder(options.campaign))
    refuse(verbatim(`There is no folder named "${options.campaign}".`));
  const host = createHost(config);
  if (!host.model) refuse(verbatim("A trial needs a model. Set ANTHROPIC_API_KEY, or run tavernkeep setup."));
  const layers = options.campaign ? layersOf(host.home, resolve(options.campaign)) : undefined;
  await EvalRunner.run(host, layers, async (runner) => {
    console.log(`Trying ${host.dm.name} at ${host.dm.effort} effort, for at most about $${host.dailyBudget}.`);
    try {
      const passed = await (skill ? reportSkill(runner, skill, options) : reportSituations(runner));
      if (!passed) process.exitCode = 1;
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      const cause =
        error.kind === "budget" ? "it has spent TAVERNKEEP_DAILY_BUDGET" : `the model failed: ${error.message}`;
      refuse(verbatim(`The trial stopped with no score, because ${cause}`));
    } finally {
      console.log(`Cost: ${money(runner.dollars)}`);
    }
  });
}

async function reportSituations(runner: EvalRunner): Promise<boolean> {
  const results: Result[] = [];
  for await (const result of trySituations(runner)) {
    const { situation, fault } = result;
    console.log(fault ? `FAIL  ${quoted(situation.line)}: ${fault}` : `ok    ${quoted(situation.line)}`);
    results.push(result);
  }
  const score = (some: Result[]): string => `${some.filter(({ fault }) => !fault).length} of ${some.length}`;
  console.log();
  for (const name of new Set(results.map(({ situation }) => situation.category)))
    console.log(`${score(results.filter(({ situation }) => situation.category === name)).padStart(8)}  ${name}`);
  console.log(`${score(results)} situations passed.`);
  return results.every(({ fault }) => !fault);
}

/** `given` is a skill's name, its folder or its SKILL.md. A name wins over a folder that holds no skill. */
async function reportSkill(runner: EvalRunner, given: string, { campaign, trials }: Options): Promise<boolean> {
  const path = resolve(SKILL_FILE.test(basename(given)) ? dirname(given) : given);
  const ownFolder = isFolder(path) && readdirSync(path).some((file) => SKILL_FILE.test(file)) ? path : undefined;
  const createFiles = async (folder: string): Promise<void> => {
    await (campaign ? copyCampaignFiles(campaign, folder) : createInn(ENGLISH_INN, folder));
    if (ownFolder) await addSkill(ownFolder, folder);
  };
  const name = ownFolder ? basename(ownFolder) : given;
  const { skill, skills, lines } = await runner.withTable(createFiles, ({ campaign: { skills, problems } }) => {
    for (const problem of problems) console.error(describeProblem(problem).en);
    const known = skills.map((one) => one.name).join(", ");
    const skill =
      findSkill(skills, name) ??
      refuse(
        verbatim(`No skill is named "${name}". Give its folder, or its campaign with --campaign. Found: ${known}.`),
      );
    if (!skill.modelInvocable)
      refuse(verbatim(`${skill.name} sets disable-model-invocation, so no line can trigger it.`));
    const folder = ownFolder ?? skill.folder;
    return { skill, skills, lines: readTrials(trials ?? join(folder, "evals", "triggers.json")) };
  });
  console.log(`${skill.name}: ${lines.length} lines, ${RUNS} runs each with the skill and ${RUNS} without.`);
  const results: TrialResult[] = [];
  for await (const result of tryTriggers(runner, { createFiles, skill, skills }, lines)) {
    const { passed, should_trigger, triggered, query, instead } = result;
    const verdict = passed ? "ok" : should_trigger ? "MISSED" : "FALSE";
    console.log(
      `${verdict.padEnd(7)}${triggered}/${RUNS}  ${quoted(query)}; without it: ${instead.join(", ") || "no tools"}`,
    );
    results.push(result);
  }
  console.log();
  for (const [label, due] of Object.entries({ Missed: true, False: false })) {
    const some = results.filter(({ should_trigger }) => should_trigger === due);
    console.log(`${label} triggers: ${some.filter(({ passed }) => !passed).length} of ${some.length}`);
  }
  const spent = (side: "with" | "without"): string =>
    money(results.reduce((sum, { dollars }) => sum + dollars[side], 0));
  console.log(`With the skill ${spent("with")}, without it ${spent("without")}.`);
  return results.every(({ passed }) => passed);
}
