import { applyEvent } from "../game/apply-event.js";
import { showAmount, worth } from "../game/coins.js";
import { describeEvent } from "../game/describe.js";
import type { Wording } from "../game/describe-change.js";
import { describeSheet } from "../game/describe-sheet.js";
import { isChange } from "../game/event-schema.js";
import type { SheetId } from "../game/sheet.js";
import { EMPTY_STATE, sheetById } from "../game/state.js";
import { type EventView, type SheetView, viewEvent, viewSheet, viewState } from "../game/view.js";
import type { CampaignStore } from "../store/campaign-store.js";
import { bodiesOf, byTurn, type Entry } from "../store/entries.js";
import type { Ledger } from "../store/ledger.js";
import { entriesAfter } from "../store/queries.js";
import { viewTurn } from "../store/visibility.js";
import { chronicleText } from "../text/chronicle.js";
import { journalText } from "../text/journal.js";
import { refuse } from "../text/refusal.js";
import { type Line, plain, spansOf } from "../text/rich.js";
import { term } from "../text/terms.js";
import { chaptersOf } from "./chapters.js";
import type {
  Character,
  Chronicle,
  ChronicleOptions,
  JournalSection,
  Luck,
  Passage,
  Point,
  StyledText,
  Turn,
} from "./chronicle.js";
import { describeItem, SECTION_NAMES, sectionItems } from "./journal.js";
import { type Die, luckOf } from "./luck.js";
import { withNames } from "./map.js";
import { withoutIds } from "./mentions.js";

interface Context extends Wording {
  stripIds(text: string): string;
}

/** These only say whose turn it is and what was asked, which the rolls and changes that follow also show. */
const LEFT_OUT: EventView["type"][] = ["turnPassed", "requested", "answered", "checkAsked", "draftEnded", "secretRoll"];

/** Builds a chronicle from the table's view of the ledger. */
export function readChronicle(
  { ledger, seats }: CampaignStore,
  { title, family, ...wording }: ChronicleOptions,
): Chronicle {
  const context = { ...wording, stripIds: withoutIds(seats, wording.locale) };
  const entries = entriesAfter(ledger, 0);
  // Turn 0 is the starting party, which the table was never shown.
  const turns = byTurn(entries).flatMap(([number, own]): Turn[] => {
    const passages = number ? viewTurn(own).flatMap((entry) => passagesOf(entry, context)) : [];
    return passages[0] ? [{ number, at: passages[0].at, passages }] : [];
  });
  const played = new Set([...seats.players().map(({ sheetId }) => sheetId), ...entries.map(actorOf)]);
  const { sheets } = viewState(ledger.state, "table");
  const characters = sheets.filter(({ id, kind }) => kind === "character" && played.has(id));
  const titles = entries.flatMap(({ turn: through, body }) =>
    body.type === "summary" && body.title ? { from: body.from, through, title: context.stripIds(body.title) } : [],
  );
  const histories = historiesOf(entries);
  return {
    title,
    locale: wording.locale,
    family,
    lastTurn: turns.at(-1)?.number ?? refuse(chronicleText.nothingYet),
    chapters: chaptersOf(turns, titles),
    journal: journalOf(ledger, context),
    party: characters.map((sheet) => characterOf(sheet, histories.get(sheet.id), context)),
    luck: luckAtTable(entries, characters, context),
  };
}

function journalOf(ledger: Ledger, context: Context): JournalSection[] {
  return SECTION_NAMES.flatMap((section) => {
    const items = sectionItems(ledger, section)
      .sort((a, b) => a.since - b.since)
      .map((item) => {
        const { kind, done, since } = item;
        return { kind, done, since, words: wordsOf(describeItem(item, context.locale), context) };
      });
    return items.length ? { title: journalText.sections[section][context.locale], items } : [];
  });
}

/** Returns the character who spoke or rolled in an entry. */
function actorOf({ body }: Entry): SheetId | undefined {
  if (body.type === "event") return body.event.type === "rolled" ? body.event.sheetId : undefined;
  return "sheetId" in body ? body.sheetId : undefined;
}

function wordsOf(line: Line, { stripIds }: Context): StyledText {
  return spansOf(line).map((span) => {
    if (typeof span === "string") return stripIds(span);
    if ("style" in span) return { ...span, text: stripIds(span.text) };
    return "channel" in span ? "" : stripIds(plain([span]));
  });
}

