import { expect, it } from "vitest";
import { reportState } from "../../src/game/report.js";
import { Books, rules } from "./books.js";

it.for([
  ["Mira asks Bram's name", true],
  ["問問Bram吧", true],
  ["Mira picks brambles", false],
])("the DM gets the sheet of someone who is named, and not of a part of a word: %s", ([words, isShown]) => {
  expect(/^Bram.*HP/m.test(reportState(new Books().state, rules, 5, { party: ["Mira"], words }))).toBe(isShown);
});
