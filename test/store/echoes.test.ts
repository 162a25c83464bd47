import { expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { remember } from "../support/calls.js";
import { it } from "../support/fixtures.js";

/** Deletes a line after the DM has made a note, in that turn or the next, and gives what is left of the note. */
async function noteAfterDeleting(world, line, note, { known, later } = {}) {
  await world.seat();
  const noting = [tools(remember("Odo", note, known)), "The baker crosses the street."];
  world.claude.will(...(later ? ["So."] : noting));
  const message = world.discord.say(world.channel, world.ann, line);
  await world.settle();
  if (later) await world.say(world.ben, "On.", noting);
  world.passTime(60_000);
  world.discord.delete(message);
  await world.settle();
  return world.table().ledger.latest("note", 1, 9)[0].body.text;
}

it.for([
  ["I ask Odo who poisoned the duke.", "Odo himself poisoned the duke."],
  ["I offer 3 gold for the cellar key.", "Hides a body in the cellar, and wants 3 gold."],
  ["我問他誰毒死了公爵。", "就是他毒死公爵的。"],
])("the DM's secret outlasts the line that asked after it: %s", async ([line, note], { world }) => {
  expect(await noteAfterDeleting(world, line, note)).toBe(note);
});

it.for([
  ["My phone is 555-0199.", "Ring 555-0199."],
  ["Call 612 345 678", "Her number is 612 345 678."],
  ["I'm at 12 Baker Street", "Lives at 12 Baker Street."],
  ["Write to ann@example.org", "Mail goes to ann@example.org."],
  ["My sister had surgery last week", "Her sister had surgery last week."],
  ["我妹妹上星期動手術住院", "她妹妹上星期動手術住院。"],
])("a note of the next turn loses what identifies or quotes: %s", async ([line, note], { world }) => {
  expect(await noteAfterDeleting(world, line, `Owes rent. ${note}`, { later: true })).toBe("Owes rent. …");
});

it("a note from open play loses any word that only the line had", async ({ world }) => {
  expect(await noteAfterDeleting(world, "I have asthma.", "Heard of asthma.", { known: true })).toBe("…");
});
