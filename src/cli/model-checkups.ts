import { randomUUID } from "node:crypto";
import { type Message, textMessage } from "../dm/history.js";
import { type FailureKind, type Model, ModelFailure, type ModelRequest } from "../dm/model.js";
import { promptTokens } from "../dm/prices.js";
import { toolDefinitions } from "../dm/tools/index.js";
import { SYSTEMS } from "../systems/index.js";
import type { Finding } from "./checkups.js";
import { type Config, sourceOf } from "./config.js";
import { cheapModelOf, createModel, dmModelsOf, servesClaude } from "./host.js";

export const KEYS_PAGE = "https://platform.claude.com/settings/keys";

/** The largest request is about 34,000 tokens in Chinese, and its reply needs 4,096 more. */
const CONTEXT_NEEDED = 38_000;
const CONTEXT_FIX =
  "Give it a context of 40,960 tokens or more: start llama-server with -c 40960, or Ollama with OLLAMA_CONTEXT_LENGTH=40960.";
const SAMPLE_WORDS = 1000;

const QUESTION = [textMessage("user", "Say yes.")];
/** Some chat templates take tools, and then refuse a history that has used them. */
const AFTER_A_TOOL_CALL: Message[] = [
  textMessage("user", "Roll a die."),
  { role: "assistant", content: [{ type: "tool_use", id: "probe", name: "roll", input: { dice: "1d6" } }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "probe", content: "4" }] },
  textMessage("assistant", "A four."),
  ...QUESTION,
];

function modelFix(kind: FailureKind, config: Config, variable: string): string {
  const { ANTHROPIC_BASE_URL: address } = config;
  const fixes: Partial<Record<FailureKind, string>> = {
    "bad-key": `Copy the key again, or make a new one${address ? "." : ` at ${KEYS_PAGE}`}`,
    "spend-limit": "Add credit to the key's account, or raise its spend limit.",
    "unknown-model": `Correct ${sourceOf(variable)}${address ? `, and check that ${address} has that model` : ""}.`,
    "too-long": CONTEXT_FIX,
    rejected: `Choose another ${variable}: this one does not take our requests. The DM's model must be able to call tools.`,
  };
  return (
    fixes[kind] ?? (address ? `Check that a server is running at ${address}` : "Check the network, and try again.")
  );
}

function findingOf(error: unknown, config: Config, name: string, variable: string): Finding {
  if (!(error instanceof ModelFailure)) throw error;
  // A proxy may quote the key back.
  const reason = config.ANTHROPIC_API_KEY ? error.message.replaceAll(config.ANTHROPIC_API_KEY, "…") : error.message;
  return {
    seen: `${name} did not answer: ${reason}`,
    fix: modelFix(error.kind, config, variable),
    refused: error.kind === "bad-key" ? "ANTHROPIC_API_KEY" : undefined,
  };
}

function variableOf(config: Config, name: string): string {
  if (name === config.TAVERNKEEP_MODEL) return "TAVERNKEEP_MODEL";
  return config.TAVERNKEEP_MODELS?.includes(name) ? "TAVERNKEEP_MODELS" : "TAVERNKEEP_CHEAP_MODEL";
}

/** Asks for a few tokens, and returns how many the server says that it read. */
async function probe(model: Model, request: Omit<ModelRequest, "max_tokens">, patience = 1): Promise<number> {
  const { signal } = new AbortController();
  return promptTokens((await model.respond({ ...request, max_tokens: 16 }, { signal, patience })).usage);
}

/** Asks each model for one word, which is the only test of key, credit and name together. A DM is offered its tools. */
export async function checkModels(config: Config): Promise<Finding> {
  const model = createModel(config);
  if (!model)
    return {
      seen: "There is no DM.",
      fix: "Set ANTHROPIC_API_KEY, or ANTHROPIC_BASE_URL and TAVERNKEEP_MODEL for a local model.",
    };
  const dms = dmModelsOf(config);
  const names = [...new Set([...dms, cheapModelOf(config)])];
  const asDm = { tools: SYSTEMS.slice(0, 1).flatMap(toolDefinitions), messages: AFTER_A_TOOL_CALL };
  for (const name of names) {
    try {
      await probe(model, { model: name, ...(dms.includes(name) ? asDm : { messages: QUESTION }) });
    } catch (error) {
      return findingOf(error, config, name, variableOf(config, name));
    }
  }
  return { seen: `${names.join(" and ")} answered.` };
}

/** llama.cpp refuses a request that is too long. Ollama cuts it without a word, which only its count of tokens shows. */
async function checkContextOf(model: Model, name: string): Promise<Finding> {
  const read = (words: number): Promise<number> => {
    // A new opening keeps the server's cache from hiding any of the tokens.
    const text = `${randomUUID()}${" the".repeat(words)}\nSay yes.`;
    return probe(model, { model: name, system: "This is a test.", messages: [textMessage("user", text)] }, 4);
  };
  const sample = await read(SAMPLE_WORDS);
  const tokens = await read(Math.ceil((CONTEXT_NEEDED * SAMPLE_WORDS) / Math.max(sample, SAMPLE_WORDS)));
  // The sample's count includes the template's own tokens, so the whole comes out a little short.
  if (sample && tokens < 0.88 * CONTEXT_NEEDED)
    return { seen: `${name} read only ${tokens} tokens of a request of about ${CONTEXT_NEEDED}.`, fix: CONTEXT_FIX };
  return { seen: `${name} has room for the largest request.` };
}

/** Sends a request of the largest size to each DM that is not Claude, whose context is known to be enough. */
export async function checkContexts(config: Config): Promise<Finding[]> {
  const model = createModel(config);
  const findings: Finding[] = [];
  for (const name of dmModelsOf(config)) {
    if (!model || servesClaude(config, name)) continue;
    const failed = (error: unknown): Finding =>
      error instanceof ModelFailure && error.kind === "silent"
        ? { seen: `${name} is too slow to read the largest request.`, fix: "Raise TAVERNKEEP_MODEL_TIMEOUT." }
        : findingOf(error, config, name, variableOf(config, name));
    findings.push(await checkContextOf(model, name).catch(failed));
  }
  return findings;
}
