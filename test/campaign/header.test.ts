import { describe, expect } from "vitest";
import { findSkill } from "../../src/campaign/skills/skill.js";
import { it } from "../support/fixtures.js";
import { load, skillAt } from "./support.js";

describe("a skill's header", () => {
  it.for([
    ["description: Use when: they bargain in #general", { description: "Use when: they bargain in #general" }],
    ["description: `x` first\n  and more\nwhen_to_use: At night.", { description: "`x` first and more At night." }],
    ['description: "Quoted" at first', { description: '"Quoted" at first' }],
    ["description: >-\n  Folded: text\n\n  goes on", { description: "Folded: text goes on" }],
    ["description:\n  Use when: asked", { description: "Use when: asked" }],
    ["argument-hint: [who] [what]", { argumentHint: "[who] [what]", description: "Body" }],
    ["Disable_Model_Invocation: Yes\nuser-invocable: 'off'", { modelInvocable: false, userInvocable: false }],
    ["hooks: [broken\ndisable-model-invocation: true", { modelInvocable: false }],
    ["metadata:\n  Narrate: no\n  private: 1\n  party: 'TRUE'", { narrate: false, private: true, party: true }],
    ["name: Long Rest!", { name: "long-rest" }],
    [
      "name: 討價 還價\narguments: [Item, 價格, '?', item]",
      { name: "討價-還價", argumentNames: ["item", "價格", "argument-3", "argument-4"] },
    ],
  ])("reads %j", ([header, expected], { folder }) => {
    const campaign = load(folder, { "CLAUDE.md": "x", ...skillAt("x", `\n---\n${header}\n--- \n# Body`) });
    expect(campaign.problems).toEqual([]);
    expect(findSkill(campaign.skills, "x")).toMatchObject({ ...expected, body: "# Body" });
  });

  it.for([
    ["private: “true”", { private: true }],
    ["metadata:\n  author: @me\n  narrate: false", { narrate: false }],
    ["arguments:\n  - name: foe\n    description: Whom", { placeholders: ["foe"] }],
    ["arguments: <foe> [weapon]", { placeholders: ["foe", "weapon"] }],
    ["argument-hint:\n  - foe\n  - weapon", { argumentHint: "foe weapon" }],
  ])("reads %j as it was meant", ([header, fields], { folder }) => {
    expect(load(folder, { "skills/a/SKILL.md": `---\n${header}\n---\nx` }).skills[0]).toMatchObject(fields);
  });

  it("reports a line that has lost its colon", ({ folder }) => {
    const { skills, problems } = load(folder, {
      "CLAUDE.md": "x",
      ...skillAt("x", "---\nname: y\narguments a\n---\nBody"),
    });
    expect(skills[0].name).toBe("y");
    expect(problems).toMatchObject([
      { cause: expect.objectContaining({ en: expect.stringContaining("arguments a") }) },
    ]);
  });

  it("is found although its dashes are misplaced or missing", ({ folder }) => {
    const { skills } = load(folder, {
      ...skillAt("a", "Uploading…\n---\ndescription: A\n---\nBody"),
      ...skillAt("b", "---\ndescription: B\n\nBody\n\n---\nMore"),
    });
    expect(skills.slice(0, 2)).toMatchObject([{ description: "A" }, { description: "B", body: "Body\n\n---\nMore" }]);
  });

  it.for(["---js\n{ description: 1 }\n---\nBody", "---\nmetadata:\n  private: ture\n---\nBody", ""])(
    "that is %j costs only its own skill",
    (text, { folder }) => {
      const { skills, problems } = load(folder, {
        "CLAUDE.md": "x",
        ...skillAt("bad", text),
        ...skillAt("good", "Good."),
      });
      expect(problems).toMatchObject([{ file: ".claude/skills/bad/SKILL.md", severity: "error" }]);
      expect([findSkill(skills, "bad"), skills[0].name]).toEqual([undefined, "good"]);
    },
  );

  it("loads no skill whose private switch is written as a list", ({ folder }) => {
    const campaign = load(folder, {
      "CLAUDE.md": "x",
      "skills/a/SKILL.md": "---\nmetadata:\n  - private: true\n---\nx",
    });
    expect(campaign.skills.map(({ name }) => name)).not.toContain("a");
    expect(campaign.problems).toMatchObject([{ severity: "error" }]);
  });

  it("keeps a skill private when the first line of its header is mistyped", ({ folder }) => {
    const campaign = load(folder, { "CLAUDE.md": "x", "skills/a/SKILL.md": "---\nname a\nprivate: true\n---\nx" });
    expect(campaign.skills[0]).toMatchObject({ name: "a", private: true });
    expect(campaign.problems[0].cause.en).toContain('"name a"');
  });
});

it("reads settings whatever their quotes and spacing", ({ folder }) => {
  const { settings } = load(folder, { "CLAUDE.md": "---\npace: “rounds”\ncoins: {crown:20,penny:1}\n---\nx" });
  expect(settings).toMatchObject({ pace: "rounds", rules: { currency: [{ value: 20 }, { value: 1 }] } });
});
