import { readFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { requiredInputs } from "../../src/campaign/skills/action-line.js";
import { basic } from "../../src/systems/basic/index.js";
import { it } from "../support/fixtures.js";
import { load, skillAt, use } from "./support.js";

const manual = readFileSync(packagePath("docs/writing.md"), "utf8");
const [setting, stew, salve] = [...manual.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) =>
  code.replace(/^ {3}/gm, ""),
);

describe("the authors' manual", () => {
  it("has a first skill that works as written", async ({ world }) => {
    await world.seat({ "CLAUDE.md": setting, ...skillAt("stew", stew) });
    world.dice = [3];
    await world.run(world.ann, "stew", { arguments: "the ferry" });
    expect(world.sheet()).toMatchObject({ hp: 11, coins: 25 });
    expect(world.claude.calls.at(-1).text).toContain("rumour about: the ferry");
  });

  it("has a script that works as written", async ({ folder }) => {
    const campaign = load(folder, { ...skillAt("x", "!`run x.js`"), ".claude/skills/x/x.js": salve });
    expect(await use(campaign, "x", "", { dice: [10, 2] })).toMatchObject({
      printed: "The salve takes.",
      mira: { hp: 10 },
    });
  });

  it("gives every action's inputs in order", () => {
    const formats = readFileSync(packagePath("docs/reference/formats.md"), "utf8");
    for (const action of basic.actions)
      expect(formats).toContain(`| \`${action.name}\` | ${requiredInputs(action).join(", ")} |`);
  });
});
