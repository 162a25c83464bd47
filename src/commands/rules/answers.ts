import { checkKey, requestKey } from "../../delivery/question-cards.js";
import { requireLivingSheet } from "../../game/action.js";
import { answerRequests, rollCheck } from "../../game/answers.js";
import type { Batch } from "../../game/batch.js";
import { describeEvents } from "../../game/describe.js";
import { type ConsentRequest, type GameEvent, isChange, wakesDm } from "../../game/event-schema.js";
import { groupOf, rolledIn, stillToRoll } from "../../game/groups.js";
import { type GameState, sheetById } from "../../game/state.js";
import { eventsIn } from "../../store/entries.js";
import { entriesAfter } from "../../store/queries.js";
import { consentText } from "../../text/consent.js";
import { COMMA, type Text } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Control, Feature } from "../command.js";

/** A button answers all that its card showed, up to the request that it names, unless it is for that one `alone`. */
function answering(name: string, answer: "agreed" | "declined", alone = false): Control {
  const find = ({ requests }: GameState, id: string): ConsentRequest =>
    requests.find((one) => one.id === id) ?? refuse(consentText.settled);
  return {
    name,
    async run(ctx, id) {
      const act = (batch: Batch): string | undefined => {
        const { state } = batch.context;
        const request = find(state, id);
        const { owner } = request;
        if (!ctx.isGm && !(owner && owner.sheetId === ctx.actor.me))
          refuse(owner ? consentText.ownerOnly(owner.who) : tableText.gmOnly);
        const shown = state.requests.slice(0, state.requests.indexOf(request) + 1);
        const answered = shown.filter((one) => (alone ? one === request : groupOf(one) === groupOf(request)));
        answerRequests(batch, answered, answer, ctx.person.name);
        const hasCome = batch.events.some((event) => event.type === "deadline" && !event.deadline.secret);
        return hasCome ? "They rested all the same. Tell what they wake to." : undefined;
      };
      await ctx.commitActions(act, requestKey(find(ctx.table.ledger.state, id)));
    },
  };
}

/** Tells the DM to go on, if these events hold a roll that it asked for. */
export function noteOnCheck(events: GameEvent[], state: GameState): string | undefined {
  const waking = events.find(wakesDm);
  if (waking?.type === "noted")
    return waking.ruling
      ? "Rule on that now."
      : "A player has changed how a roll of yours came out. Tell what happens now.";
  const [check] = rolledIn(events);
  if (!check) return undefined;
  if (stillToRoll(state, events).length) return `${check.who} has rolled.`;
  // This roll, or an earlier one of its group, may still have a second chance.
  return "Tell what happens, as far as it is settled.";
}

/** Any such button rolls what waits for whoever presses it. The subject is the group on its card. */
const rolling: Control = {
  name: "check-roll",
  async run(ctx, id) {
    const { me } = ctx.actor;
    const refusal = ({ checks }: GameState): Text => {
      const shown = ctx.table.cards.get(checkKey({ id })).parts.flat();
      if (shown.some((one) => one.type === "checkClosed" && one.rolled && one.check.sheetId === me))
        return consentText.hasRolled;
      const names = checks.filter((one) => groupOf(one) === id).map(({ who }) => who);
      return names.length ? consentText.notYourRoll(names.join(COMMA[ctx.locale])) : consentText.settled;
    };
    await ctx.commitActions((batch) => {
      const { state } = batch.context;
      const check = state.checks.find(({ sheetId }) => sheetId === me) ?? refuse(refusal(state));
      rollCheck(batch, check, requireLivingSheet(batch.context, "me"));
      return noteOnCheck(batch.events, state);
    });
  },
};

/** Shows one by one the changes to a sheet that a card only counted, with those that still wait for consent. */
const details: Control = {
  name: "details",
  run(ctx, subject) {
    const { ledger, wording } = ctx.table;
    const [after, through, ...id] = subject.split(" ");
    const sheet = sheetById(ledger.state, id.join(" ")) ?? refuse(tableText.lapsed);
    const isTheirs = (event: GameEvent): boolean =>
      (isChange(event) ? event : event.type === "noted" ? event.detailOf : undefined)?.sheetId === sheet.id;
    const made = eventsIn(entriesAfter(ledger, Number(after), Number(through))).filter(isTheirs);
    const waiting = ledger.state.requests.filter(({ changes }) => changes.some(isTheirs));
    const events = [...made, ...waiting.map((request): GameEvent => ({ type: "requested", request }))];
    const lines = describeEvents(events, "table", wording);
    return lines.length ? ctx.showCard(sheet.name, lines) : refuse(tableText.lapsed);
  },
};

export const answers: Feature = {
  controls: [
    answering("request-agree", "agreed"),
    answering("request-agree-one", "agreed", true),
    answering("request-decline", "declined"),
    rolling,
    details,
  ],
};
