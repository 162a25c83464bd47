import type { EventOf, GameEvent } from "../../game/event-schema.js";
import { rolledIn } from "../../game/groups.js";
import { type Entry, eventsIn, isBy } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";
import { consentText } from "../../text/consent.js";
import { refuse } from "../../text/refusal.js";

// People who are used to dice bots send a line and then its roll, by which time the DM has begun on the line.

const rollsIn = (events: GameEvent[]): EventOf<"rolled">[] => events.filter((event) => event.type === "rolled");
const isByPlayer = ({ body }: Entry): boolean => body.type === "event" && body.user !== undefined;

/** Lists the checks that players made of their own accord. */
export function ownRollsIn(entries: Entry[]): EventOf<"rolled">[] {
  const answers = rolledIn(eventsIn(entries));
  return rollsIn(eventsIn(entries.filter(isByPlayer))).filter(
    ({ test, sheetId, reason }) => test && !answers.some((one) => one.sheetId === sheetId && one.reason === reason),
  );
}

/** Says whether a user's next roll is for a line of theirs in this turn. Each line has one, so dice cannot stall the DM. */
export function awaitsRollOf(ledger: Ledger, user: string, turn: number, openTurn: number): boolean {
  const entries = ledger.turns(turn, openTurn);
  const isLineOrRoll = (entry: Entry): boolean =>
    entry.body.type === "message" || rollsIn(eventsIn([entry])).length > 0;
  const latest = entries.findLast((entry) => isBy(entry, user) && isLineOrRoll(entry));
  // A fight's moves must stay in the order in which they were made.
  const hasMovedOn = ledger.state.fight && eventsIn(entries.filter((entry) => entry.turn > turn)).length > 0;
  return latest?.turn === turn && latest.body.type === "message" && !hasMovedOn;
}

/** Refuses a player's check that the DM has just rolled for them, in the turn that it has yet to finish. */
export function assertNotRolledByDm(entries: Entry[], events: GameEvent[]): void {
  const dms = rollsIn(eventsIn(entries.filter((entry) => !isByPlayer(entry))));
  const isRepeat = ({ test, sheetId }: EventOf<"rolled">): boolean =>
    Boolean(test && sheetId) && dms.some((one) => one.test === test && one.sheetId === sheetId && !one.secret);
  if (!rolledIn(events).length && rollsIn(events).some(isRepeat)) refuse(consentText.rolledByDm);
}

/** Says whether the last narration told this user to type a command, which then needs an answer as an asked roll does. */
export function wasAskedInWords(ledger: Ledger, user: string, typed: string, openTurn: number): boolean {
  const [, verb] = /^\W([a-z]+)/i.exec(typed.normalize("NFKC").trim()) ?? [];
  const [told] = ledger.latest("narration", 1, ledger.lastTurn);
  const isNamed = verb && told && new RegExp(String.raw`(?<![\w.])[.!]${verb}\b`, "i").test(told.body.text);
  return Boolean(isNamed) && awaitsRollOf(ledger, user, ledger.lastTurn, openTurn);
}
