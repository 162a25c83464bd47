import { expect, it } from "vitest";
import { topicOf } from "../../../src/dm/memory/topic.js";
import { termsOf } from "../../../src/store/terms.js";

it.each([
  ["ok Tam wants to look at the tambourine", ["tambourine"]],
  ["I ask about Goodwin", ["goodwin"]],
  ["KP 我剛才自己看看名冊", ["名册"]],
  ["林秋月，井", ["井"]],
])("takes %s to be about %j", (line, words) => {
  const found = termsOf(topicOf(line, ["Tam", "林秋月"])).words;
  expect(found).toEqual(words);
});
