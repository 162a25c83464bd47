import { describe, expect, it } from "vitest";
import { reportBoard } from "../../../../src/game/board/report.js";
import { optionsOf } from "../../../../src/game/combat/options.js";
import { viewMap } from "../../../../src/game/view.js";
import { asPlayer } from "../../../game/books.js";
import { hero, Party, rules } from "../party.js";

const KORG = hero("Korg", "fighter", 1, {
  abilities: { str: 16 },
  items: ["greatsword", "shortbow", "dagger", "glaive"],
  hp: 90,
  max_hp: 90,
});
const SYL = hero("Syl", "wizard", 5, {
  spells: ["fireball", "burning hands", "web", "fire bolt", "misty step", "shocking grasp"],
});

const korgOn = (drawing) => new Party(KORG).dummy().fightOn(drawing);
const swing = (party, weapon = "greatsword", ...faces) =>
  party.play("attack", { who: "Korg", target: "Dummy", weapon }, ...faces);
const go = (party, to, more, who = "Korg") => party.play("move", { who, to, ...more });

describe("an attack", () => {
  it("closes in by the best path, around walls", () => {
    const party = korgOn("K#D .#. ...");
    expect(swing(party)).toMatch(/moves 25 ft.*hits Dummy/s);
    expect(party.squareOf("Korg")).toBe("C2");
  });

  it("from afar is made from beside no foe, if its maker must move anyway", () => {
    const party = new Party(SYL).dummy().dummy("Orc").fightOn("S#.D .#.. .... ..O. ....");
    const card = party.play("cast", { who: "Syl", spell: "fire bolt", targets: ["Dummy"] });
    expect(card).toMatch(/^👣 Syl moves(?!.*foe adjacent).*Fire Bolt/s);
  });

  it("on any foe goes for the nearest, and not for a wounded one who is getting away", () => {
    const party = new Party(KORG).dummy().dummy("Orc").fightOn("D..K.....O");
    party.play("damage", { who: "Orc", amount: "490" });
    expect(party.play("attack", { who: "Korg", target: "any" }, 15)).toContain("hits Dummy");
  });

  it("stops at its weapon's reach", () => {
    expect(swing(korgOn("K....D"), "glaive")).toContain("moves 15 ft.");
  });

  it("that cannot get there goes as far as it can, and keeps its action", () => {
    const party = korgOn("K..........D");
    expect(swing(party)).toMatch(/moves 30 ft.*cannot reach Dummy, who is 25 ft. away/s);
    expect(swing(party, "shortbow")).toContain("Shortbow");
  });

  it("throws what can be thrown, at long range with disadvantage", () => {
    expect(swing(korgOn("K..........D"), "dagger")).toMatch(/^🎲 Korg 2d20kl1.*long range/);
  });

  it("from a bow is hindered by a foe at close quarters", () => {
    expect(swing(korgOn("KD"), "shortbow")).toContain("foe adjacent");
  });

  it.for([
    ["K...D", "hits"],
    ["K..oD", "misses"],
    ["Ko..D", "hits"],
  ])("meets cover only from something low beside its target: %s", ([drawing, outcome]) => {
    expect(swing(korgOn(drawing), "shortbow", 8)).toContain(outcome);
  });

  it("with reach is hindered by a prone target ten feet off", () => {
    const party = korgOn("K.D");
    party.do("condition", { who: "Dummy", name: "prone" });
    expect(swing(party, "glaive")).toContain("2d20kl1");
  });

  it("as a reaction needs reach", () => {
    const party = korgOn("K....D")
      .until("Dummy")
      .with({ actor: asPlayer("Korg") });
    expect(() => party.play("attack", { who: "Korg", target: "Dummy", weapon: "greatsword", reaction: true })).toThrow(
      "25 f",
    );
  });

  it("cannot pass a wall", () => {
    expect(() => swing(korgOn("K#D"), "shortbow")).toThrow("clear line");
  });

  it("has Sneak Attack when an ally stands beside its target, whatever is claimed", () => {
    const cards = ["P..DK", "P..D.K"].map((drawing) =>
      new Party(hero("Pip", "rogue", 1, { items: ["shortbow"] }), KORG)
        .dummy()
        .fightOn(drawing)
        .play("attack", { who: "Pip", target: "Dummy", with: ["ally near"] }),
    );
    expect(cards.map((card) => card.includes("Sneak Attack"))).toEqual([true, false]);
  });
});

