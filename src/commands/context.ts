import type { Upload } from "../base/upload.js";
import { type Button, notice, type Post } from "../delivery/post.js";
import type { Batch } from "../game/batch.js";
import type { ActionContext, Actor } from "../game/system.js";
import type { ServerDirectory } from "../hosting/registry.js";
import type { Server } from "../hosting/server.js";
import { type Body, eventEntries } from "../store/entries.js";
import type { Member, Player } from "../store/seats.js";
import { isGmAt, isHumanDm } from "../table/gms.js";
import { seatAtEmptyTable } from "../table/seating.js";
import type { Commit, Table } from "../table/table.js";
import { gmText } from "../text/gm.js";
import type { Locale, Text } from "../text/language.js";
import { paceText } from "../text/pace.js";
import { refuse } from "../text/refusal.js";
import type { Line } from "../text/rich.js";
import { seatText } from "../text/seats.js";
import { tableText } from "../text/table.js";
import type { Caller, Person } from "./front-end.js";

export type Arguments = Record<string, string | number | boolean | Member | Upload | undefined>;

/** Each use of a command or a control has its own context. */
export class CommandContext {
  #table?: Table;
  #release?: () => void;

  constructor(
    readonly servers: ServerDirectory,
    readonly caller: Caller,
    readonly args: Arguments,
  ) {}

  get person(): Person {
    return this.caller.person;
  }

  get server(): Server {
    return this.servers.server(this.caller.server) ?? refuse(tableText.serverNotAllowed);
  }

  get tableIfAny(): Table | undefined {
    this.#table ??= this.servers.server(this.caller.server)?.table(this.caller.channel);
    this.#release ??= this.#table?.keepOpen();
    return this.#table;
  }

  get table(): Table {
    return this.tableIfAny ?? refuse(tableText.noCampaign);
  }

  get isGm(): boolean {
    return isGmAt(this.tableIfAny, this.person);
  }

  get actor(): Actor {
    const me = this.table.seats.player(this.person.id)?.sheetId;
    return { role: this.isGm ? "gm" : "player", me, speakers: me ? [me] : [] };
  }

  /** Gives the books as the caller's next action would find them. */
  get actionContext(): ActionContext {
    return this.table.batch(this.actor).context;
  }

  /** Returns the caller's seat. At an empty table they get one, unless they are its DM. */
  async playerIfAny(): Promise<Player | undefined> {
    const { table, person } = this;
    const seated = table.seats.player(person.id);
    if (seated || isHumanDm(table, person)) return seated;
    return table.commit({ write: (writer) => seatAtEmptyTable(writer, person) });
  }

  async player(): Promise<Player> {
    return (await this.playerIfAny()) ?? refuse(seatText.notSeated);
  }

  may(access: Access | undefined): boolean {
    if (access === "host") return this.person.host;
    if (!access || this.isGm) return true;
    const players = this.tableIfAny?.seats.players();
    return access === "player" && (!players?.length || players.some(({ user }) => user === this.person.id));
  }

  assertNotPaused(): void {
    if (this.table.paused) refuse(paceText.paused);
  }

  /** Counts this use against the caller's rate limit, and says whether it is within it. */
  withinRateLimit(): boolean {
    return this.server.rateLimit.allows(this.person.id, this.server.host.now());
  }

  /**
   * Says whether the caller may have a recap told or the journal read, and if so counts it against their rate limit.
   * Where the DM is human, they must have called on the model by its button.
   */
  mayAskCheapModel(isCalled: boolean): boolean {
    const { env, backgroundModel, paused } = this.table;
    return Boolean(isCalled ? env.model : backgroundModel) && !paused && this.withinRateLimit();
  }

  /** Offers a player that button, if it is needed and there is a model to call. */
  modelButton(control: string, subject?: string): Button[] {
    const { env, hasHumanDm } = this.table;
    return hasHumanDm && env.model && this.may("player") ? [{ label: this.t(gmText.askModel), control, subject }] : [];
  }

  assertMayCallModel(): void {
    this.assertNotPaused();
    if (!this.withinRateLimit()) refuse(paceText.tooFast(this.person.name));
  }

  /** The campaign's language wins over the caller's. */
  get locale(): Locale {
    const { server, channel, locale } = this.caller;
    return this.#table?.localeOr(locale) ?? this.servers.server(server)?.localeOf(channel) ?? locale;
  }

  readonly t = (text: Text): string => text[this.locale];

  /** Returns the argument trimmed, or nothing if it is empty. */
  string(name: string): string | undefined {
    const value = this.args[name];
    return (typeof value === "string" && value.trim()) || undefined;
  }

  number(name: string): number | undefined {
    const value = this.args[name];
    return typeof value === "number" ? value : undefined;
  }

  member(name: string): Member | undefined {
    const value = this.args[name];
    return typeof value === "object" && "id" in value ? value : undefined;
  }

  upload(name: string): Upload | undefined {
    const value = this.args[name];
    return typeof value === "object" && "read" in value ? value : undefined;
  }

  /** Answers privately, in one line. */
  say(text: Text, buttons?: Button[]): Promise<void> {
    return this.caller.tell(notice(this.t(text), buttons));
  }

  /** Answers privately, with one card. */
  showCard(title: string, lines: Line[], buttons?: Button[]): Promise<void> {
    return this.caller.tell({ cards: [{ title, lines }], buttons });
  }

  /** Answers in public. */
  announce(post: Post): Promise<void> {
    return this.table.sender.answer(this.table.post(post), this.caller.publish);
  }

  /** Commits a change, and answers in public with its first post. */
  commit<Result, Decision = undefined>(change: Commit<Result, Decision>): Promise<Result> {
    return this.table.commit({ ...change, answer: this.caller.publish });
  }

  /** Past the caller's rate limit, the DM reads the note with the next turn and does not speak for it. */
  noteForDm(text: string | undefined): Body[] {
    return text ? [{ type: "engineNote", text, startsTurn: this.withinRateLimit() }] : [];
  }

  /**
   * Commits the caller's actions, answers with their card, and says whether anything changed. `act` may return a note
   * for the DM, who then speaks unless the caller is past the rate limit. A button may have its own `card` grow instead.
   */
  commitActions(act: (batch: Batch) => string | undefined, card?: string): Promise<boolean> {
    return this.commit({
      write: (writer) => {
        const batch = this.table.batch(this.actor);
        const note = this.noteForDm(act(batch));
        writer.append([...eventEntries(batch.events, { user: this.person.id }), ...note], { card });
        return batch.events.length > 0;
      },
    });
  }

  end(): void {
    this.#release?.();
  }
}

/** A command is open to anyone unless it names one of these. A GM counts as a player. */
export type Access = "player" | "gm" | "host";
