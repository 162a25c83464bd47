import { condensedLines } from "../game/condense.js";
import { describeAsks, describeEvent } from "../game/describe.js";
import { suffix, type Wording } from "../game/describe-change.js";
import { describeDeadline } from "../game/describe-time.js";
import type { Check } from "../game/event-schema.js";
import { type Grouped, groupOf } from "../game/groups.js";
import type { SheetId } from "../game/sheet.js";
import type { EventView, RequestView, StateView } from "../game/view.js";
import { consentText } from "../text/consent.js";
import { type Line, plain, spansOf } from "../text/rich.js";
import type { Button } from "./post.js";

// A question is a request for consent or an asked roll. Those of one group share a card, which also shows the answers.

const CIRCLED_ONE = 0x2460;

/** This is the part of a card that still waits for an answer. */
export interface OpenQuestions {
  lines: Line[];
  buttons: Button[];
  /** These characters' players are the ones to answer. */
  asked: SheetId[];
  proposed: EventView[];
}

export const requestKey = (request: Grouped): string => `request:${groupOf(request)}`;
export const checkKey = (check: Grouped): string => `check:${groupOf(check)}`;

/** Gives the key of the question's card, if the event asks or closes one. */
export function questionKeyOf(event: EventView): string | undefined {
  if ("request" in event) return requestKey(event.request);
  return "check" in event ? checkKey(event.check) : undefined;
}

const proposalOf = ({ changes }: RequestView): EventView[] => changes.map((change) => ({ type: "change", change }));

/** A roll stands in for its ask, and so does a later ask of the same character. */
function closedLines(events: EventView[], waiting: Check[], wording: Wording): Line[] {
  const closed = events.filter((event) => event.type === "checkClosed");
  const standing = closed.filter((event, place) => {
    const { sheetId } = event.check;
    if (event.rolled) return !events.some((one) => one.type === "rolled" && one.sheetId === sheetId);
    return ![...closed.slice(place + 1).map(({ check }) => check), ...waiting].some((one) => one.sheetId === sheetId);
  });
  return [true, false].flatMap((wasRolled) => {
    const checks = standing.flatMap(({ check, rolled }) => (rolled === wasRolled ? check : []));
    const outcome = suffix((wasRolled ? consentText.rolled : consentText.withdrawn)[wording.locale]);
    return describeAsks(checks, wording).map((line) => [...line, outcome]);
  });
}

/** Words what has been answered. What was agreed to is among the events. */
export function answeredLines(events: EventView[], waiting: Check[], wording: Wording): Line[] {
  const lines: Line[] = [];
  let run: EventView[] = [];
  let heading = "";
  const flush = (): void => {
    lines.push(...condensedLines(run, wording));
    run = [];
  };
  for (const event of events) {
    if (event.type === "answered") {
      flush();
      const own = consentText.answered[event.answer](event.by ?? "")[wording.locale];
      if (own !== heading) lines.push(own);
      heading = own;
      if (event.answer !== "agreed") lines.push(...condensedLines(proposalOf(event.request), wording, true));
    } else if (!questionKeyOf(event)) run.push(event);
  }
  flush();
  return [...lines, ...closedLines(events, waiting, wording)];
}

function openRequests(requests: RequestView[], wording: Wording): Pick<OpenQuestions, "lines" | "buttons"> {
  const { locale } = wording;
  const last = requests.at(-1);
  if (!last) return { lines: [], buttons: [] };
  const isAlone = requests.length === 1;
  const numberOf = (place: number): string => String.fromCodePoint(CIRCLED_ONE + place);
  const headings = requests.map((request) => describeEvent({ type: "requested", request }, wording)[0] ?? "");
  const lines = requests.flatMap((request, place) => [
    ...headings.slice(place, place + 1).filter((own) => plain(own) !== plain(headings[place - 1] ?? "")),
    ...(request.passes ?? []).map((deadline) => describeDeadline({ step: "set", deadline }, wording)),
    ...condensedLines(proposalOf(request), wording, true).map((line) =>
      isAlone ? line : [`${numberOf(place)} `, ...spansOf(line)],
    ),
  ]);
  const each = requests.map(({ id }, place): Button => {
    const label = consentText.agreeTo(numberOf(place))[locale];
    return { label, control: "request-agree-one", subject: id, style: "consent" };
  });
  // The subject is the last request that is shown, so that a press never answers one that was added since.
  const agree = (isAlone ? consentText.agree : consentText.agreeToAll)[locale];
  const buttons: Button[] = [
    { label: agree, control: "request-agree", subject: last.id, style: "consent" },
    { label: consentText.decline[locale], control: "request-decline", subject: last.id },
  ];
  return { lines, buttons: isAlone ? buttons : [...buttons, ...each] };
}

/** One button serves a whole group, since it rolls for whoever presses it. */
function rollButtons([first]: Check[], wording: Wording): Button[] {
  if (!first) return [];
  return [
    { label: consentText.rollButton[wording.locale], control: "check-roll", subject: groupOf(first), style: "primary" },
  ];
}

export function openQuestions(key: string, state: StateView, wording: Wording): OpenQuestions {
  const requests = state.requests.filter((one) => requestKey(one) === key);
  const checks = state.checks.filter((one) => checkKey(one) === key);
  const { lines, buttons } = openRequests(requests, wording);
  return {
    lines: [...lines, ...describeAsks(checks, wording)],
    buttons: [...buttons, ...rollButtons(checks, wording)],
    asked: [...requests.flatMap(({ owner }) => owner ?? []), ...checks].map(({ sheetId }) => sheetId),
    proposed: requests.flatMap(proposalOf),
  };
}