describe("a move", () => {
  it.for([
    ["K.........D", "J1", {}, "G1"],
    ["K,,,......D", "J1", {}, "D1"],
    ["K.........D", "the dummy", { dash: true }, "J1"],
    [".K._......D", "Dummy", {}, "C1"],
    ["....K.....D", "away", {}, "A1"],
    ["....K.....D", "10 feet back", {}, "C1"],
    ["....K.....D", "west 15 ft", {}, "B1"],
    ["K....D", "run to the Dummy", {}, "E1"],
    ["K....D", "衝向 Dummy", {}, "E1"],
    [".........D ...o...... K.........", "behind the altar", {}, /^C/],
    [".........D ...o...... K.........", "祭壇後面", {}, /^C/],
  ])("on %s to %s ends where speed and ground allow", ([drawing, to, more, square]) => {
    const party = korgOn(drawing);
    go(party, to, more);
    expect(party.squareOf("Korg")).toMatch(square);
  });

  it("says how far it ends from the nearest foe who can be seen", () => {
    const party = new Party(KORG).dummy().dummy("Ghost").fightOn("K....G...D");
    party.do("condition", { who: "Ghost", name: "invisible" });
    go(party, "C1");
    expect(party.toldDm).toBe("👣 Korg moves 10 ft. → C1, 35 ft. from Dummy");
  });

  it("to a place that is not there is refused with those that are", () => {
    expect(() => go(korgOn("K.o.D"), "the moon")).toThrow("altar");
  });

  it("away from a foe does not run past it", () => {
    const party = korgOn("..K.D.....");
    go(party, "away");
    expect(party.squareOf("Korg")).toBe("A1");
  });

  it("to a square off the map is refused", () => {
    expect(() => go(korgOn("K.o.D"), "Z9")).toThrow("altar");
  });

  it("by the DM to where someone already stands costs no second call", () => {
    const party = korgOn("KD");
    expect([go(party, "Dummy"), party.toldDm]).toEqual(["", expect.stringContaining("Korg")]);
  });

  it("comes no nearer to what one fears", () => {
    const party = new Party(KORG);
    party.play("spawn", { name: "Adult Red Dragon" });
    party.fightOn("K....A.... .......... ..........").until("Adult Red Dragon");
    party.do("use", { who: "Adult Red Dragon", what: "Frightful Presence", targets: ["Korg"] }, 1);
    go(party.until("Korg"), "Adult Red Dragon");
    expect(party.squareOf("Korg")).toBe("A1");
  });

  it("draws no attack from a foe who cannot see", () => {
    const party = korgOn("......KD");
    party.do("condition", { who: "Dummy", name: "blinded" });
    expect(go(party, "A1")).toMatch(/^[^\n]*moves 30 ft[^\n]*$/);
  });

  it("begins with getting up, for half of one's speed", () => {
    const party = korgOn("K.........D");
    party.play("condition", { who: "Korg", name: "prone" });
    go(party, "Dummy");
    expect([party.squareOf("Korg"), party.conditions("Korg")]).toEqual(["D1", []]);
  });

  it("out of a foe's reach draws an attack, unless it is forced or follows Disengage", () => {
    const [plain, pushed, careful] = [0, 1, 2].map(() => korgOn("....KD"));
    careful.play("use", { who: "Korg", what: "disengage" });
    const cards = [go(plain, "away"), go(pushed, "away", { forced: 10 }), go(careful, "away")];
    expect(cards.map((card) => card.includes("hits Korg"))).toEqual([true, false, false]);
    expect(pushed.squareOf("Korg")).toBe("C1");
  });

  it("goes round a foe's reach where it can", () => {
    expect(go(korgOn("K.D.. ..... ....."), "E1")).not.toContain("🎲");
  });

  it("by a foe asks the player for their attack before the foe gets away", () => {
    const party = korgOn("KD.......").until("Dummy");
    go(party, "away", {}, "Dummy");
    expect([party.question, party.squareOf("Dummy")]).toEqual(["Dummy is leaving Korg's reach.", "B1"]);
    expect(party.answer("opportunity attack")).toMatch(/Korg.*hits Dummy/);
  });
});

