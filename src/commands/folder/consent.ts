import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Button } from "../../delivery/post.js";
import { campaignText } from "../../text/campaign.js";
import type { Text } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";

type Handler = (ctx: CommandContext, choice?: number) => Promise<void>;

/** These wait in memory, because nothing may be written before the answer. */
const waiting = new LRUCache<string, { channel: string; user: string; run: Handler }>({ max: 1000, ttl: 3_600_000 });

/** Keeps an action for this person in this channel, and returns the subject of the buttons that take it. */
export function keepWaiting(ctx: CommandContext, run: Handler): string {
  const subject = randomUUID();
  waiting.set(subject, { channel: ctx.caller.channel, user: ctx.person.id, run });
  return subject;
}

/** Returns a green button that runs the action once, for this GM in this channel, and one that cancels it. */
export function consentButtons(ctx: CommandContext, label: Text, run: Handler): Button[] {
  const subject = keepWaiting(ctx, run);
  return [
    { label: ctx.t(label), control: "folder-yes", subject, style: "consent" },
    { label: ctx.t(campaignText.cancelButton), control: "folder-no", subject },
  ];
}

/** What was asked about one campaign must not be done to the channel's next. */
export function withdrawConsents(channel: string): void {
  for (const [subject, asked] of [...waiting.entries()]) if (asked.channel === channel) waiting.delete(subject);
}

export function takeWaiting(ctx: CommandContext, subject: string): Handler {
  const asked = waiting.get(subject);
  if (asked?.channel !== ctx.caller.channel || asked.user !== ctx.person.id) refuse(campaignText.consentLapsed);
  waiting.delete(subject);
  return asked.run;
}

function cancel(ctx: CommandContext, subject: string): Promise<void> {
  takeWaiting(ctx, subject);
  return ctx.say(campaignText.cancelled);
}

export const consents: Feature = {
  controls: [
    { name: "folder-yes", access: "gm", run: (ctx, subject) => takeWaiting(ctx, subject)(ctx) },
    { name: "folder-no", run: cancel },
  ],
};
