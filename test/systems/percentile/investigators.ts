import { parseCharacter } from "../../../src/campaign/sheets/reading.js";
import { describeEvents } from "../../../src/game/describe.js";
import { describeSheet } from "../../../src/game/describe-sheet.js";
import { eventSchema } from "../../../src/game/event-schema.js";
import { reportEvents } from "../../../src/game/report.js";
import { newCharacter } from "../../../src/game/sheet.js";
import { EMPTY_STATE } from "../../../src/game/state.js";
import { viewSheet } from "../../../src/game/view.js";
import { percentile } from "../../../src/systems/percentile/index.js";
import { recordOf, valueFor } from "../../../src/systems/percentile/investigator.js";
import { plain } from "../../../src/text/rich.js";
import { asPlayer, Books } from "../../game/books.js";

export const rules = { system: percentile, currency: percentile.currency, gainLimit: 100 };

const BODY = { str: 50, con: 60, siz: 60, dex: 60, app: 50, int: 70, pow: 60, edu: 70, luck: 50 };
export const ADA = {
  name: "Ada",
  ...BODY,
  skills: { "spot hidden": 65, listen: 40, handgun: 60 },
  items: ["revolver"],
};
export const BEN = { name: "Ben", ...BODY, str: 70, dex: 40, skills: { brawl: 60, stealth: 50, dodge: 50 } };

export const verbFor = (line) => percentile.verbs.find(({ form }) => form.test(line.normalize("NFKC")));

/** A percentile table in turn 5. A die that a test does not set shows its middle face. */
export class Investigators extends Books {
  constructor(...characters) {
    const sheets = (characters.length ? characters : [ADA, BEN]).map((one) => {
      const sheet = { ...parseCharacter(one, rules), id: one.name };
      return Object.keys(one).length > 1 ? sheet : newCharacter(sheet, sheet.id, sheet.name);
    });
    const party = sheets.map(({ id }) => ({ sheetId: id, away: false }));
    const actor = { role: "dm", speakers: ["Ada"] };
    super({ state: { ...EMPTY_STATE, sheets }, rules, party, actor }, (sides) => Math.ceil(sides / 2));
  }

  /** An event that its schema rejects would make a campaign's export unreadable. */
  add(events) {
    return super.add(events.map((event) => eventSchema.parse(event)));
  }

  /** Performs one of the DM's tools, and gives its card. */
  play(name, input, ...faces) {
    this.dice.length = 0;
    this.last = this.do(name, { reason: "", ...input }, ...faces);
    return this.card();
  }

  /** Types a line as Ada's player, and gives the answer. */
  type(line, ...faces) {
    return this.typeAs(asPlayer("Ada"), line, ...faces);
  }

  typeAs(actor, line, ...faces) {
    const before = this.context.actor;
    this.dice.splice(0, Infinity, ...faces);
    try {
      const verb = verbFor(line);
      const order = verb.read(line.normalize("NFKC").replace(verb.form, "").trim(), this.with({ actor }).context);
      if (!order.calls) return order.says?.en ?? order.words;
      this.last = order.calls.flatMap(({ action, input }) => this.do(action, { reason: undefined, ...input }));
      return this.card();
    } finally {
      this.with({ actor: before });
    }
  }

  card(locale = "en", audience = "table") {
    return describeEvents(this.last, audience, { ...rules, locale, rules })
      .map(plain)
      .join("\n");
  }

  page(name = "Ada", locale = "en") {
    return describeSheet(viewSheet(this.sheet(name), "player"), { ...rules, locale, rules })
      .map(plain)
      .join("\n");
  }

  get toldDm() {
    return reportEvents(this.last, rules);
  }

  get offers() {
    return this.last.flatMap(({ offers = [] }) => offers);
  }

  value(what, name = "Ada") {
    return valueFor(this.sheet(name), what);
  }

  ticks(name = "Ada") {
    return recordOf(this.sheet(name)).ticks;
  }

  conditions(name = "Ada") {
    return this.sheet(name).conditions.map((one) => one.name);
  }
}
