import { nameKey } from "../base/strings.js";
import { fightText } from "../text/fights.js";
import { type Line, plain } from "../text/rich.js";
import { sheetText } from "../text/sheets.js";
import { reportBoard } from "./board/report.js";
import { showMoney, worth } from "./coins.js";
import { listOrders } from "./combat/orders.js";
import { reportCalls } from "./combat/waiting.js";
import { condensedLines, foldedIn } from "./condense.js";
import { describeAsks, describeEvent, describeOutcome } from "./describe.js";
import type { Wording } from "./describe-change.js";
import { describeSheet } from "./describe-sheet.js";
import { describeTime } from "./describe-time.js";
import type { GameEvent } from "./event-schema.js";
import { withOutcomes } from "./outcomes.js";
import { redactEvent } from "./redact.js";
import type { SheetId } from "./sheet.js";
import { type GameState, sheetById } from "./state.js";
import type { Rules } from "./system.js";
import { type EventView, type SheetView, viewEvents, viewSheet, viewState } from "./view.js";

const ADVICE: Partial<Record<EventView["type"], string>> = {
  requested:
    "None of this has happened yet. Do not repeat it, book nothing that depends on it, and do not tell it as done. Go on with the turn.",
  checkAsked: "Stop before the outcome. You will be told what they roll.",
};

const LASTING: GameEvent["type"][] = [
  "coins",
  "item",
  "life",
  "rested",
  "timePassed",
  "deadline",
  "left",
  "fightEnded",
];
const PASSING: GameEvent["type"][] = ["rolled", "hp", "condition", "resource", "adjusted", "created"];

const DEEDS: GameEvent["type"][] = ["rolled", "coins", "item", "rested"];

const UNSET_CLOCK = "The campaign sets no hour. If the story opens at another, move there with time.";

function wordingFor(rules: Rules | Pick<Rules, "currency">): Wording {
  return { currency: rules.currency, locale: "en", rules: "system" in rules ? rules : undefined };
}

/** The clock does not stop at a deadline, which may be of something far away. */
function whenItFell(event: Extract<EventView, { type: "deadline" }>, all: EventView[]): string[] {
  const passed = all.slice(0, all.indexOf(event)).findLast((one) => one.type === "timePassed");
  const into = passed ? event.deadline.at - (passed.clock - passed.minutes) : 0;
  if (!passed || into <= 0 || into >= passed.minutes) return [];
  const [part, whole] = [into, passed.minutes].map((minutes) => sheetText.duration(minutes).en);
  return [`It fell ${part} into those ${whole}. Tell it as of then, with whatever has come of it since.`];
}

/** Gives an event's lines, and its advice if it is the last of its kind among `all`. */
function linesOf(event: EventView, all: EventView[], wording: Wording): string[] {
  const lines = describeEvent(event, wording).map(plain);
  // The changes that were agreed to follow as events of their own, and would read as having happened twice.
  if (event.type === "answered" && event.answer === "agreed") return lines.slice(0, 1);
  if (event.type === "deadline" && event.step === "came") return [...lines, ...whenItFell(event, all)];
  const advice = ADVICE[event.type];
  return advice && all.findLast(({ type }) => type === event.type) === event ? [...lines, advice] : lines;
}

/** Describes events for the DM. */
export function reportEvents(events: GameEvent[], rules: Rules | Pick<Rules, "currency">): string {
  const views = viewEvents(events, "dm");
  return views.flatMap((event) => linesOf(event, views, wordingFor(rules))).join("\n");
}

/** Describes what went on without the DM: a roll shares a line with what it did, and no rule is given twice. */
export function reportPlay(events: GameEvent[], rules: Rules): string {
  const wording = wordingFor(rules);
  // A question that has been answered since needs no line.
  const lastPause = events.findLastIndex(({ type }) => type === "paused");
  const isAnswered = (event: GameEvent, place: number): boolean => {
    const before = events[place - 1];
    return event.type === "noted" && before?.type === "paused" && Boolean(before.pause?.question) && place < lastPause;
  };
  const all = viewEvents(
    events.filter((event, place) => !isAnswered(event, place)),
    "dm",
  );
  // The books show a sheet that was made or levelled, so its details need no lines of their own.
  const details = new Set(foldedIn(all).flat());
  const views = all.filter((event) => !(event.type === "change" && details.has(event.change)));
  const lastPass = views.findLast(({ type }) => type === "turnPassed");
  const advised = new Set<string>();
  return withOutcomes(views.filter((event) => event.type !== "turnPassed" || event === lastPass))
    .flatMap((event) => {
      if (event.type === "outcome") return plain(describeOutcome(event, wording));
      if (event.type !== "advice") return linesOf(event, views, wording);
      const isNew = advised.size < advised.add(event.forDm).size;
      return [event.text?.en ?? [], isNew ? event.forDm : []].flat();
    })
    .join("\n");
}

export const isOfFight = (event: GameEvent): boolean =>
  event.type === "turnPassed" || (event.type === "rolled" && event.attack !== undefined);

/** Sums up an old turn. Of a fight it keeps only what outlasts it, since the narration has the rest. */
export function reportOutcome(events: GameEvent[], rules: Rules): string {
  const kept = events.some(isOfFight) ? LASTING : [...LASTING, ...PASSING];
  const views = viewEvents(
    events.filter((event) => kept.includes(event.type) && !("whispered" in event && event.whispered)),
    "dm",
  );
  return condensedLines(views, wordingFor(rules)).map(plain).join("\n");
}

