import type { Text } from "../text/language.js";
import type { MapView } from "./board/board.js";
import { lumpLess } from "./coins.js";
import type { Question } from "./combat/schema.js";
import { isCombatEvent } from "./combat/schema.js";
import { type Change, type ConsentRequest, type EventOf, type GameEvent, isChange } from "./event-schema.js";
import type { SheetId } from "./sheet.js";
import { isDraft, NUMBER_FIELDS, type Sheet } from "./sheet.js";
import type { Fight } from "./state.js";
import { type GameState, knownSheets, sheetById } from "./state.js";
import type { ActionContext, Rules } from "./system.js";

// Cards, the chronicle and the DM's reports are drawn from these views, and never from the state. Each view lists the
// fields that it reveals, so a new field is secret until it is added here.

/** "player" is the one whose own roll, whisper or sheet is being shown. "screen" is a GM who has asked for spoilers. */
export type Audience = "table" | "player" | "gm" | "screen" | "dm";

const SEES_SECRET_ROLLS: Audience[] = ["player", "gm", "screen", "dm"];
const SEES_MONSTER_NUMBERS: Audience[] = ["screen", "dm"];
const SEES_SECRET_DEADLINES: Audience[] = ["gm", "screen", "dm"];
const SEES_WHISPERED: Audience[] = ["player", "dm"];
/** The table may know this much of what happens to a monster, besides its health. */
const OPEN_ON_MONSTERS: Change["type"][] = ["condition", "life", "renamed"];

const IDENTITY = ["id", "name", "aliases", "kind", "ally", "gone", "dead", "conditions"] as const;
const DETAILS = ["hp", ...NUMBER_FIELDS, "purse", "stats", "attacks", "resources", "items", "about", "system"] as const;

/** Health runs from 0 for down to 4 for unhurt. It is all that the table learns of a monster's HP. */
type Health = 0 | 1 | 2 | 3 | 4;

export type SheetDetails = Pick<Sheet, (typeof DETAILS)[number]>;

export interface SheetView extends Pick<Sheet, (typeof IDENTITY)[number]> {
  health: Health;
  draft: boolean;
  details?: SheetDetails;
  /** Only the DM's view has this. */
  extra?: Sheet["extra"];
}

const CHANGE_FIELDS = {
  hp: ["change", "absorbed", "before", "after", "maxHp"],
  coins: ["other", "before", "after", "first"],
  item: ["other", "name", "before", "after"],
  adjusted: ["field", "name", "before", "after", "first"],
  resource: ["name", "before", "after"],
  armed: ["name", "attack"],
  condition: ["name", "condition"],
  system: ["note"],
  life: ["dead"],
  renamed: ["name"],
  described: [],
} as const satisfies { [Type in Change["type"]]: (keyof EventOf<Type>)[] };

const EVENT_FIELDS = {
  draftEnded: ["who", "silent"],
  cameBack: ["who"],
  rolled: ["sheetId", "who", "roll", "dc", "verdict", "secret", "attack", "unasked", "sources", "reason"],
  noted: ["text", "detailOf", "offers"],
  timePassed: ["minutes", "clock", "reason"],
  deadline: ["step", "deadline"],
  rested: ["who", "kind"],
  fightBegan: ["who", "order"],
  joinedFight: ["combatant"],
  left: ["who", "how"],
  turnPassed: ["who", "round"],
  fightEnded: ["id", "order", "outcome", "map"],
  checkAsked: ["check"],
  checkClosed: ["check", "rolled"],
} as const satisfies { [Type in GameEvent["type"]]?: (keyof EventOf<Type>)[] };

type Picked<Fields extends Record<string, readonly string[]>> = {
  [Type in keyof Fields & GameEvent["type"]]: { type: Type } & Pick<
    EventOf<Type>,
    Fields[Type][number] & keyof EventOf<Type>
  >;
}[keyof Fields & GameEvent["type"]];

