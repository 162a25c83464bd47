import { z } from "zod";
import { label, seatFor, typicalRoll } from "../../../game/action.js";
import { askFor, edgeSchema, namesSchema } from "../../../game/actions/check.js";
import type { Check } from "../../../game/event-schema.js";
import { assertPresent, assertTurnOf, isFighting } from "../../../game/fight.js";
import { tallyOf } from "../../../game/groups.js";
import { outcomeOf, ownRollOf, takingOf } from "../../../game/own-rolls.js";
import { booksText } from "../../../text/books.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import { ABILITIES, SKILLS } from "../entries.js";
import { passiveScore, rollTest } from "../resolve/d20.js";
import { isDying, rollDeathSave } from "../resolve/dying.js";
import type { Resolution } from "../resolve/resolution.js";
import { DEATH_SAVE, type Test, testNamed } from "../test-names.js";
import { alternatives, shown } from "../words.js";
import { defineRule } from "./rule.js";

const input = z.object({
  who: namesSchema,
  what: label,
  reason: label,
  dc: z.int().optional(),
  ask: z.boolean().optional(),
  edge: edgeSchema,
  bonus: z.string().optional(),
  secret: z.boolean().optional(),
  passive: z.boolean().optional(),
  against: z.string().optional(),
  with: label.optional(),
});
type Input = z.output<typeof input>;

const requireTest = (what: string): Test =>
  testNamed(what) ??
  refuse(
    fifthText.noSuch(
      what.replace(/(?<=\p{sc=Han}) save$/u, ""),
      alternatives([...Object.keys(SKILLS), ...ABILITIES, "con save", "death save"]),
    ),
  );

function ask(resolution: Resolution, { sheet }: Creature, test: Test, given: Input, joint: Check["joint"]): void {
  const { what, dc, edge, bonus, reason } = given;
  if (bonus) typicalRoll(`0+${bonus.replace(/^\+/, "")}`, {});
  const call = { action: "check", input: { what, dc, edge, bonus } };
  resolution.emit(...askFor(resolution.context, sheet, { dice: test.name, dc, reason, call, joint }));
}

function deathSave(resolution: Resolution, creature: Creature, given: Input): void {
  if (!isDying(creature)) refuse(fifthText.notDying(creature.name));
  if (isFighting(resolution.context, creature.sheet)) {
    assertTurnOf(resolution.context, creature.sheet);
    resolution.markUsed(creature, [DEATH_SAVE.name]);
  } else if (creature.record.dying?.turn === resolution.context.turn) refuse(fifthText.deathSaveMade);
  rollDeathSave(resolution, creature, given);
}

/** A passive score gives away what the players cannot know, so only the DM is told it. */
function passively(resolution: Resolution, creature: Creature, test: Test, { edge, dc }: Input): void {
  const score = passiveScore(resolution, creature, test, edge);
  const verdict = dc === undefined ? "" : score >= dc ? ": success" : ": failure";
  resolution.note(undefined, fifthText.passive(creature.name, shown(test.name), score).en + verdict);
}

/** Rolls a test, unless its player has. */
function attempt(
  resolution: Resolution,
  creature: Creature,
  test: Test,
  given: Input,
): { total: number; success: boolean } {
  const own = ownRollOf(resolution.context, creature.sheet, test.name);
  if (!own) return rollTest(resolution, creature, test, { ...given, isCalledFor: true });
  const { total } = own.roll;
  const success = given.dc === undefined ? undefined : total >= given.dc;
  resolution.emit(takingOf(own, outcomeOf(success)));
  return { total, success: success ?? false };
}

function contest(resolution: Resolution, creatures: Creature[], test: Test, against: string, given: Input): void {
  const { reason, secret, passive } = given;
  const [rival, theirs] = [resolution.named(against), given.with ? requireTest(given.with) : test];
  const target = passive
    ? passiveScore(resolution, rival, theirs)
    : rollTest(resolution, rival, theirs, { reason, secret }).total;
  for (const creature of creatures) {
    const { total } = attempt(resolution, creature, test, { ...given, dc: undefined });
    const verdict =
      total === target && !passive ? fifthText.tie : fifthText.wins(total >= target ? creature.name : rival.name);
    resolution.note(secret ? undefined : verdict, secret ? verdict.en : undefined);
  }
}

export const check = defineRule({
  name: "check",
  description:
    'A check or save. what: "stealth", "dex", "con save". Several in who make a group check. ask: players roll, by a button. against (and with, their skill): a contest. passive: no roll, or in a contest the rival\'s passive score.',
  tool: true,
  input,
  play(resolution, written) {
    const what = written.what.replace(/^passive |^被[動动]/i, "");
    const given = { ...written, what, passive: written.passive || what !== written.what };
    const { dc, secret, against } = given;
    const test = requireTest(given.what);
    const creatures = [...new Set(given.who.map((name) => resolution.named(name)))];
    for (const { sheet } of creatures) {
      if (sheet.dead) refuse(booksText.isDead(sheet.name));
      if (given.ask) assertPresent(resolution.context, sheet);
    }
    if (against) return contest(resolution, creatures, test, against, given);
    const asked: Creature[] = [];
    const made = creatures.flatMap((creature) => {
      const mayAsk =
        seatFor(resolution.context, creature.sheet) && !ownRollOf(resolution.context, creature.sheet, test.name);
      if (test === DEATH_SAVE) deathSave(resolution, creature, given);
      else if (given.passive) passively(resolution, creature, test, given);
      else if (given.ask && !secret && dc !== undefined && mayAsk) asked.push(creature);
      else {
        const reason = given.reason === "check" ? "" : given.reason;
        return { who: creature.name, success: attempt(resolution, creature, test, { ...given, reason }).success };
      }
      return [];
    });
    const isJoint = made.length + asked.length > 1 && dc !== undefined && test.kind !== "save";
    const joint = isJoint && asked.length ? { id: resolution.context.newId(), made } : undefined;
    for (const creature of asked) ask(resolution, creature, test, given, joint);
    if (isJoint && !joint) resolution.emit({ ...tallyOf(made), ...(secret && { text: undefined }) });
  },
});
