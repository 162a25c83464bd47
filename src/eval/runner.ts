import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Campaign } from "../campaign/campaign.js";
import type { Layers } from "../campaign/files.js";
import type { ChannelAdapter } from "../delivery/channel.js";
import type { Model } from "../dm/model.js";
import { dollarsFor } from "../dm/prices.js";
import { narrationOf } from "../dm/turn.js";
import { Batch } from "../game/batch.js";
import type { GameEvent } from "../game/event-schema.js";
import type { GameState } from "../game/state.js";
import type { ActionCall } from "../game/verb.js";
import type { Folders } from "../hosting/folders.js";
import type { Host } from "../hosting/host.js";
import { Server } from "../hosting/server.js";
import { type Body, type BodyOf, eventEntries, eventsIn, toolCallsIn } from "../store/entries.js";
import { entriesAfter } from "../store/queries.js";
import { speakerOf } from "../store/seats.js";
import { takeSeat } from "../table/seating.js";
import type { Table } from "../table/table.js";
import { playTurnAt, turnContext } from "../table/turn/play.js";
import type { Writer } from "../table/writer.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { seatText } from "../text/seats.js";

const SILENT_CHANNEL: ChannelAdapter = {
  pages: () => [],
  remove: async () => undefined,
  find: async () => [],
  hasRoom: () => false,
  thinking: () => () => undefined,
  acknowledge: () => undefined,
};

/** A scenario is one player's message at a fresh table. */
export interface Scenario {
  /** Fills the campaign's folder. */
  createFiles(folder: string): Promise<void>;
  /** The first of them speaks. By default there is one player, with any character. */
  characters?: string[];
  /** The DM has already narrated this. */
  opening?: string;
  /** The DM did this along with its opening. Every die shows its highest face, so that a fight's order is always the same. */
  staged?: ActionCall[];
  /** The speaker ran this command just before the message. */
  command?: ActionCall;
  message: string;
  /** Changes what the DM is given of the folder. */
  amend?(campaign: Campaign): Campaign;
}

/** An outcome is read back from the ledger. */
export interface Outcome {
  narration: BodyOf<"narration">;
  calls: BodyOf<"toolCalls">["calls"];
  /** The events of the scenario's command are left out. */
  events: GameEvent[];
  before: GameState;
  after: GameState;
  /** A turn was corrected if the narration filter sent a reply back. */
  corrected: boolean;
  dollars: number;
}

/** Reads the layers of a real server, and keeps its own data elsewhere. */
class TrialServer extends Server {
  borrowed?: Layers;

  override get layers(): Layers {
    return this.borrowed ?? super.layers;
  }
}

/** Plays real tables unseen, in a temporary folder. Together they are held to one server's daily budget. */
export class EvalRunner {
  /** Spending includes turns that failed. */
  dollars = 0;
  readonly #server: TrialServer;

  private constructor(
    host: Omit<Host, "adapter">,
    readonly root: string,
    layers: Layers | undefined,
  ) {
    const pathFor = (channel: string): string => join(root, channel);
    const folders: Folders = {
      channels: () => [],
      of: (channel) => (existsSync(pathFor(channel)) ? pathFor(channel) : undefined),
      pathFor,
    };
    this.#server = new TrialServer({ ...host, adapter: () => SILENT_CHANNEL }, "trials", root, folders);
    this.#server.borrowed = layers;
  }

  static async run<T>(
    host: Omit<Host, "adapter">,
    layers: Layers | undefined,
    work: (runner: EvalRunner) => Promise<T>,
  ): Promise<T> {
    const runner = new EvalRunner(host, await mkdtemp(join(tmpdir(), "tavernkeep-eval-")), layers);
    try {
      return await work(runner);
    } finally {
      runner.#server.close();
      await rm(runner.root, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  /** Opens a new campaign, and removes it when the work is done. */
  async withTable<T>(createFiles: Scenario["createFiles"], work: (table: Table) => T | Promise<T>): Promise<T> {
    const channel = randomUUID();
    const folder = join(this.root, channel);
    await mkdir(folder);
    await createFiles(folder);
    const table = this.#server.table(channel) ?? refuse(verbatim(`${folder} could not be opened.`));
    try {
      return await work(table);
    } finally {
      this.#server.closeTable(table);
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  /** Throws a ModelFailure if the model is unavailable, since that says nothing of how well it plays. */
  play(scenario: Scenario): Promise<Outcome> {
    return this.withTable(scenario.createFiles, async (table) => {
      // The turn is played by hand below, so the table must not start it too.
      table.properties.set("paused", true);
      const { ledger } = table;
      const turn = await table.commit({ write: (writer) => setUp(table, writer, scenario) });
      const [before, from] = [ledger.state, ledger.head];
      const model =
        table.env.model ?? refuse(verbatim("A trial needs a model. Set ANTHROPIC_API_KEY, or run tavernkeep setup."));
      let [dollars, corrected] = [0, false];
      const metered: Model = {
        respond: (request, options) =>
          model.respond(request, {
            ...options,
            onUsage: (usage) => {
              const cost = dollarsFor(request.model, usage, this.#server.host.price);
              dollars += cost;
              this.dollars += cost;
            },
          }),
      };
      await table.filesRead();
      const context = turnContext(table, turn, null);
      const campaign = scenario.amend?.(context.campaign) ?? context.campaign;
      const narration = await playTurnAt(
        table,
        { ...context, campaign },
        {
          model: metered,
          signal: new AbortController().signal,
          preview: () => undefined,
          onRetry: () => undefined,
          onCorrection: () => {
            corrected = true;
          },
        },
      );
      const entries = entriesAfter(ledger, from);
      return {
        narration,
        calls: toolCallsIn(entries),
        events: eventsIn(entries),
        before,
        after: ledger.state,
        corrected,
        dollars,
      };
    });
  }
}

/** Seats the players and writes the scenario into the ledger. Returns the turn that is left to play. */
function setUp(table: Table, writer: Writer, scenario: Scenario): number {
  const { characters, opening, staged = [], command, message } = scenario;
  for (const [i, name] of (characters ?? [undefined]).entries())
    takeSeat(writer, { id: `player-${i}`, name: "Player" }, name);
  const speaker = speakerOf(table.seats.player("player-0") ?? refuse(seatText.notSeated));
  const { user, sheetId: me } = speaker;
  const says = (text: string): Body => ({ type: "message", ...speaker, text, startsTurn: true });
  const stage = new Batch(table.batch({ role: "dm", speakers: [me] }, 1).context, (sides) => sides);
  for (const { action, input } of staged) stage.perform(action, input);
  if (opening) writer.append([says("…"), ...eventEntries(stage.events), narrationOf("narrated", opening)], { turn: 1 });
  const turn = table.ledger.lastTurn + 1;
  const batch = table.batch({ role: "player", me, speakers: [me] }, turn);
  if (command) batch.perform(command.action, command.input);
  writer.append([...eventEntries(batch.events, { user }), says(message)], { turn });
  return turn;
}
