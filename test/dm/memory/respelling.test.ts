import { expect } from "vitest";
import { publicCorrections } from "../../../src/dm/memory/corrections.js";
import { tools } from "../../stand-ins/claude.js";
import { remember } from "../../support/calls.js";
import { it } from "../../support/fixtures.js";

const RESPELT = [{ was: "Odo", now: "Otto" }];

it.for([
  ["The spy is Odo.", "The spy is Otto.", RESPELT],
  ["The spy is Odo.", "The spy is Otto, not Odo.", RESPELT],
  ["Odo is a spy. Odo is bald.", "Otto is a spy. Otto is bald.", RESPELT],
  ["The spy is Odo.", "The spy is Batu.", []],
  ["The spy is Odo.", "The killer is Otto.", []],
])("of a secret note, a summary learns a new spelling and no more: %s → %s", async ([was, note, passed], { world }) => {
  await world.seat();
  await world.say(world.ann, "Hi.", ["Odo smiles at Batu."]);
  await world.say(world.ann, "Hm.", [tools(remember("the inn", was)), "He nods."]);
  await world.run(world.gm, "memory");
  await world.finished(world.discord.submit(await world.press(world.gm, "Correct 1"), { note }));
  expect(publicCorrections(world.table().ledger)).toMatchObject(passed);
});
