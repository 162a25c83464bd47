import { expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { resultsOf } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { FIFTH, statBlock } from "../support/homebrew.js";

const FILES = {
  ...FIFTH,
  "bog.md": statBlock("Bog Warden", 451),
  "references/public/lore.md": "Owlbears nest in the mill.",
};

it("/lookup gives the SRD's entry, credited, beside the public lore, and calls no model", async ({ world }) => {
  await world.seat(FILES);
  const calls = world.claude.calls.length;
  const lookUp = async (query) => (await world.run(world.ann, "lookup", { query })).text;
  expect(await lookUp("owlbear")).toMatch(/59.*nest in the mill.*Wizards of the Coast.*CC BY 4\.0/s);
  expect(await lookUp("bog warden")).toMatch(/^Nothing in the rules/);
  expect(world.claude.calls).toHaveLength(calls);
});

it("the DM's search finds secret entries, and shortens a long one without losing its last action", async ({
  world,
}) => {
  await world.seat(FILES);
  const searches = tools(["search", { query: "bog warden" }], ["search", { query: "vampire" }]);
  const [warden, vampire] = resultsOf(await world.say(world.ann, "Hm.", [searches, "So."]));
  expect(warden).toContain("Hit points 451");
  expect(vampire).toMatch(/Hit points 144.*Bite \(Costs 2 Actions\)/s);
  expect(vampire.length).toBeLessThan(2200);
});
