import { describe, expect, it } from "vitest";
import { Books } from "./books.js";

const rope = (to = "world") => ["give", { from: "Bram", to, item: "rope" }];
const pay = (amount, to = "Odo", reason = "stew") => ["pay", { from: "Bram", to, amount, reason }];

/** Bram said these words a turn ago, and only Mira has spoken since. Gives how many of the calls wait for him. */
function waiting(words, ...calls) {
  const books = new Books();
  const sheet = books.sheet("Bram");
  books.with({ declarationOf: (id) => (id === "Bram" ? { words, sheet } : undefined) });
  for (const call of calls) books.do(...call);
  return books.state.requests.length;
}

describe("a loss that comes due a turn after its owner spoke", () => {
  it.for([
    ["On my turn Bram ties his rope to the ring.", rope()],
    ["I hand Mira the rope", rope("Mira")],
    ["I'll pay Odo 2 cp when the stew comes.", pay("2 cp")],
    ["I order the stew.", pay("2 cp")],
    ["I give Mira a silver.", pay("1 sp", "Mira")],
    ["等湯來了我付兩枚銅幣。", pay("2 cp", "巴圖", "熱湯")],
  ])("needs no consent after %j", ([words, call]) => {
    expect(waiting(words, call)).toBe(0);
  });

  it.for([
    ["I look around.", rope()],
    ["My rope is frayed.", rope()],
    ["I will never give up my rope.", rope()],
    ["Should I drop the rope?", rope()],
    ["I drop my rope.", rope("Mira")],
    ["I pay Odo 2 cp.", pay("20 cp")],
    ["I order the stew.", pay("2 cp", "Mira")],
    ["I drink some water.", pay("9 cp", "Odo", "a round of drinks")],
    ["I pay attention.", pay("9 cp", "Odo", "pay")],
    ["我不付兩枚銅幣。", pay("2 cp")],
  ])("still waits after %j", ([words, call]) => {
    expect(waiting(words, call)).toBe(1);
  });

  it.for(["I pay Odo 2 cp.", "I order the stew."])("is booked only once for %j", (words) => {
    expect(waiting(words, pay("2 cp"), pay("2 cp"))).toBe(1);
  });
});
