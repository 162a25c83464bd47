// How long a fight's map takes to lay out and draw, and whether memory stays flat over 1,000 of them. Build first.
// `npm run bench -- map docs/map.png` writes the README's picture instead.

import { writeFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { pictureOf } from "../src/delivery/map/picture.js";
import { PLACES } from "../src/game/board/layout/kinds.js";
import { mapOf, several, withToken } from "../test/support/maps.js";

const MAPS = 1000;
const places = Object.keys(PLACES);
const FIGHTS = {
  "8 creatures": {},
  "20 creatures": { foes: [...several(15, "Goblin"), ...several(1, "Hill Giant", 3)] },
  "110 creatures": { party: several(50, "Guard"), foes: several(60, "Zombie") },
};

async function timed(work) {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const result = await work();
  if (!result) throw new Error("A map was not drawn.");
  const { user, system } = process.cpuUsage(used);
  return [{ clock: performance.now() - started, processor: (user + system) / 1000 }, result];
}

function spread(times) {
  const at = (share, kind) =>
    Math.round(times.map((one) => one[kind]).sort((a, b) => a - b)[Math.floor(times.length * share)]);
  return ["clock", "processor"].map((kind) => `${at(0.5, kind)} / ${at(0.99, kind)} ms of ${kind}`).join(", ");
}
const megabytes = () => Math.round(process.memoryUsage.rss() / 2 ** 20);

async function writeExample(path) {
  const scene = { place: "forest", features: ["overturned cart", "stream", "campfire"] };
  const map = mapOf({ scene, foes: [...several(4, "Goblin"), ...several(1, "Ogre", 2)], seed: 7 });
  const changes = [
    { x: 7, y: 4, health: 2 },
    { current: true },
    { health: 3 },
    {},
    { x: 6, y: 3, health: 0 },
    { x: 7, y: 5, health: 1 },
    { x: 7, y: 7 },
    { x: 10, y: 2 },
    { x: 8, y: 4, health: 3 },
  ];
  const squares = Array.from({ length: 4 }, (_, at) => ({ x: 7 + (at % 2), y: 7 + Math.floor(at / 2) }));
  const played = changes.reduce((view, change, at) => withToken(view, at, change), map);
  writeFileSync(path, await pictureOf({ ...played, areas: [{ name: "Web", squares }] }));
}

async function measure() {
  const before = megabytes();
  const [first] = await timed(() => pictureOf(mapOf({ seed: -1 })));
  console.log(`the first map, with starting the thread: ${Math.round(first.clock)} ms`);
  const results = Object.keys(FIGHTS).map((name) => ({ name, layouts: [], drawings: [], bytes: 0 }));
  const memory = [];
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  for (let seed = 1; seed <= MAPS; seed++) {
    const result = results[seed % 10 ? seed % 2 : 2];
    const scene = { place: places[seed % places.length], features: ["altar", "two pillars", "pool"] };
    const [layout, map] = await timed(() => mapOf({ ...FIGHTS[result.name], scene, seed }));
    const [drawing, png] = await timed(() => pictureOf(map));
    result.layouts.push(layout);
    result.drawings.push(drawing);
    result.bytes = Math.max(result.bytes, png.length);
    if (seed % 200 === 0) memory.push(megabytes());
  }
  for (const { name, layouts, drawings, bytes } of results)
    console.log(
      `${name}, median / 99th percentile: layout ${spread(layouts)}; drawing ${spread(drawings)}; at most ${Math.round(bytes / 1000)} kB`,
    );
  console.log(`memory: ${before} MB before, then ${memory.join(", ")} MB after each 200 maps`);
  console.log(`longest stall, layouts included: ${Math.round(delay.max / 1e6)} ms`);
}

await (process.argv[2] ? writeExample(process.argv[2]) : measure());
