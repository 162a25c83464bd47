import { describe, expect, it } from "vitest";
import { asPlayer } from "../../../game/books.js";
import { hero, Party } from "../party.js";

const TOUGH = { hp: 900, max_hp: 900 };
const KORG = hero("Korg", "fighter", 5, { abilities: { str: 18 }, items: ["greatsword"], ...TOUGH });
const SYL = hero("Syl", "wizard", 5, { spells: ["magic missile", "shield", "fireball", "counterspell"], ...TOUGH });
const PAX = hero("Pax", "cleric", 5, { spells: ["cure wounds", "spirit guardians"], items: ["mace"] });

function against(spawn, ...heroes) {
  const party = new Party(...heroes);
  party.play("spawn", typeof spawn === "string" ? { name: spawn } : spawn);
  return party;
}
const endTurn = (party) => party.do("fight", { step: "next", who: party.current });

it("a fight in which no player can act is called off", () => {
  const party = against({ name: "Wolf", orders: "guard the altar" }, KORG).fightOn("K...........Wo.");
  party.play("condition", { who: "Korg", name: "petrified" });
  party.playOn();
  expect(party.state.fight).toBeUndefined();
});

it("a dragon in a duel takes its legendary actions", () => {
  const party = against("Adult Red Dragon", KORG).fight();
  const spent = [...endTurn(party), ...party.playOn()].filter(({ name }) => name === "legendary actions");
  expect(spent.filter(({ before, after }) => after.left < before.left)).toHaveLength(1);
});

it("the DM is stopped once from ending a turn in which a foe fell with attacks to spare", () => {
  const party = against({ name: "Rat", count: 2 }, KORG).fight();
  party.play("attack", { who: "Korg", target: "Rat 1", times: 2 }, 19);
  const endsTurn = () => endTurn(party).some(({ type }) => type === "turnPassed");
  expect([endsTurn(), endsTurn()]).toEqual([false, true]);
});

it("the DM is stopped from ending a turn whose attack could not reach", () => {
  const party = new Party(KORG).dummy().fightOn("K..........D");
  party.play("attack", { who: "Korg", target: "Dummy", weapon: "greatsword" });
  endTurn(party);
  expect(party.current).toBe("Korg");
});

describe("an open target", () => {
  const threeOn = (...heroes) => against({ name: "Sprat", count: 3, hp: 5, defense: 1 }, ...heroes);

  it("takes the spare swings to the next foe", () => {
    const party = threeOn(KORG).fightOn("K1.2......3");
    party.play("attack", { who: "Korg", target: "Sprat 1 or any", weapon: "greatsword", times: 2 });
    expect([1, 2, 3].map((n) => party.lost(`Sprat ${n}`) > 0)).toEqual([true, true, false]);
  });

  it("is chosen when a declared action comes due", () => {
    const party = threeOn(KORG, SYL).fight();
    party.play("cast", { who: "Syl", spell: "magic missile", targets: ["Sprat 1 or weakest"] });
    party.play("damage", { who: "Sprat 1", amount: "5" });
    party.play("damage", { who: "Sprat 3", amount: "1" });
    endTurn(party);
    party.playOn();
    expect([party.lost("Sprat 2"), party.lost("Sprat 3")]).toEqual([0, 5]);
  });

  it("never finds a hidden foe", () => {
    const party = threeOn(KORG).fightOn("K1.2......3 ...........");
    party.play("condition", { who: "Sprat 1", name: "invisible" });
    expect(party.play("attack", { who: "Korg", target: "any", weapon: "greatsword" })).toContain("hits Sprat 2");
  });

  it("does not forgive a name that nobody has", () => {
    expect(() => threeOn(KORG).fight().play("attack", { who: "Korg", target: "Ogre or any" })).toThrow(/ogre/i);
  });
});

describe("someone who is dying", () => {
  function dying() {
    const party = new Party(PAX, { ...KORG, hp: 10, max_hp: 40 }).dummy().fight();
    party.play("damage", { who: "Korg", amount: "10" });
    return party;
  }

  it("cannot skip their save by ending their turn", () => {
    const party = dying();
    endTurn(party);
    endTurn(party.with({ actor: asPlayer("Korg") }));
    expect(party.sheet("Korg").system.dying).toMatchObject({ successes: 1 });
  });

  it("rolls no save while their player is away", () => {
    const party = dying().with({ party: ["Pax", "Korg"].map((sheetId) => ({ sheetId, away: sheetId === "Korg" })) });
    expect(
      [...endTurn(party), ...party.playOn()].filter(({ type, who }) => type === "rolled" && who === "Korg"),
    ).toEqual([]);
  });
});

