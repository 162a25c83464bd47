import { describe, expect, it } from "vitest";
import { isSurprising } from "../../../src/dm/tools/narrate.js";
import { agree } from "../../game/books.js";
import { hero, Party } from "./party.js";

const ASH = hero("Ash", "fighter", 4, {
  abilities: { con: 14 },
  items: ["mace", "potion of healing x2", "healer's kit"],
});
const KORG = hero("Korg", "fighter", 4, { max_hp: 20 });
const wound = (party, amount, who = "Korg") => party.play("damage", { who, amount: String(amount) });

function withKorgDown() {
  const party = new Party(ASH, KORG).dummy().fight();
  wound(party, 20);
  return party;
}
const stateOf = (party) => {
  const { dead, hp } = party.sheet("Korg");
  const { stable, successes, failures } = party.creature("Korg").record.dying ?? {};
  return dead ? "dead" : hp ? `${hp} HP` : stable ? "stable" : `${successes ?? 0}:${failures ?? 0}`;
};

describe("a character at 0 HP", () => {
  it.for([
    [[10], "1:0"],
    [[9], "0:1"],
    [[1], "0:2"],
    [[20], "1 HP"],
    [[10, 9, 10, 10], "stable"],
    [[1, 10, 9], "dead"],
  ])("saves once, on their own turn: %j", ([faces, state]) => {
    const party = withKorgDown();
    for (const face of faces) party.until("Korg").play("check", { who: ["Korg"], what: "death save" }, face);
    expect(stateOf(party)).toBe(state);
  });

  it("saves no sooner by asking, and outside a fight saves once a turn", () => {
    const party = withKorgDown();
    const save = () => party.play("check", { who: ["Korg"], what: "death save" });
    expect(save()).toContain("when their turn comes");
    party.play("fight", { step: "end" });
    save();
    expect(save).toThrow("once a turn");
  });

  it("fails a save when hurt, and two when hit in melee", () => {
    const [burnt, clubbed] = [withKorgDown(), withKorgDown()];
    wound(burnt, 1);
    clubbed.play("attack", { who: "Dummy", target: "Korg", reaction: true });
    expect([stateOf(burnt), stateOf(clubbed)]).toEqual(["0:1", "0:2"]);
  });

  it("starts afresh after healing", () => {
    const party = withKorgDown().until("Ash", 1);
    party.play("heal", { who: "Korg", amount: "1" });
    wound(party, 1);
    expect(stateOf(party)).toBe("0:0");
  });

  it.for([
    [39, "0:0"],
    [40, "dead"],
  ])("dies at once if what is left over reaches their maximum", ([amount, state]) => {
    const party = new Party(KORG);
    wound(party, amount);
    expect(stateOf(party)).toBe(state);
  });

  it("is stabilised by a healer's kit, which has ten uses", () => {
    const party = withKorgDown();
    party.play("use", { who: "Ash", what: "healer's kit", targets: ["Korg"] });
    expect([stateOf(party), party.left("Ash", "healer's kit")]).toEqual(["stable", 9]);
  });

  it("saves until it is settled when time passes, and wakes some hours later", () => {
    const party = new Party(KORG);
    wound(party, 20);
    expect([1, 240].map((minutes) => party.play("time", { minutes }) && stateOf(party))).toEqual(["stable", "1 HP"]);
  });
});

