import { seeded } from "../../../../bench/support/random.js";
import { parseCharacter } from "../../../../src/campaign/sheets/reading.js";
import { applyEvent } from "../../../../src/game/apply-event.js";
import { Batch } from "../../../../src/game/batch.js";
import { optionsOf } from "../../../../src/game/combat/options.js";
import { playOn, waitOf } from "../../../../src/game/combat/run.js";
import { answerReaction } from "../../../../src/game/combat/waiting.js";
import { eventSchema } from "../../../../src/game/event-schema.js";
import { EMPTY_STATE } from "../../../../src/game/state.js";
import { libraryOf } from "../../../../src/systems/fifth/content/library.js";
import { Refusal } from "../../../../src/text/refusal.js";
import { rules as fifthRules } from "../party.js";

export const MONSTERS = libraryOf({}).names("monster");
export const CLASSES = "barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard".split(
  " ",
);
const PLACES = ["crypt", "forest", "tavern", "cave", "bridge", "swamp", "corridor", "road", "ship", undefined];
const ORDERS = [undefined, undefined, undefined, "guard the altar", "keep away", "capture", "to the death"];
const MOST_MOVES = 3000;

/** Lists what is wrong with the books at one moment. */
function faultsIn({ sheets, fight }) {
  const counts = sheets.flatMap(({ name, hp, resources, items, system }) =>
    [
      hp,
      ...resources.map(({ left }) => left),
      ...items.map(({ count }) => count),
      ...Object.values(system?.spent ?? {}),
    ]
      .filter((count) => count < 0)
      .map((count) => `${name} has a count of ${count}`),
  );
  const tokens = fight?.board?.tokens ?? [];
  const walled = tokens.filter(({ x, y }) => (fight.board.rows[y]?.[x] ?? "#") === "#");
  return [...counts, ...walled.map(({ sheetId }) => `${sheetId} stands in a wall`)];
}

/**
 * Plays one whole fight with no model. The seed picks the monster and the classes in rotation, and the players press
 * their cards' buttons: the usual attack, or any other option.
 */
export function playSkirmish(seed) {
  const random = seeded(`skirmish ${seed}`);
  const chance = (sides) => 1 + Math.floor(random() * sides);
  const any = (list) => list[chance(list.length) - 1];
  const monster = libraryOf({}).monster(MONSTERS[seed % MONSTERS.length]);
  const level = Math.min(20, Math.max(1, Math.round(monster.challenge) + chance(3) - 1));
  const rules = { ...fifthRules, settings: { map: seed % 7 !== 3, starting_level: level } };
  const names = ["Ada", "Bo", "Cy", "Di"];
  let ids = 0;
  let context = {
    state: EMPTY_STATE,
    rules,
    actor: { role: "dm", speakers: names },
    turn: 1,
    lastPlayed: 0,
    party: names.map((sheetId) => ({ sheetId, away: false })),
    newId: () => `${seed}-${ids++}`,
  };
  const [events, faults, refusals] = [[], [], []];
  const book = (booked) => {
    events.push(...booked);
    context = { ...context, state: booked.reduce(applyEvent, context.state) };
    faults.push(...faultsIn(context.state));
  };
  const perform = (calls, actor = context.actor) => {
    const batch = new Batch({ ...context, actor }, chance);
    for (const { action, input } of calls) batch.performAgreed(action, input);
    book(batch.events);
    return batch.events;
  };
  const playEngine = (booked) => {
    for (const turn of playOn(context, chance, booked)) book(turn);
  };
  for (const [place, name] of names.entries()) {
    const blank = { ...parseCharacter({ name, hp: 1 }, rules), id: name };
    book([{ type: "created", sheet: { ...blank, draft: { joinedAfter: 0, start: blank } } }]);
    perform([
      { action: "character", input: { who: name, class: CLASSES[(seed + 5 * place) % CLASSES.length], level } },
    ]);
  }
  const count = monster.challenge < 1 ? 4 : monster.challenge < 4 ? 2 : 1;
  playEngine(
    perform([
      { action: "spawn", input: { name: monster.name, count, orders: any(ORDERS) } },
      ...(seed % 5 ? [] : [{ action: "spawn", input: { name: "Guard", as: "Hireling", ally: true } }]),
      { action: "fight", input: { step: "start", place: any(PLACES), features: ["altar", "pillars"] } },
    ]),
  );
  let rounds = 1;
  for (let moves = 0; context.state.fight && moves < MOST_MOVES; moves++) {
    const { sheet, question } = waitOf(context) ?? {};
    rounds = context.state.fight.round;
    if (!sheet) return { events, rounds, refusals, faults: [...faults, "the fight waits for nobody"] };
    if (question) {
      const answer = [answerReaction(context.state.fight.pause, any([...question.options, {}]).name)];
      book(answer);
      playEngine(answer);
      continue;
    }
    const options = optionsOf(context, sheet);
    let option = (chance(3) > 1 && options.find(({ primary }) => primary)) || any(options);
    const labels = [option.label.en];
    while (option && !option.calls) {
      option = any(option.options());
      labels.push(option?.label.en);
    }
    try {
      if (option) playEngine(perform(option.calls, { role: "player", me: sheet.id, speakers: [sheet.id] }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(`${labels.join(" > ")}: ${error.message}`);
    }
  }
  if (context.state.fight) faults.push("the fight does not end");
  const stored = events.map((event) => eventSchema.parse(JSON.parse(JSON.stringify(event))));
  return { events, rounds, refusals, faults, books: context.state, replayed: stored.reduce(applyEvent, EMPTY_STATE) };
}