describe("a declared action is dropped with a word", () => {
  it("when its target has yielded", () => {
    const party = against({ name: "Bandit", count: 2, hp: 200 }, PAX, KORG).fight();
    party.do("attack", { who: "Korg", target: "Bandit 1" });
    party.do("fight", { step: "yield", who: "Bandit 1" });
    endTurn(party);
    expect(party.engine()).toMatch(/^[^\n]*dropped[^\n]*$/);
  });

  it("when its maker is stunned", () => {
    const party = new Party(PAX, KORG).dummy().fight();
    party.do("attack", { who: "Korg", target: "Dummy" });
    party.do("condition", { who: "Korg", name: "stunned", rounds: 1 });
    expect(party.play("fight", { step: "next", who: "Pax" }) + party.engine()).toContain("dropped");
  });

  it("when it would heal someone who is whole, and keeps its slot", () => {
    const party = new Party({ ...KORG, hp: 899 }, PAX).dummy().fight();
    party.do("cast", { who: "Pax", spell: "cure wounds", targets: ["Korg"] });
    party.do("heal", { who: "Korg", amount: "5" });
    endTurn(party);
    expect([party.engine(), party.left("Pax", "slots 1")]).toEqual([expect.stringContaining("dropped"), 4]);
  });

  it("but what follows needless healing is still played", () => {
    const party = new Party(PAX, hero("Ash", "fighter", 1)).dummy().fight();
    party.do("use", { who: "Ash", what: "second wind" });
    party.do("attack", { who: "Ash", target: "Dummy" });
    endTurn(party);
    expect(party.engine()).toMatch(/^Nobody needs that healing now.*Dummy/s);
    expect(party.left("Ash", "Second Wind")).toBe(1);
  });
});

describe("a question about a reaction", () => {
  function asked() {
    const party = against({ name: "Ogre", count: 2 }, SYL).fight();
    endTurn(party);
    party.playOn(5);
    expect(party.question).toContain("Shield");
    return party;
  }

  it("is not answered by another attack that comes meanwhile", () => {
    const party = asked();
    party.do("attack", { who: "Ogre 2", target: "Syl", reaction: true }, 5);
    expect(party.left("Syl", "slots 1")).toBe(4);
  });

  it("is not put against an unseen caster", () => {
    const party = against("Mage", SYL).fight();
    party.do("condition", { who: "Mage", name: "invisible" });
    endTurn(party);
    party.do("cast", { who: "Mage", spell: "fireball", targets: ["Syl"] });
    expect([party.question, party.lost("Syl")]).toEqual([undefined, expect.toSatisfy((lost) => lost > 0)]);
  });

  it("is put again when a foe counters one's spell", () => {
    const party = against("Mage", SYL).fight();
    party.do("cast", { who: "Syl", spell: "fireball", targets: ["Mage"] });
    expect(party.question).toBe("Mage begins a spell.");
  });

  it("is put once for all the darts of Magic Missile", () => {
    const party = against("Mage", SYL).fight();
    party.play("use", { who: "Syl", what: "Counterspell", choice: "never" });
    endTurn(party);
    party.do("cast", { who: "Mage", spell: "magic missile", targets: ["Syl", "Syl", "Syl"] });
    party.answer("Shield");
    expect([party.question, party.lost("Syl"), party.left("Syl", "slots 1")]).toEqual([undefined, 0, 3]);
  });
});

it("a foe who was put to sleep sleeps on after the fight, until time passes", () => {
  const party = against("Bandit", hero("Syl", "wizard", 1, { spells: ["sleep"] })).fight();
  party.play("cast", { who: "Syl", spell: "sleep", targets: ["Bandit"] });
  party.play("fight", { step: "yield", who: "Bandit" });
  expect([party.state.fight, party.conditions("Bandit")]).toEqual([undefined, ["unconscious"]]);
  party.play("time", { minutes: 1 });
  expect(party.conditions("Bandit")).toEqual([]);
});

it("Magic Missile's card counts its darts, and gives a foe's state once", () => {
  const party = against({ name: "Bandit", hp: 9 }, SYL);
  expect(party.play("cast", { who: "Syl", spell: "magic missile", targets: ["Bandit"] }, 3)).toMatch(
    /slots 1: 4 → 3\/4\n✴️ 3 hits.*\n.* = 4 · Magic Missile · force · 💔 Bandit down(\n|$)/,
  );
});

it.for([
  ["before the fight", 1],
  ["when its turn has come", 20],
])("a creature that is surprised %s loses one turn and no more", ([when, initiative]) => {
  const party = against("Ogre", KORG);
  const surprise = () => party.do("condition", { who: "Ogre", name: "Surprised" });
  if (when === "before the fight") surprise();
  party.do("fight", { step: "start", at: { foes: "melee" } }, 10, initiative);
  if (when !== "before the fight") surprise();
  if (initiative === 1) endTurn(party);
  expect([party.engine(), party.current]).toEqual([expect.not.stringContaining("Greatclub"), "Korg"]);
  endTurn(party);
  expect(party.engine()).toContain("Greatclub");
});

it("a turn waits for the DM's ruling on a spell that no rule settles", () => {
  const party = against("Ogre", hero("Syl", "wizard", 1, { spells: ["silent image"] })).fight();
  party.play("cast", { who: "Syl", spell: "silent image" });
  expect([party.engine(), party.current]).toEqual(["", "Syl"]);
});

it("an aura cast before a fight is on its map", () => {
  const party = against("Ogre", PAX);
  party.play("cast", { who: "Pax", spell: "spirit guardians" });
  party.play("fight", { step: "start" });
  expect(party.state.fight.board.areas.map(({ name }) => name)).toEqual(["Spirit Guardians"]);
});
