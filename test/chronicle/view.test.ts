import { decodeHTML } from "entities";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { oneLine } from "../../src/base/strings.js";
import { chaptersOf } from "../../src/chronicle/chapters.js";
import { historyChart } from "../../src/chronicle/charts.js";
import { nearestFamily } from "../../src/chronicle/family.js";
import { luckOf } from "../../src/chronicle/luck.js";
import { renderPage } from "../../src/chronicle/page.js";
import { renderProse } from "../../src/chronicle/prose.js";
import { renderMarkdown } from "../../src/chronicle/transcript.js";
import { readChronicle } from "../../src/chronicle/view.js";
import { CAMPAIGN_FORMATS, CampaignStore } from "../../src/store/campaign-store.js";
import { WritableLedger } from "../../src/store/ledger.js";
import { openDatabase } from "../../src/store/open.js";
import { Properties } from "../../src/store/properties.js";
import { cutForFork } from "../../src/store/timeline.js";
import { parseSettings } from "../campaign/parse-settings.js";

const { rules, defaultSheet } = parseSettings({});
const event = (event, user) => ({ type: "event", event, reported: false, user });
const message = (text) => ({ type: "message", user: "1", sheetId: "Mira", who: "Mira", text, startsTurn: true });
const narration = (text) => ({ type: "narration", text, outcome: "narrated" });
const rolled = (who, face, more) => ({
  type: "rolled",
  sheetId: who,
  who,
  roll: { notation: "1d20", total: face, dice: [{ sides: 20, faces: [face] }] },
  reason: "",
  ...more,
});
const hp = (change) => ({
  type: "hp",
  sheetId: "Mira",
  who: "Mira",
  change,
  before: 10,
  after: 10 + change,
  maxHp: 10,
  reason: "",
});

function played(...turns) {
  const ledger = new WritableLedger(openDatabase(":memory:", CAMPAIGN_FORMATS));
  const start = [event({ type: "created", sheet: { ...defaultSheet, id: "Mira", name: "Mira" } })];
  for (const [turn, bodies] of [start, ...turns].entries()) ledger.append(bodies, { turn });
  return ledger;
}
const read = ({ db }, more) =>
  readChronicle(new CampaignStore(db), { title: "Inn", currency: rules.currency, locale: "en", ...more });

describe("the story", () => {
  it("holds only the messages and narrations that still stand", () => {
    const ledger = played(
      [
        { ...message("I knock."), replyTo: { ref: "1", text: "GONE" } },
        message(""),
        { type: "engineNote", text: "GONE", startsTurn: false },
        narration("GONE"),
        narration("It opens."),
        { type: "note", key: "1", about: "Odo", text: "GONE", by: "dm" },
        { type: "summary", from: 1, text: "GONE" },
      ],
      [message("GONE"), event(hp(-3)), narration("GONE")],
    );
    cutForFork(ledger, 1);
    const { chapters, party } = read(ledger);
    expect(chapters[0].turns.flatMap(({ passages }) => passages.map(({ text }) => text))).toEqual([
      "I knock.",
      "It opens.",
    ]);
    expect(party[0].hp).toEqual([{ turn: 0, value: 10 }]);
  });

  it("drops a skill's arguments when it rolled in secret", () => {
    const skill = {
      type: "skillUse",
      user: "1",
      sheetId: "Mira",
      who: "Mira",
      skill: "sneak",
      arguments: "HIDDEN",
      text: "body",
    };
    const { chapters } = read(played([skill, event(rolled("Mira", 3, { secret: true }), "1")]));
    expect(chapters[0].first.passages).toMatchObject([{ text: "/sneak" }]);
  });
});

describe("the party", () => {
  const resized = { type: "adjusted", sheetId: "Mira", who: "Mira", field: "maxHp", name: "", reason: "made" };
  const made = [event({ ...resized, before: 10, after: 24 }), event({ ...hp(14), reason: "made" })];
  const lowest = (...turns) => Math.min(...read(played(...turns)).party[0].hp.map(({ value }) => value));

  it("is charted from the sheets as they were made, and not from the default", () => {
    expect(lowest([message("Hi."), ...made], [event({ ...hp(-3), absorbed: 0 })])).toBe(21);
  });

  it("keeps a wound from before a new maximum", () => {
    expect(lowest([message("Hi."), event({ ...hp(-3), absorbed: 0 })], made)).toBe(7);
  });

  it("has no character whom nobody played", () => {
    const spare = event({ type: "created", sheet: { ...defaultSheet, id: "Ilse", name: "Ilse" } });
    expect(read(played([spare, message("Hi.")])).party.map(({ name }) => name)).toEqual(["Mira"]);
  });
});

