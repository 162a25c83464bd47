import { describe, expect, it } from "vitest";
import { hero, Party } from "../party.js";
import { ROOT, read, spellBlock, statBlock, warden } from "./samples.js";

const named = (name) => statBlock().replace("## Bog Warden", name);
const namesIn = (text) => read(text).content.monsters.map(({ name }) => name);

describe("a stat block", () => {
  it.each([
    ["another heading before its actions", statBlock({ traits: "### Tactics\nIt lurks." })],
    ["its own name for them", statBlock().replace("Actions", "Combat Actions")],
    ["a heading for each", statBlock({ actions: `### Root\n${ROOT}.` })],
    ["a second frame", `{{monster\n${statBlock().replace(/#+ Actions/, "}}\n\\column\n{{monster\n$&")}\n}}`],
  ])("keeps its actions with %s", (_, text) => {
    expect(read(text).content.monsters[0].powers.map(({ name }) => name)).toEqual(["Root"]);
  });

  it("is read whole when a PDF has made a heading of its abilities", () => {
    const { content, problems } = read(
      `## Sexton\nMedium undead, lawful evil\nArmor Class 12\nHit Points 39\nSpeed 25 ft.\n\n#### STR DEX CON INT WIS CHA\n\n15 (+2) 8 (−1) 14 (+2) 10 (+0) 13 (+1) 12 (+1)\n\nDamage Resistances fire\nChallenge 2 (450 XP)\n\n### Actions\n**Root.** ${ROOT}.`,
    );
    expect(content.monsters).toMatchObject([{ abilities: { dex: 8 }, modifiers: "resist fire", xp: 450, traits: [] }]);
    expect(problems).toEqual([]);
  });

  it("takes nothing from the room that follows it", () => {
    const { powers } = read(`${statBlock()}\n### Trap\nA dart flies: +5 to hit, 1d4 damage.`).content.monsters[0];
    expect(powers.map(({ name }) => name)).toEqual(["Root"]);
  });

  it("may be titled by a callout, in bold, or with its challenge", () => {
    const callout = (name) => named(`[!statblock] ${name}`).replace(/^/gm, "> ");
    const blocks = [callout("Wight"), callout("Ghoul"), named("**Grave hound**"), named("## Imp (CR 2)")];
    expect(namesIn(blocks.join("\n\n"))).toEqual(["Wight", "Ghoul", "Grave hound", "Imp"]);
  });

  it("that is only jotted down is read as far as it goes, and the rest is named", () => {
    const { content, problems } = read("## Dock Thug\nAC 12, HP 20, Speed 30 ft.\nClub +4, 1d6+2 bludgeoning");
    expect(content.monsters).toMatchObject([{ name: "Dock Thug", ac: 12, hp: 20 }]);
    expect(JSON.stringify(problems)).toMatch(/club/i);
  });

  it("under a Chinese name stands in for the SRD's", () => {
    expect(read(named("## 哥布林")).library.monster("Goblin").name).toBe("哥布林");
  });

  it.each([
    "It attacks twice with its claws and once with its bite.",
    "It makes 2 claw attacks and 1 bite.",
    "It bites once and makes two claw attacks.",
  ])("has three attacks from: %s", (words) => {
    expect(warden({ actions: `***Multiattack.*** ${words}\n\n***Root.*** ${ROOT}.` }).multiattack).toBe(3);
  });

  it.each([
    ["飞行60尺，步行10尺", { walk: 10, fly: 60 }],
    ["9 m, swim 7.5 m", { walk: 30, swim: 25 }],
  ])("has the speed %s", (words, speed) => {
    expect(read(statBlock().replace(/(Speed\W*) .*/, `$1 ${words}`)).content.monsters[0].speed).toEqual(speed);
  });

  it("casts an innate spell at the level that it states", () => {
    const actions =
      "***Spellcasting.*** It casts, using Wisdom as the spellcasting ability:\n\n**1/Day:** Fireball (level 6 version)";
    const party = new Party(hero("Ash", "fighter", 20));
    party.with({ rules: { ...party.context.rules, content: read(statBlock({ actions })).content } });
    party.play("spawn", { name: "Bog Warden" });
    expect(party.play("cast", { who: "Bog Warden", spell: "fireball", targets: "Ash" })).toContain("11d6");
  });
});

describe("a spell", () => {
  it("is read with each label above its value", () => {
    const head =
      "Level/1st/Casting Time/1 Action/Range/60 ft./Components/V, S/Duration/Concentration 1 Minute/School/Evocation";
    const text = "Make a ranged spell attack against the target. On a hit, the target takes 2d8 cold damage.";
    const { spells } = read(`## Nail\n${head.replaceAll("/", "\n")}\nAttack/Save\nRanged\n\n${text}`).content;
    expect(spells).toMatchObject([
      { level: 1, concentration: true, attack: { ranged: true }, duration: { minutes: 1 } },
    ]);
  });

  it("with a delay is partly the DM's", () => {
    const text =
      "After 1 minute, the rune explodes. The target must succeed on a Dexterity saving throw or take 4d6 fire damage.";
    expect(read(spellBlock(text)).content.spells[0].leftToDm).toBe(true);
  });
});

it.each(["save adv if wisdom", "save adv if wis or dex", "attack +1 if vs-undeadd", "immune posion", "is blesed"])(
  "the modifier %s could never apply, and is named",
  (words) => {
    const { content, problems } = read(`|Effect|Modifiers|\n|-|-|\n|Ward|check dis if sleight-of-hand; ${words}|`);
    expect([content.effects[0].modifiers, problems.length]).toEqual(["check dis if sleight-of-hand", 1]);
  },
);
