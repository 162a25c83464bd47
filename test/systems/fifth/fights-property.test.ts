import fc from "fast-check";
import { expect, it } from "vitest";
import { applyEvent } from "../../../src/game/apply-event.js";
import { eventSchema } from "../../../src/game/event-schema.js";
import { choicesFor } from "../../../src/systems/fifth/choices.js";
import { libraryOf } from "../../../src/systems/fifth/content/library.js";
import { CLASS_NAMES, raceNames } from "../../../src/systems/fifth/origins.js";
import { CHOICES } from "../../../src/systems/fifth/rows/choices.js";
import { Refusal } from "../../../src/text/refusal.js";
import { Party, rules } from "./party.js";

const library = libraryOf(rules);
const oneOf = (list) => fc.constantFrom(...list);
const character = fc.record({
  class: oneOf(CLASS_NAMES),
  race: oneOf(raceNames()),
  level: fc.integer({ min: 1, max: 20 }),
  spells: fc.array(oneOf(library.names("spell")), { minLength: 4, maxLength: 8 }),
  items: fc.uniqueArray(oneOf(["dagger", "longbow", "maul", "shield", "scale mail", "potion of healing", "acid"])),
  choices: fc.subarray(CHOICES.flatMap(({ options }) => options)),
});
const move = fc.record({ kind: oneOf(["attack", "spell", "spell", "use", "use"]), what: fc.nat(), at: fc.nat() });
const fight = fc.record({
  characters: fc.tuple(character, character),
  monsters: fc.tuple(oneOf(library.names("monster")), oneOf(library.names("monster"))),
  moves: fc.array(move, { minLength: 30, maxLength: 30 }),
  faces: fc.infiniteStream(fc.nat()),
});

it("any move is played or refused, no count goes below zero, and the stored events give the same books", () => {
  const property = fc.property(fight, ({ characters, monsters, moves, faces }) => {
    const party = new Party(...characters.map((one, i) => ({ ...one, name: `Hero ${"AB"[i]}` })));
    Object.assign(party, { chance: (sides) => 1 + (faces.next().value % sides) });
    const start = party.state;
    for (const name of monsters) party.play("spawn", { name });
    party.play("fight", { step: "start" });
    for (const { kind, what, at } of moves) {
      const { current: who, state } = party;
      if (!who) break;
      const names = choicesFor(party.sheet(who), rules, kind);
      const [name, target] = [names[what % names.length] ?? "nothing", state.sheets[at % state.sheets.length].name];
      const inputs = {
        attack: { target, weapon: name },
        spell: { spell: name, targets: [target] },
        use: { what: name, targets: [target], amount: 1, choice: "wolf" },
      };
      try {
        party.play(kind === "spell" ? "cast" : kind, { who, ...inputs[kind] });
      } catch (error) {
        if (!(error instanceof Refusal) || /cannot roll|wrong/i.test(error.message)) throw error;
        party.play("fight", { step: "next" });
      }
    }
    const counts = party.state.sheets.flatMap(({ hp, maxHp, resources }) => [
      hp,
      maxHp - hp,
      ...resources.flatMap(({ left, max }) => [left, max - left]),
    ]);
    expect(Math.min(...counts)).toBeGreaterThanOrEqual(0);
    const stored = party.events.map((event) => eventSchema.parse(JSON.parse(JSON.stringify(event))));
    expect(stored.reduce(applyEvent, start)).toEqual(party.state);
  });
  fc.assert(property, { numRuns: 40, endOnFailure: true });
});
