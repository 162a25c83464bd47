import { cardText } from "../text/cards.js";
import { fightText } from "../text/fights.js";
import { COMMA } from "../text/language.js";
import { bold, type Line, plain, type Span, spansOf } from "../text/rich.js";
import { amountOf } from "./apply-event.js";
import { describeEvent, describeOutcome } from "./describe.js";
import { localised, suffix, type Wording, wordsFor } from "./describe-change.js";
import { type Outcome, withOutcomes } from "./outcomes.js";
import { traderName } from "./shared-purse.js";
import type { SheetId } from "./sheet.js";
import type { ChangeView, EventView } from "./view.js";

/** A shared line takes no more once it is this long, which is about three rows on a phone. */
const MAX_SHARED_LENGTH = 110;
/** This many changes to the make-up of one sheet are a new or a levelled character. */
const MIN_FOLDED = 4;

/** A clause is one thing that happened to someone. Clauses in a row that have one reason share a line. */
interface Clause {
  icon: string;
  names: string[];
  words: Span[];
  /** These are the words for several names, if the same can happen to several at once. */
  plural?: Span[];
  partner?: { other: string; gives: boolean; words: Span };
  reason: string;
  condition?: string;
}

function shapes(change: ChangeView): boolean {
  if (change.type === "adjusted") return change.field !== "xp" && change.field !== "tempHp";
  if (change.type === "resource") return change.before?.max !== change.after?.max;
  return ["armed", "described", "system"].includes(change.type);
}

function isDetail(change: ChangeView): boolean {
  if (change.type === "adjusted") return change.field === "stat";
  if (change.type === "hp") return change.absorbed === undefined;
  return change.type === "item" ? !change.other : ["resource", "armed", "described"].includes(change.type);
}

/** Lists the changes that a card only counts, for each sheet that is being made or levelled. */
export function foldedIn(events: (EventView | Outcome)[]): ChangeView[][] {
  const changes = events.flatMap((event) => (event.type === "change" ? event.change : []));
  const edits = new Map<string, ChangeView[]>();
  for (const change of changes) {
    const edit = `${change.sheetId} ${change.reason}`;
    if (!edits.get(edit)?.push(change)) edits.set(edit, [change]);
  }
  return [...edits.values()]
    .filter((same) => same.filter(shapes).length >= MIN_FOLDED)
    .map((same) => same.filter(isDetail))
    .filter(({ length }) => length > 1);
}

/** Lists the sheets of which these events hold more than their lines say. */
export function sheetsWithDetails(events: EventView[]): { sheetId: SheetId; who: string }[] {
  const noted = events.flatMap((event) => (event.type === "noted" && event.detailOf) || []);
  return [...foldedIn(events).flat(), ...noted];
}

function clauseOf(change: ChangeView, wording: Wording, proposed: boolean): Clause {
  const [icon, ...words] = wordsFor(change, wording, proposed);
  const clause = { icon, names: [traderName(change.who)[wording.locale]], words, reason: change.reason };
  if ("other" in change) {
    const partner = {
      other: traderName(change.other)[wording.locale],
      gives: amountOf(change) < 0,
      words: words.pop() ?? "",
    };
    return { ...clause, partner };
  }
  if (change.type === "condition") return { ...clause, plural: words, condition: change.name };
  return change.type === "health" ? { ...clause, plural: words } : clause;
}

const tailOf = ({ partner }: Clause): Span => partner?.words ?? "";
/** The giver's clause comes just before the receiver's. */
const handsTo = (giver: Clause | undefined, taker: Clause | undefined): boolean =>
  Boolean(giver?.partner?.gives && giver.partner.other === taker?.names[0] && taker.partner?.other === giver.names[0]);

/** Says an icon, a name, a trading partner and the reason only once where clauses share them. */
function lineOf(clauses: Clause[], wording: Wording): Span[] {
  const spans = clauses.flatMap((clause, place): Span[] => {
    const [last, next] = [clauses[place - 1], clauses[place + 1]];
    const { icon, names, words, plural = words } = clause;
    const gap = handsTo(last, clause) ? " ▸ " : " · ";
    const listed = names.flatMap((name) => [COMMA[wording.locale], bold(traderName(name)[wording.locale])]).slice(1);
    const who = String(names) === String(last?.names) ? [] : listed;
    const isSaid = handsTo(last, clause) || handsTo(clause, next) || next?.partner?.other === clause.partner?.other;
    return [
      last ? gap : "",
      icon && icon !== last?.icon ? `${icon} ` : "",
      ...(who.length ? [...who, " "] : []),
      ...(names.length > 1 ? plural : words),
      isSaid ? "" : tailOf(clause),
    ];
  });
  const reason = clauses[0]?.reason ?? "";
  return [...spans, suffix(reason !== "pay" && localised(reason, wording))].filter(Boolean);
}

