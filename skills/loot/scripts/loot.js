// Coins are counted in the campaign's smallest, so this works with any currency.
const HOARDS = new Map([
  ["poor", { dice: "2d6", times: 1, findOn: 6 }],
  ["fair", { dice: "2d6", times: 10, findOn: 4 }],
  ["rich", { dice: "3d6", times: 100, findOn: 1 }],
]);
const FINDS = [
  "a keepsake that someone would want back",
  "a key, with no lock in sight",
  "a letter or a map that points to trouble",
  "a well-made tool",
  "a remedy, good for one use",
  "a small thing that is not quite natural",
];

const hoard = HOARDS.get(game.arguments.toLowerCase() || "poor") ?? game.refuse("Choose poor, fair or rich.");
const { total, events } = game.roll({ dice: hoard.dice });

let left = total * hoard.times;
const coins = [];
for (const { name, value } of game.coins) {
  if (left >= value) coins.push(`${Math.floor(left / value)} ${name}`);
  left %= value;
}
game.pay({ from: "loot", to: "me", amount: coins.join(" ") });

// The same dice decide the find, so that the table sees no roll that nothing explains.
const [luck, kind] = events[0].roll.dice[0].faces;
const find = `They find coins, and ${FINDS[kind - 1]}: make that a particular thing of this place, and \`give\` it from the world.`;
console.log(luck >= hoard.findOn ? find : "They find coins, and nothing else of value.");
