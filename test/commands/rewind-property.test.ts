import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, stew } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

const DEEDS = [
  [],
  [bite],
  [stew],
  [["heal", { who: "Mira", amount: "4", reason: "herbs" }]],
  [["remember", { about: "Odo", note: "Odo fears geese" }]],
  [["search", { query: "Odo" }]],
  [
    // A creature's nerve goes by its id, which differs between the two campaigns.
    ["spawn", { name: "Rat", hp: 4, defense: 2, orders: "fight to the death" }],
    ["fight", { step: "start" }],
  ],
  [["attack", { who: "Mira", target: "Rat", bonus: 2, damage: "1d4" }]],
  [["roll", { dice: "1d20", reason: "Climb", who: "Mira", dc: 10, ask: true }]],
];
const turn = fc.record({
  deed: fc.nat(DEEDS.length - 1),
  mark: fc.nat(999),
  lead: fc.constantFrom("nothing", "nothing", "roll", "whisper"),
});
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ play: fc.array(turn, { minLength: 1, maxLength: 9, size: "max" }) }) },
  { weight: 1, arbitrary: fc.record({ rewind: fc.nat(12) }) },
  { weight: 1, arbitrary: fc.record({ branch: fc.nat(12) }) },
  { weight: 1, arbitrary: fc.constant({ undo: true }) },
);

/** Depends on all that it is sent, so that a summary or a note of undone turns would show. */
function backgroundModel({ body, text }) {
  const digest = createHash("sha1").update(text).digest("hex");
  return body.system.includes("archivist") ? JSON.stringify({ notes: [{ about: "Odo", note: digest }] }) : digest;
}

async function freshCampaign(world) {
  const channel = world.newChannel();
  world.place({}, channel);
  await world.run(world.ann, "join", { name: "Mira" }, channel);
  return channel;
}

/** With `eager`, a turn's roll is made while the DM is still narrating the turn before. */
async function play(world, channel, turns, eager) {
  const roll = ({ mark }) => world.discord.command(channel, world.ann, "roll", { arguments: `1d6+${mark}` });
  for (const [index, one] of turns.entries()) {
    const { deed, mark, lead } = one;
    if (lead === "roll" && !(eager && index)) await world.finished(roll(one));
    if (lead === "whisper") {
      world.claude.will(tools(stew), "I see.");
      await world.run(world.ann, "whisper", { message: `Psst, thing${mark}.` }, channel);
    }
    const { wait, release } = latch();
    const lastCall = world.claude.calls.length + DEEDS[deed].length;
    world.claude.will(...DEEDS[deed].map((use) => tools(use)), { text: `Odo shrugs at thing${mark}.`, wait });
    world.discord.say(channel, world.ann, `I ask Odo of thing${mark}.`);
    if (eager && turns[index + 1]?.lead === "roll") {
      await eventually(() => world.claude.calls[lastCall]);
      const rolled = roll(turns[index + 1]);
      await eventually(() => rolled.acknowledged);
    }
    release();
    await world.settle();
  }
}

/** The books, the next turn's request and the next whisper's, with random ids numbered in order. */
async function outcome(world, channel) {
  const { state } = world.table(channel).ledger;
  await world.say(world.ann, "What of Odo?", ["Well."], channel);
  world.claude.will("Well.");
  await world.run(world.ann, "whisper", { message: "And Odo?" }, channel);
  const requests = world.claude.calls.slice(-2).map(({ body }) => body);
  const ids = [];
  const numbered = (id) => `"id ${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}"`;
  return JSON.parse(JSON.stringify([state, requests]).replace(/"[\w-]{12}"(?!:)/g, numbered));
}

it("after any play, rewind and branch, equals a campaign that played only the surviving turns", async ({ world }) => {
  await world.seat();
  world.dice = { shift: () => 3 };
  world.claude.background = backgroundModel;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16, size: "max" }), async (steps) => {
      let [channel, turns, undoable] = [await freshCampaign(world), [], []];
      for (const one of steps) {
        if (one.play) {
          await play(world, channel, one.play, true);
          turns = [...turns, ...one.play];
        } else if (one.undo && undoable.length) {
          const { marker, before } = undoable.pop();
          turns = before;
          const { answers } = await world.press(world.gm, "Undo", marker);
          await world.press(world.gm, "Undo", answers[0]);
        } else if ("branch" in one) {
          [turns, undoable] = [turns.slice(0, Math.max(0, turns.length - one.branch)), []];
          channel = await world.branch({ name: "fork", turn: turns.length }, channel);
        } else if ("rewind" in one && turns.length) {
          const before = turns;
          turns = turns.slice(0, -1 - one.rewind);
          await world.rewind({ turn: turns.length }, channel);
          const marker = world.discord.posts(channel).findLast(({ text }) => text.includes("took back"));
          undoable.push({ marker, before });
        }
      }
      const straight = await freshCampaign(world);
      await play(world, straight, turns, false);
      expect(await outcome(world, channel)).toEqual(await outcome(world, straight));
    }),
    { numRuns: 4, endOnFailure: true },
  );
}, 240_000);