describe("a rest", () => {
  const rest = (party, input, ...faces) =>
    party
      .with({ turn: party.context.turn + 1, lastPlayed: party.context.turn + 1 })
      .play("rest", { who: "Ash", ...input }, ...faces);

  it("that is short spends hit dice, each with Constitution, and restores what a short rest does", () => {
    const party = new Party(ASH);
    party.play("use", { who: "Ash", what: "second wind" });
    wound(party, 30, "Ash");
    rest(party, { kind: "short", hit_dice: 2 }, 3, 4);
    expect([
      party.lost("Ash"),
      party.left("Ash", "hit dice d10"),
      party.left("Ash", "Second Wind"),
      party.state.clock,
    ]).toEqual([19, 2, 1, 60]);
  });

  it("spends no hit die that would be wasted, unless it is told to", () => {
    const party = new Party(ASH);
    wound(party, 9, "Ash");
    rest(party, { kind: "short" });
    expect([party.lost("Ash"), party.left("Ash", "hit dice d10")]).toEqual([2, 3]);
  });

  it("that is long and comes within a day of the last goes on until that day is up", () => {
    const party = new Party(ASH);
    const sleepFor = (wait) => {
      party.with({ turn: party.context.turn + 2, lastPlayed: party.context.turn + 1 });
      party.play("time", { minutes: wait });
      const before = party.state.clock;
      rest(party);
      return [
        (party.state.clock - before) / 60,
        party.card().includes("once in 24 hours"),
        isSurprising([], party.last),
      ];
    };
    expect([60, 60, 16 * 60].map(sleepFor)).toEqual([
      [8, false, false],
      [23, true, true],
      [8, false, false],
    ]);
  });

  it("that is shared is not drawn out by someone who has just slept in it", () => {
    const party = new Party(ASH, KORG);
    for (const who of ["Ash", "party"]) party.play("rest", { who });
    expect(party.state.clock).toBe(8 * 60);
  });

  it("that began short is drawn out to the same hour", () => {
    const party = new Party(ASH);
    rest(party);
    party.with({ turn: party.context.turn + 2, lastPlayed: party.context.turn + 1 });
    for (const kind of ["short", "long"]) rest(party, { kind });
    expect(party.state.clock).toBe(32 * 60);
  });

  it("is not drawn out by one that a clock set back has yet to reach", () => {
    const party = new Party(ASH);
    party.play("time", { minutes: 14_400 });
    rest(party);
    party.with({ state: { ...party.state, clock: 0, rest: undefined } });
    rest(party);
    expect(party.state.clock).toBe(8 * 60);
  });

  it("that is long restores all HP, half of the hit dice and one level of exhaustion", () => {
    const party = new Party(ASH);
    wound(party, 35, "Ash");
    rest(party, { kind: "short", hit_dice: 4 }, 1, 1, 1, 1);
    for (const _ of [1, 2]) party.play("condition", { who: "Ash", name: "exhaustion" });
    rest(party);
    expect([party.lost("Ash"), party.left("Ash", "hit dice d10"), party.conditions("Ash")]).toEqual([
      0,
      2,
      ["exhaustion 1"],
    ]);
  });
});

describe("a potion", () => {
  const drink = (party) => party.play("use", { who: "Ash", what: "healing potion", targets: ["Korg"] }, 1, 2);
  const books = (party) => [party.sheet("Korg").hp, party.sheet("Ash").items[1].count];

  it("is spent and heals in one step", () => {
    const party = withKorgDown();
    drink(party);
    expect(books(party)).toEqual([5, 1]);
  });

  it("of a player who has not spoken does neither until they agree", () => {
    const party = withKorgDown().with({ actor: { role: "dm", speakers: [] } });
    drink(party);
    expect(books(party)).toEqual([0, 2]);
    agree(party);
    expect(books(party)).toEqual([5, 1]);
  });
});

describe("XP", () => {
  it("for the fallen is shared out when the fight ends, and says who has earned a level", () => {
    const party = new Party({ ...ASH, xp: 6300 }, KORG);
    party.play("spawn", { name: "Ogre", count: 2 });
    wound(party.fight(), 59, "Ogre 1");
    expect(party.sheet("Ash").xp).toBe(6300);
    expect(party.play("fight", { step: "end" })).toContain("Ash has earned level 5");
    expect([party.sheet("Ash").xp, party.sheet("Korg").xp]).toEqual([6525, 2925]);
  });

  it("for a foe that one blow settles comes at once", () => {
    const party = new Party(ASH, KORG);
    party.play("spawn", { name: "Goblin" });
    party.play("attack", { who: "Ash", target: "Goblin" }, 20, 6, 6);
    expect(party.sheet("Korg").xp).toBe(2725);
  });
});
