import { loadCampaign } from "../../../src/campaign/campaign.js";
import { newNote } from "../../../src/dm/memory/notes.js";
import { buildPrompt, requestFor } from "../../../src/dm/request.js";
import { narrationOf } from "../../../src/dm/turn.js";
import { sheetByName } from "../../../src/game/state.js";
import { CAMPAIGN_FORMATS } from "../../../src/store/campaign-store.js";
import { WritableLedger } from "../../../src/store/ledger.js";
import { openDatabase } from "../../../src/store/open.js";
import { inspect } from "../../stand-ins/claude-rules.js";

export const message = (text, more) => ({
  type: "message",
  user: "ann",
  sheetId: "mira",
  who: "Mira",
  text,
  startsTurn: true,
  ...more,
});
export const narration = (text, outcome = "narrated") => narrationOf(outcome, text);
export const step = (name, input, result, more) => ({
  type: "toolCalls",
  calls: [{ name, input, result, failed: false, ...more }],
});

/** Says why the API would refuse a request, if it would. */
export const faultIn = (request) => inspect({ ...request, stream: true }).fault;

/** A ledger to write turns into, and the requests that come of it. */
export class Story {
  ledger = new WritableLedger(openDatabase(":memory:", CAMPAIGN_FORMATS));
  campaign = loadCampaign({});
  played = [];

  get turn() {
    return this.ledger.lastTurn + 1;
  }

  add(bodies, placing) {
    this.ledger.append(bodies, { turn: this.turn, ...placing });
  }

  note(about, text, replaces, placing) {
    const note = newNote(this.ledger, this.turn, { about, text, by: "dm", replaces });
    this.add([note], placing);
    return note.key;
  }

  walk(turns, text = "The road goes on.") {
    for (let i = 0; i < turns; i++) this.add([message("We walk."), narration(text)]);
  }

  request({ whisper = null, shrink = 0, steps = [], user = whisper ?? "ann", who = "Mira" } = {}) {
    const { ledger, campaign, turn } = this;
    const model = { name: "claude-sonnet-5-6", effort: "low" };
    const context = {
      campaign,
      ledger,
      model,
      turn,
      whisper,
      speakers: [{ user, who, sheetId: sheetByName(ledger.state, who)?.id }],
      played: this.played,
      remarks: [],
      images: [],
    };
    return requestFor(buildPrompt(context, shrink), steps, 4096);
  }

  /** Gives what a message would be answered from, without keeping the message. */
  ask(text, options = {}) {
    this.ledger.db.run("BEGIN");
    this.add([message(text)], { whisper: options.whisper, at: options.at });
    const { messages } = this.request(options);
    this.ledger.db.run("ROLLBACK");
    return JSON.stringify(messages);
  }
}

/** Puts finished turns into an open table, without the model. */
export function skipAhead({ ledger }, turns) {
  ledger.db.transaction(() => {
    for (let i = 0; i < turns; i++)
      ledger.append([message("We walk.", { user: "nobody" }), narration("The road goes on.")], {
        turn: ledger.lastTurn + 1,
      });
  });
}
