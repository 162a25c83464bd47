import { z } from "zod";
import { oneLine } from "../../base/strings.js";
import { hasCome } from "../../game/actions/time.js";
import type { GameEvent } from "../../game/event-schema.js";
import type { BodyOf, ToolCall } from "../../store/entries.js";
import { withoutChoices } from "../../text/without-choices.js";

const input = z.object({ text: z.string(), choices: z.array(z.string()).optional() });

/** This is no tool like the others: the turn reads it, and it is never run or stored as a call. */
export const narrateTool = {
  name: "narrate",
  description:
    "End the turn in this reply: call it last. Its words are shown only if every call before it stands and none rolls a die or looks something up.",
  input,
};

export const NOT_NARRATED = "Not shown, since it was written before these results. Narrate now, from the results.";

/** Gives the narration as plain text would have it, with the choices as its closing list. */
export function wordsOfNarrate(given: unknown): string {
  const { text = "", choices = [] } =
    input.extend({ choices: input.shape.choices.catch([]) }).safeParse(given).data ?? {};
  return [text.trim(), choices.map((choice, place) => `${place + 1}. ${oneLine(choice)}`).join("\n")]
    .join("\n\n")
    .trim();
}

/** Gives the call that would have made a narration. */
export function narrateCall({ text, choices }: BodyOf<"narration">): ToolCall {
  const prose = withoutChoices(text, choices);
  const given = prose === text ? { text } : { text: prose, choices };
  return { name: narrateTool.name, input: given, result: "Shown.", failed: false };
}

const SURPRISES: GameEvent["type"][] = ["rolled", "requested", "fightBegan"];

/** Says whether these calls brought anything that the DM could not have known when it made them. */
export function isSurprising(calls: ToolCall[], events: GameEvent[]): boolean {
  return (
    calls.some(({ failed, lookup, skill }) => failed || lookup || skill) ||
    events.some((event) => SURPRISES.includes(event.type) || hasCome(event) || (event.type === "noted" && event.ruling))
  );
}

/** Reads as much of the text as has arrived, up to its last whole character. */
export function textSoFar(partialJson: string): string {
  const [, written = ""] =
    /^\s*\{\s*"text"\s*:\s*"((?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*)/u.exec(partialJson) ?? [];
  return JSON.parse(`"${written}"`);
}
