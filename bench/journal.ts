// Times what the journal costs a turn and /journal as a campaign grows: npm run bench -- journal [turns]
import { SECTION_NAMES, sectionItems } from "../src/chronicle/journal.js";
import { journalForDm } from "../src/dm/memory/journal.js";
import { JOURNAL_KINDS } from "../src/store/entries.js";
import { eraseUser } from "../src/store/erasure.js";
import { journalKey } from "../src/store/indexing.js";
import { openThreads } from "../src/store/journal.js";
import { Story } from "../test/dm/memory/support.js";

const turns = Number(process.argv[2] ?? 10_000);
const story = new Story();
const { ledger } = story;

function medianMs(work) {
  const times = Array.from({ length: 51 }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Number(times.sort((a, b) => a - b)[25].toFixed(2));
}

const figures = {};
for (let block = 1; 8 * block <= turns; block++) {
  story.walk(8);
  const turn = ledger.lastTurn;
  const item = (kind, number, done) => {
    const name = `${kind} ${number}`;
    return { type: "journal", key: journalKey(kind, name), kind, name, text: "Words. ".repeat(15), done, since: turn };
  };
  // Each block adds an item of every kind, and finishes the threads of three blocks before.
  const items = JOURNAL_KINDS.flatMap((kind) => [item(kind, block, false), item(kind, block - 3, true)]);
  ledger.append(items, { turn });
  ledger.append([{ type: "notesTaken", from: turn - 7, open: openThreads(ledger).map(({ key }) => key) }], { turn });
  if (turn === 400 || turn + 8 > turns)
    figures[`${turn} turns`] = {
      "a turn, ms": medianMs(() => journalForDm(ledger, 4200)),
      "a page, ms": medianMs(() => SECTION_NAMES.map((section) => sectionItems(ledger, section, 40))),
    };
}
// A correction of the first item may be echoed in any later one.
const words = { name: "Words of Zed", text: "Zed has the words.", user: "zed" };
ledger.append([{ type: "journal", key: journalKey("quest", "quest 1"), kind: "quest", ...words }], { turn: 8 });
const steps = eraseUser(ledger, { user: "zed", at: Date.now() });
let longest = 0;
for (let isDone = false; !isDone; ) {
  const start = performance.now();
  isDone = steps.next().done;
  longest = Math.max(longest, performance.now() - start);
}
console.table(figures);
console.log(`The longest step of erasing an early correction took ${longest.toFixed(0)} ms.`);
