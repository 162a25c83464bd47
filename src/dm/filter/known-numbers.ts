import { type Currency, combine, type Purse, tidied, worth } from "../../game/coins.js";
import { type Change, type EventOf, type GameEvent, isChange } from "../../game/event-schema.js";
import { type GameState, sheetById } from "../../game/state.js";
import { type ChangeView, type SheetDetails, type SheetView, viewState } from "../../game/view.js";
import { bodiesOf } from "../../store/entries.js";
import { eventsSince } from "../../store/queries.js";
import { currentEntries, type TurnContext } from "../turn-context.js";
import { type Figure, figuresIn } from "./figures.js";
import { isCharacter, Lexicon, unitNamed } from "./tokens.js";

const TURNS_RECALLED = 2;
const MAX_WORDS_LENGTH = 4000;

/** A fact about no sheet may be said of anyone. A booked amount has a sign: 1 for a gain, and -1 for a loss. */
export interface Fact {
  unit: string;
  kind: "total" | "maximum" | "amount" | "pooled" | "secret";
  sheet?: SheetView;
  /** Money is counted in the smallest coin, and may cover only the coins of this value. */
  coin?: number;
  past?: boolean;
  sign?: number;
}

/** A command that lands in mid-turn belongs to the next turn, so its `turnsAgo` is negative. */
export type DatedEvent = GameEvent & { turnsAgo?: number };

export class KnownNumbers {
  readonly sheets: SheetView[];
  /** This holds the sign of each payment that this turn booked. */
  readonly payments = new Set<number>();
  readonly #facts = new Map<number, Fact[]>();
  readonly #sums = new Map<string, number>();
  #said?: Figure[];

  constructor(
    state: GameState,
    events: DatedEvent[],
    readonly currency: Currency,
    readonly players: { speakers: string[]; words: string },
  ) {
    const { sheets, purse, requests, fight } = viewState(state, "table");
    this.sheets = sheets;
    for (const sheet of sheets) if (sheet.details) this.#addSheet(sheet, sheet.details);
    if (worth(purse)) this.#add([purse], { unit: "coins", kind: "pooled" });
    for (const { kind, ally, hp, maxHp } of state.sheets)
      if (kind === "monster" && !ally) this.#add([hp, maxHp], { unit: "hp", kind: "secret" });
    for (const change of requests.flatMap(({ changes }) => changes)) this.#addChange(change);
    for (const event of events) if (isChange(event) && !event.hidden) this.#addChange(event, event.turnsAgo ?? 0);
    for (const event of events) if (event.type === "rolled") this.#addRoll(event);
    for (const { sheetId, initiative } of fight?.order ?? events.find((one) => one.type === "fightEnded")?.order ?? [])
      this.#add([initiative], { unit: "dice", kind: "total", sheet: sheetById(this, sheetId) });
  }

  /** The players' words are read only when the books fail a claim. */
  get said(): Figure[] {
    this.#said ??= figuresIn(new Lexicon(this.sheets, this.currency).read(this.players.words.slice(-MAX_WORDS_LENGTH)));
    return this.#said;
  }

  has(number: number, test: (fact: Fact) => boolean): boolean {
    return this.#facts.get(number)?.some(test) ?? false;
  }

  #add(values: (number | Purse)[], fact: Fact): void {
    for (const value of values) {
      if (typeof value !== "number") {
        this.#add([worth(value)], fact);
        for (const [coin, count] of [value, tidied(value, this.currency)].flatMap(Object.entries))
          this.#add([count * +coin], { ...fact, coin: +coin });
      } else if (!this.#facts.get(Math.abs(value))?.push(fact)) this.#facts.set(Math.abs(value), [fact]);
    }
  }

