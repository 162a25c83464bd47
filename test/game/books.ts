import { newId } from "../../src/base/ids.js";
import { parseCharacter } from "../../src/campaign/sheets/reading.js";
import { cryptoChance } from "../../src/dice/index.js";
import { answerRequest } from "../../src/game/answers.js";
import { Batch } from "../../src/game/batch.js";
import { DEFAULT_CURRENCY, worth } from "../../src/game/coins.js";
import { playOn } from "../../src/game/combat/run.js";
import { answerReaction } from "../../src/game/combat/waiting.js";
import { describeEvents } from "../../src/game/describe.js";
import { EMPTY_STATE, sheetByName } from "../../src/game/state.js";
import { basic } from "../../src/systems/basic/index.js";
import { plain } from "../../src/text/rich.js";

export const rules = { system: basic, currency: DEFAULT_CURRENCY, gainLimit: 10_000 };
export const wording = { currency: DEFAULT_CURRENCY, locale: "en" };
/** Here a character's id is its first name. */
export const asPlayer = (me) => ({ role: "player", me, speakers: [me] });
export const agree = (books) => answerRequest(books, books.state.requests[0], "agreed", "gm");
export const coins = (books, name) => worth(books.sheet(name).purse);

const MIRA = {
  name: "Mira",
  hp: "8/12",
  defense: 13,
  coins: 27,
  stats: { dex: 3 },
  attacks: { sword: "+2, 1d6+1" },
  items: { torch: 2 },
  resources: { luck: "0/3 long", breath: "0/1 short", wishes: "0/1" },
};

/** The books in turn 5, where only Mira has spoken. `dice` holds the next faces. */
export class Books extends Batch {
  constructor(context = {}, chance = cryptoChance) {
    const dice = [];
    const sheets = [MIRA, { name: "Bram", hp: 20, coins: 50, items: ["rope"] }].map((one) => ({
      ...parseCharacter(one, rules),
      id: one.name,
    }));
    const party = sheets.map(({ name }) => ({ sheetId: name, away: false }));
    const actor = { role: "dm", speakers: ["Mira"] };
    super(
      { state: { ...EMPTY_STATE, sheets }, rules, actor, turn: 5, lastPlayed: 4, party, newId, ...context },
      (sides) => dice.shift() ?? chance(sides),
    );
    this.dice = dice;
  }

  get state() {
    return this.context.state;
  }

  do(name, input = {}, ...faces) {
    this.dice.push(...faces);
    const call = new Batch(this.context, this.chance);
    call.perform(name, { reason: "why", ...input });
    return this.add(call.events);
  }

  /** Lets the engine play until a person is awaited. */
  playOn(...faces) {
    this.dice.push(...faces);
    return this.add([...playOn(this.context, this.chance, [{ type: "turnPassed" }])].flat());
  }

  /** Answers the waiting offer of a reaction, and plays to the end of that turn. */
  react(option, ...faces) {
    this.dice.push(...faces);
    this.add([answerReaction(this.state.fight.pause, option)]);
    return this.add(playOn(this.context, this.chance, []).next().value);
  }

  get current() {
    return this.state.sheets.find(({ id }) => id === this.state.fight?.current)?.name;
  }

  with(change) {
    this.context = { ...this.context, ...change };
    return this;
  }

  sheet(name = "Mira") {
    return sheetByName(this.state, name);
  }

  get shown() {
    return describeEvents(this.events, "table", wording).map(plain).join("\n");
  }
}
