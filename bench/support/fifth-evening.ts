// A fifth-edition evening in the shape of model-played ones: four characters made from words, and five fights in words.
import { give, PARTY, pay, time } from "./evening-table.js";

const check = (who, what, dc, reason, more) => ["check", { who: [who].flat(), what, dc, reason, ...more }];
const ask = (who, what, dc, reason) => check(who, what, dc, reason, { ask: true });
const cast = (who, spell, ...targets) => ["cast", { who, spell, targets }];
const use = (who, what, ...targets) => ["use", { who, what, targets }];
const attack = (who, target, weapon, times) => ["attack", { who, target, weapon, times }];
const remember = (about, note) => ["remember", { about, note, known: true }];
const spawn = (name, count, as) => ["spawn", { name, count, as }];
const start = (place, ...features) => ["fight", { step: "start", place, features }];
const buy = (who, item, count) => give("Odo", who, item, "Supplies for the mine", { count, price: "list" });
const made = (who, race, taken, level, abilities, more) => [
  "character",
  { who, race, class: taken, level, abilities, ...more },
];

/** A move is a player's line, and the calls that it comes to against the foes who are standing. */
const USUAL_MOVES = {
  Sylvaine: ["fire bolt at the one that looks worst off", ([foe]) => [cast("Sylvaine", "fire bolt", foe)]],
  Korg: ["I keep chopping. Both swings on whoever is closest", ([foe]) => [attack("Korg", foe, "greatsword", 2)]],
  Pip: ["another arrow, same target as Korg", ([foe]) => [attack("Pip", foe, "shortbow")]],
  Maren: ["sacred flame, and I keep my shield high", ([foe]) => [cast("Maren", "sacred flame", foe)]],
};
const SURGE = [
  "Korg wades in, swings twice, then surges and does it all again",
  (foes) => [
    attack("Korg", foes[0], "greatsword", 2),
    use("Korg", "action surge"),
    attack("Korg", foes.at(-1), "greatsword", 2),
  ],
];
const SHOOT_AND_HIDE = [
  "loose one at the big one and duck out of sight",
  ([foe]) => [attack("Pip", foe, "shortbow"), use("Pip", "hide")],
];
const BLESS = ["a blessing on the two at the front, and on me", () => [cast("Maren", "bless", "Korg", "Pip", "Maren")]];
const MISSILES = ["magic missile, I want that one gone", ([foe]) => [cast("Sylvaine", "magic missile", foe)]];
const MEND = [
  "healing word for Korg, then my mace",
  ([foe]) => [cast("Maren", "healing word", "Korg"), attack("Maren", foe, "mace")],
];

