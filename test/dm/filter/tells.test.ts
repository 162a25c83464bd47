import { expect, it } from "vitest";
import { tellsOf } from "../../../src/dm/filter/tells.js";
import { Lexicon } from "../../../src/dm/filter/tokens.js";
import { viewState } from "../../../src/game/view.js";
import { Books, rules } from "../../game/books.js";

it.each([
  ["Three hours down the road, a wagon lies across the way.", "time"],
  ["Two days pass on the river.", "time"],
  ["You ride north for three days.", "time"],
  ["The next morning, the wheel stands still.", "time"],
  ["By dusk you reach the gate.", "time"],
  ["Night falls over the camp.", "time"],
  ["You wait until dawn.", "time"],
  ["三個小時後，你們抵達山口。", "time"],
  ["你們走了兩天。", "time"],
  ["第二天清晨，雨停了。", "time"],
  ["Tamsin joins the party.", "companion"],
  ["Tamsin shoulders her rope and falls in beside you.", "companion"],
  ["Tamsin agrees to come along.", "companion"],
  ["The old man comes with you.", "companion"],
  ["霜葉加入了隊伍。", "companion"],
  ["霜葉跟你們一起上路。", "companion"],
  ['"It is three hours to the pass," says Odo.', ""],
  ["The climb would take hours.", ""],
  ["No smoke has risen in three days.", ""],
  ["Tamsin will not join you.", ""],
  ["Bram joins you at the bar.", ""],
  ["1. Wait an hour", ""],
])("finds what the audit should ask of: %s", (narration, tell) => {
  const lexicon = new Lexicon(viewState(new Books().state, "table").sheets, rules.currency);
  const found = Object.entries(tellsOf(narration, lexicon)).flatMap(([name, { length }]) => (length ? name : []));
  expect(found.join()).toBe(tell);
});
