import { combatText } from "../../text/combat.js";
import type { Text } from "../../text/language.js";
import type { Sheet } from "../sheet.js";
import type { TurnOption } from "../system.js";
import type { ActionCall } from "../verb.js";

/** A card has room for this many attacks as buttons. The others are in a list. */
const MAX_BUTTONS = 3;

/** Offers attacks by name, the best first, at each foe. The first at the likeliest foe is the usual one. */
export function attackOptions(
  targets: Sheet[],
  attacks: { label: Text; at(target: Sheet): ActionCall[] | undefined }[],
): TurnOption[] {
  const options = attacks.flatMap(({ label, at }) =>
    targets.flatMap((target) => {
      const calls = at(target);
      return calls ? [{ label: combatText.aimed(label, target.name), calls }] : [];
    }),
  );
  return options.map((option, place) => ({
    ...option,
    primary: !place,
    list: place < MAX_BUTTONS ? undefined : combatText.lists.attack,
  }));
}
