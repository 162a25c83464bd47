// Edits and deletes old messages of a long campaign, and forgets its only player: npm run bench -- erasure [turns]
import { monitorEventLoopDelay } from "node:perf_hooks";
import { message, narration, step } from "../test/dm/memory/support.js";
import { World } from "../test/support/world.js";
import { storyteller } from "./support/story.js";

const turns = Number(process.argv[2] ?? 10_000);
const world = await World.create();
await world.seat();
const first = [];
for (const text of ["I open the dor.", "My number is 555-0199."]) {
  first.push(world.discord.say(world.channel, world.ann, text));
  await world.settle();
}

// The summaries are like those of format 1, which an erasure has to read.
const { ledger } = world.table();
const teller = storyteller(1);
ledger.db.transaction(() => {
  for (let turn = ledger.lastTurn + 1; turn <= turns; turn++) {
    const played = teller.turn(turn);
    const lookup = turn % 20 ? [] : [step("search", { query: "key" }, played.message, { lookup: "history" })];
    const bodies = [message(played.message, { user: world.ann.id }), ...lookup, narration(played.replies.at(-1))];
    for (let width = 8; turn % width === 0; width *= 8)
      bodies.push({ type: "summary", from: turn - width + 1, text: teller.background({ body: {} }) });
    ledger.append([...bodies, ...(turn % 8 ? [] : [{ type: "notesTaken", from: turn - 7 }])], { turn });
  }
});
ledger.db.connection.pragma("wal_checkpoint(TRUNCATE)");

const figures = {};
async function measure(name, work) {
  const [stalls, start, calls] = [monitorEventLoopDelay(), performance.now(), world.claude.backgroundCalls.length];
  stalls.enable();
  await new Promise((resolve) => setTimeout(resolve, 30));
  await work();
  await world.settle();
  stalls.disable();
  figures[name] = {
    seconds: Number(((performance.now() - start) / 1000).toFixed(1)),
    "longest stall, ms": Math.round(stalls.max / 1e6),
    "model calls": world.claude.backgroundCalls.length - calls,
  };
}

await measure("edit turn 1", () => world.discord.edit(first[0], "I open the door."));
await measure("delete turn 2", () => world.discord.delete(first[1]));
await measure("/forget, and one more turn", async () => {
  await world.run(world.ann, "forget");
  await world.press(world.ann, "Erase");
  await world.say(world.ben, "On.");
});
console.table(figures);
await world.close();