describe("an area", () => {
  const field = (...rows) => {
    const party = new Party(SYL, KORG);
    party.dummy("Orc", { count: 3 });
    return party.fightOn(rows.join(" "));
  };
  const cast = (party, spell, more, ...faces) => party.play("cast", { who: "Syl", spell, ...more }, ...faces);
  const hurt = (party) => party.state.sheets.filter(({ hp, maxHp }) => hp < maxHp).map(({ name }) => name);
  const LINE = ["S.......K1.2....3......."];

  it("is aimed at the most foes and no friend", () => {
    const party = field(...LINE);
    cast(party, "fireball");
    expect(hurt(party)).toEqual(["Orc 1", "Orc 2", "Orc 3"]);
  });

  it("is refused if it must catch a friend, until the friend is named", () => {
    const party = field("S......1K2............3");
    expect(() => cast(party, "fireball", { targets: ["Orc 1", "Orc 2"] })).toThrow("would also catch Korg");
    cast(party, "fireball", { targets: ["Orc 1", "Orc 2", "Korg"] });
    expect(hurt(party)).toEqual(["Korg", "Orc 1", "Orc 2"]);
  });

  it("that can catch no foe without a friend names the friend", () => {
    const party = new Party(SYL, KORG).dummy().fightOn("SKD");
    expect(() => party.play("cast", { who: "Syl", spell: "burning hands" })).toThrow("Korg");
  });

  it("falls on a named square, whoever is there", () => {
    const party = field(...LINE);
    cast(party, "fireball", { at: "I1" });
    expect(hurt(party)).toEqual(["Korg", "Orc 1", "Orc 2"]);
  });

  it("cannot hold targets that are too far apart", () => {
    expect(() => cast(field("SK1.........2.........3"), "fireball", { targets: ["Orc 2", "Orc 3"] })).toThrow(
      "cannot catch all",
    );
  });

  it("does not pass a wall", () => {
    const party = field("SK......12#3");
    cast(party, "fireball");
    expect(hurt(party)).toEqual(["Orc 1", "Orc 2"]);
  });

  it("that starts at its caster brings them near enough", () => {
    const party = field("KS.....12.....3");
    expect(cast(party, "burning hands")).toContain("moves 20 ft.");
    expect(hurt(party)).toEqual(["Orc 1", "Orc 2"]);
  });

  it("that lasts calls for no save until a creature's turn starts in it", () => {
    const party = field("SK......1.....2.........3");
    expect(cast(party, "web", { at: "I1" })).not.toContain("DC");
    party.dice.push(1, 1, 1);
    party.until("Orc 1", 1);
    expect(party.conditions("Orc 1")).toEqual(["restrained"]);
  });

  it("that lasts is on the map, strikes whoever enters, and ends with its spell", () => {
    const party = field("SK......1.....2.........3");
    cast(party, "web", { at: "I1" });
    expect(viewMap(party.state, rules).areas).toMatchObject([{ name: "Web" }]);
    expect(party.toldDm).toContain("The engine itself settles what Web does");
    party.until("Orc 2");
    expect(party.play("move", { who: "Orc 2", to: "Orc 1" }, 1)).toContain("restrained");
    party.play("use", { who: "Syl", what: "web", choice: "end" });
    expect(viewMap(party.state, rules).areas).toEqual([]);
  });

  it("is not needed for Misty Step, which draws no attack", () => {
    const party = field("K......S1.2.3");
    expect(cast(party, "misty step", { at: "B1" })).not.toContain("🎲");
    expect(party.squareOf("Syl")).toBe("B1");
  });
});

it("the DM is told distances in words", () => {
  expect(reportBoard(korgOn("Ko....D").state)).toEqual([
    "The map (room, altar). Korg is 30 ft. from Dummy, next to altar.",
  ]);
});

