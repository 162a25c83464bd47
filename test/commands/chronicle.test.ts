import { describe, expect } from "vitest";
import { FORMATS } from "../../src/chronicle/formats.js";
import { writeChronicleInWorker } from "../../src/chronicle/in-worker.js";
import { receiveEdit } from "../../src/table/messages/receive.js";
import { tools } from "../stand-ins/claude.js";
import { it } from "../support/fixtures.js";

async function download(world, values = {}) {
  const { answers } = await world.run(world.ben, "chronicle", values);
  const answer = answers.find(({ attachments }) => attachments.length);
  expect(answer.privateTo).toBeTruthy();
  return answer.attachments[0].data.toString();
}

describe("/chronicle", () => {
  /** Plays a story in which all that is secret says HIDDEN, and gives its chronicle in every format. */
  async function inEveryFormat(world) {
    await world.seat({
      "CLAUDE.md": "# The Wall\n# HIDDEN heading\nHIDDEN plot.",
      "state.json": [
        { name: "Mira", hp: 8, max_hp: 12, coins: 27, curse: "HIDDEN extra" },
        { name: "石頭", hp: 20 },
      ],
      ".claude/skills/pray/SKILL.md": "---\ndescription: Pray.\n---\nHIDDEN body",
    });
    await world.say(world.ann, `I climb with <@${world.ben.id}>.`, [
      tools(
        ["roll", { dice: "1d20", who: "Mira", reason: "the wall" }],
        ["roll", { dice: "1d20", who: "Mira", reason: "HIDDEN roll", secret: true }],
        ["skill", { name: "pray" }],
      ),
      "The top is **windy**.",
    ]);
    await world.run(world.ann, "skill", { name: "pray", arguments: "for rain" });
    const { ledger } = world.table();
    ledger.append(
      [
        {
          type: "message",
          user: world.ben.id,
          sheetId: "石頭",
          who: "石頭",
          text: "HIDDEN whisper",
          startsTurn: false,
        },
      ],
      {
        turn: 1,
        whisper: world.ben.id,
      },
    );
    const files = [];
    for (const format of FORMATS) files.push(await download(world, { format }));
    return files;
  }

  it("gives the story with its dice in every format", async ({ world }) => {
    for (const file of await inEveryFormat(world))
      for (const shown of ["I climb with @石頭.", "the wall", "windy", "/pray for rain"]) expect(file).toContain(shown);
  });

  it("gives no secret and no user id in any format", async ({ world }) => {
    for (const file of await inEveryFormat(world)) expect(file).not.toMatch(/HIDDEN|\d{15}/);
  });

  it("leaves out the words of a turn in which the DM stepped out of the story", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I knock.");
    const [, second] = await world.say(world.ann, "PRIVATE trouble", [
      tools(["skill", { name: "care" }]),
      "PRIVATE kindness",
    ]);
    expect(second.text).toContain("Step out of the story");
    const file = await download(world);
    expect(file).toContain("I knock.");
    expect(file).not.toContain("PRIVATE");
  });

  async function strikeOgre(world) {
    await world.seat();
    world.dice.push(15, 4);
    await world.say(world.ann, "I strike.", [
      tools(
        ["spawn", { name: "Ogre", hp: 731, defense: 10 }],
        ["attack", { who: "Mira", target: "Ogre", bonus: 0, damage: "1d6" }],
      ),
      "It bellows.",
    ]);
  }
  const pageText = async (world) => (await download(world)).replace(/<style>.*<\/style>/s, "").replace(/<.*?>/g, " ");

  it("gives no monster's HP", async ({ world }) => {
    await strikeOgre(world);
    const text = await pageText(world);
    expect(text).toContain("Ogre");
    expect(text).not.toMatch(/731|727/);
  });

  it("counts a character's dice through a rename", async ({ world }) => {
    await strikeOgre(world);
    const renamed = {
      type: "renamed",
      sheetId: world.table().seats.player(world.ann.id).sheetId,
      who: "Mira",
      name: "Vesper",
      reason: "",
    };
    world.table().ledger.append([{ type: "event", event: renamed, reported: true }], { turn: 2 });
    const text = await pageText(world);
    expect(text).toMatch(/Vesper\s+Too few dice to tell · 2 dice/);
  });

  it("shows a message as it was last edited", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I knokc.");
    const table = world.table();
    const [{ ref }] = table.ledger.latest("message", 1, 1);
    await receiveEdit(table, { ref, person: { id: world.ann.id, name: "ann" }, text: "I knock.", at: 1 });
    const file = await download(world, { format: "markdown" });
    expect(file.match(/^\*\*Mira.*/gm)).toEqual(["**Mira**: I knock."]);
  });

  it("draws the family tree", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I knock.");
    await world.run(world.gm, "branch", { name: "The other door" });
    const file = await download(world);
    expect(file).toMatch(/this story.*The other door.*from turn 1/s);
    expect(file).not.toMatch(/\d{15}/);
  });

  it("says so when nothing has happened yet", async ({ world }) => {
    await world.seat();
    expect((await world.run(world.ann, "chronicle")).text).toContain("no story to tell yet");
  });
});

describe("a chronicle that is over the size limit", () => {
  async function writer(world) {
    const folder = await world.seat();
    await world.say(world.ann, "I knock.");
    const options = { title: "Inn", locale: "en" };
    return (maxBytes) => writeChronicleInWorker({ layers: { campaign: folder }, options, format: "html", maxBytes });
  }

  it("is zipped", async ({ world }) => {
    const writeWithin = await writer(world);
    const { data } = await writeWithin(Infinity);
    expect((await writeWithin(data.length)).name).toBe("inn-chronicle.html");
    expect((await writeWithin(data.length - 1)).name).toBe("inn-chronicle.html.zip");
  });

  it("is left to the command line if zipping is not enough", async ({ world }) => {
    const writeWithin = await writer(world);
    await expect(writeWithin(100)).rejects.toThrow("tavernkeep chronicle");
  });
});
