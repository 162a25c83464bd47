import { expect, it } from "vitest";
import { pairReposts } from "../../src/discord/repost-pairs.js";

const line = (ref, text, user) => ({ ref: String(ref), text, user, bytes: text.length, hasFiles: false, at: 0 });
const paired = (originals, reposts) =>
  pairReposts(originals, reposts, 1000).map(({ original, reposts }) => [
    original.user,
    ...reposts.map(({ ref }) => ref),
  ]);
const covers = (original, ...reposts) =>
  paired(
    [line(1, original, "ann")],
    reposts.map((text, i) => line(i + 2, text)),
  ).length > 0;

it.for([
  "yes",
  "w:yes",
  "wren yes",
  "Sir Wren: yes",
  "[yes]",
  "yes -wren",
  "🌙 yes",
  "❤️❤️ yes",
  ":moon: yes",
  "石頭：yes",
])("finds the repost of %s", (original) => expect(covers(original, "yes")).toBe(true));

it.for([
  ["my pin is 1234, no", "no"],
  ["w: I attack the ogre", "I attack"],
  ["我的電話是0912345678，不要", "不要"],
  ["no\nmy phone is 555-0199", "no"],
  ["w: I bow.\nk: Me too, and gladly.", "I bow."],
])("takes no part of %j for its repost", ([original, part]) => expect(covers(original, part)).toBe(false));

it("finds the parts of a split line among other reposts", () => {
  expect(covers("w: I bow.\nk: Me too.", "I bow.", "Another's line.", "Me too.")).toBe(true);
});

it("gives the same words to the players whose names they bear", () => {
  const originals = [line(1, "wren: yes", "ann"), line(2, "k: yes", "ben")];
  expect(paired(originals, [line(3, "yes", "ann"), line(4, "yes", "ben")]).sort()).toEqual([
    ["ann", "3"],
    ["ben", "4"],
  ]);
});

it("takes nothing for a repost that came before the line, or long after it", () => {
  expect(paired([line(2, "w: yes", "ann")], [line(1, "yes"), { ...line(3, "yes"), at: 1001 }])).toEqual([]);
});
