import { attackOptions } from "../../game/combat/attacks.js";
import { rankTargets } from "../../game/combat/wits.js";
import { NAMELESS_ATTACK } from "../../game/notation.js";
import type { Sheet } from "../../game/sheet.js";
import type { ActionContext, Combat, TurnOption } from "../../game/system.js";
import type { ActionCall } from "../../game/verb.js";
import { combatText } from "../../text/combat.js";
import { percentileText } from "../../text/percentile.js";
import { patientsOf } from "./actions/health.js";
import { defenceOffer } from "./blows.js";
import { characteristic, has } from "./investigator.js";
import { inHand, rankWeapons, type Weapon, weaponsOf } from "./weapons.js";
import { shown } from "./words.js";

/** Anything with less INT than this is a beast. */
const LEAST_CUNNING = 15;

const attackWith = (sheet: Sheet, { name }: Weapon, target: Sheet): ActionCall => ({
  action: "attack",
  input: { who: sheet.name, target: target.name, weapon: name },
});

function inHandFirst(sheet: Sheet, fight?: string): Weapon[] {
  const weapons = rankWeapons(weaponsOf(sheet));
  const held = inHand(sheet, weapons, fight);
  return weapons.toSorted((a, b) => Number(b === held) - Number(a === held));
}

/** First Aid is a button for someone who is down, and otherwise in a list. */
function aidOptions(context: ActionContext, sheet: Sheet): TurnOption[] {
  return patientsOf(context, sheet).map((patient, place) => ({
    label: combatText.aimed(shown("First Aid"), patient.name),
    calls: [{ action: "treat", input: { who: sheet.name, target: patient.name } }],
    list: place || patient.hp ? percentileText.otherActions : undefined,
  }));
}

/** A turn is one choice, and there is no board. */
export const combat: Combat = {
  plan: (_, sheet, [target]) =>
    target ? rankWeapons(weaponsOf(sheet)).map((weapon) => attackWith(sheet, weapon, target)) : [],
  options: (context, sheet) => [
    ...attackOptions(
      rankTargets(context, sheet),
      inHandFirst(sheet, context.state.fight?.id).map((weapon) => ({
        label: weapon.name === NAMELESS_ATTACK ? combatText.attack : shown(weapon.name),
        at: (target) => [attackWith(sheet, weapon, target)],
      })),
    ),
    ...aidOptions(context, sheet),
    {
      label: percentileText.flee,
      calls: [{ action: "fight", input: { step: "flee", who: sheet.name } }],
      list: percentileText.otherActions,
    },
  ],
  witsOf(sheet) {
    const wits = characteristic(sheet, "INT");
    return wits >= LEAST_CUNNING ? "cunning" : wits ? "animal" : "mindless";
  },
  isOut: (sheet) => has(sheet, "unconscious"),
  lingering: ["bout of madness"],
  reactionsOf: (sheet) => [defenceOffer(sheet)],
};
