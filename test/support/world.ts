import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../src/base/package-path.js";
import { Sqlite } from "../../src/store/sqlite.js";
import { FakeClaude } from "../stand-ins/claude.js";
import { clock } from "../stand-ins/clock.js";
import { FakeDiscord, user } from "../stand-ins/discord.js";
import { makeTempFolder, writeTree } from "./files.js";

export const PARTY = [
  { name: "Mira", hp: 8, max_hp: 12, coins: 27 },
  { name: "石頭", hp: 20, max_hp: 20, coins: { sp: 5 } },
];

export async function eventually(probe, ms = 20_000) {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(3)) {
    const found = probe();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${probe}`);
}

/** A promise and the function that resolves it, to keep a scripted reply waiting. */
export function latch() {
  let release;
  const wait = new Promise((resolve) => {
    release = resolve;
  });
  return { wait, release };
}

/** The real bot, with real discord.js, SDK and SQLite, between the two stand-ins. */
export class World {
  root = makeTempFolder();
  home = join(this.root, "home");
  ann = user("ann");
  ben = user("ben");
  /** Faces that the next dice will show. After them, dice are random, unless a test sets `chance`. */
  dice = [];

  #children = [];

  static async create(env = {}) {
    const world = new World();
    [world.discord, world.claude] = await Promise.all([new FakeDiscord().start(), new FakeClaude().start()]);
    const { discord, claude, home } = world;
    world.gm = discord.owner;
    world.guild = discord.guild();
    world.channel = world.newChannel();
    world.env = {
      DISCORD_TOKEN: discord.token,
      DISCORD_API_URL: discord.url,
      ANTHROPIC_API_KEY: claude.key,
      ANTHROPIC_BASE_URL: claude.url,
      TAVERNKEEP_HOME: home,
      TAVERNKEEP_MESSAGES_PER_MINUTE: "100000",
      TAVERNKEEP_DAILY_BUDGET: "1000",
      ...env,
    };
    return world;
  }

  /** Moves the clock that the bot and the stand-ins share. */
  passTime(ms) {
    clock.ahead += ms;
  }

  newChannel(fields) {
    return this.discord.channel({ guild_id: this.guild.id, ...fields });
  }

  /** Puts a campaign folder in place, as a host would. */
  place(tree = {}, channel = this.channel) {
    const folder = join(this.home, "campaigns", channel.guild_id, `${channel.id}-inn`);
    return writeTree(folder, { "CLAUDE.md": "A ferry inn, kept by Odo.", "state.json": PARTY, ...tree });
  }

  folder(channel = this.channel) {
    const server = join(this.home, "campaigns", channel.guild_id);
    return join(
      server,
      readdirSync(server).find((name) => name.startsWith(channel.id)),
    );
  }

  /** Starts the bot in this process. */
  async start() {
    // The bot is slow to load, and many test files never start it.
    const { environmentSchema } = await import("../../src/cli/config.js");
    const { createHost } = await import("../../src/cli/host.js");
    const { startBot } = await import("../../src/discord/bot.js");
    const config = environmentSchema.parse(this.env);
    const host = createHost(config);
    const chance = (sides) => this.dice.shift() ?? (this.chance ?? host.chance)(sides);
    const options = {
      token: config.DISCORD_TOKEN,
      apiUrl: config.DISCORD_API_URL,
      servers: config.TAVERNKEEP_SERVERS,
      shards: [0],
      shardCount: 1,
    };
    this.bot = await startBot({ ...host, chance, now: clock.now }, options);
    await Promise.race([this.bot.ready, this.bot.failed]);
    await eventually(() => this.discord.commands.has("global"));
  }

  async restart() {
    await this.bot.stop(0);
    await this.start();
  }

  /** A running campaign, with ann as Mira and ben as 石頭. */
  async seat(tree) {
    const folder = this.place(tree);
    await this.start();
    await this.run(this.ann, "join", { name: "Mira" });
    await this.run(this.ben, "join", { name: "石頭" });
    return folder;
  }

  /** Runs the built command line in a process of its own. */
  spawn(args, env = {}) {
    const child = spawn(process.execPath, [packagePath("dist/cli/main.js"), ...args], {
      cwd: this.root,
      env: { PATH: process.env.PATH, HOME: this.root, ...this.env, ...env },
    });
    child.output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (chunk) => {
        child.output += chunk;
      });
    }
    child.ended = once(child, "close").then(([code]) => ({ code, output: child.output }));
    this.#children.push(child);
    return child;
  }

  cli(args, { input = "", env } = {}) {
    const child = this.spawn(args, env);
    child.stdin.end(input);
    return child.ended;
  }

  /** Resolves once the bot in this process has answered everything so far. */
  async settle() {
    await this.discord.gateway.drained();
    await this.bot.settled();
  }

  /** Sends a message, lets the DM give these replies, and returns the DM's calls. */
  async say(who, text, replies = [], channel = this.channel) {
    const before = this.claude.calls.length;
    this.claude.will(...replies);
    this.discord.say(channel, who, text);
    await this.settle();
    return this.claude.calls.slice(before);
  }

  /** Works like `say`, in a whisper. */
  async whisper(who, message, replies = []) {
    const before = this.claude.calls.length;
    this.claude.will(...replies);
    await this.run(who, "whisper", { message });
    return this.claude.calls.slice(before);
  }

  /** Gives the interaction: its `answers`, their `text`, and any `form`. */
  async run(who, path, values, channel = this.channel) {
    // A server's own version of a command is registered a moment after the global one.
    const takesAll = ({ options = [] }) =>
      Object.keys(values ?? {}).every((key) => options.some(({ name }) => name === key));
    await eventually(() => {
      const command = this.discord.registered(channel.guild_id, path.split(" ")[0]);
      return command && (path.includes(" ") || takesAll(command));
    });
    return this.finished(this.discord.command(channel, who, path, values));
  }

  /** Presses a button by its label, on the given message or else on the newest one that has it. */
  press(who, label, message) {
    const buttonOn = (one) => one.buttons.find((button) => button.label.includes(label));
    const target = message ?? [...this.discord.messages.values()].findLast((one) => !one.deleted && buttonOn(one));
    return this.finished(this.discord.press(target, buttonOn(target), who));
  }

  async finished(interaction) {
    await eventually(() => interaction.acknowledged);
    await this.settle();
    return interaction;
  }

  /** Runs /branch as the GM, and gives the new thread. */
  async branch(values, from) {
    await this.run(this.gm, "branch", values, from);
    return [...this.discord.channels.values()].at(-1);
  }

  async rewind(values, channel) {
    const { answers } = await this.run(this.gm, "rewind", values, channel);
    return this.press(this.gm, "ewind", answers[0]);
  }

  /** Starts a turn whose last reply waits, and gives the function that lets it go on. */
  async midTurn(who, text, steps = [], narration = "At last.") {
    const [{ wait, release }, awaited] = [latch(), this.claude.calls.length + steps.length];
    this.claude.will(...steps, { text: narration, wait });
    this.discord.say(this.channel, who, text);
    await eventually(() => this.claude.calls[awaited]);
    return async () => {
      await this.discord.gateway.drained();
      release();
      await this.settle();
    };
  }

  shown(channel = this.channel) {
    return this.discord
      .posts(channel)
      .map(({ text }) => text)
      .join("\n");
  }

  /** Everything that was ever public, with what was edited away or deleted. */
  everShown(channel = this.channel) {
    const posts = [...this.discord.messages.values()].filter((one) => one.channel_id === channel.id && !one.privateTo);
    return posts.flatMap(({ history }) => history).join("\n");
  }

  /** A row of the documented `sheet` view. */
  sheet(name = "Mira", folder = this.folder()) {
    const db = new Sqlite(join(folder, "state.db"));
    try {
      return db.prepare("SELECT hp, max_hp, coins FROM sheet WHERE name = ?").get(name);
    } finally {
      db.close();
    }
  }

  /** The open table, for what cannot be seen from outside. */
  table(channel = this.channel) {
    return this.server(channel).table(channel.id);
  }

  server(channel = this.channel) {
    return this.bot.registry.server(channel.guild_id);
  }

  async close() {
    await this.bot?.stop(0);
    await Promise.all(this.#children.map((child) => child.kill("SIGKILL") && child.ended));
    clock.reset();
    this.discord.close();
    this.claude.close();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
