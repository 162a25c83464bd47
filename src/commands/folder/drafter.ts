import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { bundledText } from "../../base/bundled.js";
import { packagePath } from "../../base/package-path.js";
import { type Message, textMessage } from "../../dm/history.js";
import { type Model, type ModelChoice, ModelFailure, textOf } from "../../dm/model.js";
import type { TurnContext } from "../../dm/turn-context.js";
import { SYSTEMS } from "../../systems/index.js";
import { authoringText } from "../../text/authoring.js";
import { Refusal, refuse } from "../../text/refusal.js";

const MAX_CALLS = 3;
const MAX_TOKENS = 12_000;
/** This leaves a model time to think, and ends within the 15 minutes that Discord gives a command. */
const TIME_LIMIT_MS = 720_000;
const RETRY_DELAY_MS = 500;

export interface DraftRequest<Draft> {
  prompt: string;
  brief: string;
  pictures?: TurnContext["images"];
  /** Validates a reply. Its Refusal goes back to the model, which tries again. */
  read(reply: string): Promise<Draft>;
}

/** Fills a prompt with the paragraph that each system has for it in its folder, if any. */
export function promptWithSystems(prompt: string, paragraph = prompt): string {
  const paths = SYSTEMS.map(({ name, folder = name }) => `src/systems/${folder}/${paragraph}.md`);
  const paragraphs = paths.filter((path) => existsSync(packagePath(path))).map((path) => bundledText(path).trim());
  return bundledText(`prompts/${prompt}.md`).replace("{{systems}}", () => paragraphs.join("\n\n"));
}

export async function requestDraft<Draft>(
  model: Model,
  { name, effort }: ModelChoice,
  user: string,
  { prompt, brief, pictures = [], read }: DraftRequest<Draft>,
): Promise<Draft> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const payer = { line: randomUUID(), user };
  const messages: Message[] = [{ role: "user", content: [...pictures, ...textMessage("user", brief).content] }];
  for (let attempt = 1; ; attempt++) {
    let text = "";
    try {
      const request = { model: name, output_config: { effort }, max_tokens: MAX_TOKENS, system: prompt, messages };
      const reply = await model.respond(request, { signal, payer, patience: 4 });
      if (reply.stop_reason === "refusal") refuse(authoringText.draftFailed(""));
      text = reply.stop_reason === "end_turn" ? textOf(reply).trim() : "";
      if (!text) throw new ModelFailure("passing", "the draft was empty or cut off");
      return await read(text);
    } catch (error) {
      if (signal.aborted) throw new ModelFailure("silent");
      if (error instanceof Refusal) {
        if (!text) throw error;
        if (attempt >= MAX_CALLS) refuse(authoringText.draftFailed(error.text));
        messages.push(
          textMessage("assistant", text),
          textMessage("user", `${error.message}\nWrite it all again, mended.`),
        );
      } else if (error instanceof ModelFailure && error.kind === "passing" && attempt < MAX_CALLS)
        await sleep(RETRY_DELAY_MS);
      else throw error;
    }
  }
}

/** Returns the text between a pair of tags, without the code fence that models like to add. */
export function sectionOf(reply: string, name: string): string {
  const inside = new RegExp(`<${name}>([\\s\\S]*)</${name}>`).exec(reply)?.[1]?.trim();
  const bare = inside?.replace(/^(`{3,})\w*\n([\s\S]*)\n\1$/, "$2").trim();
  return bare ? `${bare}\n` : refuse(authoringText.missingSection(name));
}
