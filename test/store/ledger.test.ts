import fc from "fast-check";
import { describe, expect } from "vitest";
import { newId } from "../../src/base/ids.js";
import { narrationOf } from "../../src/dm/turn.js";
import { Batch } from "../../src/game/batch.js";
import { CAMPAIGN_FORMATS } from "../../src/store/campaign-store.js";
import { eventEntries } from "../../src/store/entries.js";
import { ENTRIES_PER_SNAPSHOT, WritableLedger } from "../../src/store/ledger.js";
import { openDatabase } from "../../src/store/open.js";
import { planUndo, rewind, undo } from "../../src/store/timeline.js";
import { Refusal } from "../../src/text/refusal.js";
import { parseSettings } from "../campaign/parse-settings.js";
import { it } from "../support/fixtures.js";

const { rules, defaultSheet } = parseSettings({});
const START = { hp: 10, coins: 20 };

/** Keeps the books with a pencil: whole copies of plain numbers, with no events, no folding and no snapshots. */
class Account {
  sheets = {};
  /** These are the sheets as each turn ended. */
  turns = [{}];
  undoable = [];
  joined = {};

  join(id) {
    this.joined[id] = { name: id, ...START };
    this.#restore(this.sheets);
  }

  hurt(id, change) {
    this.sheets[id].hp = Math.min(START.hp, Math.max(0, this.sheets[id].hp + change));
  }

  pay(from, to, amount) {
    if (from === to || this.sheets[from]?.coins < amount) return;
    if (from) this.sheets[from].coins -= amount;
    if (to) this.sheets[to].coins += amount;
  }

  endTurn() {
    this.turns.push(structuredClone(this.sheets));
  }

  rewind(turn, id) {
    this.undoable.push({ id, sheets: this.sheets, turns: this.turns });
    this.turns = this.turns.slice(0, turn + 1);
    this.#restore(this.turns[turn]);
  }

  undo() {
    const { sheets, turns } = this.undoable.pop();
    this.turns = turns;
    this.#restore(sheets);
  }

  /** Nobody who has joined is ever rewound away. */
  #restore(sheets) {
    this.sheets = structuredClone({ ...this.joined, ...sheets });
  }
}

const someone = fc.nat(20);
const move = fc.oneof(
  { weight: 4, arbitrary: fc.record({ hurt: someone, by: fc.integer({ min: -7, max: 7 }) }) },
  { weight: 4, arbitrary: fc.record({ from: someone, to: someone, pay: fc.integer({ min: 1, max: 25 }) }) },
  { weight: 4, arbitrary: fc.record({ filler: fc.constantFrom(0, 0, 90, 200) }) },
  fc.record({ rename: someone }),
  fc.record({ join: fc.constant(true) }),
  fc.record({ rewind: fc.nat(30) }),
  fc.record({ undo: fc.constant(true) }),
);

it("stores the sheets that an independent account gives, across snapshots, renames, rewinds and late joiners", () => {
  let snapshots = 0;
  fc.assert(
    fc.property(fc.array(move, { minLength: 30, maxLength: 60 }), (moves) => {
      const ledger = new WritableLedger(openDatabase(":memory:", CAMPAIGN_FORMATS));
      const account = new Account();
      const join = (id) => {
        ledger.append(eventEntries([{ type: "created", sheet: { ...defaultSheet, id, name: id } }]), { turn: 0 });
        account.join(id);
      };
      const act = (name, input) => {
        const [{ state }, turn] = [ledger, ledger.lastTurn + 1];
        const context = { state, rules, turn, lastPlayed: 0, party: [], newId, actor: { role: "gm", speakers: [] } };
        try {
          ledger.append(eventEntries(new Batch(context, () => 1).performAgreed(name, { ...input, reason: "" })), {
            turn,
          });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      };
      for (const id of ["first", "second"]) join(id);
      for (const [step, one] of moves.entries()) {
        const ids = Object.keys(account.sheets);
        const idOf = (n, orWorld = 0) => ids[n % (ids.length + orWorld)];
        const nameOf = (id) => account.sheets[id]?.name ?? "the world";
        if ("hurt" in one) {
          act(one.by < 0 ? "damage" : "heal", { who: nameOf(idOf(one.hurt)), amount: String(Math.abs(one.by)) });
          account.hurt(idOf(one.hurt), one.by);
        } else if ("pay" in one) {
          const [from, to] = [idOf(one.from, 1), idOf(one.to, 1)];
          act("pay", { from: nameOf(from), to: nameOf(to), amount: `${one.pay} cp` });
          account.pay(from, to, one.pay);
        } else if ("rename" in one) {
          act("edit", { who: nameOf(idOf(one.rename)), name: `Name ${step}` });
          account.sheets[idOf(one.rename)].name = `Name ${step}`;
        } else if ("filler" in one) {
          const entries = Array(one.filler).fill({ type: "erased" });
          ledger.append([...entries, narrationOf("passed")], { turn: ledger.lastTurn + 1 });
          account.endTurn();
        } else if (one.join) join(`late ${step}`);
        else if ("rewind" in one) {
          const turn = one.rewind % account.turns.length;
          account.rewind(turn, rewind(ledger, turn));
        } else if (account.undoable.length) {
          undo(ledger, planUndo(ledger, account.undoable.at(-1).id));
          account.undo();
        }
        expect(ledger.db.all("SELECT name, hp, coins FROM sheet")).toEqual(Object.values(account.sheets));
      }
      snapshots += Math.floor(ledger.head / ENTRIES_PER_SNAPSHOT);
      ledger.db.close();
    }),
  );
  expect(snapshots).toBeGreaterThan(100);
});

describe("work that watches the history up to turn 2", () => {
  const note = (by) => ({ type: "note", key: "k", about: "Odo", text: "He lies.", by });
  it.each([
    ["a rewind to turn 1", true, (ledger) => rewind(ledger, 1)],
    ["a rewind to turn 2", false, (ledger) => rewind(ledger, 2)],
    ["an erasure in turn 2", true, (ledger) => ledger.overwrite(ledger.turns(2)[0], { type: "erased" })],
    ["an erasure in turn 3", false, (ledger) => ledger.overwrite(ledger.turns(3)[0], { type: "erased" })],
    ["a retelling", true, (ledger) => ledger.append([narrationOf("narrated", "Again.")], { turn: 2 })],
    ["a person's correction", true, (ledger) => ledger.append([note("gm")], { turn: 1 })],
    ["the archivist's note", false, (ledger) => ledger.append([note("archivist")], { turn: 1 })],
  ])("after %s is stale: %s", async (_, stale, change) => {
    const ledger = new WritableLedger(openDatabase(":memory:", CAMPAIGN_FORMATS));
    for (const turn of [1, 2, 3]) ledger.append([narrationOf("narrated", "So.")], { turn });
    await ledger.watch(2, async (signal) => {
      change(ledger);
      expect(signal.aborted).toBe(stale);
    });
  });
});

it("gives a stored sheet the defaults of fields that it was saved without", () => {
  const ledger = new WritableLedger(openDatabase(":memory:", CAMPAIGN_FORMATS));
  const sheets = [{ id: "a", name: "Mira", kind: "character", hp: 1, maxHp: 1 }];
  ledger.db.run("INSERT INTO books VALUES (1, ?, 0)", JSON.stringify({ sheets }));
  expect(ledger.state).toMatchObject({ clock: 0, checks: [], sheets: [{ items: [], tempHp: 0 }] });
});
