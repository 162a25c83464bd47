import { DAY_MS } from "../../base/clock.js";
import type { Property } from "../../store/properties.js";
import type { OpenCampaign } from "../open-campaign.js";

// A newcomer's first messages wait for their answer. Only refs are held, since they may choose to watch.

export type HeldMessage = Property<"held">[number];

const MAX_HELD_PER_PERSON = 5;
const MAX_HELD = 200;
/** Someone who chats on for longer than this without answering is in effect watching. */
const FIRST_MESSAGES_MS = 600_000;

function heldMessages({ properties, env }: OpenCampaign): HeldMessage[] {
  return (properties.get("held") ?? []).filter(({ at }) => env.now() - at < DAY_MS);
}

/** Call it before the person is asked whether they want to play. */
export function holdMessage(table: OpenCampaign, message: HeldMessage): void {
  const held = heldMessages(table);
  const own = held.filter(({ user }) => user === message.user);
  const followsFirst = own[0] && message.at - own[0].at < FIRST_MESSAGES_MS && own.length < MAX_HELD_PER_PERSON;
  if ((!table.seats.get(message.user) || followsFirst) && !own.some(({ ref }) => ref === message.ref))
    table.properties.set("held", [...held, message].slice(-MAX_HELD));
}

/** Lists the held messages of those who have since chosen to play or to watch. */
export function decidedMessages(table: OpenCampaign): HeldMessage[] {
  return heldMessages(table).filter(({ user }) => table.seats.get(user)?.standing !== "asked");
}

/** Stops holding a message, or holds its repost instead. */
export function releaseMessage(table: OpenCampaign, ref: string, repost?: string): void {
  const held = heldMessages(table);
  if (!held.some((one) => one.ref === ref)) return;
  const rest = held.flatMap((one) => (one.ref !== ref ? [one] : repost ? [{ ...one, ref: repost }] : []));
  table.properties.set("held", rest);
}
