import { sheetByName } from "../../../src/game/state.js";
import { tools } from "../../stand-ins/claude.js";
import { hero } from "./party.js";

export const KORG = hero("Korg", "fighter", 5, {
  abilities: { str: 18, dex: 14 },
  skills: ["athletics"],
  items: ["greatsword", "dagger"],
  coins: "20 gp",
});
export const SYL = hero("Syl", "wizard", 3, { spells: ["fire bolt", "magic missile", "mage armor"] });

/** A running fifth-edition table, with ann as Korg, ben as Syl, and two ogres. */
export async function seatFifth(world, files = {}) {
  world.place({ "CLAUDE.md": "---\nsystem: 5e\n---\nA road.", "state.json": [KORG, SYL], ...files });
  await world.start();
  await world.run(world.ann, "join", { name: "Korg" });
  await world.run(world.ben, "join", { name: "Syl" });
  await world.say(world.ann, "Who is there?", [tools(["spawn", { name: "Ogre", count: 2 }])]);
}

export const sheetOf = (world, name) => sheetByName(world.table().ledger.state, name);
