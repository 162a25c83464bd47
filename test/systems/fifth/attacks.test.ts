import { describe, expect, it } from "vitest";
import { hero, Party } from "./party.js";

const KORG = hero("Korg", "fighter", 5, { abilities: { str: 18, dex: 12 }, items: ["greatsword", "longbow"] });
const swing = (party, more, ...faces) => party.play("attack", { who: "Korg", target: "Dummy", ...more }, ...faces);
const armed = (...items) => new Party({ ...KORG, items }).dummy();

describe("an attack", () => {
  it.for([
    ["greatsword", "1d20+4+3", "2d6+4"],
    ["longbow", "1d20+1+3", "1d8+1"],
    ["rapier", "1d20+4+3", "1d8+4"],
    ["longsword", "1d20+4+3", "1d10+4"],
    ["mace +2", "1d20+4+3+2", "1d6+4+2"],
    ["巨劍", "1d20+4+3", "2d6+4"],
  ])("with a %s takes its numbers from the weapon and the sheet", ([weapon, toHit, damage]) => {
    expect(swing(armed(weapon), { weapon }).match(/\S+(?= \[\d[^\]]*\] =)/g)).toEqual([toHit, damage]);
  });

  it("with a versatile weapon is one-handed behind a shield", () => {
    expect(swing(armed("longsword", "shield"))).toContain("1d8+4");
  });

  it("gets no proficiency with a weapon that the class does not teach", () => {
    const party = new Party(hero("Korg", "wizard", 1, { items: ["maul"] })).dummy();
    expect(swing(party)).toContain(" 1d20 ");
  });

  it("with a weapon that is not carried is refused, with those that are", () => {
    expect(() => swing(armed("mace"), { weapon: "halberd" })).toThrow(/halberd.*Mace, Unarmed strike/);
  });

  it("doubles its dice on a natural 20, and misses on a natural 1", () => {
    const party = armed("greatsword");
    swing(party, { bonus: "30" }, 1);
    expect(party.lost("Dummy")).toBe(0);
    swing(party, {}, 20, 1, 2, 3, 4);
    expect(party.lost("Dummy")).toBe(14);
  });

  it("must beat cover too", () => {
    expect([swing(armed("mace"), {}, 4), swing(armed("mace"), { cover: "half" }, 4)].join()).toMatch(/hits.*misses/s);
  });

  it.for([
    ["Skeleton", "mace", 14],
    ["Wight", "mace", 3],
    ["Wight", "silvered mace", 7],
    ["Werewolf", "mace", 0],
    ["Werewolf", "mace +1", 8],
  ])("on a %s with a %s meets its defences", ([name, weapon, lost]) => {
    const party = armed(weapon);
    party.play("spawn", { name, hp: 99 });
    swing(party, { target: name }, 19, 3);
    expect(party.lost(name)).toBe(lost);
  });

  it("rolls added damage of another type apart", () => {
    const party = armed("mace +1");
    party.play("spawn", { name: "Fire Elemental" });
    swing(party, { target: "Fire Elemental", extra: "2d6 fire" }, 19, 3);
    expect(party.lost("Fire Elemental")).toBe(8);
  });
});

