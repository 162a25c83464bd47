// A 250-page PDF: its import, a search of it, and what it adds to a turn. Usage: npm run bench -- book
import { monitorEventLoopDelay } from "node:perf_hooks";
import { searchReferences } from "../src/dm/memory/references.js";
import { startFrom } from "../test/archive/support.js";
import { tools } from "../test/stand-ins/claude.js";
import { bookOf } from "../test/support/books.js";
import { World } from "../test/support/world.js";
import { median } from "./support/measure.js";
import { seeded, wordOf } from "./support/random.js";

const PAGES = 250;
const SEARCHES = 101;
const random = seeded("book");
const words = (count) => Array.from({ length: count }, () => wordOf(random)).join(" ");
const book = bookOf(PAGES, () => words(8));

const world = await World.create();
await world.start();
const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
const began = performance.now();
const { answers } = await startFrom(world, "mill.pdf", book);
const seconds = (performance.now() - began) / 1000;
delay.disable();

const times = [];
for (let i = 0; i <= SEARCHES; i++) {
  const start = performance.now();
  const { passages } = await searchReferences(world.table().campaign, words(3), { isDm: true });
  if (!passages.length) throw new Error("A search found nothing.");
  times.push(performance.now() - start);
}
const [first, ...later] = times;

async function bytesOfTalk(channel) {
  await world.run(world.ann, "join", { name: "Wren" }, channel);
  const [call] = await world.say(world.ann, "I look around.", [], channel);
  return call.bytes;
}
const atOpening = await bytesOfTalk(world.channel);
await world.say(world.ann, "We go down.", [tools(["read", { path: "mill.pdf#Room 137", here: true }])]);
const [deep] = await world.say(world.ann, "I look around.");
const starter = world.newChannel();
await world.run(world.gm, "campaign start", { template: "salt-stair" }, starter);

console.table({
  "the PDF, kB": Math.round(book.length / 1000),
  "import, s": Number(seconds.toFixed(1)),
  "progress messages": answers[0].history.filter((text) => text.includes(`of ${PAGES}`)).length,
  "longest pause, ms": Math.round(delay.max / 1e6),
  "first search, ms": Math.round(first),
  "search, median ms": median(later),
  "search, 95th percentile ms": Math.round(later.toSorted((a, b) => a - b)[95]),
  "bytes, first turn": atOpening,
  "bytes, third turn, in room 137": deep.bytes,
  "bytes, first turn of the 5e starter": await bytesOfTalk(starter),
});
await world.close();
