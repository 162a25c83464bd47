import { expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { it } from "../support/fixtures.js";

it("lets players split coins and keep a purse, which /party shows with their companion", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "Come.", [tools(["spawn", { name: "Tamsin", hp: 17, defense: 11, ally: true }])]);
  await world.run(world.ben, "purse", { put: "3 sp" });
  expect((await world.run(world.ann, "purse", { take: "4 sp" })).text).toContain("cannot pay");
  await world.run(world.ann, "split", { amount: "21 cp", shared: true });
  await world.run(world.ann, "split", { amount: "6 cp", among: "石頭，Mira" });
  expect([world.sheet().coins, world.sheet("石頭").coins]).toEqual([27 + 10 - 3, 20 + 10 + 3]);
  expect((await world.run(world.ben, "party")).text).toMatch(
    /Tamsin.*17\/17 · no coins · companion.*Shared purse · 1 sp.*Day 1/s,
  );
  expect((await world.run(world.ben, "sheet", { name: "Tamsin" })).text).toContain("17/17");
  await world.rewind({ turn: 1 });
  expect((await world.run(world.ben, "purse")).text).toContain("no coins");
});

it("asks before /rest passes an open deadline, and tells the DM once of each that came", async ({ world }) => {
  await world.seat({ "CLAUDE.md": "---\nstart_time: 20:00\n---\nAn inn." });
  const deadlines = [
    { name: "The ferry leaves", at: "23:00" },
    { name: "HIDDEN raid", minutes: 60, secret: true },
  ];
  await world.say(world.ann, "When?", [tools(...deadlines.map((input) => ["deadline", input]))]);
  expect((await world.run(world.ann, "rest")).text).toMatch(/run past a deadline.*The ferry leaves/s);
  const before = (await world.run(world.gm, "clock")).text;
  expect(before).toMatch(/Day 1, 20:00.*The ferry leaves.*in 3 h/s);
  await world.press(world.ann, "Allow");
  expect(world.claude.calls.at(-1).text.match(/(?<=has come: )\w+/g)).toEqual(["HIDDEN", "The"]);
  expect((await world.run(world.ann, "clock")).text).toContain("Day 2, 04:00");
  expect(world.everShown() + before + (await world.run(world.ann, "ledger")).text).not.toContain("HIDDEN");
  await world.rewind({ turn: 1 });
  expect((await world.run(world.gm, "clock")).text).toBe(before);
});

it("tells the DM of time and a companion that it narrated and did not book", async ({ world }) => {
  await world.seat();
  world.claude.background = () => "YES";
  const narration = "Three hours down the road, Tamsin joins you.";
  const gift = tools(["give", { from: "world", to: "Mira", item: "whistle", reason: "" }]);
  await world.say(world.ann, "We go.", [gift, narration]);
  expect(world.claude.backgroundCalls[0].text).toMatch(/<booked>.*whistle.*<\/booked>/);
  const booking = tools(
    ["time", { minutes: 180, reason: "" }],
    ["spawn", { name: "Tamsin", hp: 7, defense: 9, ally: true }],
  );
  const [call] = await world.say(world.ann, "On.", [booking, narration]);
  expect(call.text.match(/(?<=book it now with )[\w ]+/g).sort()).toEqual(["spawn and ally", "time"]);
  expect(world.claude.backgroundCalls).toHaveLength(2);
});
