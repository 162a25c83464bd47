import type { ChangeView, EventView } from "./view.js";

export type RollView = Extract<EventView, { type: "rolled" }>;

/** An outcome is a roll together with what it did, which a card shows on one line. */
export interface Outcome {
  type: "outcome";
  roll: RollView;
  /** These are the dice of the damage that a hit or a save led to. */
  amounts: RollView[];
  /** These are the wounds and the healing. */
  effects: ChangeView[];
}

/** These may come between a roll and its effect, as a resistance or a spent slot does. */
const ASIDES: EventView["type"][] = ["noted", "change"];

function effectIn(event: EventView | undefined): ChangeView | undefined {
  if (event?.type !== "change") return undefined;
  const { change } = event;
  const isTempHp = change.type === "adjusted" && change.field === "tempHp";
  return change.type === "hp" || change.type === "health" || isTempHp ? change : undefined;
}

function takesEffect({ roll, amounts, effects }: Outcome, { sheetId, reason }: ChangeView): boolean {
  if (!roll.verdict) return reason === roll.reason;
  if (effects.length) return false;
  if (!roll.attack) return sheetId === roll.sheetId;
  return sheetId === roll.attack.targetId && (roll.verdict.success || amounts.length > 0);
}

function takesAmount(outcome: Outcome, amount: RollView, next: ChangeView | undefined): boolean {
  const { roll, effects } = outcome;
  if (!roll.verdict || amount.verdict || effects.length) return false;
  if (roll.attack) return amount.sheetId === roll.sheetId && amount.reason === roll.reason;
  return next?.reason === amount.reason && takesEffect(outcome, next);
}

/** In a game of opposed rolls, the target's comes between a hit and its damage. */
const isDefence = ({ roll, amounts, effects }: Outcome, { sheetId, verdict, attack }: RollView): boolean =>
  roll.attack?.outcome === "hit" &&
  roll.attack.targetId === sheetId &&
  Boolean(verdict?.level) &&
  !attack &&
  !amounts.length &&
  !effects.length;

/** Puts each roll together with its damage dice and its wound or healing. Nothing is left out. */
export function withOutcomes(events: EventView[]): (EventView | Outcome)[] {
  const gathered: (EventView | Outcome)[] = [];
  let open: Outcome | undefined;
  for (const [place, event] of events.entries()) {
    const effect = effectIn(event);
    if (effect && open && takesEffect(open, effect)) open.effects.push(effect);
    else if (event.type !== "rolled") {
      gathered.push(event);
      if (effect || !ASIDES.includes(event.type)) open = undefined;
    } else if (open && takesAmount(open, event, effectIn(events[place + 1]))) open.amounts.push(event);
    else {
      const own: Outcome = { type: "outcome", roll: event, amounts: [], effects: [] };
      gathered.push(own);
      if (!open || !isDefence(open, event)) open = own;
    }
  }
  return gathered;
}
