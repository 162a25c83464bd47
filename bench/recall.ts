/** How often a line brings its fact into the request, and how much else it brings. The method is in docs/performance.md. */

import { parseArgs } from "node:util";
import { loadCampaign } from "../src/campaign/campaign.js";
import { newNote } from "../src/dm/memory/notes.js";
import { MAX_SUMMARY_LENGTH } from "../src/dm/memory/summaries.js";
import { buildPrompt, requestFor } from "../src/dm/request.js";
import { narrationOf } from "../src/dm/turn.js";
import { CAMPAIGN_FORMATS } from "../src/store/campaign-store.js";
import type { Body } from "../src/store/entries.js";
import { WritableLedger } from "../src/store/ledger.js";
import { openDatabase } from "../src/store/open.js";
import { nextToSummarise } from "../src/store/summaries.js";
import { CHINESE, ENGLISH, type Language } from "./support/recall-facts.js";

const { values: options } = parseArgs({
  options: {
    turns: { type: "string", default: "2000" },
    seed: { type: "string", default: "1" },
    tuning: { type: "boolean", default: false },
  },
});
const TURNS = Number(options.turns);
const FACTS_PER_LANGUAGE = 100;
const PARAPHRASED = "paraphrased";
const SOURCES = ["a note", "a note", "narration only", "a player's line only"];

