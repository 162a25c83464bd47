import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { applyEvent } from "../../src/game/apply-event.js";
import { EMPTY_STATE } from "../../src/game/state.js";
import { CampaignStore } from "../../src/store/campaign-store.js";
import { tools } from "../../test/stand-ins/claude.js";
import { eventually, World } from "../../test/support/world.js";
import { seeded } from "./random.js";

const PURSE = 1_000_000;
const marksIn = (text, kind) => text.match(new RegExp(`${kind}\\d+x`, "g")) ?? [];

/** Charges a coin for each message that it has not charged for, and then answers them all by name. */
function honestDm({ body: { messages } }) {
  const endsTurn = ({ type, name }) => type === "text" || name === "narrate";
  const open = messages.slice(
    messages.findLastIndex(({ role, content }) => role === "assistant" && endsTurn(content.at(-1))) + 1,
  );
  const blocks = open.flatMap(({ content }) => content);
  const marks = blocks.flatMap(({ text }) =>
    (text?.match(/<player [^>]*>line\d+x/g) ?? []).flatMap((tag) => marksIn(tag, "line")),
  );
  const unpaid = marks.filter((mark) => !blocks.some(({ input }) => input?.reason === mark)).slice(0, 30);
  if (unpaid.length)
    return tools(...unpaid.map((reason) => ["pay", { from: "Mira", to: "Odo", amount: "1 cp", reason }]));
  return { text: `Odo nods slowly. ${"The rain keeps on. ".repeat(20)}He has heard ${marks.join(", ")}.`, chunkMs: 12 };
}

function audit(world, { channel, messages }) {
  const faults = [];
  const posts = world.discord.posts(channel);
  const store = CampaignStore.open(world.folder(channel));
  const events = store.ledger.select("type = 'event' ORDER BY id").map(({ body }) => body.event);
  const expectOnce = (what, wanted, found) => {
    if (!isDeepStrictEqual(found.toSorted(), wanted.toSorted())) {
      const odd = [...new Set([...wanted, ...found])].filter(
        (mark) => found.filter((one) => one === mark).length !== 1 || !wanted.includes(mark),
      );
      faults.push(`${what} other than once: ${odd.join(" ")}`);
    }
  };
  const [prose, cards] = [posts.map(({ content }) => content).join("\n"), posts.map(({ card }) => card).join("\n")];
  const rolls = marksIn(JSON.stringify(events.map(({ roll }) => roll?.comment)), "luck");
  expectOnce("answered", messages, marksIn(prose, "line"));
  expectOnce(
    "charged",
    messages,
    events.filter(({ type }) => type === "coins").map(({ reason }) => reason),
  );
  expectOnce("shown as paid", messages, marksIn(cards, "line"));
  expectOnce("rolled", [...new Set(rolls)], rolls);
  expectOnce("shown as rolled", rolls, marksIn(cards, "luck"));
  if (prose.split("Odo nods").length - 1 !== store.ledger.lastTurn) faults.push("a preview was left standing");
  if (!isDeepStrictEqual(events.reduce(applyEvent, EMPTY_STATE), store.ledger.state))
    faults.push("the ledger does not replay to the stored sheets");
  if (world.sheet("Mira", world.folder(channel)).coins !== PURSE - messages.length) faults.push("the purse is wrong");
  if (store.db.connection.pragma("integrity_check", { simple: true }) !== "ok") faults.push("the database is damaged");
  const counts = { turns: store.ledger.lastTurn, rolls: rolls.length };
  store.close();
  return { faults, ...counts };
}

const DUEL = {
  "CLAUDE.md": "---\nsystem: 5e\n---\nA road.",
  "state.json": { name: "Syl", class: "wizard", level: 1, spells: ["fire bolt"], hp: 1_000_000, max_hp: 1_000_000 },
};

/** Each command is a whole round: one bolt, and one blow in answer. */
function auditFight(world, { channel, commands }) {
  const store = CampaignStore.open(world.folder(channel));
  const events = store.ledger.select("type = 'event' ORDER BY id").map(({ body }) => body.event);
  const attacks = events.filter(({ attack }) => attack);
  const cards = world.discord
    .posts(channel)
    .map(({ card }) => card)
    .join("\n");
  const counts = {
    "bolts cast": [attacks.filter(({ who }) => who === "Syl").length, commands],
    "rounds played": [store.ledger.state.fight.round - 1, commands],
    "attacks shown": [cards.match(/ (?:hits|misses|critical hit on) /g)?.length ?? 0, attacks.length],
    "trackers shown": [cards.match(/Fight · round/g)?.length, 1],
  };
  const faults = Object.entries(counts).flatMap(([what, [found, wanted]]) =>
    found === wanted ? [] : `${what}: ${found}, not ${wanted}`,
  );
  if (
    !isDeepStrictEqual(
      JSON.parse(JSON.stringify(events.reduce(applyEvent, EMPTY_STATE))),
      JSON.parse(JSON.stringify(store.ledger.state)),
    )
  )
    faults.push("the fight does not replay to the stored books");
  store.close();
  return faults;
}

