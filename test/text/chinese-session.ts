import { toSimplified } from "../../src/base/chinese.js";
import { seeded } from "../dice/support.js";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";

/** Players type these as they are, or know them by no other name. */
const KEPT = new RegExp(
  [
    "Wizards of the Coast.*",
    // The map marks the ogre with these letters.
    String.raw`\bOG\b`,
    String.raw`\.st (?:show|del|clr|export|hp)|\.(?:st|ra[bphv]?|rh|sc|en|ti|li|coc|nn|push|luck|help|setcoc)\b|\bccn?\d?\b`,
    String.raw`[\w.()-]*(?:[\w.-]+/)*[\w-]*\.(?:md|json|zip|js|html|docx?)\b|[\w.]+/[\w./-]*`,
    "/(?:campaign|character|gm|rewind|fight|skill) [a-z]+|[/!][a-z-]+(?: (?:lr|sr|hd|hp|ss|ds|coins|next))?| -[a-z]+",
    String.raw`\d*d\d+(?:(?:k[hl]|d[hl]|r[or]|min)\d*)?|claude-[\w-]+|<[@#t][^>]*>|https?:\S+`,
    String.raw`\b(?:HP|GM|AC|MP|NPC|Tab|Enter|Ctrl|JSON|PDF|OCR|MCP|YAML|UTF-8|[KM]B|SRD|Tavernkeep|D&D Beyond|Foundry|CC BY|[Ii]nn|zip|[a-zA-Z])\b`,
  ].join("|"),
  "g",
);

/** Gives the lines that hold an English word, or for a Simplified table a Traditional character. */
export function strayLines(text, script) {
  const isStray = (line) =>
    /[a-z]{2}/i.test(line.replace(KEPT, "")) || (script === "zh-CN" && toSimplified(line) !== line);
  return [...new Set(text.split("\n").filter(isStray))].join("\n");
}

/** Plays at a table that has no `language` setting. Whatever a test gives it in Traditional is typed in `script`. */
export class ChineseSession {
  #offered = [];

  constructor(world, script) {
    this.world = world;
    this.written = (value) => (script === "zh-CN" ? JSON.parse(toSimplified(JSON.stringify(value))) : value);
    world.claude.unscripted = () => this.written("雨還在下。");
    world.claude.background = world.claude.unscripted;
    world.chance = seeded(1925);
    [this.ann, this.ben] = [user("小安"), user("阿本")];
    this.gm = Object.assign(world.gm, { username: "老高", global_name: "老高" });
  }

  async open(header, party, files = {}) {
    const instructions = `---\n${header}\n---\n渡口的鐵壺旅店，店主叫巴圖。熱湯一碗兩枚銅幣，倉庫裡有巨鼠。`;
    this.world.place(this.written({ "CLAUDE.md": instructions, "state.json": party, ...files }));
    await this.world.start();
    await this.run(this.ann, "join", { name: party[0].name });
    await this.run(this.ben, "join", { name: party[1].name });
  }

  async run(who, path, values = {}) {
    const interaction = await this.world.run(who, path, this.written(values));
    const fields = JSON.stringify(interaction.form ?? {}).matchAll(/"(?:label|title|value)":("(?:\\.|[^"])*")/g);
    this.#offered.push(...[...fields].map(([, words]) => JSON.parse(words)));
    return interaction;
  }

  /** Says a line, which the DM answers with these tool calls. */
  say(who, line, ...calls) {
    return this.world.say(who, this.written(line), calls.length ? [tools(...this.written(calls))] : []);
  }

  /** The players try one button after another of the newest message that has any. */
  async fight(...players) {
    const { world } = this;
    for (let press = 0; press < 12; press++) {
      const message = [...world.discord.messages.values()].findLast((one) => !one.deleted && one.buttons.length);
      const { buttons } = message;
      this.#offered.push(...buttons.map(({ label }) => label));
      const button = buttons[(press * 3) % buttons.length];
      for (const who of players)
        if (message.buttons.includes(button)) await world.finished(world.discord.press(message, button, who));
    }
  }

  async suggest(who, path, option) {
    const { discord, channel } = this.world;
    await this.world.finished(discord.command(channel, who, path, { [option]: "" }, option));
    const { choices } = discord.requests.findLast(({ body }) => body?.type === 8).body.data;
    this.#offered.push(...choices.map(({ name }) => name));
  }

  /** Gives every word that the bot has shown to anyone, with what was edited away. */
  get shown() {
    const messages = [...this.world.discord.messages.values()].filter(({ author }) => author.bot);
    const pages = messages.flatMap(({ attachments }) => attachments.filter(({ filename }) => /\.html$/.test(filename)));
    return [
      ...messages.flatMap(({ history, buttons }) => [...history, ...buttons.map(({ label }) => label)]),
      ...pages.map(({ data }) => `${data}`.replace(/<style>.*?<\/style>|&\w+;/gs, "").replace(/<[^>]*>/g, "\n")),
      ...this.#offered,
    ].join("\n");
  }
}