/** A line tells either several things about one sheet, or one kind of thing about several. */
function fitsIn(clauses: Clause[], { reason, icon, names, condition }: Clause): boolean {
  // A condition's beginning and its end on one line would read as a mistake.
  if (condition && clauses.some((one) => one.condition === condition && one.names.includes(names[0] ?? "")))
    return false;
  const subjects = new Set([names, ...clauses.map((one) => one.names)].map(String));
  const isOneKind = subjects.size > clauses.length && clauses.every((one) => one.icon === icon);
  return clauses[0]?.reason === reason && (subjects.size === 1 || isOneKind);
}

function withClause(clauses: Clause[], clause: Clause): Clause[] {
  const last = clauses.at(-1);
  const isSame = last?.plural && last.icon === clause.icon && plain(last.words) === plain(clause.words);
  return isSame
    ? clauses.with(-1, { ...last, names: [...new Set([...last.names, ...clause.names])] })
    : [...clauses, clause];
}

const OF_RESTING = /(?:^|[ -])rest$|^hit dice$/;

/** Words an event for the end of a sleeper's line, if it is something that their rest did. */
function recoveryIn(event: EventView | Outcome, wording: Wording): { who?: string; spans: Span[] } | undefined {
  if (event.type === "outcome") {
    const { roll, effects } = event;
    const spans = spansOf(describeOutcome({ ...event, roll: { ...roll, who: undefined } }, wording));
    const isOwn = effects.length > 0 && effects.every(({ sheetId }) => sheetId === roll.sheetId);
    return isOwn && OF_RESTING.test(roll.reason) ? { who: roll.who, spans } : undefined;
  }
  if (event.type !== "change" || "other" in event.change) return undefined;
  const { change } = event;
  const isRegained =
    (change.type === "resource" && (change.after?.left ?? 0) > (change.before?.left ?? 0)) ||
    (change.type === "hp" && change.change > 0);
  const [icon, ...words] = wordsFor(change, wording);
  const isOfRest = change.reason ? OF_RESTING.test(change.reason) : isRegained;
  return isOfRest ? { who: change.who, spans: [`${icon} `, ...words] } : undefined;
}

/** Words events in as few lines as still read well. `proposed` changes wait for consent. */
export function condensedLines(events: EventView[], wording: Wording, proposed = false): Line[] {
  const { locale } = wording;
  const gathered = withOutcomes(events.filter((event) => !(event.type === "noted" && event.detailOf)));
  const folded = foldedIn(gathered);
  const rows: ({ clauses: Clause[] } | { line: Line })[] = [];
  const say = (clause: Clause): void => {
    const row = rows.at(-1);
    const shared = row && "clauses" in row && fitsIn(row.clauses, clause) ? row : undefined;
    const longer = withClause(shared?.clauses ?? [], clause);
    const length = plain(lineOf(longer, wording)).length - clause.reason.length;
    if (shared && length <= MAX_SHARED_LENGTH) shared.clauses = longer;
    else rows.push({ clauses: [clause] });
  };
  const sleepers = new Map<string | undefined, Span[]>();
  for (const event of gathered) {
    const recovery = sleepers.size ? recoveryIn(event, wording) : undefined;
    const restLine = recovery && sleepers.get(recovery.who);
    if (restLine) restLine.push(" · ", ...recovery.spans);
    else if (event.type === "change") {
      const { who, reason } = event.change;
      const details = folded.find((some) => some.includes(event.change));
      if (!details) say(clauseOf(event.change, wording, proposed));
      else if (details.at(-1) === event.change)
        say({ icon: "📜", names: [who], words: [cardText.folded(details.length)[locale]], reason });
    } else if (event.type === "created" && event.kind === "monster" && !event.ally) {
      const words = [fightText.appears[locale]];
      say({ icon: "", names: [event.who], words, plural: [cardText.appear[locale]], reason: "" });
    } else if (event.type === "rested") {
      const line = describeEvent(event, wording).flatMap(spansOf);
      sleepers.set(event.who, line);
      rows.push({ line });
    } else {
      const lines = event.type === "outcome" ? [describeOutcome(event, wording)] : describeEvent(event, wording);
      rows.push(...lines.map((line) => ({ line })));
    }
  }
  return rows.map((row) => ("line" in row ? row.line : lineOf(row.clauses, wording)));
}