/** Kills the real process at random moments while both services misbehave, and then audits every table. */
export async function chaosRun({ kills, seed }) {
  const world = await World.create({ TAVERNKEEP_DAILY_BUDGET: "100000" });
  const { discord, claude, ann } = world;
  const [random, modelLuck, discordLuck] = ["play", "model", "discord"].map((stream) => seeded(`${seed} ${stream}`));
  const pick = (items, luck) => items[Math.floor(luck() * items.length)];
  const tally = { kills, messages: 0, modelFaults: 0, discordFaults: 0 };
  const tables = Array.from({ length: 3 }, () => ({ channel: world.newChannel(), messages: [] }));
  const duel = { channel: world.newChannel(), commands: 0 };
  const start = () => {
    const identified = discord.gateway.identifies;
    return {
      child: world.spawn(["start"]),
      online: () => eventually(() => discord.gateway.identifies > identified, 60_000),
    };
  };
  const act = () => {
    if (random() < 0.25) {
      duel.commands++;
      return discord.say(duel.channel, ann, "!cast fire bolt -t Zombie");
    }
    const { channel, messages } = pick(tables, random);
    if (random() < 0.2)
      return discord.command(channel, ann, "roll", { arguments: `1d20 luck${discord.interactions.size}x` });
    messages.push(`line${tally.messages++}x`);
    discord.say(channel, ann, messages.at(-1));
  };
  try {
    for (const { channel } of tables) world.place({ "state.json": { name: "Mira", hp: 9, coins: PURSE } }, channel);
    world.place(DUEL, duel.channel);
    const first = start();
    await eventually(() => discord.registered(world.guild.id, "roll"));
    claude.will(tools(["spawn", { name: "Zombie", hp: 1_000_000 }], ["fight", { step: "start" }]), "It comes.");
    discord.say(duel.channel, ann, "I stand my ground.");
    await eventually(() => /It comes.*Turn 1/s.test(world.shown(duel.channel)));
    first.child.kill();
    await first.child.ended;
    claude.unscripted = (call) => {
      claude.calls.length = 0;
      const reply = honestDm(call);
      if (modelLuck() > 0.15) return reply;
      tally.modelFaults++;
      return pick(
        [
          { status: 529 },
          { status: 500 },
          { ...reply, breaks: "error" },
          { ...reply, breaks: "socket" },
          { ...reply, stop: "max_tokens" },
          "",
        ],
        modelLuck,
      );
    };
    discord.sabotage = () => {
      if (discordLuck() > 0.1) return undefined;
      tally.discordFaults++;
      return pick([{ status: 500 }, { status: 502, after: true }, { status: 429 }], discordLuck);
    };
    for (let kill = 0; kill < kills; kill++) {
      const { child, online } = start();
      if (random() > 0.1) await online();
      for (let left = random() * 1200; left > 0; left -= 150) {
        await sleep(Math.min(left, 150));
        if (random() < 0.5) act();
      }
      child.kill("SIGKILL");
      await child.ended;
      discord.nonces.clear();
      if (random() < 0.5) act();
    }
    discord.sabotage = () => undefined;
    claude.unscripted = honestDm;
    const last = start();
    await last.online();
    await eventually(
      () =>
        world.shown(duel.channel).includes(`Fight · round ${duel.commands + 1}`) &&
        tables.every(
          ({ channel, messages }) =>
            !messages.length || discord.posts(channel).some(({ content }) => content.includes(messages.at(-1))),
        ),
      60_000,
    ).catch(() => undefined);
    last.child.kill();
    await last.child.ended;
    // A short run may never pick one of the tables, which then has no books.
    const wasUsed = ({ channel, messages }) => messages.length || existsSync(join(world.folder(channel), "state.db"));
    const audits = tables.filter(wasUsed).map((table) => audit(world, table));
    const sum = (key) => audits.reduce((total, one) => total + one[key], 0);
    return {
      ...tally,
      turns: sum("turns"),
      rolls: sum("rolls"),
      rounds: duel.commands,
      faults: [
        ...audits.flatMap(({ faults }) => faults),
        ...auditFight(world, duel),
        ...discord.faults,
        ...claude.faults,
      ],
    };
  } finally {
    await world.close();
  }
}
