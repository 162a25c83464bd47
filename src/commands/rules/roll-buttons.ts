import type { Button } from "../../delivery/post.js";
import { describeEvents } from "../../game/describe.js";
import type { GameEvent } from "../../game/event-schema.js";
import { isSecretRoll } from "../../game/event-schema.js";
import { sheetById } from "../../game/state.js";
import { bodiesOf } from "../../store/entries.js";
import { entriesAfter } from "../../store/queries.js";
import { verbIn } from "../../table/messages/verbs.js";
import type { Writer } from "../../table/writer.js";
import { consentText } from "../../text/consent.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import { typedText } from "../../text/typed.js";
import type { Control, Feature } from "../command.js";
import { noteOnCheck } from "./answers.js";

/** An offer types a command for one player, so a button can do no more than they could. */
const offer: Control = {
  name: "offer",
  async run(ctx, subject) {
    const [owner, ...line] = subject.split(" ");
    const { name } = sheetById(ctx.table.ledger.state, owner) ?? refuse(tableText.lapsed);
    if (owner !== ctx.actor.me) refuse(consentText.theirChoice(name));
    ctx.assertNotPaused();
    const { verb, words } = verbIn(ctx.table.campaign, line.join(" ")) ?? refuse(tableText.lapsed);
    const card = ctx.table.cards.withOffer((one) => Boolean(one.inPlace) && `${one.sheetId} ${one.line}` === subject);
    await ctx.commitActions((batch) => {
      const order = verb.read(words, batch.context);
      for (const { action, input } of "calls" in order ? order.calls : []) batch.perform(action, input);
      if (!batch.events.length) refuse(tableText.lapsed);
      return noteOnCheck(batch.events, batch.context.state);
    }, card?.key);
  },
};

/** A message has no private answer, but a button has. These events must be the next to be appended. */
export function revealButtons({ ledger, table }: Writer, events: GameEvent[]): Button[] {
  const subject = `${ledger.head} ${ledger.head + events.length}`;
  return events.some(isSecretRoll) ? [{ label: typedText.reveal[table.locale], control: reveal.name, subject }] : [];
}

const reveal: Control = {
  name: "reveal",
  run(ctx, subject) {
    const { ledger, wording } = ctx.table;
    const [after = 0, through = 0] = subject.split(" ").map(Number);
    const rolls = bodiesOf(entriesAfter(ledger, after, through), "event").filter(({ event }) => isSecretRoll(event));
    if (!rolls.length) refuse(tableText.lapsed);
    if (rolls.some(({ user }) => user !== ctx.person.id)) refuse(typedText.notYourSecret);
    const events = rolls.map(({ event }) => event);
    return ctx.caller.tell({ cards: [{ lines: describeEvents(events, "player", wording) }] });
  },
};

export const rollButtons: Feature = { controls: [offer, reveal] };
