import fc from "fast-check";
import { expect } from "vitest";
import { worth } from "../../src/game/coins.js";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

const STARTING_COINS = 20;
const person = fc.nat(2);
/** A share of 1 is the whole purse, and the fourth payee is the world. */
const payment = fc.record({ from: person, to: fc.nat(3), share: fc.constantFrom(0.3, 1, 1, 1.5) });
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ turn: payment, meanwhile: fc.array(payment, { maxLength: 2 }), toSpeaker: fc.boolean() }),
  },
  { weight: 3, arbitrary: fc.record({ rewind: fc.nat(2) }) },
  { weight: 2, arbitrary: fc.record({ pay: payment }) },
  { weight: 2, arbitrary: fc.record({ join: person }) },
  { weight: 2, arbitrary: fc.record({ undo: fc.constant(true) }) },
  fc.record({ whisper: payment }),
  fc.record({ refill: person }),
  { weight: 2, arbitrary: fc.record({ die: person }) },
);

/** Plays real commands, and keeps its own account of what each was told had been paid. */
class Game {
  opening = new Map();
  payments = [];
  finished = 0;
  /** An undo brings back this account. */
  beforeRewind;
  inherited = 0;
  #lastMade = new Map();
  #names = 0;

  constructor(world) {
    this.world = world;
    this.people = [world.ann, world.ben, user("cat")];
    this.channel = world.newChannel();
    world.place({}, this.channel);
  }

  get table() {
    return this.world.table(this.channel);
  }

  run(who, command, values) {
    return this.world.run(this.people[who] ?? who, command, values, this.channel);
  }

  async start() {
    for (const [who, name, coins] of [
      [0, "Mira", 27],
      [1, "石頭", 50],
    ]) {
      await this.run(who, "join", { name });
      this.opening.set(this.seatOf(who).sheetId, coins);
    }
    await this.join(2);
    await this.world.say(this.world.ann, "We begin.", [], this.channel);
    this.finished = 1;
  }

  seatOf(who) {
    return this.people[who] ? this.table.seats.player(this.people[who].id) : { character: "Odo" };
  }

  balanceOf(id) {
    const moved = this.payments.map(({ from, to, coins }) => (to === id ? coins : 0) - (from === id ? coins : 0));
    return moved.reduce((sum, coins) => sum + coins, this.opening.get(id));
  }

  /** Gives the input for a payment, and the function that enters it in the account. */
  plan({ from, to, share }) {
    const [payer, payee] = [this.seatOf(from), this.seatOf(to)];
    const coins = Math.ceil(this.balanceOf(payer.sheetId) * share) || 1;
    const enter = (turn, answer) =>
      answer.includes("🪙") && this.payments.push({ turn, from: payer.sheetId, to: payee.sheetId, coins });
    return [{ from: payer.character, to: payee.character, amount: `${coins} cp`, reason: "owed" }, enter];
  }

  async join(who) {
    const last = this.table.ledger.state.sheets.find(({ id }) => id === this.#lastMade.get(who)?.id);
    const isEarned = last?.dead && this.finished >= this.#lastMade.get(who).after + 10;
    await this.run(who, "join", { name: `Hero ${++this.#names}` });
    const { sheetId } = this.seatOf(who);
    if (this.opening.has(sheetId)) return;
    this.opening.set(sheetId, !last || isEarned ? STARTING_COINS : 0);
    this.#lastMade.set(who, { id: sheetId, after: this.finished });
    if (!last?.dead || isEarned) return;
    const coins = Math.min(STARTING_COINS, this.balanceOf(last.id));
    this.payments.push({ turn: this.finished + 1, from: last.id, to: sheetId, coins });
    this.inherited += coins;
  }

  async die(who) {
    await this.run(who, "character set", { part: "dead", value: "yes" });
    await this.join(who);
  }

  refill(who) {
    const { sheetId } = this.seatOf(who);
    return this.run(who, "character set", {
      part: "coins",
      value: `${Math.max(this.balanceOf(sheetId), this.opening.get(sheetId))} cp`,
    });
  }

  async pay(one, turn = this.finished + 1) {
    const [{ to, amount }, enter] = this.plan(one);
    const interaction = this.world.discord.command(this.channel, this.people[one.from], "pay", { to, amount });
    enter(turn, await eventually(() => interaction.text));
  }

  async whisper(one) {
    const [input, enter] = this.plan(one);
    this.world.claude.will(tools(["pay", input]), "So be it.");
    await this.run(one.from, "whisper", { message: "I pay." });
    enter(this.finished + 1, this.world.claude.calls.at(-1).results[0].content);
  }

  /** Players pay while the DM thinks, and the DM then spends from the purse as they have left it. */
  async turn(one, { meanwhile, toSpeaker }) {
    const { claude, discord } = this.world;
    const [{ wait, release }, call, uses] = [latch(), claude.calls.length, []];
    claude.will({ uses, wait }, "So be it.");
    discord.say(this.channel, this.people[one.from], "I pay what I owe.");
    await eventually(() => claude.calls[call]);
    for (const other of meanwhile) await this.pay({ ...other, to: toSpeaker ? one.from : other.to }, this.finished + 2);
    const [input, enter] = this.plan(one);
    uses.push(["pay", input]);
    release();
    await this.world.settle();
    enter(++this.finished, claude.calls.at(-1).results[0].content);
  }

  async rewind(back) {
    const turn = Math.max(1, this.finished - back);
    const { answers } = await this.run(this.world.gm, "rewind", { turn });
    if (!answers[0].buttons.length) return;
    await this.world.press(this.world.gm, "ewind", answers[0]);
    this.beforeRewind = { payments: this.payments, finished: this.finished };
    Object.assign(this, { payments: this.payments.filter((one) => one.turn <= turn), finished: turn });
  }

  async undo() {
    if (!this.beforeRewind) return;
    await this.world.rewind({ undo: true }, this.channel);
    Object.assign(this, this.beforeRewind, { beforeRewind: undefined });
  }
}

it("makes and loses no coin, whoever dies and whatever is joined, whispered, paid in mid-turn, rewound and undone", async ({
  world,
}) => {
  await world.seat();
  let [paid, inherited] = [0, 0];
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 30, size: "max" }), async (steps) => {
      const game = new Game(world);
      await game.start();
      for (const one of steps) {
        const [[name, value]] = Object.entries(one);
        await game[name](value, name === "turn" ? one : undefined);
        await world.settle();
        const purses = game.table.ledger.state.sheets.map(({ id, purse }) => [id, worth(purse)]);
        expect(new Map(purses)).toEqual(new Map([...game.opening.keys()].map((id) => [id, game.balanceOf(id)])));
      }
      paid += game.payments.length;
      inherited += game.inherited;
    }),
    { seed: 6, numRuns: 6, endOnFailure: true },
  );
  expect(paid).toBeGreaterThan(10);
  expect(inherited).toBeGreaterThan(0);
}, 240_000);