let seed = Number(options.seed);
function below(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const pick = <T>(items: T[]): T => items[below(items.length)] as T;
const shuffled = <T>(items: T[]): T[] =>
  items
    .map((item) => ({ item, order: below(1e9) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
const pairs = (firsts: string[], seconds: string[], joint: string): string[] =>
  shuffled(firsts.flatMap((first) => seconds.map((second) => first + joint + second)));
const fill = (template: string, slots: Record<string, string>): string =>
  template.replace(/\{(\w+)\}/g, (_, slot: string) => slots[slot] ?? "");

/** The DM said `after` just before the question. */
type Question = { text: string; after?: string };

interface Fact {
  language: Language;
  heldOut: boolean;
  source: string;
  who: string;
  statements: { turn: number; text: string }[];
  questions: Record<string, Question>;
  key?: string;
}

function plant(language: Language): Fact[] {
  const names = pairs(...language.syllables, "");
  const things = pairs(language.kinds, language.objects, language.space);
  return Array.from({ length: FACTS_PER_LANGUAGE }, (_, i) => {
    const heldOut = i % 2 === 1;
    const wording = pick(heldOut ? language.heldOut : language.tuning);
    const [value = "", newValue = ""] = shuffled(language.places);
    const slots = { who: names[i] ?? "", thing: things[i] ?? "", trade: pick(language.trades), value };
    const turn = 1 + below(TURNS - 1);
    const change = { turn: turn + 1 + below(TURNS - turn), text: fill(wording.changed, { ...slots, value: newValue }) };
    return {
      language,
      heldOut,
      source: pick(SOURCES),
      who: slots.who,
      statements: [{ turn, text: fill(wording.stated, slots) }, ...(below(4) ? [] : [change])],
      questions: {
        named: { text: fill(wording.named, slots) },
        described: { text: fill(wording.described, slots) },
        "follow-up": { text: language.followUp.question, after: fill(language.followUp.after, slots) },
        [PARAPHRASED]: {
          text: fill(language.paraphrase, {
            other: language.synonyms[language.objects.findIndex((one) => slots.thing.endsWith(one))] ?? "",
          }),
        },
      },
    };
  });
}

const facts = [ENGLISH, CHINESE].flatMap(plant);
const statements = facts.flatMap((fact) => fact.statements.map((statement) => ({ ...statement, fact })));
const ledger = new WritableLedger(openDatabase(":memory:", CAMPAIGN_FORMATS));
const campaign = loadCampaign({});
const message = (text: string): Body => ({
  type: "message",
  user: "ann",
  sheetId: "Mira",
  who: "Mira",
  text,
  startsTurn: true,
});

function filler(language: Language, templates: string[]): string {
  const { trades, kinds, objects, places } = language;
  const { who } = pick(facts.filter((fact) => fact.language === language));
  const slots = { who, trade: pick(trades), kind: pick(kinds), object: pick(objects), value: pick(places) };
  return fill(pick(templates), slots);
}

function play(turn: number): void {
  const planted = statements.filter((statement) => statement.turn === turn);
  const language = planted[0]?.fact.language ?? pick([ENGLISH, CHINESE]);
  const from = (source: string): string[] =>
    planted.filter(({ fact }) => fact.source === source).map(({ text }) => text);
  const scenery = Array.from({ length: 8 }, () => filler(language, language.scenery));
  const notes = planted
    .filter(({ fact }) => fact.source === "a note")
    .map(({ fact, text }) => {
      // Half the time the DM forgets to say which note a change replaces.
      const note = newNote(ledger, turn, {
        about: fact.who,
        text,
        by: "dm",
        replaces: below(2) ? fact.key : undefined,
      });
      fact.key = note.key;
      return note;
    });
  const narration = shuffled([...scenery, ...from("a note"), ...from("narration only")]).join(language.space);
  const line = [filler(language, language.lines), ...from("a player's line only")].join(language.space);
  ledger.append([message(line), ...notes, narrationOf("narrated", narration)], { turn });
}

/** A summariser as good as can be: it spends all its room on the planted facts, newest first. */
function summarise(): void {
  for (let job = nextToSummarise(ledger); job; job = nextToSummarise(ledger)) {
    const { from, through } = job;
    const covered = statements.filter(({ turn }) => turn >= from && turn <= through).sort((a, b) => b.turn - a.turn);
    const text = covered.map((statement) => statement.text).join(" ");
    ledger.append([{ type: "summary", from, text: text.slice(0, MAX_SUMMARY_LENGTH) }], { turn: through });
  }
}

function ask({ text, after }: Question): { request: string; baseline: string; ms: number } {
  const turn = TURNS + (after ? 2 : 1);
  ledger.db.run("BEGIN");
  if (after) ledger.append([message("…"), narrationOf("narrated", after)], { turn: turn - 1 });
  ledger.append([message(text)], { turn });
  const speakers = [{ user: "ann", sheetId: "Mira", who: "Mira" }];
  const model = { name: "any", effort: "low" } as const;
  const started = performance.now();
  const prompt = buildPrompt({
    campaign,
    ledger,
    model,
    turn,
    whisper: null,
    speakers,
    played: [],
    remarks: [],
    images: [],
  });
  const request = JSON.stringify(requestFor(prompt, [], 4096));
  const ms = performance.now() - started;
  ledger.db.run("ROLLBACK");
  return { request, baseline: request.replace(/<memory>\\n.*<\/memory>/, ""), ms };
}

for (let turn = 1; turn <= TURNS; turn++) {
  play(turn);
  summarise();
}

const results = facts
  .filter(({ heldOut }) => heldOut !== options.tuning)
  .flatMap((fact) =>
    Object.entries(fact.questions).map(([style, question]) => {
      const { request, baseline, ms } = ask(question);
      const current = fact.statements.at(-1)?.text ?? "";
      const language = fact.language === ENGLISH ? "English" : "Chinese";
      const changed = fact.statements.length > 1 ? ["later changed"] : [];
      const groups =
        style === PARAPHRASED ? [style] : ["all but paraphrased", language, style, fact.source, ...changed];
      const sent = request.match(/<(note|earlier) .*?<\/\1>/g) ?? [];
      const relevant = sent.filter((item) => fact.statements.some(({ text }) => item.includes(text)));
      const found = request.includes(current);
      if (options.tuning && !found && style !== PARAPHRASED)
        console.log(`missed (${fact.source}): ${question.text} -> ${current}`);
      const unaided = request.replace(/<summary .*<\/summary>/, "").includes(current);
      return {
        groups,
        sent,
        relevant,
        found,
        unaided,
        baseline: baseline.includes(current),
        bytes: Buffer.byteLength(request),
        ms,
      };
    }),
  );

console.log(`${options.tuning ? "Tuning" : "Held-out"} facts after ${TURNS} turns, seed ${options.seed}`);
console.table(
  Object.fromEntries(
    [...new Set(results.flatMap(({ groups }) => groups))].sort().map((group) => {
      const rows = results.filter(({ groups }) => groups.includes(group));
      const share = (column: "found" | "unaided" | "baseline"): string =>
        `${((100 * rows.filter((row) => row[column]).length) / rows.length).toFixed(1)}%`;
      const sent = rows.flatMap((row) => row.sent);
      return [
        group,
        {
          questions: rows.length,
          recalled: share("found"),
          "without summaries": share("unaided"),
          baseline: share("baseline"),
          relevant: `${((100 * rows.flatMap((row) => row.relevant).length) / sent.length).toFixed(1)}%`,
          "items sent": Number((sent.length / rows.length).toFixed(1)),
          "bytes sent": Math.round(Buffer.byteLength(sent.join("")) / rows.length),
        },
      ];
    }),
  ),
);
const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
console.log(`Largest request ${Math.max(...results.map(({ bytes }) => bytes))} bytes`);
console.log(`Median time to build one ${times[times.length >> 1]?.toFixed(1)} ms`);