/** `health` stands in for a monster's HP, and `changed` for any other change that is secret. */
export type ChangeView = Pick<Change, "sheetId" | "who" | "reason"> &
  (Picked<typeof CHANGE_FIELDS> | { type: "health"; health: Health; hurt: boolean } | { type: "changed" });

export type RequestView = Pick<ConsentRequest, "id" | "group" | "owner" | "why" | "passes"> & { changes: ChangeView[] };

export type EventView =
  | { type: "change"; change: ChangeView }
  | Picked<typeof EVENT_FIELDS>
  | { type: "secretRoll" }
  | { type: "advice"; text?: Text; forDm: string }
  | { type: "created"; who: string; kind: Sheet["kind"]; ally?: boolean }
  | { type: "requested"; request: RequestView }
  | (Pick<EventOf<"answered">, "type" | "answer" | "by"> & { request: RequestView });

export interface FightView extends Pick<Fight, "id" | "round" | "order" | "current"> {
  question?: Question;
  /** These characters have declared what they will do. */
  ready: SheetId[];
}

export interface StateView extends Pick<GameState, "purse" | "clock" | "deadlines" | "checks"> {
  fight?: FightView;
  sheets: SheetView[];
  requests: RequestView[];
}

function pick<T extends object, Key extends keyof T>(source: T, keys: readonly Key[]): Pick<T, Key> {
  const picked = {} as Pick<T, Key>;
  for (const key of keys) picked[key] = source[key];
  return picked;
}

function healthOf(hp: number, maxHp: number): Health {
  if (hp === maxHp) return 4;
  if (hp * 2 > maxHp) return 3;
  if (hp * 4 > maxHp) return 2;
  return hp ? 1 : 0;
}

/** The turn decides whether a draft has run out. */
export function viewSheet(sheet: Sheet, audience: Audience, turn = 0): SheetView {
  const isOpen = sheet.kind === "character" || sheet.ally || SEES_MONSTER_NUMBERS.includes(audience);
  const keepsSecrets = sheet.ally && !SEES_MONSTER_NUMBERS.includes(audience);
  const purse = keepsSecrets ? lumpLess(sheet.purse, sheet.secretCoins ?? 0) : sheet.purse;
  const seesAll = SEES_WHISPERED.includes(audience);
  const openItems = sheet.items.map(({ name, count, whispered = 0 }) => ({ name, count: count - whispered }));
  return {
    ...pick(sheet, IDENTITY),
    conditions: sheet.conditions.filter(({ whispered }) => seesAll || !whispered),
    health: healthOf(sheet.hp, sheet.maxHp),
    draft: isDraft(sheet, turn),
    details: isOpen
      ? { ...pick(sheet, DETAILS), purse, items: seesAll ? sheet.items : openItems.filter(({ count }) => count) }
      : undefined,
    extra: audience === "dm" ? sheet.extra : undefined,
  };
}

/** Gives a whole sheet as the table knows it, for the code that needs more than a view. */
export function withoutWhispered(sheet: Sheet): Sheet {
  const { conditions, details } = viewSheet(sheet, "table");
  return { ...sheet, conditions, items: details?.items ?? [] };
}

export function viewState(state: GameState, audience: Audience, turn = 0): StateView {
  return {
    ...pick(state, ["purse", "clock", "checks"]),
    fight: state.fight && viewFight(state.fight),
    deadlines: state.deadlines.filter(({ secret }) => !secret || SEES_SECRET_DEADLINES.includes(audience)),
    sheets: knownSheets(state).map((sheet) => viewSheet(sheet, audience, turn)),
    requests: state.requests.map((request) => viewRequest(request, audience)),
  };
}

function viewFight(fight: Fight): FightView {
  const ready = fight.order.filter(
    ({ sheetId, played }) => played && fight.declared?.some((one) => one.sheetId === sheetId),
  );
  return {
    ...pick(fight, ["id", "round", "order", "current"]),
    question: fight.pause?.question,
    ready: ready.map(({ sheetId }) => sheetId),
  };
}