function passagesOf({ body, at }: Entry, context: Context): Passage[] {
  const { stripIds } = context;
  switch (body.type) {
    case "event": {
      const event = viewEvent(body.event, "table");
      const lines = event && !LEFT_OUT.includes(event.type) ? describeEvent(event, context) : [];
      const told = lines.map(
        (line): Passage => ({ type: "event", at, event: body.event.type, words: wordsOf(line, context) }),
      );
      const map = event?.type === "fightEnded" ? event.map : undefined;
      return map ? [...told, { type: "map", at, map: withNames(map, stripIds) }] : told;
    }
    case "skillUse":
      return [
        {
          type: "line",
          at,
          who: stripIds(body.who),
          text: stripIds(`/${term(body.skill)[context.locale]} ${body.arguments}`.trim()),
        },
      ];
    // An erased message has no text, nor has a turn that the DM passed.
    case "message":
      return body.text ? [{ type: "line", at, who: stripIds(body.who), text: stripIds(body.text) }] : [];
    case "narration":
      return body.text ? [{ type: "narration", at, text: stripIds(body.text) }] : [];
    default:
      return [];
  }
}

type History = Pick<Character, "hp" | "coins">;

/**
 * Replays the books, so that every kind of event which moves HP or coins is charted. Until a character is first hurt or
 * trades, a new maximum or purse is part of making them, so the chart starts from there and not from the default sheet.
 */
function historiesOf(entries: Entry[]): Map<SheetId, History> {
  const histories = new Map<SheetId, History & { hurt?: boolean; traded?: boolean; resizedFor?: string }>();
  let state = EMPTY_STATE;
  let turn = 0;
  const marked = (points: Point[], value: number, restart?: boolean): Point[] => {
    if (restart) return [{ turn: points[0]?.turn ?? turn, value }];
    if (points.at(-1)?.value !== value) points.push({ turn, value });
    return points;
  };
  for (const { body, turn: own } of entries) {
    if (body.type !== "event") continue;
    const { event } = body;
    turn = Math.max(turn, own);
    state = applyEvent(state, event);
    const sheet = event.type === "created" ? event.sheet : isChange(event) && sheetById(state, event.sheetId);
    const details = sheet && viewSheet(sheet, "table").details;
    if (!details) continue;
    const history = histories.get(sheet.id) ?? { hp: [], coins: [] };
    histories.set(sheet.id, history);
    history.hurt ||= event.type === "hp" && event.absorbed !== undefined;
    history.traded ||= event.type === "coins" && Boolean(event.traded || event.other);
    if (event.type === "adjusted" && event.field === "maxHp") history.resizedFor = event.reason;
    const resizes = (event.type === "adjusted" || event.type === "hp") && event.reason === history.resizedFor;
    history.hp = marked(history.hp, details.hp, resizes && !history.hurt);
    history.coins = marked(history.coins, worth(details.purse), event.type === "coins" && !history.traded);
  }
  return histories;
}

function characterOf(sheet: SheetView, history: History = { hp: [], coins: [] }, context: Context): Character {
  const { stripIds, currency, locale } = context;
  const most = history.coins.reduce((high, { value }) => Math.max(high, value), 0);
  return {
    hp: history.hp,
    coins: history.coins,
    name: stripIds(sheet.name),
    aliases: sheet.aliases.map(stripIds),
    sheet: describeSheet(sheet, context).map((line) => wordsOf(line, context)),
    maxHp: sheet.details?.maxHp ?? 0,
    mostCoins: showAmount(most, currency, locale),
  };
}

function luckAtTable(entries: Entry[], characters: SheetView[], { locale, stripIds }: Context): Luck[] {
  const party = new Map<SheetId | undefined, Die[]>(characters.map(({ id }) => [id, []]));
  const dm: Die[] = [];
  const events = bodiesOf(entries, "event");
  for (const [index, { event, user }] of events.entries()) {
    const seen = viewEvent(event, "table");
    if (seen?.type !== "rolled") continue;
    const { sheetId, roll, reason } = seen;
    const next = events[index + 1]?.event;
    // A wound's dice bear no name, or in older turns the victim's, and a high one is no luck of theirs.
    const wound =
      next?.type === "hp" &&
      next.sheetId === (sheetId ?? next.sheetId) &&
      next.reason === reason &&
      next.change === -roll.total;
    // A watcher's dice are neither the party's nor the DM's.
    const dice = wound ? dm : (party.get(sheetId) ?? (user ? [] : dm));
    for (const { sides, faces } of roll.dice) for (const face of faces) dice.push({ sides, face });
  }
  const own = characters.map(({ id, name }) => luckOf(stripIds(name), party.get(id) ?? []));
  return [...own, luckOf(chronicleText.dm[locale], dm)].filter(({ dice }) => dice);
}
