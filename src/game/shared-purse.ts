import { nameKey } from "../base/strings.js";
import type { Text } from "../text/language.js";
import { verbatim } from "../text/language.js";
import { purseText } from "../text/purse.js";
import { type Sheet, type SheetId, sheetSchema } from "./sheet.js";
import { type GameState, sheetById } from "./state.js";

/** The party's purse trades as a character does, so that one piece of code moves all coins. It is not among the sheets. */
export const SHARED_PURSE: Sheet = sheetSchema.parse({
  id: "shared-purse",
  name: "shared purse",
  kind: "character",
  hp: 1,
  maxHp: 1,
});

const NAMES =
  /^(?:(?:the |our )?(?:shared|common|party|group|team)(?:['’]s)? (?:purse|funds?|pot|treasury)|(?:共用|共享|公共|队伍)的?(?:钱[袋包]|资金|基金)|公[款费库]|公基金)$/;

export const namesSharedPurse = (name: string): boolean => NAMES.test(nameKey(name));

/** Translates the name of the shared purse, and leaves any other as it is. */
export const traderName = (name: string): Text => (name === SHARED_PURSE.name ? purseText.shared : verbatim(name));

export const sharedPurse = ({ purse }: GameState): Sheet => ({ ...SHARED_PURSE, purse });

/** Finds whoever a change of coins is to. */
export function holderById(state: GameState, id: SheetId): Sheet | undefined {
  return id === SHARED_PURSE.id ? sharedPurse(state) : sheetById(state, id);
}
