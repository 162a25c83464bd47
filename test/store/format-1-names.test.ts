import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { withCampaign } from "../../src/store/campaign-store.js";
import { Sqlite } from "../../src/store/sqlite.js";
import { planUndo, undo } from "../../src/store/timeline.js";
import { it } from "../support/fixtures.js";

const created = (name, kind = "character") => ({ type: "created", sheet: { name, kind, hp: 10, maxHp: 10 } });
const hit = (who) => ({ type: "hp", who, change: -3, absorbed: 0, before: 10, after: 7, maxHp: 10, reason: "" });
const hpOf = ({ state }) => state.sheets.map(({ name, hp }) => `${name} ${hp}`);

/** A step is a turn and its event, or the turn that a rewind goes back to. */
function writeFormat1(folder, steps) {
  const db = new Sqlite(join(folder, "state.db"));
  db.exec(readFileSync(packagePath("migrations/campaign/001-first-format.sql"), "utf8"));
  db.exec("PRAGMA user_version = 1; INSERT INTO books VALUES (1, '{}', 0)");
  const entry = db.prepare("INSERT INTO entry (turn, type, body, at) VALUES (?, 'event', ?, 0)");
  const cut = db.prepare("INSERT INTO cut SELECT NULL, 'rewind', 0, max(id), ?, 1 FROM entry");
  for (const [turn, event] of steps)
    if (event) entry.run(turn, JSON.stringify({ type: "event", event, reported: true }));
    else cut.run(turn);
  db.close();
}

it("books a rewound event on the sheet that had its name when it happened", ({ folder }) => {
  const rename = { type: "renamed", who: "Mira", name: "Zed", reason: "" };
  writeFormat1(folder, [[0, created("Mira")], [1, rename], [0], [1, created("Zed", "monster")], [1, hit("Zed")], [0]]);
  withCampaign(folder, ({ ledger }) => {
    undo(ledger, planUndo(ledger));
    expect(hpOf(ledger)).toEqual(["Mira 10", "Zed 7"]);
  });
});

it("gives a monster and a later character of one name different ids", ({ folder }) => {
  const left = { type: "left", who: "Rat" };
  writeFormat1(folder, [
    [1, created("Rat", "monster")],
    [1, hit("Rat")],
    [1, left],
    [0, created("Rat")],
  ]);
  withCampaign(folder, ({ ledger }) => {
    const ids = ledger.turns(0, 1).flatMap(({ body }) => body.event.sheet?.id ?? []);
    expect([new Set(ids).size, hpOf(ledger)]).toEqual([2, ["Rat 10"]]);
  });
});