  #addSheet(sheet: SheetView, { hp, maxHp, purse, stats, resources }: SheetDetails): void {
    this.#add([purse], { unit: "coins", kind: "total", sheet });
    this.#add([this.#sum("purses", worth(purse))], { unit: "coins", kind: "pooled" });
    for (const { name, value } of stats) this.#add([value], { unit: unitNamed(name), kind: "total", sheet });
    for (const { name, left, max } of [{ name: "hp", left: hp, max: maxHp }, ...resources]) {
      const unit = unitNamed(name);
      this.#add([left, this.#sum(`${sheet.id} ${unit}`, left)], { unit, kind: "total", sheet });
      this.#add([max], { unit, kind: "maximum", sheet });
    }
  }

  #addRoll({ roll: { total, natural, dice }, sheetId, secret, turnsAgo = 0 }: DatedEvent & EventOf<"rolled">): void {
    const faces = dice.flatMap((term) => term.faces);
    // Smaller dice are for damage or healing, which may be said of either side.
    const isCheck = dice.some(({ sides }) => sides >= 20);
    const [past, sheet] = [turnsAgo > 0, isCheck ? sheetById(this, sheetId) : undefined];
    const kind = secret ? "secret" : "total";
    this.#add([total, faces.reduce((a, b) => a + b, 0), ...faces], { unit: "dice", kind, sheet, past });
    this.#add(natural ? [natural] : faces, { unit: "face", kind, sheet, past });
    const isBooked = this.has(total, ({ unit, kind }) => unit === "hp" && kind === "amount");
    if (!isCheck && !secret && !isBooked) this.#add([total, ...faces], { unit: "hp", kind: "amount", past });
  }

  /** A change with no `turnsAgo` waits for consent, and has no new total yet. */
  #addChange(change: Change | ChangeView, turnsAgo?: number): void {
    if (!("after" in change) || change.type === "item") return;
    const unit = "name" in change ? unitNamed(change.name) : change.type;
    const [before = 0, after = 0] =
      change.type === "resource" ? [change.before?.left, change.after?.left] : [change.before, change.after];
    const [past, sheet] = [Number(turnsAgo) > 0, sheetById(this, change.sheetId)];
    const moved = change.type === "coins" ? combine(change.after, change.before, -1) : +after - +before;
    const amount = change.type === "hp" ? change.change : typeof moved === "number" ? moved : worth(moved);
    // Two blows, or the shares of one fee, may be narrated as their sum.
    const key = `${turnsAgo} ${unit} ${amount > 0}`;
    const [own, shared] = [this.#sum(key + sheet?.id, amount), this.#sum(key, amount)];
    const [isOpen, sign] = [isCharacter(sheet) && turnsAgo !== undefined, Math.sign(amount)];
    this.#add([amount, own, isOpen ? moved : own], { unit, kind: "amount", sheet, past, sign });
    if (unit === "coins" && shared !== own) this.#add([shared], { unit, kind: "amount", past, sign });
    if (turnsAgo === 0 && unit === "coins") this.payments.add(sign);
    if (isOpen) this.#add([before], { unit, kind: "total", sheet, past: Number(turnsAgo) >= 0 });
    if (isOpen) this.#add([after], { unit, kind: "total", sheet, past });
  }

  #sum(key: string, more: number): number {
    return this.#sums.set(key, (this.#sums.get(key) ?? 0) + more).get(key) ?? more;
  }
}

/** A player's own secret roll is no secret in their whisper. */
export function knownNumbersAt(context: TurnContext, pendingAmount = ""): KnownNumbers {
  const { ledger, campaign, turn, whisper, speakers } = context;
  const events = eventsSince(ledger, turn - TURNS_RECALLED, whisper).map(({ body: { event, user }, turn: own }) => {
    return { ...event, ...(user === whisper && { secret: false }), turnsAgo: turn - own };
  });
  const messages = bodiesOf(currentEntries(context), "message").map(({ text }) => text);
  const players = { speakers: speakers.map(({ sheetId }) => sheetId), words: [...messages, pendingAmount].join(";") };
  return new KnownNumbers(ledger.state, events, campaign.settings.rules.currency, players);
}
