// The commands that `delay` times for each game. A list is played in order, several times over, and leaves the books
// ready for the next time. A step is a slash command with its options, a typed line, or a button's label.
import { hero } from "../../test/systems/fifth/party.js";

const slash = (path, values = {}) => ({ name: `/${path}`, path, values });
const gm = (path, values) => slash(`gm ${path}`, values);
const typed = (line) => ({ name: line, line });
const press = (label) => ({ name: `[${label}]`, label });
const named = (name, step) => ({ ...step, name });

const TOUGH = { hp: 9000, max_hp: 9000, coins: 100_000 };
const BODY = { str: 50, con: 60, siz: 60, dex: 90, app: 50, int: 70, pow: 90, edu: 70, luck: 50 };
const MIRA = hero("Mira", "wizard", 5, {
  abilities: { dex: 20 },
  spells: ["fire bolt", "light"],
  items: ["dagger"],
  ...TOUGH,
});
const who = "Mira";
/** This foe outlasts the blows, and is sent off so that it does not join the next fight. */
const foe = (more) => gm("spawn", { name: "Zombie", hp: 9000, ...more });
const START = named("/gm fight start", gm("fight", { step: "start" }));
const END = named("/gm fight leave", gm("fight", { step: "leave", who: "Zombie" }));
const IN_A_FIGHT = [slash("fight"), slash("order", { who: "Zombie", orders: "to the death" })];

const IN_EVERY_GAME = [
  typed("!r 1d20+5"),
  slash("party"),
  slash("purse", { put: "2 cp" }),
  slash("split", { amount: "2 cp", shared: true }),
  slash("journal"),
  slash("recap"),
  gm("steer", { text: "Odo is lying." }),
  gm("screen"),
  gm("withdraw", { steer: "1" }),
  gm("narrate"),
  gm("give", { item: "rope", to: who }),
  gm("pay", { amount: "2 cp", to: who }),
  gm("damage", { who, amount: "1" }),
  gm("heal", { who, amount: "1" }),
  gm("condition", { who, name: "soaked", minutes: 5 }),
  gm("roll", { dice: "1d20", who }),
  gm("deadline", { name: "The tide", minutes: 100_000 }),
  gm("time", { minutes: 10 }),
  gm("sheet", { who, about: "A passenger." }),
  named("/gm sheet, back", gm("sheet", { who, about: "A stowaway." })),
  gm("do", { action: "roll", arguments: "1d6 reason=luck" }),
  gm("rest", { who }),
];

export const GAMES = {
  basic: {
    sheet: { name: who, stats: { dex: 2, initiative: 30 }, attacks: { dagger: "+3 1d4" }, ...TOUGH },
    steps: [
      ...IN_EVERY_GAME,
      gm("check", { who, what: "dex", dc: 12 }),
      gm("track", { who, name: "xp", change: 1 }),
      foe({ defense: 12, attack: "+2 1d4", hidden: true }),
      gm("reveal"),
      START,
      ...IN_A_FIGHT,
      gm("attack", { who, target: "Zombie" }),
      press("End turn"),
      END,
    ],
  },
  "5e": {
    sheet: MIRA,
    steps: [
      ...IN_EVERY_GAME,
      slash("sheet"),
      slash("lookup", { query: "fireball" }),
      slash("character export"),
      { ...slash("character import"), file: JSON.stringify(MIRA) },
      slash("reactions"),
      typed("!check stealth"),
      typed("!save dex"),
      typed("!cast light"),
      typed("!monster ogre"),
      slash("check", { what: "stealth" }),
      gm("check", { who, what: "stealth", dc: 12 }),
      foe(),
      named(START.name, gm("fight", { step: "start", size: "large", at: "party: far" })),
      ...IN_A_FIGHT,
      gm("move", { who, to: "Zombie" }),
      named("/gm fight next", gm("fight", { step: "next", who })),
      typed("!i next"),
      named("/fight next", slash("fight", { step: "next" })),
      typed("!a dagger -t Zombie"),
      typed("!move away"),
      gm("cast", { who, spell: "fire bolt", targets: "Zombie" }),
      press("→ Zombie"),
      gm("use", { who, what: "dodge" }),
      END,
    ],
  },
  percentile: {
    sheet: { name: who, ...BODY, items: ["dagger"], coins: 100_000 },
    steps: [
      slash("sheet"),
      typed(".r"),
      typed(".ra spot hidden"),
      typed(".rab 偵查"),
      typed(".rah psychology"),
      typed(".sc 0/1"),
      typed(".st 偵查60 聆聽50"),
      typed(".st show"),
      typed(".en 偵查"),
      typed(".ti"),
      typed(".coc 3"),
      slash("check", { what: "listen" }),
      gm("sanity", { who, loss: "0/1" }),
      foe({ attack: "1% 1" }),
      START,
      ...IN_A_FIGHT,
      press("→ Zombie"),
      END,
    ],
  },
};
