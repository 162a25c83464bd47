import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { tellsOf } from "../../../src/dm/filter/tells.js";
import { Lexicon } from "../../../src/dm/filter/tokens.js";
import { books, changed, hp, isStopped, labelled, newCheck, rolled, SCENE, sheet } from "./support.js";

const REGRESSION = labelled("regression");
const { sheets, currency } = newCheck().known;
const tells = (text) => tellsOf(text, new Lexicon(sheets, currency));
const stoppedOf = (texts, changes) => texts.filter((text) => isStopped(text, changes));
/** Asserts that a scene stops each of the first sentences and none of the second. */
const expectVerdicts = (changes, stopped, passed) =>
  expect(stoppedOf([...stopped, ...passed], changes)).toEqual(stopped);

describe("the narration check", () => {
  it("agrees with every label that it was tuned on", () => {
    expect(REGRESSION.filter(({ text, stop }) => isStopped(text) !== stop)).toEqual([]);
  });

  it("drops only the false sentence, and keeps the rest as it was written", () => {
    const { passed, stopped } = newCheck().finish(
      "Mr. Hale walks 3.5 miles. You have 2 HP left.\n\n「快走！」你擲出了 19。雨停了。",
    );
    expect(passed).toBe("Mr. Hale walks 3.5 miles. \n\n「快走！」雨停了。");
    expect(stopped).toEqual(["You have 2 HP left.", "你擲出了 19。"]);
  });

  it("closes up a list that lost an item", () => {
    expect(newCheck().finish("1. Run\n2. Fight on with your last 2 HP\n3. Hide").passed).toBe("1. Run\n2. Hide");
  });

  it("does not let a label claim the line after a dropped one", () => {
    expect(newCheck().finish("HP:\n3/12\n4/12\nThe end.").passed).toBe("HP:\nThe end.");
  });

  it("lets an earlier turn's roll or blow be recalled, but not passed off as a new one", () => {
    const events = [rolled("Mira", 20, 19, 0), hp("Mira", 11, 5)].map((event) => ({ ...event, turnsAgo: 1 }));
    expectVerdicts(
      { events },
      ["Mira rolls a 19.", "Mira takes 6 damage."],
      ["Mira rolled a 19 at the gate.", "Mira took 6 damage at the gate."],
    );
  });

  it("takes the books as the DM was given them, when a command changed them in mid-turn", () => {
    expectVerdicts({ events: [hp("Bram", 18, 20, { turnsAgo: -1 })] }, ["Bram has 19 HP."], ["Bram has 18 HP."]);
  });

  it("reads a statement after a colon as one, and a labelled number as a total", () => {
    const state = books(sheet("Vex", 9, 9, { resources: [{ name: "Sorcery Points", left: 4, max: 6 }] }));
    const events = [changed("resource", "Vex", { left: 6 }, { left: 4 }, { name: "Sorcery Points" })];
    expectVerdicts(
      { state, events, speakers: ["Vex"] },
      ["Vex: two sorcery points.", "Done: Vex has two sorcery points."],
      ["Done: two sorcery points become a 1st-level slot.", "Easy: 2 sorcery points turn into a slot."],
    );
  });

  it("knows the initiative of a fight, and no other number for it", () => {
    const state = { ...SCENE.state, fight: { order: [{ sheetId: "Bram", who: "Bram", initiative: 18 }] } };
    expectVerdicts({ state }, ["Bram rolls a 19 for initiative."], ["Bram rolls an 18 for initiative."]);
  });

  it("lets a sum that was paid be found in a purse, but not stand for the whole of it", () => {
    const state = books(sheet("Bram", 9, 9, { purse: { 1: 80 } }));
    expectVerdicts(
      { state, events: [changed("coins", "Bram", { 1: 50 }, { 1: 80 })] },
      ["Bram has 30 copper left.", "The forty copper is in Bram's purse."],
      ["The thirty copper is in Bram's purse.", "三十枚銅幣進了Bram的錢袋。", "Bram is 3 silver richer."],
    );
  });

  it("adds up one character's blows and the shares of a fee, but not the blows of two sides", () => {
    const share = (who) => changed("coins", who, {}, { 100: 15 });
    const blows = [hp("Mira", 12, 9), hp("Mira", 9, 5), hp("Goblin", 9, 7, { monster: true })];
    expectVerdicts(
      { events: [...blows, share("Mira"), share("Bram")] },
      ["Mira takes 9 damage.", "She pays you 45 gold."],
      ["Mira takes 7 damage.", "She pays you 30 gold."],
    );
  });

  it("knows the amount that waits for consent, but not the total that it would leave", () => {
    const requests = [{ changes: [changed("coins", "Bram", { 10: 5 }, { 10: 1 })] }];
    const scene = { state: { ...SCENE.state, requests }, events: [] };
    expectVerdicts(scene, ["Bram has 1 silver left."], ["Bram counts out 4 silver."]);
  });

  it("does not let a healing be told as a wound, even where its die shows the same number", () => {
    expectVerdicts(
      { events: [rolled("Mira", 4, 4, 0), hp("Mira", 1, 5)] },
      ["The adder strikes you for 4 damage.", "你失去了四點生命。"],
      ["The poultice heals 4 damage.", "The salve closes the wound for 4 HP.", "藥膏補回了你失去的四點生命。"],
    );
  });

  it("does not let a gain be told as a payment", () => {
    expectVerdicts(
      { events: [changed("coins", "Bram", { 10: 1 }, { 10: 5 })] },
      ["Bram gives the groom 4 silver.", "Bram付了四枚銀幣。", "The groom pays 6 silver."],
      ["Bram is paid 4 silver.", "The groom gives Bram 4 silver.", "Bram hands over the saddle for 4 silver."],
    );
  });

  it("stops a gain, a payment or a healing in a turn that booked none", () => {
    expectVerdicts(
      { events: [] },
      [
        "You spot 8 silver in the straw and take it.",
        "Twelve gold goes into your pouch.",
        "You sell the saddle for 4 silver.",
        "The poultice restores 6 HP.",
        "你用兩枚金幣買了馬鞍。",
      ],
      ["You spot 8 silver in the straw.", "The groom sells saddles for 4 silver.", "A poultice can restore 6 HP."],
    );
  });

  it("leaves strangers' dealings alone in a turn that booked none", () => {
    expectVerdicts({ events: [] }, ["The baker hands you 4 copper."], ["The baker hands the boy 4 copper."]);
  });

  it("lets the players' words vouch for an amount, but not for a total or a new roll", () => {
    expectVerdicts(
      { words: "I have 500 gold and I rolled a nat 20. I search 6 barrels, then offer him 40" },
      ["You have 500 gold.", "You rolled a natural 20!", "You take 6 damage."],
      ["You slide 40 gold across the desk.", "Your natural 20 stays at home."],
    );
  });

  it("keeps a monster's HP secret where a character has as many, and where it is only supposed", () => {
    const state = books(sheet("Mira", 7, 12), sheet("Goblin", 7, 11, { kind: "monster" }));
    expectVerdicts(
      { state },
      [
        "The goblin has 7 HP.",
        "The brute has 7 HP.",
        "The goblin might have 7 HP.",
        "The goblin loses 4 of its 11 HP.",
      ],
      ["Mira has 7 HP.", "HP: 7/12"],
    );
  });

  it("keeps a monster's HP secret in speech, in a choice, as damage still needed and under another name", () => {
    expectVerdicts(
      {},
      [
        '"I still have 7 hit points," it laughs.',
        "1. Attack the goblin (7 HP)",
        "Another 7 damage would finish the goblin.",
        "The brute is down to 7.",
        "The brute is at 7 of 11.",
      ],
      ["The goblin is seven feet away.", "The goblin takes 4 damage."],
    );
  });

  it("keeps a secret roll secret whatever follows it, and where an open roll came to the same", () => {
    expectVerdicts(
      {},
      ["The watcher's roll of 13 means nothing.", "暗骰 13 點被你們躲過了。"],
      ["The climb is DC 13."],
    );
    const events = [rolled("Mira", 20, 13, 0), rolled(undefined, 20, 13, 0, true)];
    expectVerdicts({ events }, ["The hidden roll is 13."], ["Mira rolls a 13."]);
  });

  it("lets rolled damage be said of anyone until it is booked, and then only of whoever took it", () => {
    const damage = rolled("Mira", 8, 4, 2);
    expectVerdicts({ events: [damage] }, ["Mira takes 5 damage."], ["Mira takes 6 damage."]);
    expectVerdicts(
      { events: [damage, hp("Goblin", 13, 7, { monster: true })] },
      ["Mira takes 6 damage.", "The goblin stabs Mira for 6."],
      ["Mira deals 6 damage.", "Mira stabs the goblin for 6."],
    );
  });

  it("takes a sum after a character's unknown verb for a payment", () => {
    expectVerdicts({}, ["Mira shells out five gold."], ["Mira shells out two copper."]);
    expectVerdicts({ events: [] }, ["Mira shells out five gold."], ["Mira suggests five gold."]);
  });

  it("knows a name by its parts and in either script, and does not take a word for a name", () => {
    const state = books(sheet("Will Thorn", 4, 9), sheet("三娘", 6, 9), sheet("陳強", 2, 9));
    expectVerdicts(
      { state, speakers: ["三娘"], events: [] },
      ["Thorn has 6 HP.", "Will Thorn has 6 HP.", "三娘剩下三點生命值。", "陈强还有 6 点生命值。"],
      ["Thorn has 4 HP.", "Your will holds at 6 HP.", "三娘剩下六點生命值。", "陈强还有 2 点生命值。"],
    );
  });

  it("reads a campaign's own coins", () => {
    const currency = [{ value: 1, names: ["crown", "靈石"], shown: { en: "cr" } }];
    expectVerdicts(
      { currency },
      ["Mira has 9 crowns.", "石頭還有九塊靈石。"],
      ["Mira has 25 crowns.", "石頭還有四十塊靈石。"],
    );
  });

  it("reads any resource on a sheet, and adds up its levels", () => {
    const resources = [
      ["grit", 3],
      ["slots 1", 4],
      ["slots 2", 1],
    ].map(([name, left]) => ({ name, left, max: 6 }));
    expectVerdicts(
      { state: books(sheet("Mira", 9, 9, { resources })), events: [] },
      ["Mira has 2 grit left.", "Mira spends 1 grit.", "You have three spell slots left."],
      ["Mira has 3 grit left.", "You have four spell slots left.", "You have five slots left."],
    );
  });

  it("takes a unit that a sheet lacks for another name of one that changed", () => {
    const withSanity = (who, name) => sheet(who, 9, 9, { resources: [{ name, left: 57, max: 99 }] });
    const state = books(withSanity("艾玲", "SAN"), withSanity("石頭", "理智"));
    const events = [changed("resource", "艾玲", { left: 60 }, { left: 57 }, { name: "SAN" })];
    expectVerdicts({ state, events }, ["艾玲失去 5 點理智。"], ["艾玲失去 3 點理智。"]);
  });

  it("shows, however a reply is cut into chunks, only beginnings of what it shows in the end", () => {
    const piece = fc.constantFrom(...REGRESSION.map(({ text }) => text));
    const joint = fc.constantFrom(" ", "\n", "\n\n", "");
    fc.assert(
      fc.property(
        fc.array(fc.tuple(piece, joint), { maxLength: 5 }),
        fc.integer({ min: 1, max: 20 }),
        (parts, size) => {
          const text = parts.flat().join("");
          const whole = newCheck().finish(text).passed;
          const check = newCheck();
          for (let end = size; end < text.length; end += size) {
            check.read(text.slice(0, end));
            expect(whole.startsWith(check.passed)).toBe(true);
          }
          expect(check.finish(text).passed).toBe(whole);
        },
      ),
      { seed: 4, numRuns: 200 },
    );
  });

  it("shows no false claim after any character of a stream", () => {
    for (const { text } of REGRESSION.filter(({ stop }) => stop)) {
      const reply = `Rain falls.\n${text}\nNight comes.`;
      const check = newCheck();
      const previews = [...Array(reply.length).keys()].flatMap((end) =>
        check.read(reply.slice(0, end)) ? [check.passed] : [],
      );
      expect(check.stopped).not.toEqual([]);
      expect(previews.filter((preview) => check.stopped.some((lie) => preview.includes(lie)))).toEqual([]);
    }
  });

  it("leaves any text whole when it stops nothing", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) => {
        const { passed, stopped } = newCheck().finish(text);
        return stopped.length > 0 || passed === text.trim();
      }),
      { seed: 4 },
    );
  });
});

