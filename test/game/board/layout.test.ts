import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boardSchema } from "../../../src/game/board/board.js";
import { FEATURES, featureNamed, PLACES, placeNamed } from "../../../src/game/board/layout/kinds.js";
import { layOut, placeArrival, squaresCalled } from "../../../src/game/board/layout.js";

const side = (name, sizes, at) => sizes.map((size, index) => ({ sheetId: `${name}${index}`, side: name, size, at }));
const many = (count, size = 1) => Array(count).fill(size);
const key = ({ x, y }) => `${x} ${y}`;
const squaresOf = ({ x, y, size = 1 }) =>
  many(size * size).map((_, at) => ({ x: x + (at % size), y: y + Math.floor(at / size) }));
const gap = (a, b) =>
  Math.min(...squaresOf(a).flatMap((p) => squaresOf(b).map((q) => Math.max(Math.abs(p.x - q.x), Math.abs(p.y - q.y)))));
const fits = ({ rows }, token) => squaresOf(token).every(({ x, y }) => /[.,~]/.test(rows[y]?.[x] ?? ""));
const ofSide = ({ tokens }, name) => tokens.filter(({ sheetId }) => sheetId.startsWith(name));

/** The feet to every place where a token can stand, with no corner cut. */
function walks(board, token) {
  const reached = new Map([[key(token), { ...token, feet: 0 }]]);
  for (const queue = [...reached.values()]; queue.length; ) {
    const from = queue.shift();
    for (const { x, y } of squaresOf({ x: from.x - 1, y: from.y - 1, size: 3 })) {
      const to = { ...from, x, y, feet: from.feet + (board.rows[y]?.[x] === "." ? 5 : 10) };
      const isOpen = [to, { ...from, x }, { ...from, y }].every((one) => fits(board, one));
      if (isOpen && !(reached.get(key(to))?.feet <= to.feet)) queue.push(reached.set(key(to), to).get(key(to)));
    }
  }
  return [...reached.values()];
}

function expectRoomForAll(board) {
  expect(board.tokens.filter((token) => !fits(board, token))).toEqual([]);
  const taken = board.tokens.flatMap(squaresOf).map(key);
  expect(new Set(taken).size).toBe(taken.length);
}

const scenes = fc.record({
  place: fc.constantFrom(...Object.keys(PLACES)),
  size: fc.constantFrom(undefined, "small", "medium", "large"),
  features: fc.array(fc.oneof(fc.constantFrom(...Object.keys(FEATURES), "pillars", "six tents"), fc.string()), {
    maxLength: 4,
  }),
});
const sizes = (most, largest) => fc.array(fc.integer({ min: 1, max: largest }), { minLength: 1, maxLength: most });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 15, numRuns: 120 });

describe("the DM's words", () => {
  it.for([
    ["a muddy forest road", "road"],
    ["a clearing in the caves", "forest"],
    ["the ruins of a temple", "ruins"],
    ["deep in the mines", "cave"],
    ["幽暗的墓穴", "crypt"],
    ["廢棄神廟", "temple"],
    ["森林小径", "road"],
    ["熱鬧的酒館", "tavern"],
    ["constructor", "ground"],
  ])("%s is a %s", ([words, place]) => expect(placeNamed(words)).toBe(place));

  it.for([
    ["overturned cart", "cart"],
    ["an altar of black stone", "altar"],
    ["Bookshelves", "shelf"],
    ["石棺", "coffin"],
    ["兩根石柱", "pillar"],
    ["翻倒的馬車", "cart"],
    ["a humming orrery", "thing"],
  ])("%s is a %s", ([words, kind]) => expect(featureNamed(words)).toBe(kind));

  it("mean one kind each", () => {
    for (const [kinds, named] of [
      [PLACES, placeNamed],
      [FEATURES, featureNamed],
    ])
      for (const [kind, { words }] of Object.entries(kinds))
        for (const word of words.match(/\S+/g) ?? []) expect.soft([word, named(word)]).toEqual([word, kind]);
    for (const place of Object.keys(PLACES)) expect(placeNamed(place)).toBe(place);
    for (const kind of Object.keys(FEATURES)) expect(featureNamed(kind)).toBe(kind);
  });

  it("give features their number, and people find them in either language", () => {
    const board = layOut({ place: "forest", features: ["two pillars", "三個木桶", "a humming orrery"] }, [], 3);
    const [pillars, barrels, orrery] = board.features.map(({ squares }) => squares);
    expect([pillars.length, barrels.length, orrery.length]).toEqual([2, 3, 1]);
    expect(
      ["the pillar", "石柱", "barrels", "orrery", "altar", "ogre"].map((words) => squaresCalled(board, words)),
    ).toEqual([pillars, pillars, barrels, orrery, [], []]);
    expect(new Set(squaresCalled(board, "a tree").map(({ x, y }) => board.rows[y][x]))).toEqual(new Set("#"));
  });
});

