import { digestOf } from "../../base/digest.js";
import { combatText } from "../../text/combat.js";
import type { Sheet } from "../sheet.js";
import type { Fight } from "../state.js";
import type { ActionContext, TurnOption } from "../system.js";
import { endOfTurn } from "./run.js";

const keyOf = (words: string): string => digestOf(words).toString(36);

/** A path names an option by its labels, so a button that has gone stale finds nothing rather than something else. */
export const pathTo = (option: TurnOption, above?: string): string =>
  [above ?? [], keyOf(option.label.en)].flat().join(".");

/** A turn's buttons begin their paths with this, and so work in no other turn. */
export const turnKeyOf = ({ id, round, current }: Pick<Fight, "id" | "round" | "current">): string =>
  keyOf(`${id} ${round} ${current}`);

const MAX_IN_LIST = 25;

/** What a list has no room for goes behind its last entry. */
function withinLists(options: TurnOption[]): TurnOption[] {
  return options.flatMap((option) => {
    const { list } = option;
    const peers = list ? options.filter((one) => one.list === list) : [];
    const place = peers.indexOf(option);
    if (!list || peers.length <= MAX_IN_LIST || place < MAX_IN_LIST - 1) return option;
    return place === MAX_IN_LIST - 1
      ? { label: combatText.more(list), list, options: () => withinLists(peers.slice(place)) }
      : [];
  });
}

export function optionsOf(context: ActionContext, sheet: Sheet): TurnOption[] {
  const all = [
    ...context.rules.system.combat.options(context, sheet),
    ...(sheet.hp ? [{ label: combatText.endTurn, calls: [endOfTurn(sheet)] }] : []),
  ];
  return withinLists([...new Map(all.map((one) => [one.label.en, one])).values()]);
}

/** Follows a path down from the turn's own options. One that leads to a single choice is that choice. */
export function optionAt(options: TurnOption[], [key, ...rest]: string[]): TurnOption | undefined {
  const option = options.find((one) => pathTo(one) === key);
  const below = option?.options?.();
  if (rest.length) return optionAt(below ?? [], rest);
  return below?.length === 1 && below[0]?.calls ? below[0] : option;
}