describe("a turn", () => {
  const fight = (...characters) => new Party(...characters).dummy().fight();

  it("has one action, which Extra Attack makes two attacks", () => {
    const party = fight(KORG);
    swing(party, { times: 2 });
    expect(() => swing(party)).toThrow("no action left");
    party.until("Korg");
    expect(swing(party)).toContain("hits");
  });

  it("has one bonus action, and an off-hand attack needs it, a light weapon and an attack before it", () => {
    const party = fight({ ...KORG, items: ["shortsword", "mace"] });
    const offhand = (weapon) => swing(party, { weapon, offhand: true });
    expect(() => offhand("shortsword")).toThrow("after light attack");
    swing(party);
    expect(() => offhand("mace")).toThrow("light");
    expect(offhand("shortsword")).toContain(" 1d6 [");
    expect(() => party.play("use", { who: "Korg", what: "second wind" })).toThrow("no bonus action left");
  });

  it("has one reaction, which comes back when the next begins", () => {
    const party = fight(KORG).until("Dummy");
    swing(party, { reaction: true });
    expect(() => swing(party, { reaction: true })).toThrow("no reaction left");
    party.until("Korg").until("Dummy");
    expect(swing(party, { reaction: true })).toContain("hits");
  });

  it("counts movement, which Dash doubles and standing up takes half of", () => {
    const party = fight(KORG);
    const use = (what, amount) => party.play("use", { who: "Korg", what, amount });
    party.play("condition", { who: "Korg", name: "prone" });
    expect(use("stand")).toContain("15 ft.");
    expect(() => use("move", 20)).toThrow("only 15 ft.");
    use("dash");
    expect(use("move", 40)).toContain("5 ft.");
  });

  it("is nobody else's to act in", () => {
    const party = fight(KORG);
    party.play("attack", { who: "Dummy", target: "Korg" }, 20);
    expect([party.current, party.lost("Korg")]).toEqual(["Korg", 0]);
  });

  it("ends by itself when only movement is left", () => {
    const party = fight(KORG);
    swing(party, { times: 2 });
    expect(party.current).toBe("Korg");
    party.play("use", { who: "Korg", what: "action surge" });
    swing(party, { times: 2 });
    expect(party.current).toBe("Dummy");
  });

  it("that has ended by itself is not ended twice", () => {
    const party = fight(KORG).until("Dummy");
    party.play("attack", { who: "Dummy", target: "Korg" });
    party.play("fight", { step: "next", who: "Dummy" });
    expect(party.current).toBe("Korg");
  });

  it("is lost by a creature that cannot act", () => {
    const party = fight(KORG);
    party.play("condition", { who: "Dummy", name: "stunned" });
    party.play("fight", { step: "next" });
    expect(party.current).toBe("Korg");
  });
});

describe("a standard action", () => {
  const fight = () => new Party(KORG, hero("Ash", "fighter", 1, { items: ["mace"] })).dummy().fight();
  const use = (party, what, targets, ...faces) => party.play("use", { who: "Korg", what, targets }, ...faces);

  it("Dodge hinders attacks until the next turn", () => {
    const party = fight();
    use(party, "dodge");
    expect(party.until("Dummy").play("attack", { who: "Dummy", target: "Korg" })).toContain("2d20kl1");
    expect(party.conditions("Korg")).toEqual([]);
  });

  it("Help gives advantage once", () => {
    const party = fight();
    use(party, "help", ["Ash"]);
    expect(party.until("Ash").play("attack", { who: "Ash", target: "Dummy" })).toContain("2d20kh1");
    expect(party.conditions("Ash")).toEqual([]);
  });

  it.for([
    [9, ["hidden"]],
    [8, []],
  ])("Hide must meet the foes' passive Perception", ([face, conditions]) => {
    const party = fight();
    use(party, "hide", [], face);
    expect(party.conditions("Korg")).toEqual(conditions);
  });

  it("Shove takes one attack, and wins only by a higher total", () => {
    const party = fight();
    use(party, "shove", ["Dummy"], 6, 10);
    expect(party.conditions("Dummy")).toEqual([]);
    use(party, "shove", ["Dummy"], 7, 10);
    expect(party.conditions("Dummy")).toEqual(["prone"]);
  });

  it("Grapple holds until its target escapes, or the grappler falls", () => {
    const [escaping, falling] = [fight(), fight()];
    for (const party of [escaping, falling]) use(party, "grapple", ["Dummy"], 15, 1);
    expect(escaping.conditions("Dummy")).toEqual(["grappled"]);
    escaping.until("Dummy").play("use", { who: "Dummy", what: "escape" }, 1, 20);
    falling.play("damage", { who: "Korg", amount: "34" });
    expect([escaping.conditions("Dummy"), falling.conditions("Dummy")]).toEqual([[], []]);
  });

  it("cannot wrestle a creature two sizes larger", () => {
    const party = new Party(KORG);
    party.play("spawn", { name: "Hill Giant" });
    expect(() => use(party, "grapple", ["Hill Giant"])).toThrow("larger");
  });
});