describe("a board", () => {
  it("has room for everyone, who can all walk to each other, and is the same for the same seed", () =>
    holds(scenes, sizes(6, 2), sizes(8, 4), fc.nat(), (scene, party, foes, seed) => {
      const arrivals = [...side("party", party), ...side("foes", foes)];
      const board = boardSchema.parse(layOut(scene, arrivals, seed));
      expect(layOut(scene, arrivals, seed)).toEqual(board);
      expect(board.tokens.map(({ size }) => size).sort()).toEqual([...party, ...foes].sort());
      expect(board.rows[0].length).toBeLessThanOrEqual(26);
      expectRoomForAll(board);
      const [first] = board.tokens;
      expect(walks(board, { ...first, size: 1 })).toHaveLength(board.rows.join("").match(/[.,~]/g).length);
      const largest = board.tokens.find(({ size }) => size === Math.max(...foes));
      const middle = { x: board.rows[0].length >> 1, y: board.rows.length >> 1 };
      expect(walks(board, largest).some((place) => gap(place, middle) === 0)).toBe(true);
    }));

  it("starts the sides at least 20 feet apart, and every character within a 25-foot move of a foe", () =>
    holds(scenes, sizes(6, 1), sizes(6, 3), fc.nat(), (scene, party, foes, seed) => {
      const board = layOut(scene, [...side("party", party), ...side("foes", foes)], seed);
      const enemies = ofSide(board, "foes");
      for (const one of ofSide(board, "party")) {
        expect(Math.min(...enemies.map((foe) => gap(one, foe)))).toBeGreaterThanOrEqual(4);
        expect(
          walks(board, one).some((place) => place.feet <= 25 && enemies.some((foe) => gap(place, foe) === 1)),
        ).toBe(true);
      }
    }));

  it("starts creatures where the DM says", () => {
    const places = ["C2", "the altar", "melee", "far"];
    const foes = places.map((at) => ({ sheetId: at, side: "foes", size: 1, at }));
    const board = layOut({ place: "temple", features: ["altar"] }, [...side("party", [1, 1]), ...foes], 9);
    const [named, praying, close, far] = places.map((at) => board.tokens.find(({ sheetId }) => sheetId === at));
    const nearest = (token, others) => Math.min(...others.map((other) => gap(token, other)));
    expect(named).toMatchObject({ x: 2, y: 1 });
    expect(nearest(praying, board.features[0].squares)).toBe(1);
    expect(nearest(close, ofSide(board, "party"))).toBe(1);
    expect(nearest(far, ofSide(board, "party"))).toBeGreaterThan(6);
  });

  it("grows with the crowd, up to 50 characters and 60 of the largest monsters", () => {
    const [duel, army] = [
      [[1], [2]],
      [many(50), many(60, 4)],
    ].map(([party, foes]) => layOut({ place: "cave" }, [...side("party", party), ...side("foes", foes)], 2));
    expect([duel.rows[0].length, army.rows[0].length, army.tokens.length]).toEqual([13, 26, 110]);
    expect(army.rows.length).toBeLessThan(64);
    expectRoomForAll(army);
  });

  it("takes every latecomer: whole while there is room, then squeezed, and at last on a shared square", () => {
    const board = layOut({ place: "room", size: "small" }, side("party", [1, 1]), 4);
    const floor = board.rows.join("").match(/[.,~]/g).length;
    for (const arrival of side("foes", many(60, 3))) {
      const hadRoom = new Set(board.tokens.flatMap(squaresOf).map(key)).size < floor;
      board.tokens.push(placeArrival(board, arrival, ["party0", "party1"]));
      if (hadRoom) expectRoomForAll(board);
    }
    expect(ofSide(board, "foes")[0].size).toBe(3);
    expect(board.tokens.every((token) => fits(board, token))).toBe(true);
  });
});

it.for([
  ["mine gallery", "large", "broken wall", "ledge", 6],
  ["salt chapel", "medium", "altar", "broken wall", 4],
  ["tavern", undefined, "door", "the bar", 4],
  ["crypt", "small", "stairs", "coffin", 3],
])("sides that start at different features of a %s start apart", ([place, size, ours, theirs, least]) => {
  const gaps = many(30).map((_, seed) => {
    const arrivals = [...side("party", many(4), ours), ...side("foes", many(4), theirs)];
    const board = layOut({ place, size, features: [ours, theirs, "sleeping miners"] }, arrivals, seed);
    return Math.min(...ofSide(board, "party").flatMap((one) => ofSide(board, "foes").map((foe) => gap(one, foe))));
  });
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(least);
});
