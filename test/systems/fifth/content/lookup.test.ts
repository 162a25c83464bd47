import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { toSimplified } from "../../../../src/base/chinese.js";
import { atOnce } from "../../../../src/base/steps.js";
import { builtInArticles } from "../../../../src/systems/fifth/content/articles.js";
import { rulebook } from "../../../../src/systems/fifth/content/rulebook.js";
import { LOCALES } from "../../../../src/text/language.js";
import { plain } from "../../../../src/text/rich.js";

vi.mock("../../../../src/base/chinese.js", { spy: true });

const lookUp = (query, locale = "en") => atOnce(rulebook.lookUp(query, undefined, { locale, isDm: false }));
const titles = (query, locale?) => lookUp(query, locale).entries.map(({ title }) => title);
const textOf = (query, locale?) =>
  lookUp(query, locale)
    .entries.flatMap(({ lines }) => lines.map(plain))
    .join("\n");

describe("looking up the rules", () => {
  it("converts no Chinese for a query in English", () => {
    expect(titles("firebal")).toEqual(["Fireball"]);
    expect(vi.mocked(toSimplified).mock.calls.join()).not.toMatch(/\p{sc=Han}/u);
  });

  it.each([
    ["fireball", /8d6/],
    ["owlbear", /Hit points 59/],
    ["restrained", /speed/],
    ["+1 short sword", /1d6\+1 piercing/],
    ["greater healing potion", /4d4\+4/],
    ["fighter", /d10[\s\S]*Level 2 Action Surge/],
    ["half orc", /STR \+2[\s\S]*Relentless Endurance/],
    ["sneak attack", /Rogue 1[\s\S]*1d6/],
    ["metamagic", /Twinned Spell/],
    ["opportunity attack", /reaction/],
  ])("gives the figures of %s", (query, figures) => {
    expect(textOf(query)).toMatch(figures);
  });

  it.each([
    ["owlbaer", "Owlbear"],
    ["magic misile", "Magic Missile"],
    ["paralysed", "Paralyzed"],
    ["wolves", "Wolf"],
    ["blind", "Blinded"],
    ["Melf's acid arrow", "Acid Arrow"],
    ["goblin stat block", "Goblin"],
    ["firebal damage", "Fireball"],
    ["how does grappling work?", "Grappling and shoving"],
    ["what happens at 0 hp", "Dying"],
    ["火球", "Fireball"],
    ["火球術的傷害是多少", "Fireball"],
    ["魔法飞蛋", "Magic Missile"],
    ["地精", "Goblin"],
    ["死亡豁免怎麼算", "Dying"],
  ])("takes %s for %s", (query, title) => {
    expect(titles(query)).toEqual([title]);
  });

  it.each(["Korg", "chapel key", "the", "???", ""])("finds nothing for '%s'", (query) => {
    expect(lookUp(query)).toEqual({ entries: [], related: [] });
  });

  it("only mentions a name that is among many other words", () => {
    expect(lookUp("the guard who took the bribe")).toEqual({ entries: [], related: ["Guard"] });
  });

  it("offers the choices when the words are a part of several names", () => {
    expect(lookUp("red dragon")).toEqual({ entries: [], related: expect.arrayContaining(["Young Red Dragon"]) });
  });

  it("gives every entry that shares a name", () => {
    expect(titles("shield", "zh-TW")).toEqual(["護盾術 Shield", "盾牌 Shield"]);
  });

  it("gives the basic rules in the reader's language, whatever the query's", () => {
    expect([textOf("long rest", "zh-TW"), textOf("長休", "zh-CN"), textOf("长休")]).toEqual([
      expect.stringContaining("八小時"),
      expect.stringContaining("八小时"),
      expect.stringContaining("eight hours"),
    ]);
  });

  it("has the same figures in each section of the basic rules in every language", () => {
    const diceIn = (locale) =>
      readFileSync(`src/systems/fifth/references/basic-rules.${locale}.md`, "utf8")
        .split(/^## /m)
        .map((section) => [section.trim().split(/[\r\n]+/).length, ...new Set(section.match(/\d*d\d+/g))]);
    for (const locale of LOCALES) expect(diceIn(locale)).toEqual(diceIn("en"));
  });

  it("has something to show for every entry", () => {
    const articles = atOnce(builtInArticles());
    expect(articles.length).toBeGreaterThan(1000);
    const faulty = articles.filter(
      ({ lines }) => !/^(?!.*(?:undefined|NaN|\[object)).+$/s.test(lines("en").map(plain).join("")),
    );
    expect(faulty.map(({ name }) => name)).toEqual([]);
  }, 30_000);
});

describe("what the engine enforces", () => {
  it("is told apart from what the DM rules on", () => {
    const [dragon] = rulebook.list(undefined, "adult red dragon");
    expect(dragon.enforced).toContainEqual(expect.stringMatching(/^Fire Breath: .*DC 21 DEX save: 18d6 fire, half/));
    expect(dragon.leftToDm).toContainEqual(expect.stringMatching(/^Wing Attack/));
    expect(dragon.leftToDm).not.toContainEqual(expect.stringMatching(/^Fire Breath/));
  });

  it("includes the modifiers that a spell gives", () => {
    expect(rulebook.list(undefined, "bless")).toMatchObject([
      { enforced: [expect.stringContaining("attack +1d4")], leftToDm: [] },
    ]);
  });

  it.each([
    ["restrained", "speed none"],
    ["rage", "resist"],
    ["治療藥水", "2d4+2"],
  ])("is shown for %s too", (name, words) => {
    expect(rulebook.list(undefined, name)[0].enforced.join()).toContain(words);
  });

  it("is put in words for every monster and spell", () => {
    const listed = rulebook.list(undefined);
    expect(listed).toHaveLength(325 + 319);
    expect(listed.flatMap(({ enforced }) => enforced).filter((line) => /undefined|NaN|\[object/.test(line))).toEqual(
      [],
    );
  }, 30_000);
});

it.each(["shadow blade", "cause fear", "armor of agathys"])(
  "%s is not taken for the entry that it mentions",
  (query) => {
    const { entries, related } = atOnce(rulebook.lookUp(query, undefined, { locale: "en", isDm: false }));
    expect([entries.length, related.length > 0]).toEqual([0, true]);
  },
);
