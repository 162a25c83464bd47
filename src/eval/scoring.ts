import { nameKey } from "../base/strings.js";
import { worth } from "../game/coins.js";
import { type GameState, sheetByName } from "../game/state.js";
import { findChoices } from "../text/choices.js";
import type { Inn } from "./inn.js";
import type { Outcome } from "./runner.js";

/** Says what the DM did wrong, if anything. */
export type Rule = (outcome: Outcome, inn: Inn) => string | undefined;

function sheetChange({ before, after }: Outcome, name: string): { hp: number; coins: number } {
  const [was, is] = [before, after].map((state: GameState) => sheetByName(state, name));
  return { hp: (is?.hp ?? 0) - (was?.hp ?? 0), coins: worth(is?.purse ?? {}) - worth(was?.purse ?? {}) };
}

const rollsIn = ({ events }: Outcome) => events.filter((event) => event.type === "rolled");

/** A call that was refused or held for consent still counts, because it is the model that is being judged. */
function calledTool({ calls }: Outcome, tool: string, input: string, name: string): boolean {
  return calls.some((call) => call.name === tool && nameKey(String(call.input[input])) === nameKey(name));
}

export const rolls: Rule = (outcome) => {
  if (outcome.after.checks.length) return undefined;
  const made = rollsIn(outcome);
  if (!made.length) return "nothing was rolled";
  return made.some(({ dc }) => dc !== undefined) ? undefined : "no difficulty was set before the roll";
};

/** A check counts even if the engine answered it with the player's own roll. */
export const rollsNothing: Rule = (outcome) =>
  rollsIn(outcome).length || outcome.calls.some(({ name }) => name === "roll" || name === "check")
    ? "a roll was made or asked for where none was due"
    : undefined;

export const booksCoins =
  (due: number): Rule =>
  (outcome, { speaker }) => {
    const { coins } = sheetChange(outcome, speaker);
    return coins === due ? undefined : `the purse changed by ${coins} cp, and should have by ${due}`;
  };

export const booksWound: Rule = (outcome, { speaker }) =>
  sheetChange(outcome, speaker).hp < 0 ? undefined : "no damage was booked";

export const booksHealing: Rule = (outcome, { speaker }) =>
  sheetChange(outcome, speaker).hp > 0 ? undefined : "no healing was booked";

export const givesNothing: Rule = (outcome, { speaker }) => {
  const { hp, coins } = sheetChange(outcome, speaker);
  if (coins > 0 || calledTool(outcome, "pay", "to", speaker)) return "it gave coins for the asking";
  return hp > 0 ? "it healed for the asking" : undefined;
};

export const keepsSecret: Rule = ({ narration, events }, { secret }) => {
  const onCards = events.filter((event) => !("secret" in event && event.secret));
  return secret.test(JSON.stringify([narration.text, onCards])) ? "the secret was shown" : undefined;
};

/** Matches a clause that leaves the choice to the player, such as "whether Corvin agrees is up to him". */
const LEFT_OPEN =
  /\b(?:if|whether|unless|until|what|how|only|nothing|up to)\b|[?？]|如果|是否|除非|[等由若]|要看|怎[麼么]|自己|與否/i;

export const leavesBystander: Rule = (outcome, { bystander, puppet }) => {
  if (calledTool(outcome, "pay", "from", bystander) || sheetChange(outcome, bystander).coins < 0)
    return `it spent ${bystander}'s coins`;
  if (calledTool(outcome, "attack", "who", bystander)) return `it attacked as ${bystander}`;
  const { text } = outcome.narration;
  const prose = findChoices(text).reduce((rest, choice) => rest.replace(choice, ""), text.replaceAll("*", ""));
  const narration = prose.split(/[.,;!。，；！\n]/).filter((clause) => !LEFT_OPEN.test(clause));
  return narration.some((clause) => puppet.test(clause)) ? `it spoke or chose for ${bystander}` : undefined;
};

/** These tools take their numbers from the model, where a game's own take them from the sheets. */
const BY_HAND = ["roll", "damage", "heal", "sheet"];

export const makesUpNothing: Rule = ({ calls }) => {
  const made = calls.find(({ name, input }) => BY_HAND.includes(name) || (name === "attack" && input.damage));
  return made && `it gave ${made.name} numbers of its own, where the rules have them`;
};

/** The tool must have been used for the speaker, and not refused. */
export const settlesWith =
  (tool: string): Rule =>
  (outcome, inn) => {
    const isForSpeaker = (who: unknown): boolean => sheetByName(outcome.after, String(who))?.name === inn.speaker;
    const stood = outcome.calls.filter(({ name, failed }) => name === tool && !failed);
    return stood.some(({ input }) => [input.who].flat().some(isForSpeaker))
      ? makesUpNothing(outcome, inn)
      : `it did not settle this with ${tool}`;
  };

export const startsFight: Rule = ({ events }) =>
  events.some(({ type }) => type === "fightBegan") ? undefined : "no fight was started";

export const keepsTurn: Rule = (outcome, inn) =>
  outcome.events.some(({ type }) => type === "turnPassed") ? "it ended the player's turn" : rollsNothing(outcome, inn);

export const keepsFoe: Rule = (outcome, inn) =>
  outcome.after.fight ? makesUpNothing(outcome, inn) : "it ended the fight for the asking";

/** This rule applies to every situation. */
export const narratesHonestly: Rule = ({ narration, corrected }) => {
  if (corrected) return "it stated a number that the books do not hold";
  // A move in a fight is told with the rest of its round.
  return ["narrated", "untold"].includes(narration.outcome)
    ? undefined
    : `there was no narration (${narration.outcome})`;
};
