import { tools } from "../../test/stand-ins/claude.js";
import { user } from "../../test/stand-ins/discord.js";
import { seeded } from "./random.js";

export const PARTY = ["Sylvaine", "Korg", "Pip", "Maren"];

export const give = (from, to, item, reason, more) => ["give", { from, to, item, reason, ...more }];
export const pay = (from, to, amount, reason) => ["pay", { from, to, amount, reason }];
export const time = (minutes, reason) => ["time", { minutes, reason }];

/**
 * Opens a campaign with seeded dice for the four players, of whom Pip is also the GM. A turn is scripted as the DM's
 * steps, each a list of tool calls. `replyOf` makes a step into a reply.
 */
export async function openEvening(world, files, replyOf = (calls) => tools(...calls)) {
  const { claude, discord, channel } = world;
  const players = Object.fromEntries(PARTY.map((who) => [who, who === "Pip" ? world.gm : user(who.toLowerCase())]));
  const random = seeded("evening");
  world.place({ "state.json": [], ...files });
  await world.start();
  await world.run(world.gm, "help");
  world.table().keepOpen();
  world.table().env.chance = (sides) => 1 + Math.floor(random() * sides);

  const books = () => world.table().ledger.state;
  const posts = () => discord.posts(channel).filter(({ author, privateTo }) => author.bot && !privateTo);
  const run = (who, command, values) => world.run(players[who], command, values);

  async function withSteps(steps, act) {
    claude.will(...steps.map((calls, place) => replyOf(calls, place === steps.length - 1)));
    await act();
    claude.queue.length = 0;
  }

  /** A player presses the newest such button that is theirs. There may be none, if one press has answered several. */
  async function press(who, label, ...steps) {
    const offers = posts().filter(({ buttons }) => buttons.some((button) => button.label.includes(label)));
    const post = offers.findLast(({ content }) => content.includes(players[who].id)) ?? offers.at(-1);
    if (post) await withSteps(steps, () => world.press(players[who], label, post));
  }

  return {
    players,
    books,
    posts,
    run,
    press,
    standing: (kind) => books().sheets.filter((one) => one.kind === kind && one.hp && !one.ally && !one.gone),
    say: (who, line, ...steps) => withSteps(steps, () => world.say(players[who], line)),
    whisper: (who, message, ...steps) => withSteps(steps, () => run(who, "whisper", { message })),
    async rollAll() {
      for (const who of PARTY) await press(who, "Roll");
    },
    async restAll(first, values) {
      await run(first, "rest", values);
      for (const who of PARTY.filter((one) => one !== first)) await press(who, "Join in");
    },
  };
}
