import { findNamed } from "../../game/names.js";
import type { Sheet } from "../../game/sheet.js";
import type { ActionContext } from "../../game/system.js";
import type { ActionCall } from "../../game/verb.js";
import { rankWeapons, weaponsOf } from "./weapons.js";

export const combat = {
  plan: (_context: ActionContext, sheet: Sheet, targets: Sheet[]): ActionCall[] =>
    rankWeapons(weaponsOf(sheet)).flatMap(({ name }) =>
      targets.map((target) => ({ action: "attack", input: { who: sheet.name, target: target.name, weapon: name } })),
    ),
  options: (): [] => [],
  witsOf: (sheet: Sheet) => (findNamed(sheet.stats, "INT")?.value === 0 ? "mindless" : "cunning"),
} as const;