it("the DM is told how far every foe is, and a band shares its name", () => {
  const party = new Party(KORG).dummy("Orc", { count: 4 }).dummy().fightOn("K..1.4..D ...2..... ...3.....");
  expect(reportBoard(party.state)).toEqual([
    "The map (room). Korg is 15 ft. from Orc 1/2/3, 25 ft. from Orc 4, 40 ft. from Dummy.",
  ]);
});

it("an unseen foe is not on the map, and its moves are on no card", () => {
  const party = korgOn("K....D").until("Dummy");
  party.play("condition", { who: "Dummy", name: "invisible" });
  expect([go(party, "D1", {}, "Dummy"), viewMap(party.state, rules).tokens.map(({ name }) => name)]).toEqual([
    "",
    ["Korg"],
  ]);
});

it("an unseen foe's place is on no card and in no area's option", () => {
  const party = new Party(SYL)
    .dummy()
    .dummy("Ghost")
    .fightOn("S...............G. .................. .........D........");
  party.do("condition", { who: "Ghost", name: "invisible" });
  party.with({ actor: asPlayer("Syl") });
  const fireball = optionsOf(party.context, party.sheet("Syl")).find(({ label }) => label.en.includes("Fireball"));
  expect(
    fireball
      .options()
      .map(({ label }) => label.en)
      .join(),
  ).toMatch(/^(?!.*Ghost).*Dummy/);
  expect(party.play("attack", { who: "Syl", target: "Ghost", weapon: "unarmed" })).toMatch(/Ghost\D*$/);
});

it("a fight has no board with map: false", () => {
  const boards = [true, false].map((map) => {
    const party = new Party(KORG).dummy().with({ rules: { ...rules, settings: { map } } });
    party.play("fight", { step: "start" });
    return party.state.fight.board;
  });
  expect(boards.map(Boolean)).toEqual([true, false]);
});

describe("a move", () => {
  it.each([
    ["altar", "K.........o D..........", "15 ft. to go"],
    ["J1", "K.........o D..........", "15 ft. to go"],
    ["Dummy", "K........D", "10 ft. to go"],
  ])("to %s says how far it falls short", (to, drawing, words) => {
    expect(go(korgOn(drawing), to)).toContain(words);
  });

  it("that arrives says no more", () => {
    expect(go(korgOn("K....o D....."), "altar")).not.toContain("to go");
  });

  it("that is forced is shown as such", () => {
    expect(go(korgOn("K......D"), "D1", { forced: 15 })).toContain("Korg is moved 15 ft.");
  });

  it.each([
    ["Crocodile", 20],
    ["Giant Octopus", 60],
    ["Giant Eagle", 80],
  ])("of a %s is %i feet", (name, feet) => {
    const party = new Party(KORG);
    party.play("spawn", { name });
    expect(party.creature(name).speed).toBe(feet);
  });
});

describe("a spell", () => {
  const bolt = (party) => party.play("cast", { who: "Syl", spell: "fire bolt", targets: ["Dummy"] }, 10);

  it.each(["S....D", undefined])("is cast standing by someone who was prone, on the board %s", (drawing) => {
    const party = drawing ? new Party(SYL).dummy().fightOn(drawing) : new Party(SYL).dummy().fight();
    party.play("condition", { who: "Syl", name: "prone" });
    expect(bolt(party)).not.toContain("disadvantage");
    expect(party.conditions("Syl")).toEqual([]);
  });

  it("has the bonus of a war mage's wand, which ignores half cover", () => {
    const party = new Party({ ...SYL, items: ["Wand of the War Mage, +2"] }).dummy().fightOn("S...oD");
    expect(bolt(party)).toContain("= 15");
    expect(party.card()).not.toContain("cover");
    expect(party.page("Syl")).toContain("+5 to hit");
  });

  it("that conjures a weapon beside its target meets no cover", () => {
    const party = new Party(hero("Maren", "cleric", 3, { spells: ["spiritual weapon", "guiding bolt"] }));
    party.dummy().fightOn("M...oD");
    const cast = (spell) => party.play("cast", { who: "Maren", spell, targets: ["Dummy"] });
    expect(cast("spiritual weapon")).not.toContain("cover");
    party.until("Maren");
    expect(cast("guiding bolt")).toContain("cover");
  });
});
