// Seeded fights that between them use every SRD monster and every class. Usage: npm run bench -- fights [count] [first seed]
import { isDeepStrictEqual } from "node:util";
import { CLASSES, MONSTERS, playSkirmish } from "../test/systems/fifth/combat/skirmish.js";
import { median } from "./support/measure.js";

const [count = 2000, first = 0] = process.argv.slice(2).map(Number);
const [faults, rounds, endings] = [[], [], { won: 0, lost: 0, stopped: 0 }];
let refused = 0;
for (let seed = first; seed < first + count; seed++) {
  const fight = playSkirmish(seed);
  const found = [
    ...fight.faults,
    ...(isDeepStrictEqual(...[fight.books, fight.replayed].map(asStored)) ? [] : ["replay differs"]),
  ];
  faults.push(...[...new Set(found)].map((fault) => `seed ${seed}: ${fault}`));
  for (const refusal of fight.refusals) console.log(`seed ${seed} offered what was refused: ${refusal}`);
  refused += fight.refusals.length;
  rounds.push(fight.rounds);
  endings[fight.events.findLast(({ type }) => type === "fightEnded")?.outcome]++;
}

function asStored(books) {
  return JSON.parse(JSON.stringify(books ?? null));
}

console.table({
  fights: count,
  monsters: Math.min(count, MONSTERS.length),
  classes: CLASSES.length,
  ...endings,
  "median rounds": median(rounds),
  "most rounds": Math.max(...rounds),
  "options refused": refused,
  faults: faults.length,
});
console.log(faults.join("\n"));
process.exit(faults.length ? 1 : 0);
