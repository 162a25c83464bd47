import { describe, expect, it } from "vitest";
import { squareName } from "../../../../src/game/board/board.js";
import { optionsOf } from "../../../../src/game/combat/options.js";
import { reportState } from "../../../../src/game/report.js";
import { hero, Party, rules } from "../party.js";
import { MONSTERS, playSkirmish } from "./skirmish.js";

const tough = (name, more) => hero(name, "fighter", 5, { items: ["greatsword"], hp: 500, max_hp: 500, ...more });

/** It is the monster's turn. Korg takes no reaction, so that nothing pauses. */
function facing(name, drawing, more = {}, heroes = [tough("Korg")]) {
  const party = new Party(...heroes);
  party.play("spawn", { name, as: "Monster", ...more });
  party.play("use", { who: "Korg", what: "opportunity attack", choice: "never" });
  return party.fightOn(drawing).until("Monster");
}
const weaponsUsed = ({ last }) => last.flatMap(({ attack, reason }) => (attack ? reason : []));

describe("a monster", () => {
  it("closes in and makes its whole Multiattack", () => {
    const party = facing("Brown Bear", "K....M. .......");
    expect(party.engine()).toContain("moves 20 ft.");
    expect(weaponsUsed(party)).toEqual(["Bite", "Claws"]);
  });

  it("shoots once at what it cannot reach, if its Multiattack is for melee", () => {
    const party = facing("Knight", "K..............M");
    party.engine();
    expect(weaponsUsed(party)).toEqual(["Heavy Crossbow"]);
  });

  it("dashes if it has nothing that reaches", () => {
    const party = facing("Zombie", "K..............M");
    party.engine();
    expect(party.squareOf("Monster")).toBe("H1");
  });

  it("goes for another foe if it can get no nearer to its first", () => {
    const party = facing("Zombie", "K_M.......A", {}, [tough("Korg"), tough("Ash")]);
    party.engine();
    expect(party.squareOf("Monster")).toBe("J1");
  });

  it("slips away and shoots when told to keep its distance", () => {
    const party = facing("Goblin", "KM........", { orders: "keep away" });
    expect(party.engine()).toContain("Disengage");
    expect([party.squareOf("Monster"), weaponsUsed(party)]).toEqual(["H1", ["Shortbow"]]);
  });

  it("that keeps away stays where every way off leads through a foe's reach", () => {
    const party = facing("Skeleton", "M..K......", { orders: "keep away" });
    party.engine();
    expect([party.squareOf("Monster"), weaponsUsed(party)]).toEqual(["A1", ["Shortbow"]]);
    const open = facing("Skeleton", "M.K........ ...........", { orders: "keep away" });
    expect([open.engine().includes("moves"), weaponsUsed(open)]).toEqual([false, ["Shortbow"]]);
  });

  it.for([
    ["Skeleton", "K.M.#... ....#... ........", "Shortbow"],
    ["Guard", "K.M..........", "Spear"],
  ])("that keeps away keeps a clean shot: %s", ([name, drawing, weapon]) => {
    const party = facing(name, drawing, { orders: "keep away" });
    expect(party.engine()).toMatch(/^👣 Monster moves [^👣]*$/u);
    expect([weaponsUsed(party), party.card().includes("disadvantage")]).toEqual([[weapon], false]);
  });

  it("that keeps away and has nothing to shoot does not charge", () => {
    const party = facing("Wolf", "K.....M", { orders: "keep away" });
    expect([party.engine().includes("Dodge"), party.squareOf("Monster")]).toEqual([true, "G1"]);
  });

  it("draws its sword when it is cornered, even if told to keep away", () => {
    const party = facing("Skeleton", "KM......", { orders: "keep away" });
    party.engine();
    expect([party.squareOf("Monster"), weaponsUsed(party)]).toEqual(["B1", ["Shortsword"]]);
  });

  it.for([
    ["K........M", "E1", false],
    ["K...........M", "G1", true],
  ])("comes nearer before a long throw: %s", ([drawing, square, isLong]) => {
    const party = facing("Guard", drawing);
    expect([party.engine().includes("long range"), party.squareOf("Monster")]).toEqual([isLong, square]);
  });

  it.for([
    ["human", "Claws"],
    ["high elf", "Bite"],
  ])("prefers an attack whose rider can take hold of a %s", ([race, weapon]) => {
    const party = facing("Ghoul", "KM", {}, [tough("Korg", { race })]);
    party.engine();
    expect(weaponsUsed(party)).toEqual([weapon]);
  });

  describe("in a web", () => {
    const webbed = (name, drawing) => {
      const party = new Party(hero("Syl", "wizard", 3, { spells: ["web"], hp: 500, max_hp: 500 }));
      party.play("spawn", { name, as: "Monster" });
      party.fightOn(drawing).play("cast", { who: "Syl", spell: "web", targets: ["Monster"] }, 20);
      return party;
    };
    const isInWeb = (party) =>
      party.state.fight.board.areas[0].squares.map(squareName).includes(party.squareOf("Monster"));

    it.for(["Ghoul", "Skeleton"])("walks out, though it gets no nearer to a foe: %s", (name) => {
      const party = webbed(name, "S._M.......");
      party.dice.push(20, 20, 20, 20, 20, 20);
      expect(isInWeb(party)).toBe(true);
      party.engine(20, 20, 20, 20, 20, 20);
      expect(isInWeb(party)).toBe(false);
    });

    it("walks out once it has broken free", () => {
      const party = webbed("Ghoul", "S.......M...");
      party.until("Monster", 1);
      expect(party.engine(20, 20, 20, 20, 20)).toMatch(/Escape.*moves/s);
      expect(isInWeb(party)).toBe(false);
    });
  });

  it("stays by what it guards", () => {
    const party = facing("Zombie", "K.......Mo", { orders: "guard the altar" });
    party.engine();
    expect(party.squareOf("Monster")).toBe("I1");
  });

  it("on guard strikes a foe in its reach, however far that is from its post", () => {
    const party = facing("Zombie", "KM....o", { orders: "guard the altar" });
    party.engine();
    expect(weaponsUsed(party)).toEqual(["Slam"]);
  });

  it("takes a captive alive", () => {
    const party = facing("Ogre", "KM. ...", { orders: "take Korg alive" }, [tough("Korg", { hp: 1, max_hp: 2 })]);
    expect(party.engine(19)).toContain("knocked out");
    expect([party.sheet("Korg").dead, party.creature("Korg").record.dying.stable]).toEqual([false, true]);
  });

  it("breathes on a crowd, and again only once its breath has recharged", () => {
    const party = facing("Young Red Dragon", "K..M. A....", {}, [tough("Korg"), tough("Ash")]);
    const breathes = (face) => party.until("Monster", face).engine().includes("Fire Breath");
    expect([party.engine().includes("Fire Breath"), breathes(4), breathes(5)]).toEqual([true, false, true]);
  });

  it("has its recharge told to the DM alone", () => {
    const party = facing("Young Red Dragon", "K..M. A....", {}, [tough("Korg"), tough("Ash")]);
    party.engine();
    expect(reportState(party.state, rules)).toContain("Fire Breath 0/1 (recharges on 5+)");
    expect(party.until("Monster", 5).toldDm).toContain("Monster's Fire Breath has recharged.");
    expect(party.card()).not.toContain("recharged");
  });

  it("that is an ally and down is not counted among the fallen", () => {
    const party = new Party(tough("Korg")).dummy().dummy("Hettie", { ally: true });
    for (const who of ["Dummy", "Hettie"]) party.play("damage", { who, amount: "500" });
    expect(reportState(party.state, rules)).toMatch(/^Hettie \(ally\): HP 0\/500.*^Fallen: Dummy$/ms);
  });

  it("casts its spells", () => {
    expect(facing("Mage", "K..........M A...........", {}, [tough("Korg"), tough("Ash")]).engine()).toMatch(
      /casts (?:Fireball|Cone of Cold|Ice Storm)/,
    );
  });

  it("takes one legendary action after another's turn, and none after its own", () => {
    const party = facing("Adult Red Dragon", "KM.. A... ....", {}, [tough("Korg"), tough("Ash")]);
    expect(party.engine()).toMatch(/· Claw .*\n▶️ Round 2: Korg's turn$/);
    expect(
      party
        .until("Ash")
        .engine()
        .match(/uses (?:Tail|Wing) Attack/g),
    ).toHaveLength(1);
  });

  it("runs for the edge, is gone a turn later, and counts as defeated", () => {
    const party = facing("Wolf", "......... ......... .K..M.... ......... .........", { orders: "flee" });
    expect(party.engine()).not.toContain("flees");
    expect(party.until("Monster").engine()).toContain("flees");
    expect(party.sheet("Korg").xp).toBeGreaterThanOrEqual(50);
  });
});

describe("a turn's card", () => {
  const labelsFor = (party, name) => optionsOf(party.context, party.sheet(name)).map(({ label }) => label.en);

  it("has the whole usual attack first, and only what is legal", () => {
    const party = new Party(tough("Korg", { items: ["greatsword", "potion of healing"] })).dummy().fightOn("K...D");
    const labels = labelsFor(party, "Korg");
    expect(labels[0]).toBe("Greatsword ×2 → Dummy");
    expect(labels).toEqual(expect.arrayContaining(["Action Surge", "Dodge", "Up to Dummy", "End turn"]));
    expect(labels.join()).not.toMatch(/Second Wind|Potion/i);
    party.play("damage", { who: "Korg", amount: "5" });
    expect(labelsFor(party, "Korg").join()).toMatch(/Second Wind.*Potion/i);
  });

  it("drops a spell when its slots are gone", () => {
    const party = new Party(hero("Syl", "wizard", 1, { spells: ["fire bolt", "magic missile"] }))
      .dummy()
      .fightOn("S...D");
    expect(labelsFor(party, "Syl")).toEqual(expect.arrayContaining(["Fire Bolt → Dummy", "Magic Missile (1)"]));
    party.play("track", { who: "Syl", name: "slots 1", change: -2 });
    expect(labelsFor(party, "Syl").join()).not.toContain("Magic Missile");
  });

  it("asks someone who is down for their death save, and for nothing else", () => {
    const party = new Party(tough("Ash"), tough("Korg", { hp: 5 })).dummy().fightOn("AK..D");
    party.play("damage", { who: "Korg", amount: "5" });
    expect(labelsFor(party.until("Korg"), "Korg")).toEqual(["Roll death save"]);
  });
});

it.for([7, 23, 66, 100, 171, 195, 206, 248, 301, 655, 1325, 1503])(
  "seeded fight %i ends, keeps its counts, offers only legal moves and replays",
  (seed) => {
    const { faults, refusals, books, replayed } = playSkirmish(seed);
    expect([MONSTERS[seed], ...faults, ...refusals]).toEqual([MONSTERS[seed]]);
    expect(replayed).toEqual(books);
  },
);
