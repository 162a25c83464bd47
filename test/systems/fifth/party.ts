import { parseCharacter } from "../../../src/campaign/sheets/reading.js";
import { squareName } from "../../../src/game/board/board.js";
import { describeEvents } from "../../../src/game/describe.js";
import { describeSheet } from "../../../src/game/describe-sheet.js";
import { reportEvents } from "../../../src/game/report.js";
import { EMPTY_STATE } from "../../../src/game/state.js";
import { viewSheet } from "../../../src/game/view.js";
import { Creature } from "../../../src/systems/fifth/creature.js";
import { fifth } from "../../../src/systems/fifth/index.js";
import { plain } from "../../../src/text/rich.js";
import { Books, rules as basicRules } from "../../game/books.js";

export const rules = { ...basicRules, system: fifth };

/** Every score is 10 unless it is given, so that a test names only the numbers that matter to it. */
export const hero = (name, taken, level, { abilities, ...more } = {}) => ({
  name,
  class: taken,
  level,
  abilities: { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10, ...abilities },
  ...more,
});

/** A fifth-edition table at which everyone has spoken. A die that a test does not set shows its middle face. */
export class Party extends Books {
  constructor(...characters) {
    const sheets = characters.map((one) => ({ ...parseCharacter(one, rules), id: one.name }));
    const ids = sheets.map(({ id }) => id);
    const party = ids.map((sheetId) => ({ sheetId, away: false }));
    const actor = { role: "dm", speakers: ids };
    super({ state: { ...EMPTY_STATE, sheets }, rules, party, actor }, (sides) => Math.ceil(sides / 2));
  }

  /** Performs an action, and gives its card. */
  play(name, input, ...faces) {
    this.dice.length = 0;
    this.last = this.do(name, { reason: "", ...input }, ...faces);
    // At a table it is the engine that ends a turn when only movement is left.
    const current = this.state.fight && !this.state.fight.pause && this.sheet(this.current);
    if (current && fifth.combat.isTurnOver(this.context, current))
      this.last.push(...this.do("fight", { step: "next", who: current.name }));
    return this.card();
  }

  card(locale = "en") {
    return describeEvents(this.last, "table", { ...rules, locale, rules })
      .map(plain)
      .join("\n");
  }

  get toldDm() {
    return reportEvents(this.last, rules);
  }

  /** Spawns a foe that is easy to hit and hard to kill. */
  dummy(name = "Dummy", more = {}) {
    this.play("spawn", { name, hp: 500, defense: 10, attacks: { club: "+0 1d6" }, ...more });
    return this;
  }

  /** Starts a fight in which everyone goes in the order of the books. */
  fight(board = undefined) {
    const order = this.state.sheets.map(({ id, name, kind, ally }, i) => {
      const side = kind === "character" || ally ? "party" : "foes";
      return { sheetId: id, who: name, initiative: 30 - i, side, played: kind === "character" };
    });
    this.add([{ type: "fightBegan", id: "fight", order, sheetId: order[0].sheetId, who: order[0].who, board }]);
    return this;
  }

  /** Passes turns until it is this creature's again. */
  until(name, ...faces) {
    this.dice.push(...faces);
    do this.last = this.do("fight", { step: "next", who: this.current });
    while (this.state.fight && this.current !== name);
    return this;
  }

  /** Gives the card of what follows an answer to the waiting offer of a reaction. */
  answer(option, ...faces) {
    this.last = this.react(option, ...faces);
    return this.card();
  }

  /** Gives the card of what the engine plays until a person is awaited. */
  engine(...faces) {
    this.last = this.playOn(...faces);
    return this.card();
  }

  get question() {
    return this.state.fight?.pause?.question?.prompt.en;
  }

  /**
   * Starts a fight on a board that is drawn in text. A capital is the creature whose name begins with it, and a digit is
   * the one whose name ends with it. Any `o` is the altar.
   */
  fightOn(drawing) {
    const rows = drawing.trim().split(/\s+/);
    const squares = rows.flatMap((row, y) => [...row].map((mark, x) => ({ mark, x, y })));
    const tokens = this.state.sheets.map((sheet) => {
      const { x, y } = squares.find(({ mark }) => mark === (/\d$/.exec(sheet.name) ?? sheet.name)[0]);
      return { sheetId: sheet.id, x, y, size: fifth.combat.figureOf(sheet, rules).size };
    });
    const altar = squares.filter(({ mark }) => mark === "o").map(({ x, y }) => ({ x, y }));
    const features = altar.length ? [{ name: "altar", kind: "altar", squares: altar }] : [];
    return this.fight({
      seed: 1,
      place: "room",
      rows: rows.map((row) => row.replace(/[A-Z\d]/g, ".")),
      features,
      tokens,
      areas: [],
    });
  }

  squareOf(name) {
    return squareName(this.state.fight.board.tokens.find(({ sheetId }) => sheetId === this.sheet(name).id));
  }

  creature(name) {
    return Creature.of(this.sheet(name), rules);
  }

  lost(name) {
    return this.sheet(name).maxHp - this.sheet(name).hp;
  }

  left(name, resource) {
    return this.sheet(name).resources.find((one) => one.name === resource)?.left;
  }

  conditions(name) {
    return this.sheet(name).conditions.map((one) => one.name);
  }

  page(name, locale = "en", audience = "player") {
    return describeSheet(viewSheet(this.sheet(name), audience), { ...rules, locale, rules })
      .map(plain)
      .join("\n");
  }
}
