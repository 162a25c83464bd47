import { expect } from "vitest";
import { it } from "../support/fixtures.js";
import { busyForRenames } from "../support/renames.js";

it.for([
  [3, 0],
  [1000, 1],
])("a rename that Windows refuses %i times ends a restore with code %i", async ([times, code], { world }) => {
  await world.seat();
  await world.bot.stop();
  await world.cli(["backup", "saved"]);
  expect(await world.cli(["restore", "saved"], { env: busyForRenames(times) })).toMatchObject({ code });
});