/** Describes what players did as the table saw it, less any words that they typed. */
export function reportDeeds(events: GameEvent[], rules: Rules): string[] {
  const kept = events
    .filter((event) => DEEDS.includes(event.type) || (event.type === "answered" && event.answer === "declined"))
    .map((event) => redactEvent(event, () => ""));
  return condensedLines(viewEvents(kept, "table"), wordingFor(rules)).map(plain);
}

/** An ally who is down can still be saved, and stays in the books. */
const isOut = ({ kind, health, gone, ally, dead }: SheetView): boolean =>
  kind === "monster" && Boolean(gone || (ally ? dead : !health));
const joined = (lines: Line[]): string => lines.map(plain).join("; ");

/** Gives sheets that are described alike one line, as a band of goblins is. */
function traitLines(sheets: SheetView[], wording: Wording): string[] {
  const names = new Map<string, string[]>();
  for (const sheet of sheets) {
    const traits = joined(describeSheet(sheet, wording, "traits"));
    if (traits) names.set(traits, [...(names.get(traits) ?? []), sheet.name]);
  }
  return [...names].map(([traits, alike]) => `${alike.join(", ")}: ${traits}`);
}

/** A scene says which sheets the DM needs now. */
export interface Scene {
  /** These are always shown, and their traits are reported apart, by `reportTraits`. */
  party: SheetId[];
  /** Any other sheet is shown only if it is in the fight, or named in these words. */
  words: string;
}

export function reportTraits(state: GameState, rules: Rules, party: SheetId[]): string[] {
  const sheets = state.sheets.filter(({ id }) => party.includes(id));
  return traitLines(
    sheets.map((sheet) => viewSheet(sheet, "dm")),
    wordingFor(rules),
  );
}

/** Describes the books: all of them, or as much as a scene needs. */
export function reportState(state: GameState, rules: Rules | Pick<Rules, "currency">, turn = 0, scene?: Scene): string {
  const view = viewState(state, "dm", turn);
  const { sheets, fight, clock, requests, checks } = view;
  const wording = wordingFor(rules);
  const nameOf = (id: SheetId): string => sheetById(view, id)?.name ?? "";
  const inParty = ({ id }: SheetView): boolean => scene?.party.includes(id) ?? false;
  // "Goblins" names the goblin, but "stamps" does not name Tam.
  const wholeWords = (text: string): string => nameKey(text).replace(/([a-z]+?)s?(?![a-z])/g, " $1 ");
  const words = wholeWords(scene?.words ?? "");
  const isHere = (sheet: SheetView): boolean =>
    !scene ||
    inParty(sheet) ||
    Boolean(fight?.order.some(({ sheetId }) => sheetId === sheet.id)) ||
    words.includes(wholeWords(isOut(sheet) ? sheet.name : sheet.name.replace(/ \d+$/, "")));
  const [here, elsewhere] = [sheets.filter(isHere), sheets.filter((sheet) => !isHere(sheet) && !isOut(sheet))];
  const shown = here.filter((sheet) => !isOut(sheet));
  const named = (heading: string, some: SheetView[]): string | undefined =>
    some.length ? `${heading}: ${some.map(({ name }) => name).join(", ")}` : undefined;
  const fateOf = ({ dead, health }: SheetView): string => (dead ? "Dead" : health ? "Left" : "Fallen");
  const role = ({ kind, ally, draft }: SheetView): string => {
    if (kind === "monster") return ally ? " (ally)" : " (monster)";
    return draft ? " (draft)" : "";
  };
  const asked = state.fight?.pause?.question;
  const order = fight?.order.map(({ sheetId }) => nameOf(sheetId)).join(", ");
  return [
    ...shown.map((sheet) => `${sheet.name}${role(sheet)}: ${joined(describeSheet(sheet, wording, "status"))}`),
    ...traitLines(
      shown.filter((sheet) => !inParty(sheet)),
      wording,
    ),
    ...["Dead", "Fallen", "Left"].map((fate) =>
      named(
        fate,
        here.filter((sheet) => isOut(sheet) && fateOf(sheet) === fate),
      ),
    ),
    named("Not named lately (read state.json for their sheets)", elsewhere),
    worth(view.purse) && `Shared purse: ${showMoney(view.purse, rules.currency, "en")}`,
    ...describeTime(view, wording).map(plain),
    turn === 1 && !clock && wording.rules?.start === undefined && UNSET_CLOCK,
    fight && `Fight order: ${order}. ${fightText.turnOf(nameOf(fight.current), fight.round).en}`,
    asked && `The fight waits for ${nameOf(asked.sheetId)}'s player to answer a question on their card.`,
    ...reportBoard(state),
    ...listOrders(state).map(({ en }) => en),
    ...(state.fight?.declared ?? []).map(
      ({ sheetId, calls }) => `${nameOf(sheetId)} has declared for their next turn: ${reportCalls(calls)}`,
    ),
    ...requests.map((request) => joined(describeEvent({ type: "requested", request }, wording))),
    checks.length &&
      `Not rolled yet: ${joined(describeAsks(checks, wording))}. Unless the table moves on, tell no outcome of theirs, or of anyone asked along with them.`,
  ]
    .filter(Boolean)
    .join("\n");
}
