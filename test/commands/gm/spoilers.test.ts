import { describe, expect } from "vitest";
import { read } from "../../archive/support.js";
import { tools } from "../../stand-ins/claude.js";
import { remember } from "../../support/calls.js";
import { it } from "../../support/fixtures.js";

describe("a GM who also plays", () => {
  it("is not shown /init's draft, which is written all the same", async ({ world }) => {
    const folder = await world.seat();
    world.claude.background = () => "<campaign>The mayor is xxguilty.</campaign>";
    const isShown = async (values) => {
      const { text, answers } = await world.run(world.gm, "init", { premise: "a murder", ...values });
      return text.includes("xxguilty") || answers.some(({ attachments }) => attachments.length);
    };
    expect([await isShown({}), await isShown({ secret: true })]).toEqual([true, false]);
    await world.run(world.gm, "join", { name: "Pip" });
    expect([await isShown({ secret: false }), await isShown({})]).toEqual([true, false]);
    expect((await world.press(world.gm, "Accept")).text).not.toContain("xxguilty");
    expect(read(folder, "CLAUDE.md")).toContain("xxguilty");
  });

  it("is not told which secret deadline they have moved the clock past", async ({ world }) => {
    await world.seat();
    await world.run(world.gm, "join", { name: "Pip" });
    await world.say(world.ann, "Hello.", [tools(["deadline", { name: "xxritual", minutes: 90, secret: true }])]);
    expect((await world.run(world.gm, "gm time", { minutes: 120 })).text).not.toContain("xxritual");
    expect((await world.run(world.gm, "gm screen")).text).toContain("xxritual");
  });

  it("is shown the DM's secret notes and a monster's numbers only on asking", async ({ world }) => {
    await world.seat();
    const { gm } = world;
    await world.run(gm, "join", { name: "Pip" });
    await world.say(gm, "Hello.", [
      tools(remember("Odo", "xxsecret"), remember("Odo", "xxknown", true), [
        "spawn",
        { name: "Ogre", hp: 4321, defense: 9 },
      ]),
    ]);
    const unasked = [];
    for (const [path, values] of [["sheet", { name: "Ogre" }], ["gm damage", { who: "Ogre", amount: "1" }], ["memory"]])
      unasked.push((await world.run(gm, path, values)).text);
    expect(unasked.join().match(/xx\w+|432\d/g)).toEqual(["xxknown"]);
    expect(unasked[0]).toContain("/gm screen");
    expect((await world.run(world.ann, "sheet", { name: "Ogre" })).text).not.toContain("/gm screen");
    expect((await world.press(gm, "secrets")).text).toContain("xxsecret");
  });
});
