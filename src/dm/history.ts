import type Anthropic from "@anthropic-ai/sdk";
import { clip } from "../base/strings.js";
import { reportEvents } from "../game/report.js";
import type { Rules } from "../game/system.js";
import { type Body, type BodyOf, type Entry, startsTurn, type ToolCall } from "../store/entries.js";
import { escapeText, tag } from "./markup.js";
import { clipInput, firstThatFit, shrinkToFit, sizeOf } from "./memory/fit.js";

export const PASS = "[pass]";
/** A lookup's result is cut to this length once its turn is over, since it can be fetched again. */
const OLD_LOOKUP_LENGTH = 300;

/** A longer skill is cut short in the history, and sent whole once, ahead of it. */
export const MAX_OLD_SKILL_LENGTH = 2000;
/** Without this the DM would take up again, at the same cost, whatever it could not finish. */
const UNFINISHED_NOTE = tag("engine", {}, "(That turn ended without your narration. Take up no long task from it.)");
const ERASED_PLACEHOLDER = tag("engine", {}, "(The players' words are not kept.)");

export interface Message {
  role: "user" | "assistant";
  content: Anthropic.ContentBlockParam[];
}

export function textMessage(role: Message["role"], text: string): Message {
  return { role, content: [{ type: "text", text: text.toWellFormed() }] };
}

/** An exchange is one turn, or one whisper with its answer. */
export interface Exchange {
  /** The name is unique in a request, and the same wherever the story is replayed. */
  name: string;
  entries: Entry[];
}

/** Renders an exchange within `room` bytes. An unfinished one ends with a user message. */
export function messagesFor({ name, entries }: Exchange, rules: Rules, room: number): Message[] {
  const narrated = entries.findLast(({ body }) => body.type === "narration");
  // Words that the model refused once would be refused in every later request.
  if (narrated?.body.type === "narration" && narrated.body.outcome === "refused") return [];
  const bodies = entries
    .filter((entry) => entry === narrated || entry.body.type === "toolCalls" || userTextOf(entry.body, rules, room))
    .filter(({ body }) => !(narrated && (isLooseRoll(body) || (body.type === "engineNote" && body.round))))
    .map(({ body }) => (narrated ? withShortResults(body) : body));
  const whole = render(name, bodies, rules, room);
  if (sizeOf(whole) <= room) return whole;
  let kept = withoutOldChatter(bodies, room / 4);
  for (; kept.length; kept = kept.slice(Math.ceil(kept.length / 4))) {
    const messages = shrinkToFit(room, (cap) => render(name, kept, rules, cap));
    if (messages) return messages;
  }
  return [];
}

/** A roll that a player made against nothing is good for its own turn, so no later one is shown it. */
function isLooseRoll(body: Body): boolean {
  return (
    body.type === "event" && body.user !== undefined && body.event.type === "rolled" && body.event.dc === undefined
  );
}

/** Drops old entries that started no turn, since they can pile up without limit. They can still be searched. */
function withoutOldChatter(bodies: Body[], room: number): Body[] {
  const isChatter = (body: Body): boolean =>
    !startsTurn(body) && body.type !== "toolCalls" && body.type !== "narration";
  const newest = new Set(firstThatFit(bodies.filter(isChatter).reverse(), room));
  return bodies.filter((body) => !isChatter(body) || newest.has(body));
}

function withShortResults(body: Body): Body {
  const brief = (skill: string): string =>
    skill.length > MAX_OLD_SKILL_LENGTH ? clip(skill, OLD_LOOKUP_LENGTH) : skill;
  if (body.type === "skillUse") return { ...body, text: brief(body.text) };
  if (body.type !== "toolCalls") return body;
  const calls = body.calls.map((call) =>
    call.lookup
      ? { ...call, input: clipInput(call.input, OLD_LOOKUP_LENGTH), result: clip(call.result, OLD_LOOKUP_LENGTH) }
      : { ...call, result: call.skill ? brief(call.result) : call.result },
  );
  return { ...body, calls };
}