describe("a chapter", () => {
  const lengths = (hours) =>
    chaptersOf(hours.map((hour) => ({ at: hour * 3_600_000, passages: [] }))).map(({ turns }) => turns.length);

  it("starts after a break", () => {
    expect(lengths([...Array(10).fill(0), ...Array(5).fill(24)])).toEqual([10, 5]);
  });

  it("does not start at every turn of a slow game", () => {
    expect(lengths(Array.from({ length: 20 }, (_, day) => day * 24))).toEqual([8, 8, 4]);
  });

  it("ends at 60 turns even without a break", () => {
    expect(lengths(Array(70).fill(0))).toEqual([60, 10]);
  });
});

describe("luck", () => {
  it("counts each open roll for whoever it belongs to", () => {
    const { luck } = read(
      played([
        event(rolled("Mira", 20)),
        event(rolled("Mira", 1, { secret: true })),
        event(rolled("a watcher", 2), "2"),
        event(rolled("Mira", 7)),
        event(hp(-7)),
      ]),
    );
    expect(luck).toMatchObject([
      { who: "Mira", dice: 1, height: 1 },
      { who: "The DM", dice: 1, height: 6 / 19 },
    ]);
  });
  const d6 = (faces) =>
    luckOf(
      "Mira",
      [...faces].map((face) => ({ sides: 6, face: Number(face) })),
    ).percentile;

  it("is near the exact odds", () => {
    // Of 10d6, 79.5% fall below 40 and 4.8% on it.
    expect(d6("4444444444")).toBeCloseTo(0.795 + 0.048 / 2, 2);
    expect(d6("3434343434")).toBeCloseTo(0.5);
  });

  it("is not judged from a few dice", () => {
    expect(d6("666")).toBeUndefined();
  });
});

it("keeps a single turn at 0 HP in the chart of a long campaign", () => {
  const points = Array.from({ length: 10_000 }, (_, turn) => ({ turn, value: turn === 5001 ? 0 : 5 + (turn % 2) }));
  const [, line] = /class="course" d="(.*?)"/.exec(historyChart("HP", points, 10, 10_000).source);
  expect(line).toContain("V100");
  expect(line.length).toBeLessThan(8000);
});

it("draws a campaign between its ancestors and its children", () => {
  const ledger = played([message("Hello.")]);
  const relative = (name, turn) => ({ channel: "123456789012345678", name, turn });
  const properties = new Properties(ledger.db);
  properties.set("lineage", {
    name: "C",
    ancestors: [relative("A", 3), relative("B", 7)],
    children: [relative("D", 9)],
  });
  const page = renderPage(read(ledger, { family: nearestFamily(properties) }));
  expect(page.slice(page.indexOf('<ul class="tree">')).replace(/<.*?>/g, "")).toContain(
    "AB from turn 3C from turn 7 this storyD from turn 9",
  );
});

describe("text stays text", () => {
  const pieces = [
    ..."\\`*_~[]()<>&#|!-+=\"' \n",
    ...[
      "<script>",
      "<img src=x>",
      "![a](http://x.test/a)",
      "[a](b)",
      "<http://x.test>",
      "[a]: b",
      "```",
      "~~~",
      "    ",
    ],
    ...["https://x.test", "&lt;", "1.", "word", "白狼"],
  ];
  const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
  const holds = (check) => fc.assert(fc.property(hostile, check), { seed: 9, numRuns: 300 });
  const tagsOf = (page) => page.match(/<\/?[a-z]\w*/g);
  const view = read(played([message("WORDS"), event(rolled("Mira", 5, { reason: "WORDS" })), narration("PROSE")]), {
    title: "WORDS",
    family: { name: "WORDS", children: [{ name: "WORDS", turn: 1, children: [] }] },
  });
  const saying = (slots, words) =>
    JSON.parse(JSON.stringify(view), (_, value) =>
      typeof value === "string" ? value.replace(slots, () => words) : value,
    );

  it("in the page, wherever a player can write", () => {
    holds((words) => {
      const page = renderPage(saying(/WORDS|Mira/g, words));
      expect(tagsOf(page)).toEqual(tagsOf(renderPage(view)));
      expect(decodeHTML(page)).toContain(`</bdi> ${words}</p>`);
    });
  });

  it("in Markdown, even for a reader that allows HTML", () => {
    const reader = new MarkdownIt({ html: true, linkify: true });
    holds((words) => {
      const shown = reader.render(renderMarkdown(saying(/WORDS/g, words)));
      expect(oneLine(decodeHTML(shown.replace(/<br>/g, "")))).toContain(`${oneLine(`Mira</strong>: ${words}`)}</p>`);
      const prose = reader.render(renderMarkdown(saying(/PROSE/g, words)));
      expect(prose).not.toMatch(/<(a|img|script)\b/);
      expect(prose).toContain("<h2>The party</h2>");
    });
  });

  it("in the DM's prose, which can neither load nor link", () => {
    holds((words) => {
      expect(renderProse(words, "en").source).not.toMatch(/<(a|img|script|h\d)\b/);
    });
  });
});

it("reads Markdown's bold around Chinese quotation marks in the DM's prose", () => {
  expect(renderProse("她問起**「白狼」**的事。", "zh-TW").source).toContain("<strong>「白狼」</strong>");
});