/** The table's map leaves out the foes that the party cannot see. */
export function viewMap(state: GameState, rules: Rules): MapView | undefined {
  const { board, current } = state.fight ?? {};
  if (!board) return undefined;
  const tokens = board.tokens.flatMap((token) => {
    const { sheetId } = token;
    const [sheet, side] = [sheetById(state, sheetId), state.fight?.order.find((one) => one.sheetId === sheetId)?.side];
    const figure = sheet && rules.system.combat.figureOf?.(sheet, rules);
    if (!sheet || !side || (figure?.unseen && side === "foes")) return [];
    const health = sheet.dead ? 0 : healthOf(sheet.hp, sheet.maxHp);
    return {
      ...pick(token, ["x", "y", "size"]),
      name: sheet.name,
      looks: figure?.looks ?? [],
      side,
      health,
      current: sheetId === current,
    };
  });
  const areas = board.areas.map((area) => pick(area, ["name", "squares"]));
  return { ...pick(board, ["seed", "place", "rows", "features"]), tokens, areas };
}

/** What is decided from these books can be shown to the whole table. */
export function withoutSecrets(context: ActionContext): ActionContext {
  const sheets = knownSheets(context.state).map(withoutWhispered);
  return { ...context, state: { ...context.state, sheets } };
}

function viewRequest(request: ConsentRequest, audience: Audience): RequestView {
  const changes = request.changes.flatMap((change) => viewChange(change, audience) ?? []);
  return { ...pick(request, ["id", "group", "owner", "why", "passes"]), changes };
}

function viewChange(change: Change, audience: Audience): ChangeView | undefined {
  if (change.hidden) return undefined;
  const subject = pick(change, ["sheetId", "who", "reason"]);
  if (change.monster && !SEES_MONSTER_NUMBERS.includes(audience)) {
    if (change.type === "hp")
      return { ...subject, type: "health", health: healthOf(change.after, change.maxHp), hurt: change.change < 0 };
    // A character's side of a trade says all that the table may know of it.
    if ("other" in change) return undefined;
    if (!OPEN_ON_MONSTERS.includes(change.type)) return { ...subject, type: "changed" };
  }
  if (change.type === "coins" && change.unseen !== undefined && !SEES_MONSTER_NUMBERS.includes(audience)) {
    const { type, other, before, after, unseen } = change;
    return { ...subject, type, other, before: lumpLess(before, unseen), after: lumpLess(after, unseen) };
  }
  if ("whispered" in change && change.whispered && audience !== "dm") return { ...subject, type: "changed" };
  return { ...subject, ...pick(change, ["type", ...CHANGE_FIELDS[change.type]] as (keyof Change)[]) } as ChangeView;
}

/** Returns undefined for an event that the audience may not know of at all. */
export function viewEvent(event: GameEvent, audience: Audience): EventView | undefined {
  if (isChange(event)) {
    const change = viewChange(event, audience);
    return change && { type: "change", change };
  }
  if (isCombatEvent(event)) return undefined;
  if (event.type === "created")
    return event.sheet.hidden
      ? undefined
      : { type: "created", who: event.sheet.name, ...pick(event.sheet, ["kind", "ally"]) };
  if (event.type === "requested") return { type: "requested", request: viewRequest(event.request, audience) };
  if (event.type === "answered")
    return { ...pick(event, ["type", "answer", "by"]), request: viewRequest(event.request, audience) };
  if (event.type === "noted" && event.forDm && audience === "dm")
    return { type: "advice", text: event.text, forDm: event.forDm };
  if (event.type === "deadline" && event.deadline.secret && !SEES_SECRET_DEADLINES.includes(audience)) return undefined;
  if (event.type === "left" && event.hidden) return undefined;
  if (event.type === "rolled" && event.secret && !SEES_SECRET_ROLLS.includes(audience)) return { type: "secretRoll" };
  return pick(event, ["type", ...EVENT_FIELDS[event.type]] as (keyof GameEvent)[]) as EventView;
}

export function viewEvents(events: GameEvent[], audience: Audience): EventView[] {
  return events.flatMap((event) => viewEvent(event, audience) ?? []);
}
