import type Anthropic from "@anthropic-ai/sdk";
import { clip } from "../base/strings.js";
import type { GameEvent } from "../game/event-schema.js";
import { reportOutcome, reportPlay } from "../game/report.js";
import type { Rules } from "../game/system.js";
import { type Body, type BodyOf, type Entry, startsTurn, type ToolCall } from "../store/entries.js";
import { withoutChoices } from "../text/without-choices.js";
import { escapeText, tag } from "./markup.js";
import { clipInput, firstThatFit, shrinkToFit, sizeOf } from "./memory/fit.js";
import { isSurprising, narrateCall } from "./tools/narrate.js";

export const PASS = "[pass]";
/** A result is cut to this length once its turn is told, since the telling and the books hold what came of it. */
const OLD_RESULT_LENGTH = 300;

const OLD_OUTCOME_LENGTH = 400;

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
  /** A brief exchange has what its tool calls did, and not the calls. */
  isBrief?: boolean;
}

/** Renders an exchange within `room` bytes. An unfinished one ends with a user message. */
export function messagesFor({ name, entries, isBrief }: Exchange, rules: Rules, room: number): Message[] {
  const narrated = entries.findLast(({ body }) => body.type === "narration");
  // Words that the model refused once would be refused in every later request.
  if (narrated?.body.type === "narration" && narrated.body.outcome === "refused") return [];
  const isTold = narrated?.body.type === "narration" && narrated.body.outcome !== "untold";
  const awaited = awaitedRolls(entries);
  const isSpent = (body: Body): boolean =>
    body.type === "engineNote"
      ? Boolean(body.round) || (isTold && awaited.has(body))
      : isLooseRoll(body) && !awaited.has(body);
  const standing = entries
    .filter((entry) => entry === narrated || entry.body.type !== "narration")
    .map(({ body }) => body)
    .filter((body) => !(narrated && isSpent(body)) && !(isTold && isPassing(body)));
  const bodies = (isBrief ? inBrief(standing, rules) : standing)
    .filter((body) => ["narration", "toolCalls", "event"].includes(body.type) || userTextOf(body, room))
    .map((body) => (isTold ? withShortResults(body) : body));
  const whole = render(name, bodies, rules, room);
  if (sizeOf(whole) <= room) return whole;
  let kept = withoutOldChatter(
    bodies.filter((body) => !isReported(body)),
    room / 4,
  );
  for (; kept.length; kept = kept.slice(Math.ceil(kept.length / 4))) {
    const messages = shrinkToFit(room, (cap) => render(name, kept, rules, cap));
    if (messages) return messages;
  }
  return [];
}

function inBrief(bodies: Body[], rules: Rules): Body[] {
  const text = clip(reportOutcome(eventsOf(bodies), rules), OLD_OUTCOME_LENGTH);
  const said = bodies.flatMap((body): Body | [] => {
    if (body.type === "skillUse") return { ...body, text: body.text && `/${body.skill} ${body.arguments}`.trim() };
    const isKept = body.type === "engineNote" ? !body.round : body.type === "message" || body.type === "edit";
    return isKept ? body : [];
  });
  const told = bodies.flatMap((body) =>
    body.type === "narration" ? { ...body, text: withoutChoices(body.text, body.choices) } : [],
  );
  return [...said, { type: "engineNote", text: text && `Booked in that turn:\n${text}`, startsTurn: false }, ...told];
}

const eventsOf = (bodies: Body[]): GameEvent[] => bodies.flatMap((body) => (body.type === "event" ? body.event : []));

/** A roll that a player made against nothing is good for its own turn, so no later one is shown it. */
function isLooseRoll(body: Body): boolean {
  return (
    body.type === "event" && body.user !== undefined && body.event.type === "rolled" && body.event.dc === undefined
  );
}

/** Finds the rolls that the DM waited for, each committed with a note to tell it. The roll outlasts its note. */
function awaitedRolls(entries: Entry[]): Set<Body> {
  const found = new Set<Body>();
  let rolls: Entry[] = [];
  for (const entry of entries) {
    const { body, at } = entry;
    const own =
      body.type === "engineNote" && body.startsTurn && !body.round ? rolls.filter((one) => one.at === at) : [];
    for (const one of own) found.add(one.body).add(body);
    if (body.type !== "event") rolls = [];
    else if (body.user && body.event.type === "rolled") rolls.push(entry);
  }
  return found;
}

