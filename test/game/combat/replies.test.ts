import { expect, it } from "vitest";
import { endsTurn, reactionIn } from "../../../src/game/combat/replies.js";

const option = (en, hant, hans) => ({ name: en, label: { en, "zh-TW": hant, "zh-CN": hans } });
const SHIELD = { options: [option("Shield", "護盾術", "护盾术")] };
const DEFENCE = { options: [option("Dodge", "閃避", "闪避"), option("Fight back", "反擊", "反击")] };

it.for([
  ["yes! smack it as it runs", SHIELD, 0],
  ["I cast SHIELD", SHIELD, 0],
  ["好啊", SHIELD, 0],
  ["Nah.", SHIELD, -1],
  ["不用了", SHIELD, -1],
  ["我要反击！", DEFENCE, 1],
  ["閃避", DEFENCE, 0],
])("%s answers a question about a reaction", ([text, question, place]) => {
  expect(reactionIn(text, question)).toBe(place);
});

it.for([
  ["don't cast shield", SHIELD],
  ["would Shield help?", SHIELD],
  ["yesterday was better", SHIELD],
  ["好痛", SHIELD],
  ["no way, I duck", SHIELD],
  ["yes", DEFENCE],
  ["dodge or fight back", DEFENCE],
  ["我不闪避", DEFENCE],
])("%s is left to the DM", ([text, question]) => {
  expect(reactionIn(text, question)).toBeUndefined();
});

it("only a line that says nothing else ends a turn", () => {
  const lines = ["That’s my turn!", "ok, done", "結束回合", "I pass the rope to Tam", "done?", "I'm done for"];
  expect(lines.map(endsTurn)).toEqual([true, true, true, false, false, false]);
});
