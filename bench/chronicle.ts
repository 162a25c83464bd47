// How long a chronicle of 10,000 turns takes, and how long it holds up the bot's own thread. Build first.

import { rmSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { FORMATS } from "../src/chronicle/formats.js";
import { writeChronicleInWorker } from "../src/chronicle/in-worker.js";
import { cryptoChance, rollDice } from "../src/dice/index.js";
import { CampaignStore } from "../src/store/campaign-store.js";
import { eventEntries } from "../src/store/entries.js";
import { parseSettings } from "../test/campaign/parse-settings.js";
import { makeTempFolder } from "../test/support/files.js";

const TURNS = 10_000;
const NAMES = ["Mira", "Wren", "Tobias", "艾玲"];
const { defaultSheet } = parseSettings({});

// Made-up words, which zip worse than real prose does.
const word = () => Array.from({ length: 1 + cryptoChance(6) }, () => (9 + cryptoChance(26)).toString(36)).join("");
const vocabulary = Array.from({ length: 3000 }, word);
const words = (count) => Array.from({ length: count }, () => vocabulary[cryptoChance(3000) - 1]).join(" ");

function turnEntries(turn) {
  const who = NAMES[turn % NAMES.length];
  const change = cryptoChance(7) - 4;
  return [
    { type: "message", user: who, sheetId: who, who, text: words(15), startsTurn: true },
    { type: "toolCalls", calls: [{ name: "roll", input: {}, result: words(20), failed: false }] },
    ...eventEntries([
      {
        type: "rolled",
        sheetId: who,
        who,
        roll: rollDice("1d20+3", cryptoChance),
        dc: 12,
        verdict: { success: true },
        reason: words(2),
      },
      { type: "hp", sheetId: who, who, change, before: 5, after: 5 + change, maxHp: 10, reason: words(2) },
    ]),
    { type: "narration", text: `${words(60)}\n\n${words(50)}\n\n1. ${words(4)}\n2. ${words(4)}`, outcome: "narrated" },
  ];
}

const folder = makeTempFolder();
const store = CampaignStore.open(folder);
store.db.transaction(() => {
  const party = eventEntries(NAMES.map((name) => ({ type: "created", sheet: { ...defaultSheet, id: name, name } })));
  store.ledger.append(party, { turn: 0 });
  for (let turn = 1; turn <= TURNS; turn++) store.ledger.append(turnEntries(turn), { turn });
});

for (const format of FORMATS) {
  for (const maxBytes of [Infinity, 10 * 2 ** 20]) {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    const started = performance.now();
    const { name, data } = await writeChronicleInWorker({
      layers: { campaign: folder },
      options: { title: "Bench", locale: "en" },
      format,
      maxBytes,
    });
    delay.disable();
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    console.log(
      `${name}: ${(data.length / 1e6).toFixed(1)} MB, ${seconds} s, longest stall ${Math.round(delay.max / 1e6)} ms`,
    );
  }
}
console.log(`peak memory ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
store.close();
rmSync(folder, { recursive: true });