/** Whose turn it was, and advice that was no rule, are out of date once they have been told. */
function isPassing(body: Body): boolean {
  if (body.type !== "event" || body.reported) return false;
  const { event } = body;
  return event.type === "turnPassed" || (event.type === "noted" && !event.text && !event.ruling);
}

const isReported = (body: Body): boolean => body.type === "event" && body.reported;

/** Drops old entries that started no turn, since they can pile up without limit. They can still be searched. */
function withoutOldChatter(bodies: Body[], room: number): Body[] {
  const isChatter = (body: Body): boolean =>
    !startsTurn(body) && body.type !== "toolCalls" && body.type !== "narration";
  const newest = new Set(firstThatFit(bodies.filter(isChatter).reverse(), room));
  return bodies.filter((body) => !isChatter(body) || newest.has(body));
}

function withShortResults(body: Body): Body {
  const brief = (skill: string): string =>
    skill.length > MAX_OLD_SKILL_LENGTH ? clip(skill, OLD_RESULT_LENGTH) : skill;
  if (body.type === "skillUse") return { ...body, text: brief(body.text) };
  if (body.type !== "toolCalls") return body;
  const calls = body.calls.map((call) => ({
    ...call,
    input: call.lookup ? clipInput(call.input, OLD_RESULT_LENGTH) : call.input,
    result: call.skill && !call.lookup ? brief(call.result) : clip(call.result, OLD_RESULT_LENGTH),
  }));
  return { ...body, calls };
}

function render(name: string, bodies: Body[], rules: Rules, cap: number): Message[] {
  const messages: Message[] = [];
  let texts: string[] = [];
  let events: GameEvent[] = [];
  const say = (text?: string): void => {
    const report = reportPlay(events, rules)
      .split("\n")
      .map((line) => clip(line, cap))
      .join("\n");
    if (report) texts.push(tag("engine", {}, escapeText(events.some(isWhispered) ? `${report} (secret)` : report)));
    if (text) texts.push(text);
    events = [];
  };
  const flush = (): void => {
    say();
    // An exchange must open with a user message, even if the players' words were erased.
    if (texts.length || !messages.length) messages.push(textMessage("user", texts.join("\n") || ERASED_PLACEHOLDER));
    texts = [];
  };
  const ending = foreseenEnding(bodies);
  for (const body of bodies) {
    if (body.type === "event") {
      if (body.reported) continue;
      // A secret gets a tag of its own, so that its mark covers nothing else.
      if ([body.event, ...events.slice(-1)].some(isWhispered)) say();
      events.push(body.event);
    } else if (body.type === "toolCalls" && body.calls.length) {
      flush();
      const calls = body === ending?.step ? [...body.calls, narrateCall(ending.narration)] : body.calls;
      messages.push(...toolMessages(calls, `${name}_${messages.length}`, cap));
    } else if (body.type !== "narration") say(userTextOf(body, cap));
    else if (body.outcome === "unfinished") say(UNFINISHED_NOTE);
    else if (body.outcome !== "untold" && !ending) {
      flush();
      messages.push(textMessage("assistant", clip(body.text.trim(), cap) || PASS));
    }
  }
  say();
  if (texts.length) flush();
  return messages;
}

const isWhispered = (event: GameEvent): boolean => "whispered" in event && Boolean(event.whispered);

/** The model copies its history, so a turn that could have ended in its last step is shown as having done so. */
function foreseenEnding(bodies: Body[]): { step: Body; narration: BodyOf<"narration"> } | undefined {
  const place = bodies.findLastIndex(({ type }) => type === "toolCalls");
  const [step, ...after] = bodies.slice(Math.max(0, place));
  const narration = after.find((body) => body.type === "narration");
  if (step?.type !== "toolCalls" || !step.calls.length || narration?.outcome !== "narrated") return undefined;
  const between = after.slice(0, after.indexOf(narration));
  const isForeseen = between.every(isReported) && !isSurprising(step.calls, eventsOf(between));
  return isForeseen ? { step, narration } : undefined;
}

function userTextOf(body: Body, cap: number): string | undefined {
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
    default:
      return undefined;
  }
}

/** Ids come from the call's place in the story, so they are unique whichever ids the model's server chose. */
function toolMessages(calls: ToolCall[], prefix: string, cap: number): Message[] {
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
