import { parseCharacter } from "../../../src/campaign/party.js";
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
  fight() {
    const order = this.state.sheets.map(({ id, name, kind, ally }, i) => {
      const side = kind === "character" || ally ? "party" : "foes";
      return { sheetId: id, who: name, initiative: 30 - i, side, played: kind === "character" };
    });
    this.add([{ type: "fightBegan", id: "fight", order, sheetId: order[0].sheetId, who: order[0].who }]);
    return this;
  }

  /** Passes turns until it is this creature's again. */
  until(name, ...faces) {
    this.dice.push(...faces);
    do this.last = this.do("fight", { step: "next", who: this.current });
    while (this.state.fight && this.current !== name);
    return this;
  }

  get current() {
    return this.state.sheets.find(({ id }) => id === this.state.fight?.current)?.name;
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