/** `fight` takes the party's moves round by round, after which each makes their usual one. */
export async function playFifthEvening({ say, whisper, press, run, rollAll, restAll }, playFight) {
  const fight = (pace, ...rounds) => playFight(pace, (who, round) => rounds[round - 1]?.[who] ?? USUAL_MOVES[who]);
  const skill = (who, name, words) => run(who, name, { [name === "cast" ? "spell" : "what"]: words });

  for (const who of PARTY.slice(0, 3)) await run(who, "join", { name: who });
  await say(
    "Sylvaine",
    "Evening all. I'm a high elf wizard, third level, clever and frail. Mostly fire spells, plus web and shield.",
    [
      made("Sylvaine", "high elf", "wizard", 3, "str 8, dex 15, con 14, int 16", {
        spells: "fire bolt, mage hand, magic missile, shield, mage armor, burning hands, shatter, web",
      }),
    ],
  );
  await say(
    "Korg",
    "Half-orc fighter 5, huge sword, not much between the ears. Pip wants a level 3 halfling rogue with a bow.",
    [
      made("Korg", "half-orc", "fighter", 5, "str 18, dex 12, con 16", {
        equipment: "greatsword, chain mail, javelin",
      }),
    ],
  );
  await press("Pip", "Allow it");
  await say("Pip", "Yes, that. Good at locks and at not being seen, and you pick the rest.", [
    made("Pip", "lightfoot halfling", "rogue", 3, "dex 17", {
      expertise: "stealth",
      equipment: "shortbow, rapier, leather armor",
    }),
  ]);
  for (const who of PARTY.slice(0, 3)) await run(who, "character done");
  await say("Korg", "Korg cracks his knuckles and says that the fee has just doubled.", [
    ask("Korg", "intimidation", 15, "Pressing Venn for more"),
  ]);
  await press("Korg", "Roll", [
    pay("Venn", "Korg", "30 gp", "An advance"),
    remember("Ysolde Venn", "Paid 30 gp in advance, and owes the rest when the miners are home."),
  ]);
  await say("Pip", "While she counts it out, I look at what she has folded away on that map.", [
    check("Pip", "sleight of hand", 13, "A look at the map"),
  ]);
  await say("Sylvaine", "I ask her when the lowest gallery was closed, and watch her face.", [
    check("Sylvaine", "insight", 13, "Reading Venn"),
  ]);
  await say("Pip", "Outside, I tell the others what I saw. Does anyone in the village look willing to talk?", [
    check("Pip", "persuasion", 12, "Asking around"),
    time(30, "The village"),
  ]);
  await say("Korg", "Everyone gets a third of the advance. Then I want a shop.", [
    ["split", { from: "Korg", amount: "30 gp", reason: "The advance" }],
  ]);
  await say("Sylvaine", "Rope, a lamp and two flasks of oil, please. Do you know anyone who could guide us?", [
    buy("Sylvaine", "hempen rope"),
    buy("Sylvaine", "lamp"),
    buy("Sylvaine", "oil (flask)", 2),
    remember("Odo", "Keeps the company store, and warned the party to carry fresh water."),
  ]);
  await run("Maren", "join", { name: "Maren" });
  await say("Maren", "Made it! A hill dwarf cleric of life, level 3, with a mace and a shield.", [
    made("Maren", "hill dwarf", "cleric", 3, "str 14, con 14, wis 16", {
      spells: "guidance, sacred flame, healing word, guiding bolt",
    }),
  ]);
  await run("Maren", "character done");
  // The script needs all four on their feet, however the dice fall.
  for (const name of PARTY)
    for (const part of ["max_hp", "hp"]) await run("Pip", "character set", { name, part, value: "200" });
  await say("Korg", "We take the girl on. Three silver now, and I promise her mother that she comes back.", [
    pay("Korg", "Tamsin", "3 sp", "A guide"),
    remember("Korg", "Promised Tamsin's mother to bring her home."),
    ["deadline", { name: "The miners' water runs out", at: "day 3 06:00" }],
  ]);
  await skill("Sylvaine", "cast", "mage armor");
  await say("Maren", "We rope together and go down as quietly as we can.", [
    time(40, "The stair"),
    ask(PARTY, "stealth", 12, "Going down quietly"),
  ]);
  await rollAll();
  await whisper("Pip", "Pip has been in this mine before, running salt, and would rather that nobody knew.", [
    remember("Pip", "Once smuggled salt through this mine, and hides it."),
  ]);
  await say("Maren", "I lift the lamp and look at the roof.", [check("Maren", "perception", 13, "Watching the roof")]);
  await say("Sylvaine", "I send a mage hand to fetch that bucket.", [
    spawn("Salt Crawler", 4),
    start("cave", "pillar"),
  ]);
  await fight("together", {
    Sylvaine: ["burning hands across as many as I can", () => [cast("Sylvaine", "burning hands")]],
    Korg: SURGE,
  });
  await skill("Maren", "check", "religion");
  await say(
    "Maren",
    "Whose names are these on the wall? I copy them down.",
    [check("Maren", "history", 12, "The names on the wall")],
    [remember("The chapel", "Twelve names are cut in its wall, of a crew that was never paid.")],
  );
  await say(
    "Pip",
    "I check the altar for a hiding place.",
    [check("Pip", "investigation", 10, "Searching the altar")],
    [
      give("the altar", "Pip", "potion of healing", "Under the altar"),
      give("the altar", "Pip", "wage tally", "Under the altar"),
      ["split", { from: "the altar", amount: "24 gp", reason: "Under the altar" }],
    ],
  );
  await say("Korg", "Something is scratching behind that wall, so I knock.", [
    spawn("Owlbear"),
    spawn("Zombie", 2),
    start("crypt", "altar"),
  ]);
  await fight(
    "in turn",
    {
      Sylvaine: ["web, over the gap that they came through", (foes) => [cast("Sylvaine", "web", foes[0])]],
      Pip: SHOOT_AND_HIDE,
      Maren: BLESS,
    },
    { Maren: MEND },
  );
  await restAll("Maren", { arguments: "short rest" });
  await say("Sylvaine", "Remind me what we have promised, and to whom?", [["search", { query: "promised" }]]);
  await whisper("Pip", "I don't trust our guide. Is she hiding something?", [
    check("Pip", "insight", 12, "Reading Tamsin"),
  ]);
  await say(
    "Pip",
    "Tamsin, turn out your pockets.",
    [check("Pip", "intimidation", 12, "Pressing Tamsin")],
    [give("Tamsin", "Pip", "Venn's note", "From her pocket")],
  );
  await say("Korg", "If she runs, I catch her.", [check("Korg", "athletics", 11, "Catching Tamsin")]);
  await say("Maren", "Let her go, Korg. Child, who told you to take the tally?", [
    remember("Tamsin", "Was paid by Venn to lose the wage tally."),
  ]);
  await press(
    "Sylvaine",
    "Press on",
    [time(20, "The lower stair"), check(["Sylvaine", "Korg"], "dex save", 10, "The slick stair")],
    [["damage", { who: ["Sylvaine"], amount: "1d4", reason: "A fall" }]],
  );
  await skill("Pip", "check", "stealth");
  await say("Korg", "No speeches. I go through the bricks, sword first.", [
    spawn("Brine Foreman"),
    spawn("Skeleton", 4),
    start("cave", "pit"),
  ]);
  await fight(
    "together",
    { Korg: SURGE, Maren: ["guiding bolt at their master", ([foe]) => [cast("Maren", "guiding bolt", foe)]] },
    { Sylvaine: MISSILES },
  );
  await say("Maren", "I read the twelve names out, and we lead the living up to collect our fee.", [
    time(90, "The climb back"),
    ["split", { from: "Venn", amount: "40 gp", reason: "The fee" }],
    remember("Ysolde Venn", "Paid the fee, and knows that the party has her father's tally."),
  ]);
  await say("Sylvaine", "I sell Odo the lamp, and ask what people are saying about us.", [
    give("Sylvaine", "Odo", "lamp", "Sold", { price: "list" }),
  ]);
  await restAll("Sylvaine");
  await say("Sylvaine", "How far is it to the magistrate, and is the road safe?", [
    check("Sylvaine", "history", 10, "What is known of the road"),
  ]);
  for (const [who, what] of [
    ["Pip", "acrobatics"],
    ["Korg", "athletics"],
    ["Maren", "medicine"],
  ])
    await skill(who, "check", what);
  await skill("Korg", "save", "con");
  await skill("Sylvaine", "cast", "mage armor");
  await say("Korg", "We set off with the tally, and I hope that somebody tries to stop us.", [
    time(180, "The road"),
    spawn("Bandit Captain", 1, "Rusk"),
    spawn("Bandit", 3),
    start("road", "boulder"),
  ]);
  await fight(
    "in turn",
    {
      Sylvaine: ["shatter, in the thick of them", () => [cast("Sylvaine", "shatter")]],
      Korg: SURGE,
      Pip: SHOOT_AND_HIDE,
      Maren: BLESS,
    },
    { Sylvaine: MISSILES, Maren: MEND },
  );
  await say(
    "Maren",
    "What was their captain carrying?",
    [check("Maren", "investigation", 10, "Searching the camp")],
    [give("her saddlebag", "Maren", "Venn's letter", "Loot"), remember("Rusk", "Was hired by Venn to burn the tally.")],
  );
  await restAll("Pip");
  await say("Maren", "What was it that the storekeeper warned us about?");
  await say("Pip", "We walk on, and everybody keeps an eye on the trees.", [
    time(120, "The road"),
    ask(PARTY, "perception", 13, "Watching the trees"),
  ]);
  await rollAll();
  await skill("Maren", "cast", "guidance");
  await say("Pip", "I slip round behind whoever that is.", [check("Pip", "stealth", 12, "Circling round")]);
  await say("Sylvaine", "It's only a boy. I ask him what he is running from.", [
    check("Sylvaine", "persuasion", 10, "Calming the boy"),
    remember("Col", "A goatherd, whose flock a bear has scattered."),
  ]);
  await say("Korg", "A bear? Show me.", [spawn("Brown Bear"), spawn("Wolf", 2), start("forest", "boulder")]);
  await fight("together", {
    Pip: ["I keep my head down and dodge", () => [use("Pip", "dodge")]],
    Korg: ["I roar back and stand my ground", () => [use("Korg", "dodge")]],
  });
  await say("Pip", "I hand Korg my potion, for next time.", [give("Pip", "Korg", "potion of healing", "A gift")]);
  await press("Maren", "Press on");
}
