import { describe, expect, it } from "vitest";
import { ROOT, read, spellBlock, statBlock } from "./samples.js";

const PLAIN = statBlock();
const quoted = (text) => text.replace(/^/gm, "> ");
const FIGURES = {
  name: "Bog Warden",
  size: "large",
  type: "plant",
  ac: 14,
  hp: 45,
  speed: { walk: 20, swim: 30 },
  abilities: { str: 17, dex: 8, con: 14, int: 5, wis: 10, cha: 5 },
  challenge: 2,
  xp: 450,
  powers: [{ name: "Root", attack: { bonus: 5, reach: 10 }, damage: [{ dice: "2d8+3", type: "bludgeoning" }] }],
};
const OF_2024 = `{{monster,frame
## Bog Warden
*Large Plant, Unaligned*
{{stats
{{vitals
**AC** :: 14 | **Initiative** :: --1 (9)
**HP** :: 45 (6d10 + 12)
\\column
**Speed** :: 20 ft., Swim 30 ft.
}}
| | | MOD | SAVE | | | MOD | SAVE | | | MOD | SAVE |
|:-|:-:|:-:|:-:|:-|:-:|:-:|:-:|:-|:-:|:-:|:-:|
|Str| 17| +3 | +5 |Dex| 8| --1 | --1 |Con| 14| +2 | +2 |
|Int| 5| −3 | −3 |Wis| 10| +0 | +0 |Cha| 5| −3 | −3 |
**CR** :: 2 (XP 450; PB +2)
}}
### Actions
***Root.*** *Melee Attack Roll:* +5, reach 10 ft. *Hit:* 12 (2d8 + 3) Bludgeoning damage.
}}
**Tactics.** It waits until a boat is within 10 feet.`;
const TABLE = /\|STR.*?\(-3\)\|\n\n/s;

describe("a stat block", () => {
  it.each(
    Object.entries({
      "in plain Markdown": PLAIN,
      "in a quote, before other prose": `${quoted(PLAIN)}\n\n**Tactics.** It attacks when it is hurt.`,
      "in a {{monster}} block": `{{monster,frame\n${PLAIN.replace(/^- (\*\*.*?\*\*)/gm, "$1 ::")}}}\n**Lair.** It is 10 feet deep.`,
      "in the layout of 2024": OF_2024,
      "as Windows saves it": `\uFEFF${quoted(PLAIN).replaceAll("\n", "\r\n")}`,
      "with typographic signs and spaces": PLAIN.replaceAll("(-", "(−").replaceAll(" + ", "\u00a0+\u00a0"),
      "with no emphasis": PLAIN.replaceAll("*", ""),
      "with underscores and colons": PLAIN.replace("***Root.***", "__Root__:").replace(/\*\*([\w ]+)\*\*/g, "__$1:__"),
      "with a name that has no full stop": PLAIN.replace("***Root.***", "**Root**"),
      "with a heading for each action": PLAIN.replace("***Root.*** ", "#### Root\n"),
      "with wrapped lines": PLAIN.replace(" *Hit:*", "\n*Hit:*").replace(" bludgeoning", "\nbludgeoning"),
      "with links and line breaks": PLAIN.replace("bludgeoning", "[bludgeoning](types.md)").replace(
        "\n- **Hit",
        "<br>**Hit",
      ),
      "with its scores in a line": PLAIN.replace(TABLE, "STR 17 (+3), DEX 8 (-1), CON 14, INT 5, WIS 10, CHA 5\n"),
      "with each score under its name": PLAIN.replace(TABLE, "STR\n17\nDEX\n8\nCON\n14\nINT\n5\nWIS\n10\nCHA\n5\n"),
      "with only dice for its HP": PLAIN.replace("45 (6d10 + 12)", "6d10+12"),
      "after a long description": PLAIN.replace("\n*Large", `\n${"It broods.\n\n".repeat(20)}*Large`),
      "before its description": `${PLAIN}\nWardens grow in old peat.\n\n## The bog\n**Quicksand.** DC 12.`,
    }),
  )("is read %s", (_, text) => {
    const { content, problems } = read(text);
    expect(content.monsters).toMatchObject([FIGURES]);
    expect(problems).toEqual([]);
  });

  it("has the saves that stand beside its scores", () => {
    expect(read(OF_2024).content.monsters[0].saves).toMatchObject({ str: 5, dex: -1, int: -3 });
  });

  it("takes its name from the front matter or the file if it has no heading", () => {
    const body = PLAIN.replace("## Bog Warden\n", "");
    expect(read(body, "monsters/peat-lord.md").content.monsters[0].name).toBe("Peat Lord");
    expect(read(`---\ntitle: "Fen King"\n---\n${body}`).content.monsters[0].name).toBe("Fen King");
  });

  it("ends where the next one begins", () => {
    const other = statBlock({ actions: `***Thorn.*** ${ROOT}.` }).replace("Bog Warden", "Giant Briar");
    const { monsters } = read(quoted(PLAIN + other)).content;
    expect(monsters.map(({ name, powers }) => [name, powers.map((one) => one.name)])).toEqual([
      ["Bog Warden", ["Root"]],
      ["Giant Briar", ["Thorn"]],
    ]);
  });

  it("in Chinese has its figures read, and its actions reported as the DM's", () => {
    const { content, problems } = read(
      "## 沼澤守衛\n**護甲等級**：14（天生護甲）\n**生命值** 45\n**速度** 20尺\n|力量|敏捷|體質|智力|感知|魅力|\n|-|-|-|-|-|-|\n|17|8|14|5|10|5|\n**挑戰等級** 2\n### 動作\n**樹根。**命中+5，傷害2d8+3。",
    );
    const { ac, hp, abilities, xp } = FIGURES;
    expect(content.monsters).toMatchObject([
      { name: "沼澤守衛", ac, hp, abilities, xp, powers: [{ name: "樹根", leftToDm: true }] },
    ]);
    expect(problems.at(-1).message).toContain("樹根 is left to the DM");
  });

  it.each([
    ["Armor Class", "14 (natural armor)", "11 + the slot's level"],
    ["Hit Points", "45 (6d10 + 12)", "half its maker's"],
    ["ability scores", "|8 (-1)|", "|?|"],
  ])("whose %s cannot be read is not used, and the error says how to write it", (what, good, bad) => {
    const { content, problems } = read(PLAIN.replace(good, bad));
    expect(content.monsters).toEqual([]);
    expect(problems).toEqual([
      { severity: "error", message: expect.stringContaining(what), fix: expect.stringContaining("as in") },
    ]);
  });

  it("reports an action that has no name", () => {
    const { content, problems } = read(statBlock({ actions: `${ROOT}.` }));
    expect(content.monsters[0].powers).toEqual([]);
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining("no name") }]);
  });

  it("is not found in a comment, or in notes that only give a hero's figures", () => {
    const { content, problems } = read(`<!--\n${PLAIN}-->\n## Mira\n**AC** 15\n**HP** 22\nShe owes the guild.`);
    expect([content.monsters, problems]).toEqual([[], []]);
  });

  it("gives way to an earlier one of its name, with a warning", () => {
    const { content, problems } = read(PLAIN + PLAIN.replace("45 (", "99 ("));
    expect(content.monsters.map(({ hp }) => hp)).toEqual([45]);
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining("already has") }]);
  });
});

