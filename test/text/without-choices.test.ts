import { describe, expect, it } from "vitest";
import { findChoices } from "../../src/text/choices.js";
import { withoutChoices, withoutUnfinishedList } from "../../src/text/without-choices.js";

const shown = (prose) => withoutChoices(prose, findChoices(prose));

describe("a narration's list of choices", () => {
  it.for([
    ["Odo nods.\n\n1. Eat\n2. Leave", "Odo nods."],
    ["Odo nods.\n\n**1.** *Eat* it\n\n**2.** **Leave**\n\nOr something else?", "Odo nods.\n\nOr something else?"],
    ["Odo nods.\n- Eat\n- Leave", "Odo nods."],
    ["Odo nods. What now? 1. Eat 2. Leave", "Odo nods. What now?"],
    ["巴圖點頭。\n一、喝湯\n二、離開", "巴圖點頭。"],
    ["The sign reads:\n1. Eat\n2. Leave\nOdo nods.\n1. Pay\n2. Run", "The sign reads:\n1. Eat\n2. Leave\nOdo nods."],
  ])("is left to the buttons in %j", ([prose, left]) => {
    expect(shown(prose)).toBe(left);
  });

  it.for([
    `Odo nods.\n1. Eat\n2. ${"Leave by the long road ".repeat(4)}`,
    "Odo nods.\n1. Eat\n   It costs two coppers.\n2. Leave",
    "1. Eat\n2. Leave",
  ])("stays where buttons cannot say it all, as in %j", (prose) => {
    expect(shown(prose)).toBe(prose);
  });

  it("is held back from a preview until the story goes on after it", () => {
    expect(withoutUnfinishedList("Odo nods.\n\n1. Eat\n2. Le")).toBe("Odo nods.");
    expect(withoutUnfinishedList("It reads:\n1. Pay\nOdo nods.")).toBe("It reads:\n1. Pay\nOdo nods.");
  });
});
