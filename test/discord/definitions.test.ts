import { describe, expect } from "vitest";
import { describeSkill } from "../../src/commands/skills.js";
import { builtInDefinitions, skillDefinitions } from "../../src/discord/definitions.js";
import { SYSTEMS } from "../../src/systems/index.js";
import { commandWord } from "../../src/text/command-names.js";
import { load, skillAt } from "../campaign/support.js";
import { commandRules } from "../stand-ins/discord-rules.js";
import { it } from "../support/fixtures.js";

const HAN = /\p{sc=Han}/u;
const definitionsOf = ({ skills }) => skillDefinitions(skills.filter((one) => one.userInvocable).map(describeSkill));

/** Lists each command, option and choice that lacks a Chinese name or description, or shares its name. */
function faultsIn(definitions, path = "") {
  return definitions.flatMap((one) => [
    ...["zh-TW", "zh-CN"].flatMap((locale) => {
      const name = one.name_localizations?.[locale] ?? "";
      const isShared = definitions.some((other) => other !== one && other.name_localizations?.[locale] === name);
      const isDescribed = !one.description || HAN.test(one.description_localizations?.[locale] ?? "");
      return HAN.test(name) && !isShared && isDescribed ? [] : `${path}${one.name} (${locale})`;
    }),
    ...faultsIn(one.options ?? one.choices ?? [], `${path}${one.name} `),
  ]);
}

describe("commands in Chinese", () => {
  it("names and describes every built-in command, option and choice in both scripts", () => {
    expect(faultsIn(builtInDefinitions()).join(", "), "add them to src/text/command-names.ts").toBe("");
    expect(commandRules.safeParse(builtInDefinitions()).error).toBeUndefined();
  });

  it.for(SYSTEMS.map(({ name }) => name))("does the same for the skills of %s", (system, { folder }) => {
    const definitions = definitionsOf(load(folder, { "CLAUDE.md": `---\nsystem: ${system}\n---\nAn inn.` }));
    expect(faultsIn(definitions).join(", "), "add name-zh-TW and name-zh-CN to metadata").toBe("");
  });

  it("names every action and input, which /gm do and refusals show", () => {
    const words = SYSTEMS.flatMap(({ actions }) =>
      actions.flatMap(({ name, input }) => [name, ...Object.keys(input.shape)]),
    );
    expect(words.filter((word) => !HAN.test(commandWord(word)["zh-CN"])).join(", ")).toBe("");
  });

  it("gives up a translation that another command or option already has", ({ folder }) => {
    const campaign = load(folder, {
      ...skillAt("休息", "---\ndescription: 小睡\narguments: [target, targets]\n---\n睡。"),
      ...skillAt("enter", "---\ndescription: Go in.\nmetadata:\n  name-zh-TW: 加入\n  name-zh-CN: 进 门!\n---\nIn."),
    });
    const byName = Object.fromEntries(definitionsOf(campaign).map((one) => [one.name, one]));
    expect(byName.rest.name_localizations).toEqual({ "zh-TW": "rest", "zh-CN": "rest" });
    expect(byName.enter.name_localizations).toEqual({ "zh-TW": "enter", "zh-CN": "进-门" });
    expect(byName.休息.options.map((one) => one.name_localizations["zh-TW"])).toEqual(["目標", "targets"]);
  });
});
