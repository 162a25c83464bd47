import { parseCharacter } from "../../../../src/campaign/sheets/reading.js";
import { newCharacter } from "../../../../src/game/sheet.js";
import { recordOf } from "../../../../src/systems/fifth/record.js";
import { Party, rules } from "../party.js";

/** A table of these characters, and Ash, who has just joined with no class. */
export class Workshop extends Party {
  constructor(settings = {}, ...characters) {
    super(...characters);
    const ash = newCharacter(parseCharacter({ hp: 10, coins: "2 sp" }, rules), "Ash", "Ash", 4);
    const { state, party, actor } = this.context;
    this.with({
      rules: { ...rules, settings },
      state: { ...state, sheets: [...state.sheets, ash] },
      party: [...party, { sheetId: "Ash", away: false }],
      actor: { ...actor, speakers: [...actor.speakers, "Ash"] },
    });
  }

  make(wishes, who = "Ash") {
    return this.play("character", { who, ...wishes });
  }

  /** Lets the draft and any open choices run out. */
  later() {
    return this.with({ turn: this.context.turn + 20 });
  }

  earn(xp, who = "Ash") {
    return this.play("track", { who, name: "xp", change: xp });
  }

  build(who = "Ash") {
    return recordOf(this.sheet(who)).build;
  }

  scores(who = "Ash") {
    return Object.fromEntries(this.sheet(who).stats.map(({ name, value }) => [name, value]));
  }

  items(who = "Ash") {
    return Object.fromEntries(this.sheet(who).items.map(({ name, count }) => [name, count]));
  }

  get waits() {
    return this.last.some(({ type }) => type === "requested");
  }
}

/** Ash is made at the campaign's starting level. */
export function made(taken, level = 1, wishes = {}) {
  const table = new Workshop({ starting_level: level });
  table.make({ class: taken, ...wishes });
  return table;
}