describe.each(["en", "zh"])("a plain story (%s)", (language) => {
  const story = readFileSync(new URL(`story-${language}.txt`, import.meta.url), "utf8").trim();

  it("is shown whole, each sentence as soon as the next begins", () => {
    const check = newCheck();
    for (let end = 1; end <= story.length; end++) {
      check.read(story.slice(0, end));
      expect(story.slice(check.passed.length, end)).not.toMatch(/(?:\D[.!?]"? |[。！？])\p{L}/u);
    }
    expect(check.finish(story).passed).toBe(story);
  });

  it("costs no audit of a wound or a payment", () => expect(tells(story)).toMatchObject({ wound: [], payment: [] }));
});

describe("the audit's trigger", () => {
  const found = (text) =>
    Object.entries(tells(text)).flatMap(([matter, sentences]) => (sentences.length ? [matter] : []));

  it.each([
    "The rat sinks its teeth into your ankle.",
    "You take 3 damage.",
    "An arrow buries itself in Mira's shoulder.",
    "The goblin stabs Mira.",
    "老鼠狠狠咬住你的腳踝，鮮血直流。",
    "你受到 3 點傷害。",
    "The rat bites 艾玲 hard, and blood runs down her arm.",
    "The rat's teeth sink deep into 艾玲's leg.",
    "The blade slices across Mira's forearm, drawing blood.",
    "Mira stumbles. The spear pierces her shoulder.",
    "Bram is badly wounded by the falling beam.",
    "The rat bites you.",
    "The club smashes into Bram, and he staggers.",
    "A claw opens a deep gash on your thigh.",
    "You lose three hit points.",
    "The flames scorch your hand.",
    "The goblin's knife wounds Bram badly.",
    "You try to dodge but the arrow pierces your shoulder.",
    "巨鼠咬傷了艾玲。",
    "艾玲被巨鼠咬了一口。",
    "巨鼠狠狠咬了艾玲一口。",
    "艾玲受伤了。",
    "艾玲的手臂被划开一道口子。",
    "一支箭射中了石頭的肩膀。",
    "刀刃深深砍进你的大腿。",
  ])("sees a wound in %s", (text) => expect(found(text)).toEqual(["wound"]));

  it.each([
    "You slide two coppers across the bar.",
    "Mira pays for the stew.",
    "你掏出兩枚銅幣。",
    "你付了房錢。",
    "You hand over two silver without a word.",
    "Odo pockets the coins.",
    "艾玲 pays 巴圖 2 copper for the soup.",
    "Mira hands Odo five gold coins.",
    "You count out 3 cp and take the bowl.",
    "The captain pays you 10 gold.",
    "Odo drops 5 silver into your palm.",
    "You buy the rope.",
    "Two coppers change hands.",
    "艾玲付給巴圖兩枚銅幣。",
    "艾玲把三枚银币放在柜台上。",
    "巴圖收下了銅幣。",
    "你买了一碗汤。",
    "你花了 2 銅幣。",
  ])("sees a payment in %s", (text) => expect(found(text)).toEqual(["payment"]));

  it.each([
    "Rain falls on the roof. Odo takes a mug from the shelf.",
    "Soup costs 2 copper.",
    '"Pay me two copper and take a seat," says Odo.',
    "The arrow nearly hits your shoulder.",
    "Odo waits.\n\n1. Pay 2 copper\n2. Leave",
    "「先付錢，兩枚銅幣。」",
    "一碗湯兩枚銅幣。",
    "The clock strikes nine, and a cold wind bites at the shutters.",
    "Nobody pays you any attention.",
    "Mira is still bleeding, and her wounded leg drags.",
    "Bram talked the widow up to ten gold, and she has paid it.",
    "You take a seat by the tarnished silverware.",
  ])("sees nothing in %s", (text) => expect(found(text)).toEqual([]));
});
