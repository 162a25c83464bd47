import type { Effect } from "../entries.js";

/** Makes effects of rows that give a name's modifiers. A row that ends in an asterisk leaves the rest to the DM. */
export function effectsOf(rows: Record<string, string>): Effect[] {
  return Object.entries(rows).map(([name, row]) => ({
    kind: "effect",
    name,
    modifiers: row.replace(/ ?\*$/, ""),
    leftToDm: row.endsWith("*") || undefined,
  }));
}

const HELPLESS =
  "is incapacitated; speed none; save fail if str/dex; check fail if str/dex not-initiative; attacked adv";

export const MAX_EXHAUSTION = 6;

export const EFFECTS = effectsOf({
  blinded: "attack dis; attacked adv *",
  charmed: "cannot harm if vs-user *",
  deafened: "*",
  frightened: "attack dis; check dis *",
  grappled: "speed none",
  incapacitated: "cannot act; cannot react",
  invisible: "attack adv if not-is-faerie-fire; attacked dis if not-is-faerie-fire",
  paralyzed: `${HELPLESS}; attacked critical if close`,
  petrified: `${HELPLESS}; resist all; immune poison/poisoned`,
  poisoned: "attack dis; check dis",
  prone: "attack dis; attacked adv if close; attacked dis if not-close",
  restrained: "speed none; attack dis; attacked adv; save dis if dex",
  stunned: HELPLESS,
  unconscious: `${HELPLESS}; is prone; attacked critical if close`,
  "exhaustion 1": "check dis",
  "exhaustion 2": "is exhaustion-1; speed half",
  "exhaustion 3": "is exhaustion-2; attack dis; save dis",
  "exhaustion 4": "is exhaustion-3; max-hp half",
  "exhaustion 5": "is exhaustion-4; speed none",
});
