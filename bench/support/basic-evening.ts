// An evening of four players under the basic rules, in the shape of one that models played. A turn is a player's line
// and the DM's steps, each a list of tool calls.

import { give, PARTY, pay, time } from "./evening-table.js";

const SKILLS = [
  "str",
  "dex",
  "con",
  "int",
  "wis",
  "cha",
  "prof",
  "hit_die",
  "first_save",
  "second_save",
  "lore",
  "wits",
];

function made(who, max_hp, attacks, resources) {
  const stats = Object.fromEntries(SKILLS.map((name, place) => [name, (place % 3) + 1]));
  const about = `${who} is an adventurer.`;
  return [
    "sheet",
    { who, reason: "Character creation", max_hp, defense: 14, level: 3, stats, attacks, resources, about },
  ];
}
const gear = (who, ...items) => items.map((item) => give("world", who, item, "Starting gear"));
const roll = (who, reason, more) => ["roll", { who, dice: "1d20+dex+prof", dc: 12, reason, ...more }];
const ask = (who, reason) => roll(who, reason, { ask: true });
const spend = (who, name, reason) => ["track", { who, name, change: -1, reason }];
const condition = (who, name, more) => ["condition", { who, name, ...more }];
const spawn = (name, hp, count = 1) => ["spawn", { name, hp, count, defense: 12, attack: "+3 1d6" }];
const CASTER = { "hit dice": "3 long", "slots 1": "9 long", "slots 2": "9 long" };

export async function playBasicEvening({ say: sayLine, press, run, rollAll, restAll }, fight) {
  const say = (who, ...steps) => sayLine(who, `${who} acts.`, ...steps);
  const choose = (who, ...steps) => press(who, "Press on", ...steps);
  const talk = async (turns) => {
    for (const who of PARTY.slice(0, turns)) await say(who);
  };
  const levelUp = (level) => {
    const resources = { "hit dice": `${level} long`, "slots 1": `${level + 6} long`, "slots 2": `${level + 6} long` };
    return [
      "sheet",
      { who: "Sylvaine", reason: "Level up", level, max_hp: 10 * level, stats: { int: level }, resources },
    ];
  };

  for (const who of PARTY.slice(0, 3)) await run(who, "join", { name: who });
  await say("Sylvaine", [made("Sylvaine", 30, { "fire bolt": "+5 1d10" }, CASTER)]);
  await say("Korg", [
    made("Korg", 49, { greatsword: "+7 2d6+4" }, { "hit dice": "3 long", "action surge": "9 short" }),
    made("Pip", 34, { shortbow: "+5 1d6+3" }, { "hit dice": "3 long" }),
    ...gear("Korg", "greatsword", "chain mail", "javelin"),
    ...gear("Pip", "rapier", "shortbow", "leather armor", "thieves' tools"),
    ...gear("Sylvaine", "spellbook"),
  ]);
  for (const who of PARTY.slice(0, 3)) await run(who, "character done");
  await say("Korg", [ask("Korg", "Leaning on Venn")]);
  await say("Pip", [roll("Pip", "Unpinning the map")]);
  await press("Korg", "Roll", [pay("Venn", "Korg", "30 gp", "An advance")]);
  await say("Sylvaine", [roll("Sylvaine", "Skimming the ledger")]);
  await talk(1);
  await say("Korg", [pay("Korg", "Pip", "10 gp", "A share"), pay("Korg", "Sylvaine", "10 gp", "A share")]);
  await run("Sylvaine", "shop");
  await say(
    "Sylvaine",
    [roll("Sylvaine", "Haggling")],
    [
      pay("Sylvaine", "Odo", "9 gp 2 cp", "Supplies"),
      ...["rope", "lantern", "flask of oil", "healing draught"].map((item) => give("Odo", "Sylvaine", item, "Bought")),
    ],
  );
  await run("Maren", "join", { name: "Maren" });
  await say("Maren", gear("Maren", "mace", "shield", "scale mail"), [made("Maren", 37, { mace: "+4 1d6+2" }, CASTER)]);
  await press("Pip", "Allow it");
  await say("Korg", [pay("Korg", "Tamsin", "3 sp", "A guide")]);
  await say("Sylvaine", [spend("Sylvaine", "slots 1", "Mage armor")], [condition("Sylvaine", "mage armor")]);
  await say("Maren", [
    give("Sylvaine", "Tamsin", "lantern", "To carry the light"),
    give("Sylvaine", "Korg", "healing draught", "Sharing supplies"),
    give("Sylvaine", "world", "rope", "A handline"),
    ...PARTY.map((who) => ask(who, "Group stealth")),
  ]);
  for (let times = 0; times < 3; times++) await press("Sylvaine", "Allow it");
  await rollAll();
  await fight([spawn("Salt crawler", 7, 3)]);
  await talk(2);
  await run("Maren", "check", { arguments: "int religion" });
  await say("Pip", [
    give("the cache", "Pip", "potion", "Under the altar"),
    give("the cache", "Pip", "wage tally", "Under the altar"),
    ...PARTY.map((who) => pay("the cache", who, "20 gp 7 sp 5 cp", "A share")),
  ]);
  await fight([spawn("Owlbear", 45), spawn("Ghoul", 14, 3)]);
  await restAll("Korg");
  await say(
    "Korg",
    [roll("Pip", "Searching the pail")],
    [roll("Korg", "Grappling Tamsin")],
    [give("Pip", "Col", "wage tally", "Handed over")],
  );
  await press("Pip", "Allow it");
  await say("Sylvaine", [levelUp(4)]);
  await press("Pip", "Allow it");
  await choose("Sylvaine");
  await talk(3);
  await fight([spawn("Foreman", 45), spawn("Skeleton", 10, 4)]);
  await say("Maren", [
    give("the skeletons", "Maren", "shortbow", "Loot"),
    time(60, "The climb back"),
    ...PARTY.map((who) => pay("Venn", who, "17 gp 5 sp", "The fee")),
  ]);
  await say(
    "Sylvaine",
    [give("Tamsin", "Sylvaine", "lantern", "Returned")],
    [give("Maren", "Odo", "shortbow", "Sold")],
  );
  await press("Maren", "Allow it", [pay("Odo", "Maren", "2 gp", "A shortbow")]);
  await restAll("Sylvaine");
  await say("Sylvaine", [levelUp(5)]);
  await press("Pip", "Allow it");
  for (const who of [...PARTY, ...PARTY]) await run(who, "roll", { arguments: "1d20+dex" });
  await choose("Korg", [time(180, "The road")]);
  await fight([spawn("Captain Rusk", 40), spawn("Ogre", 35), spawn("Crossbowman", 9, 3)]);
  await restAll("Pip");
  await say("Maren", [give("Rusk", "Maren", "Venn's letter", "From her belt")]);
  await talk(2);
  await say(
    "Pip",
    PARTY.map((who) => ask(who, "Perception on the road")),
  );
  await rollAll();
  await choose("Maren", [spend("Maren", "slots 1", "Guidance")], [condition("Korg", "guidance")]);
  await fight([spawn("Brown bear", 30)]);
  await say("Pip", [
    give("Pip", "world", "potion", "Drunk"),
    ["heal", { who: "Sylvaine", amount: "2d4+2", reason: "Drunk" }],
  ]);
  await talk(1);
}