function render(name: string, bodies: Body[], rules: Rules, cap: number): Message[] {
  const messages: Message[] = [];
  let texts: string[] = [];
  const flush = (): void => {
    // An exchange must open with a user message, even if the players' words were erased.
    if (texts.length || !messages.length) messages.push(textMessage("user", texts.join("\n") || ERASED_PLACEHOLDER));
    texts = [];
  };
  for (const body of bodies) {
    const text = userTextOf(body, rules, cap);
    if (text) texts.push(text);
    if (body.type === "toolCalls" && body.calls.length) {
      flush();
      messages.push(...toolMessages(body, `${name}_${messages.length}`, cap));
    }
    if (body.type === "narration" && body.outcome === "unfinished") texts.push(UNFINISHED_NOTE);
    else if (body.type === "narration" && body.outcome !== "untold") {
      flush();
      messages.push(textMessage("assistant", clip(body.text.trim(), cap) || PASS));
    }
  }
  if (texts.length) flush();
  return messages;
}

function userTextOf(body: Body, rules: Rules, cap: number): string | undefined {
  const words = (text: string): string => escapeText(clip(text, cap));
  switch (body.type) {
    case "message": {
      const quoted = body.replyTo && clip(body.replyTo.text, cap);
      return body.text && tag("player", { character: body.who, replying_to: quoted }, words(body.text));
    }
    case "edit": {
      const note = `[edited their line of turn ${body.ofTurn}; what was booked stands] ${body.text}`;
      return tag("player", { character: body.who }, words(note));
    }
    case "skillUse":
      return body.text && tag("skill", { name: body.skill, used_by: body.who }, words(body.text));
    case "engineNote":
      return body.text && tag("engine", {}, words(body.text));
    case "event": {
      const report = body.reported ? "" : reportEvents([body.event], rules);
      const isSecret = "whispered" in body.event && body.event.whispered;
      return report && tag("engine", {}, words(isSecret ? `${report} (secret)` : report));
    }
    default:
      return undefined;
  }
}

/** Ids come from the call's place in the story, so they are unique whichever ids the model's server chose. */
function toolMessages({ calls }: BodyOf<"toolCalls">, prefix: string, cap: number): Message[] {
  const idOf = (i: number): string => `${prefix}_${i}`;
  const uses = calls.map(({ name, input }, i) => ({
    type: "tool_use" as const,
    id: idOf(i),
    name,
    input: clipInput(input, cap),
  }));
  const results = calls.map((call, i) => toolResult(idOf(i), { ...call, result: clip(call.result, cap) }));
  return [
    { role: "assistant", content: uses },
    { role: "user", content: results },
  ];
}

export function toolResult(
  id: string,
  { result, failed }: Pick<ToolCall, "result" | "failed">,
): Anthropic.ToolResultBlockParam {
  return { type: "tool_result", tool_use_id: id, content: result.toWellFormed(), ...(failed && { is_error: true }) };
}

/** Joins neighbouring messages of one role, and leaves out empty ones. */
export function merged(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const { role, content } of messages) {
    const last = joined.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length) joined.push({ role, content: [...content] });
  }
  return joined;
}

/** Replaces each tool call and its result with a note from the engine, and keeps no thinking. */
export function withCallsAsText(messages: Message[]): Message[] {
  const calls = new Map<string, string>();
  const asText = (block: Anthropic.ContentBlockParam): Anthropic.ContentBlockParam[] => {
    if (block.type === "tool_use") calls.set(block.id, `${block.name} ${JSON.stringify(block.input)}`);
    if (block.type !== "tool_result") return block.type === "text" || block.type === "image" ? [block] : [];
    const note = `You called ${calls.get(block.tool_use_id)}: ${block.content}`;
    return [{ type: "text", text: tag("engine", {}, escapeText(note)), cache_control: block.cache_control }];
  };
  return messages.map(({ role, content }) => ({ role, content: content.flatMap(asText) }));
}
