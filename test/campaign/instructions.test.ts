import { expect, it } from "vitest";
import { inSlices } from "../../src/base/steps.js";
import { instructionsFor } from "../../src/campaign/instructions.js";

it.each([
  ["5e", "Spotting the wire takes a Perception check (DC 13)."],
  ["5e", "A successful DC 12 Investigation check finds the key."],
  ["5e", "The door is stuck: **DC 15** Athletics. Two goblins wait behind it."],
  ["5e", "Whoever drinks must make a Constitution saving throw or be poisoned."],
  ["5e", "DEX save DC14 for half."],
  ["5e", "A one-shot for D&D 5e."],
  ["5e", "角色必須通過 DC 13 的敏捷豁免，否則落入陷阱。"],
  ["5e", "成功通过一次感知（察觉）检定（DC12）可以发现暗门。"],
  ["percentile", "A Library Use roll turns up the deed. Seeing the body costs 0/1D4 SAN."],
  ["percentile", "調查員進行偵查檢定，成功就會看見血跡。"],
  ["percentile", "看到尸体，SC 1/1d6。"],
  ["percentile", "Make a CON save against the gas, then a Sanity roll (SAN 1/1d6)."],
  [undefined, "The history of Washington DC 20001 is a test of strength. The Keeper of the light will save you."],
  [undefined, "A DC 15 Perception check finds the pit. A DC 20 Reflex save avoids it."],
  [undefined, "Armor Class 7, THAC0 19."],
  [undefined, "A river town. Its colour is #5e5e5e."],
])("chooses %s for: %s", async (system, text) => {
  const made = await inSlices(instructionsFor(["mill.md"], () => text));
  expect(/^system: (.*)$/m.exec(made.text)?.[1]).toBe(system);
});

it.each([
  ["3", "An adventure for four 3rd-level\ncharacters."],
  ["11", "Written for 11th- to 13th-level adventurers."],
  ["5", "It suits characters of 5th level."],
  ["2", "A one-shot for 4 players, levels 2-4."],
  ["3", "本冒險適合 4 名 3-5 級角色。"],
  [undefined, "He trades it for a 3rd-level spell. Head for level 2 of the mine."],
])("starts a fifth-edition party at level %s for: %s", async (level, text) => {
  const made = await inSlices(instructionsFor(["mill.md"], () => `${text} Make a Wisdom saving throw.`));
  expect(/^starting_level: (.*)$/m.exec(made.text)?.[1]).toBe(level);
});
