import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CompleterResult } from "node:readline";
import { clip, plainKey } from "../base/strings.js";
import { findSkill } from "../campaign/skills/skill.js";
import type { Command, CommandDefinition, Option } from "../commands/command.js";
import { CommandContext } from "../commands/context.js";
import { controlId, runCommand, runControl, suggest } from "../commands/dispatch.js";
import type { Caller, Form } from "../commands/front-end.js";
import { COMMANDS } from "../commands/index.js";
import { describeSkill } from "../commands/skills.js";
import { receiveTyped } from "../commands/typed.js";
import { type Button, notice, trouble } from "../delivery/post.js";
import type { Host } from "../hosting/host.js";
import type { ServerDirectory } from "../hosting/registry.js";
import { type Member, memberOf } from "../store/seats.js";
import { explainError } from "../table/explain.js";
import { isOutOfCharacter } from "../table/messages/chatter.js";
import { receiveMessage } from "../table/messages/receive.js";
import { takeSeat } from "../table/seating.js";
import type { Table } from "../table/table.js";
import { campaignText } from "../text/campaign.js";
import { commandWord } from "../text/command-names.js";
import { gmText } from "../text/gm.js";
import { isOneOf, type Locale, type Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { tableText } from "../text/table.js";
import { terminalText } from "../text/terminal.js";
import { fillForm, saveFile } from "./answers.js";
import { type BranchFolders, TerminalServer } from "./branch-folders.js";
import { complete } from "./complete.js";
import { Keyboard } from "./keyboard.js";
import { choicesAt, openingPosts } from "./opening.js";
import { ownCommands, type SessionControls } from "./own-commands.js";
import { Painter } from "./paint.js";
import { findCommand, parseArguments, type Signature, usageOf, wordsIn } from "./parse-command.js";
import { HUMAN_DM, lastPlayer, newcomer, playerNamed, speakerNamed } from "./players.js";
import { type Question, questionIn, replyIn } from "./question.js";
import { Screen } from "./screen.js";

/** Tracks which branch the people at one keyboard are in and who is speaking, and acts on each line. */
export class Session implements SessionControls {
  readonly keyboard = new Keyboard((line) => this.#complete(line));
  readonly screen: Screen;
  readonly server: TerminalServer;
  readonly commands: Command[];
  /** While a form is being filled in, Ctrl-C drops only that. */
  form?: Form;
  hasQuit = false;
  readonly #ownCommands: Command[];
  readonly #servers: ServerDirectory;
  #channel: string;
  #speaker: Member;
  #locale: Locale;
  #question?: Question;
  #stopWorking?: () => void;

  constructor(
    host: Omit<Host, "adapter">,
    readonly family: BranchFolders,
    readonly ownLocale: Locale,
  ) {
    const { stdout } = process;
    const painter = new Painter({
      colour: Boolean(stdout.isTTY && stdout.hasColors()),
      columns: () => (stdout.isTTY ? stdout.columns : undefined),
      nameOf: (channel) => `${channel !== this.#channel && family.of(channel) ? "/go " : ""}${family.nameOf(channel)}`,
    });
    this.screen = new Screen(this.keyboard, painter, (text) => this.#t(text));
    const adapter: Host["adapter"] = (_, channel) => this.screen.adapter(() => channel === this.#channel);
    // A pipe types faster than any limit that is meant for people.
    const pace = { immediate: true, messagesPerMinute: Number.POSITIVE_INFINITY };
    this.server = new TerminalServer({ ...host, ...pace, adapter }, family);
    this.#servers = { server: () => this.server, admit: () => this.server };
    this.#ownCommands = ownCommands(this);
    this.commands = [...COMMANDS, ...this.#ownCommands];
    this.#channel = family.first;
    this.#locale = ownLocale;
    this.#speaker = newcomer(undefined, ownLocale);
  }

  get skills(): CommandDefinition[] {
    return this.#tableIfAny?.campaign.skills.filter((skill) => skill.userInvocable).map(describeSkill) ?? [];
  }

  get prompt(): string {
    const character = this.server.tables.get(this.#channel)?.seats.player(this.#speaker.id)?.character;
    return `${this.screen.painter.words(`${character ?? (this.#speaker === HUMAN_DM ? HUMAN_DM.name : "")}>`, "bold", "magenta")} `;
  }

  /** Switches to a folder, lists its problems, and shows where its story stands. */
  goTo(channel: string): void {
    const table = this.server.table(channel) ?? refuse(tableText.noCampaign);
    const { screen } = this;
    this.#channel = channel;
    if (!table.properties.get("locale")) table.properties.set("locale", this.ownLocale);
    this.#locale = table.locale;
    const player = table.hasHumanDm ? undefined : lastPlayer(table);
    this.#speaker = table.hasHumanDm ? HUMAN_DM : player ? memberOf(player) : newcomer(table, this.#locale);
    screen.buttons.clear();
    screen.keyboard.print([screen.painter.words(this.#t(terminalText.playing(table.folder)), "bold")]);
    screen.remark(table.hasHumanDm ? gmText.terminalHint : terminalText.hint);
    for (const post of openingPosts(table)) screen.print(post, { lasting: true });
    if (player && table.seats.players().length > 1) screen.remark(terminalText.speakingAs(player.character));
    table.scheduler.wake();
  }

  /** Takes over a seat as it is, so that its owner still has it if the folder goes back to Discord. */
  async speakAs(name: string): Promise<void> {
    const speaker = speakerNamed(this.#table, name);
    if (!speaker) return this.#takeSeat(newcomer(this.#table, this.#locale), name);
    this.#speaker = speaker;
  }

  quit(): void {
    this.hasQuit = true;
  }

  async handle(line: string): Promise<void> {
    try {
      if (!line.trim()) return;
      if (!(await this.#answer(line))) await this.#dispatch(line.trim());
      if (this.#question?.assumed) await this.#press(this.#question.yes);
      while (this.form) await this.#submit(this.form);
      this.#locale = this.server.tables.get(this.#channel)?.locale ?? this.#locale;
    } catch (error) {
      this.screen.print(trouble(this.#t(explainError(error))));
    } finally {
      this.#stopWorking?.();
      this.#stopWorking = undefined;
    }
  }

  async settled(): Promise<void> {
    await Promise.all([...this.server.tables.values()].map((table) => table.settled()));
  }

  get #tableIfAny(): Table | undefined {
    return this.server.table(this.#channel);
  }

  get #table(): Table {
    return this.#tableIfAny ?? refuse(tableText.noCampaign);
  }

  get #narrates(): boolean {
    return this.#speaker === HUMAN_DM && this.#table.hasHumanDm;
  }

  #t(text: Text): string {
    return text[this.#locale];
  }

  /** Handles a yes or a no to the question just asked, and says whether the line was one. */
  async #answer(line: string): Promise<boolean> {
    const [question, agrees] = [this.#question, replyIn(line)];
    this.#question = undefined;
    if (!question || agrees === undefined) return false;
    this.screen.buttons.withdraw(question.yes);
    if (question.assumed) this.screen.remark(terminalText.alreadyDone);
    else if (agrees) await this.#press(question.yes);
    else this.screen.remark(campaignText.cancelled);
    return true;
  }

  #press(button: Button): Promise<void> {
    return runControl(this.#servers, this.#caller, controlId(button));
  }

  async #dispatch(line: string): Promise<void> {
    if (!line || isOutOfCharacter(line)) return;
    if (/^[/／]/.test(line)) return this.#run(line.slice(1).trim());
    const [, name, rest = ""] = /^([^>＞]{1,64})[>＞](.*)/s.exec(line) ?? [];
    const speaker = name && speakerNamed(this.#table, name.trim());
    if (speaker) {
      this.#speaker = speaker;
      return this.#dispatch(rest.trim());
    }
    const number = /^\d+$/.test(plainKey(line)) ? Number(plainKey(line)) : 0;
    const button = number && (choicesAt(this.#tableIfAny)[number - 1] ?? this.screen.buttons.press(number));
    return button ? this.#press(button) : this.#say(line);
  }

  async #say(text: string): Promise<void> {
    await this.#seatSpeaker();
    const table = this.#table;
    const ref = randomUUID();
    const message = { ref, person: this.#speaker, text, at: table.env.now(), narrates: this.#narrates };
    if (await receiveTyped(this.#servers, table, message, () => this.#caller.person)) return;
    await receiveMessage(table, message);
    if (!table.ledger.hasRef(ref)) refuse(terminalText.notHeard);
    if (!table.scheduler.hasWork && !table.hasHumanDm) this.screen.remark(terminalText.heard);
  }

  /** Seats the speaker without asking, since nobody at the keyboard is a passer-by. */
  async #seatSpeaker(): Promise<void> {
    if (!this.#narrates && !this.#table.seats.player(this.#speaker.id)) await this.#takeSeat(this.#speaker);
  }

  async #takeSeat(person: Member, character?: string): Promise<void> {
    const table = this.#table;
    this.screen.print(await table.commit({ write: (writer) => takeSeat(writer, person, character) }));
    this.#speaker = person;
  }

  async #run(typed: string): Promise<void> {
    const [command, rest = ""] = findCommand(typed, this.commands) ?? [];
    // A campaign's own skill keeps its name, even if a built-in command is called that in Chinese.
    const isSkill = ({ name }: CommandDefinition): boolean => name === typed.split(/\s/)[0];
    if (!command || (!typed.startsWith(command.name) && this.skills.some(isSkill))) return this.#runSkill(typed);
    const args = parseArguments(command, rest, (name) => {
      const player = playerNamed(this.#table, name);
      return player && memberOf(player);
    });
    // At one keyboard, joining changes the speaker, and must not take the last speaker's character away.
    if (command.name === "join" && typeof args.name === "string") return this.speakAs(args.name);
    if (this.#ownCommands.includes(command)) return this.#withContext(args, command.run);
    if (command.name === "campaign start" && this.#tableIfAny) refuse(terminalText.alreadyPlaying);
    if (/^(sheet|character)\b/.test(command.name) && !args.name) await this.#seatSpeaker();
    await runCommand(this.#servers, this.#caller, command.name, args);
    if (command.name === "help") this.screen.remark(terminalText.hint);
    if (command.name === "forget") this.screen.remark(terminalText.forgetsHere);
  }

  async #runSkill(typed: string): Promise<void> {
    const [, name = "", words = ""] = /^(\S*)\s*(.*)/s.exec(typed) ?? [];
    const skill = findSkill(this.#tableIfAny?.campaign.skills ?? [], name);
    const related = this.commands.filter((known) => isOneOf(commandWord(known.name.split(" ")[0] ?? ""), name));
    const usages = related.map((command) => usageOf(command, this.#locale));
    if (!name || related.some((known) => !skill || known.name.startsWith(`${name} `)))
      refuse(terminalText.usage(usages.join(" | ") || "/commands"));
    if (!skill?.userInvocable) refuse(terminalText.noSuchCommand(clip(name, 64)));
    const signature = describeSkill(skill);
    const byName = wordsIn(words, signature).some(({ option }) => option);
    const args = byName ? parseArguments(signature, words, () => undefined) : { arguments: words };
    await this.#seatSpeaker();
    await runCommand(this.#servers, this.#caller, skill.name, args);
  }

  #withContext<T>(args: CommandContext["args"], use: (ctx: CommandContext) => T): T {
    const ctx = new CommandContext(this.#servers, this.#caller, args);
    try {
      return use(ctx);
    } finally {
      ctx.end();
    }
  }

  async #submit(form: Form): Promise<void> {
    const args = await fillForm(this.screen, form).finally(() => {
      this.form = undefined;
    });
    if (args) await runControl(this.#servers, this.#caller, controlId(form), args);
    else this.screen.remark(terminalText.formDropped);
  }

  #complete(line: string): CompleterResult {
    const valuesFor = (command: Signature, option: Option, typed: string): string[] => {
      if (option.type === "boolean") return ["yes", "no"];
      if (option.type === "user") return this.#table.seats.players().map(({ character }) => character);
      const suggestions = this.#ownCommands.some(({ name }) => name === command.name)
        ? this.#withContext({}, (ctx) => option.suggest?.(ctx, typed) ?? [])
        : suggest(this.#servers, this.#caller, command.name, option.name, typed);
      return [...(option.choices ?? []), ...suggestions.map(({ value }) => String(value))];
    };
    try {
      const skills = this.skills.map(({ options, ...skill }) => ({
        ...skill,
        options: options?.filter((one) => one.isSuggested),
      }));
      return this.form ? [[], line] : complete(line, [...this.commands, ...skills], valuesFor, this.#locale);
    } catch {
      // Tab cannot show an error, but running the command will.
      return [[], line];
    }
  }

  get #caller(): Caller {
    const { screen, family, server } = this;
    return {
      person: { ...this.#speaker, manager: true, roles: [], host: true },
      server: server.id,
      channel: this.#channel,
      channelName: family.nameOf(this.#channel),
      locale: this.#locale,
      fileLimit: Number.POSITIVE_INFINITY,
      tell: async ({ files = [], ...post }) => {
        const question = questionIn(post.buttons ?? []);
        this.#question = question ?? this.#question;
        screen.print(question?.assumed ? { ...post, buttons: [] } : post);
        if (question && !question.assumed) screen.remark(terminalText.yesOrNo);
        const paths = files.map((file) => saveFile(join(server.host.home, "downloads"), file));
        for (const path of paths) screen.print(notice(this.#t(terminalText.saved(path))));
      },
      publish: async () => undefined,
      ask: async (form) => {
        this.form = form;
      },
      working: async () => {
        this.#stopWorking ??= screen.thinking();
      },
      progress: (post) => screen.print(post),
      openBranch: async (name) => {
        const channel = family.branchChannel(name);
        if (existsSync(channel)) refuse(terminalText.branchExists(family.nameOf(channel)));
        return { channel, invite: async () => undefined, discard: async () => undefined };
      },
    };
  }
}
