import { tools } from "../../test/stand-ins/claude.js";
import { seeded } from "./random.js";

const PLACES = [
  "mill",
  "weir",
  "chapel",
  "orchard",
  "quarry",
  "toll house",
  "salt road",
  "eel market",
  "barrow",
  "lime kiln",
];
const PEOPLE = [
  "Odo",
  "Berrin",
  "the widow Tace",
  "Hob",
  "Sister Luce",
  "the tinker",
  "Captain Vey",
  "白鷺",
  "old Marl",
];
const THINGS = ["ledger", "lantern", "key", "map", "bell rope", "letter", "coffer", "seal", "boat hook", "locket"];
const VERBS = ["ask", "follow", "thank", "warn", "question", "distract", "help", "watch"];

/** An endless, varied game: about 750 characters of narration a turn, with tool calls in every third. */
export function storyteller(seed) {
  const random = seeded(seed);
  const any = (items) => items[Math.floor(random() * items.length)];
  const sentence = () =>
    `Near the ${any(PLACES)}, ${any(PEOPLE)} turns the ${any(THINGS)} over and will not meet anyone's eye.`;
  const steps = [
    () => tools(["roll", { dice: "1d20+2", reason: `search the ${any(PLACES)}`, who: "Mira", dc: 12 }]),
    () =>
      tools(
        ["damage", { who: "Mira", amount: "1", reason: "thorns" }],
        ["heal", { who: "Mira", amount: "1", reason: "salve" }],
      ),
    () => tools(["remember", { about: any(PEOPLE), note: `Hid the ${any(THINGS)} at the ${any(PLACES)}.` }]),
  ];
  return {
    sentences: (count) => Array.from({ length: count }, sentence).join(" "),
    /** A player's message, and the DM's replies to it. The last ends in `end`. */
    turn(number) {
      const end = `Go on to place n${number}x`;
      const narration = `${Array.from({ length: 9 }, sentence).join(" ")}\n\n1. Look for the ${any(THINGS)}\n2. ${end}`;
      return {
        end,
        message: `I ${any(VERBS)} ${any(PEOPLE)} about the ${any(THINGS)} from the ${any(PLACES)}.`,
        replies: [...(number % 3 ? [] : [any(steps)()]), narration],
      };
    },
    /** The cheap model's answer: notes where they are asked for, and otherwise a summary of the length asked for. */
    background: ({ body }) =>
      body.output_config?.format ? '{"notes":[],"journal":[]}' : Array.from({ length: 10 }, sentence).join(" "),
  };
}
