import { isSecretRoll } from "../game/event-schema.js";
import type { Audience } from "../game/view.js";
import { type Body, type BodyOf, bodiesOf, type Entry, isBy, isKnown, toolCallsIn } from "./entries.js";

/** Returns what an audience may see of an entry, if anything. `own` is set if the entry is the viewer's. */
type Rule<B extends Body> = (body: B, audience: Audience, own: boolean) => B | undefined;

const runsTheGame = (audience: Audience): boolean => audience === "gm" || audience === "dm";
const everyone = <B>(body: B): B => body;
const gmAndDm = <B>(body: B, audience: Audience): B | undefined => (runsTheGame(audience) ? body : undefined);

/** A new kind of entry does not compile until it has a rule here. An event's details are filtered in game/view.ts. */
const RULES: { [Type in Body["type"]]: Rule<BodyOf<Type>> } = {
  message: everyone,
  narration: everyone,
  event: everyone,
  summary: everyone,
  journal: everyone,
  // The text is the skill's body, which may hold the campaign's secrets. An erased use has no text.
  skillUse: (body, audience) => (runsTheGame(audience) ? body : body.text ? { ...body, text: "" } : undefined),
  note: (body, audience, own) => (own && isKnown(body) ? body : gmAndDm(body, audience)),
  file: (body, _, own) => (own ? body : undefined),
  steer: gmAndDm,
  edit: gmAndDm,
  engineNote: gmAndDm,
  toolCalls: gmAndDm,
  notesTaken: gmAndDm,
  erased: gmAndDm,
};

/** A whisper is seen only by its own user, even if someone else is a GM. */
export function viewEntries<B extends Body>(entries: Entry<B>[], audience: Audience, user?: string): Entry<B>[] {
  return entries.flatMap((entry) => {
    if (entry.whisper !== null && entry.whisper !== user) return [];
    const own = user !== undefined && (entry.whisper === user || isBy(entry, user));
    const body = (RULES[entry.body.type] as unknown as Rule<B>)(entry.body, audience, own);
    return body ? [{ ...entry, body }] : [];
  });
}

/** The DM loads the care skill when it steps out of the story for someone in distress. Such a turn is private. */
export function isCareTurn(entries: Entry[]): boolean {
  return toolCallsIn(entries).some(({ skill }) => skill?.name === "care");
}

/** Returns one turn as the table may keep it, for the chronicle, summaries and recaps. */
export function viewTurn(entries: Entry[]): Entry[] {
  const narration = entries.findLast(({ body }) => body.type === "narration");
  const wordless = isCareTurn(entries);
  const rolledInSecret = (user: string): boolean =>
    bodiesOf(entries, "event").some((body) => body.user === user && isSecretRoll(body.event));
  return viewEntries(entries, "table").flatMap((entry) => {
    const { body } = entry;
    if (wordless && body.type !== "event") return [];
    if (body.type === "narration" && entry.id !== narration?.id) return [];
    // A skill's arguments can be a secret roll's reason.
    return body.type === "skillUse" && rolledInSecret(body.user)
      ? { ...entry, body: { ...body, arguments: "" } }
      : entry;
  });
}