describe("a monster", () => {
  function facing(name, more) {
    const party = new Party({ ...KORG, hp: 900 });
    party.play("spawn", { name, ...more });
    return party.fight().until(party.state.sheets[1].name);
  }

  it("has its stat block's numbers, under any name", () => {
    const party = facing("哥布林", { as: "Snick" });
    expect([party.sheet("Snick").maxHp, party.creature("Snick").ac]).toEqual([7, 15]);
  });

  it("with no stat block and no numbers is refused, with the nearest names", () => {
    expect(() => facing("Gobblin")).toThrow(/nearest: Goblin/);
  });

  it.for([
    [1, "easy"],
    [4, "deadly"],
  ])("comes with word to the DM of how hard the fight is", ([count, word]) => {
    const party = new Party(...["A", "B", "C", "D"].map((name) => hero(name, "fighter", 3)));
    party.play("spawn", { name: "Ogre", count });
    expect([party.toldDm.includes(word), party.card().includes(word)]).toEqual([true, false]);
  });

  it.for([
    ["Owlbear", "Beak Claws"],
    ["Troll", "Bite Claw Claw"],
    ["Hill Giant", "Greatclub Greatclub"],
    ["Goblin", "Scimitar"],
  ])("such as the %s makes its whole Multiattack in one call", ([who, attacks]) => {
    const card = facing(who).play("attack", { who, target: "Korg" });
    expect([...card.matchAll(/Korg · (\w+)/g)].map(([, name]) => name).join(" ")).toBe(attacks);
  });

  it("forces the save that goes with a hit, which is repeated at the end of each turn", () => {
    const party = facing("Ghoul");
    party.play("attack", { who: "Ghoul", target: "Korg", weapon: "claws" }, 19, 1, 1, 1, 1);
    expect([party.conditions("Korg"), party.current]).toEqual([["paralyzed"], "Ghoul"]);
    party.until("Korg", 20);
    expect(party.conditions("Korg")).toEqual([]);
  });

  it("breathes again only after a recharge", () => {
    const party = facing("Hell Hound");
    const breathe = () => party.play("use", { who: "Hell Hound", what: "fire breath", targets: ["Korg"] });
    breathe();
    party.until("Hell Hound", 4);
    expect(breathe).toThrow();
    party.until("Hell Hound", 5);
    expect(breathe()).toContain("6d6");
  });

  it("with Pack Tactics has advantage beside an ally", () => {
    const party = facing("Wolf", { count: 2 });
    const bite = (who) => party.play("attack", { who, target: "Korg" }, 1, 1);
    expect([bite("Wolf 1").includes("2d20kh1"), bite("Wolf 2").includes("2d20kh1")]).toEqual([false, true]);
    expect(party.card()).toContain("advantage (Pack Tactics)");
    expect(party.card("zh-TW")).toContain("集群戰術");
  });

  it("that is legendary overrules three failed saves", () => {
    const party = facing("Adult Red Dragon");
    const saves = Array.from({ length: 4 }, () =>
      party.play("check", { who: ["Adult Red Dragon"], what: "int save", dc: 30 }),
    );
    expect(saves.map((card) => card.includes("Legendary Resistance"))).toEqual([true, true, true, false]);
  });

  it("casts from its own list and slots", () => {
    const party = facing("Mage");
    expect(party.play("cast", { who: "Mage", spell: "cone of cold", targets: ["Korg"] })).toMatch(/8d8.*DC 14/s);
    party.until("Mage");
    expect(() => party.play("cast", { who: "Mage", spell: "cone of cold" })).toThrow("no slot");
  });
});