describe("a spell", () => {
  it.each([
    ["2nd-level evocation (ritual)", { level: 2, school: "evocation", ritual: true }],
    ["Necromancy cantrip", { level: 0, school: "necromancy" }],
    ["Level 3 Illusion (Bard, Wizard)", { level: 3, school: "illusion", classes: ["bard", "wizard"] }],
  ])("is known by the line %s", (kind, fields) => {
    expect(read(spellBlock("It glows.", { kind })).content.spells).toMatchObject([{ name: "Brine Lash", ...fields }]);
  });

  it("with no level is not used", () => {
    const { content, problems } = read(spellBlock("It glows.", { kind: "A rare spell" }));
    expect([content.spells, problems.map(({ severity }) => severity)]).toEqual([[], ["error"]]);
  });
});

describe("a table of effects", () => {
  const table = (modifiers) => `| Effect | Modifiers |\n|---|---|\n| **Brine Lash** | ${modifiers} |\n\n`;

  it("adds an effect, which the spell of that name applies", () => {
    const { library, problems } = read(
      table("`ac +{2*slot}; attack −1d4`") + spellBlock("Salt crusts the target's armor and slows its attacks."),
    );
    expect(library.effect("brine lash").modifiers).toBe("ac +{2*slot}; attack -1d4");
    expect(library.spell("brine lash").effects).toEqual([{ name: "Brine Lash" }]);
    expect(problems).toEqual([]);
  });

  it("puts a spell's effect only on those who fail its save", () => {
    const spell = read(
      table("attack dis") + spellBlock("The target must succeed on a Wisdom saving throw or be soaked."),
    ).library.spell("Brine Lash");
    expect([spell.effects, spell.save.effects]).toEqual([undefined, [{ name: "Brine Lash" }]]);
  });

  it.each(["flies well", "ac +banana", "resist fier", "turn-heal lots", "speed +1/0", "damage +{2d6"])(
    "reports %s and keeps the rest",
    (bad) => {
      const { library, problems } = read(table(`${bad}; save adv if wis`));
      expect(library.effect("Brine Lash")).toMatchObject({ modifiers: "save adv if wis", leftToDm: true });
      expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining(bad) }]);
    },
  );
});
