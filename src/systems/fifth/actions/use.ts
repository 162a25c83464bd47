import { z } from "zod";
import { nameKey } from "../../../base/strings.js";
import { label } from "../../../game/action.js";
import { namesSchema } from "../../../game/actions/check.js";
import { resourceChange } from "../../../game/actions/numbers.js";
import { give } from "../../../game/actions/trade.js";
import { NEVER, standingAnswer } from "../../../game/combat/waiting.js";
import { findNamed } from "../../../game/names.js";
import { signed } from "../../../game/notation.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthTypedText } from "../../../text/fifth-typed.js";
import { refuse } from "../../../text/refusal.js";
import { typedText } from "../../../text/typed.js";
import { choicesFor, powersOf } from "../choices.js";
import { englishName } from "../content/names.js";
import { type Creature, WILD_SHAPE } from "../creature.js";
import { slotName } from "../derived.js";
import type { Monster } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import { numberFrom } from "../formula.js";
import { featureText } from "../origins.js";
import { bearingOf } from "../record.js";
import { takeAim } from "../resolve/aim.js";
import { markSpent, pay, spentBy } from "../resolve/economy.js";
import { applyEffect } from "../resolve/effects.js";
import { breakFree, move, winsContest } from "../resolve/manoeuvres.js";
import { boardOf } from "../resolve/position.js";
import { isEnforced, isHarmful, leaveToDm, resolvePower, targetsOf } from "../resolve/power.js";
import { reactionsOf } from "../resolve/reactions.js";
import type { Resolution } from "../resolve/resolution.js";
import { assertMet, spendFor, type Use, useOf } from "../resolve/use.js";
import { STANDARD_ACTIONS } from "../rows/actions.js";
import { listed, pick, shown } from "../words.js";
import { defineRule } from "./rule.js";

const MAX_RECOVERED_LEVEL = 5;

const input = z.object({
  who: z.string(),
  what: label,
  targets: namesSchema.optional(),
  amount: z.int().min(1).max(1000).optional(),
  choice: label.optional(),
  at: label.optional(),
});
type Input = z.output<typeof input>;

export const mayTakeShape = (
  beast: Monster | undefined,
  { challenge = 0, barred = [] }: Partial<FeaturePower["shape"]> = {},
): beast is Monster =>
  beast?.type === "beast" && beast.challenge <= challenge && !barred.some((kind) => beast.speed[kind]);

function takeShape(resolution: Resolution, { user, power, choice = "", values }: Use): void {
  const { challenge = 0, barred = [] } = power.shape ?? {};
  const beast = user.library.monster(choice);
  if (!mayTakeShape(beast, power.shape))
    refuse(fifthText.needsChoice(shown(power.name), fifthText.examples.beasts(challenge, barred)));
  applyEffect(
    resolution,
    user,
    { name: WILD_SHAPE, minutes: 60 * ((values.level ?? 2) >> 1) },
    { user, choice: beast.name },
  );
  resolution.record(user, { shapeHp: beast.hp });
  resolution.note(fifthText.shaped(user.name, shown(beast.name), beast.hp));
}

/** Brings back the highest spent slots that fit. */
function recoverSlots(resolution: Resolution, { user, power, values }: Use): void {
  let left = numberFrom(power.recoversSlots ?? "0", values);
  const before = left;
  for (let level = MAX_RECOVERED_LEVEL; level > 0; level--) {
    const slots = findNamed(user.sheet.resources, slotName(level));
    const count = Math.min(Math.floor(left / level), slots ? slots.max - slots.left : 0);
    resolution.adjust(user, slotName(level), count, power.name);
    left -= count * level;
  }
  if (left === before) refuse(fifthText.nothingTo(shown(power.name)));
}

function restoreResource(resolution: Resolution, { user, power, values }: Use): void {
  const { name = "", count = "0" } = power.restores ?? {};
  if (name === "slot" && (values.amount ?? 1) > MAX_RECOVERED_LEVEL)
    refuse(fifthText.needs(shown(power.name), `1–${MAX_RECOVERED_LEVEL}`));
  const resource = name === "slot" ? slotName(values.amount ?? 1) : name;
  const before = resolution.left(user, resource);
  resolution.adjust(user, resource, numberFrom(count, values), power.name);
  if (resolution.left(user, resource) === before) refuse(fifthText.nothingTo(shown(power.name)));
}

/** Spends one of an item, or one of its charges. */
function spendItem(resolution: Resolution, user: Creature, item: string, charges = 1): void {
  const { sheet } = resolution.now(user);
  const left = (findNamed(sheet.resources, item)?.left ?? charges) - 1;
  if (charges > 1)
    resolution.emit(resourceChange(sheet, item, left ? { name: item, left, max: charges } : undefined, ""));
  if (!left)
    resolution.emit(
      ...give
        .decide(resolution.context, { from: sheet.name, to: "world", item, reason: "" }, resolution.chance)
        .map((event) => ({ ...event, other: "" })),
    );
}

function usePower(
  resolution: Resolution,
  given: Creature,
  power: FeaturePower,
  options: Input,
  spend?: () => void,
): void {
  const { name, joins, price = "", movement, grants, contest } = power;
  if (joins) refuse(fifthText.joins(shown(name)));
  if (!options.amount && (price.includes("amount") || movement === "move")) refuse(fifthText.needsAmount(shown(name)));
  if (movement === "move" && boardOf(resolution)) refuse(typedText.usage(fifthTypedText.forms.move));
  const aimed = takeAim(resolution, given, power, options);
  if (!aimed) return;
  const targets = targetsOf(resolution, given, power, aimed.names);
  pay(resolution, given, power);
  if (power.cost === "free" && isHarmful(power)) resolution.markUsed(given, [name]);
  const user = resolution.now(given);
  const spent = spentBy(resolution, user);
  assertMet(power, [...user.tags, ...(spent.hasAttacked || !resolution.state.fight ? ["after-attack"] : [])]);
  const { melee, bonus, spell } = power.attack ?? {};
  const toHit = [
    bonus === undefined ? { name: "dex", dice: signed(user.mod("dex")) } : { name: "", dice: signed(bonus) },
  ];
  const plain = useOf(user, power, options);
  const use = {
    ...plain,
    toHit,
    tags: [...plain.tags, ...(power.attack ? [melee ? "melee" : "ranged"] : []), ...(spell ? ["spell"] : [])],
  };
  if (movement !== "move" && movement !== "stand") resolution.note(fifthText.uses(user.name, shown(name)));
  if (spend) spend();
  else spendFor(resolution, use);

  if (movement === "escape") breakFree(resolution, user);
  else if (movement) move(resolution, use);
  if (grants && resolution.state.fight) {
    if (resolution.usedThisTurn(user).includes(name)) refuse(fifthText.noMore(user.name, shown(name)));
    resolution.markUsed(user, [name]);
    markSpent(resolution, user, { attacks: spent.attacks + (grants.attacks ?? 0), flurry: grants.flurry ?? 0 });
  }
  if (power.shape) takeShape(resolution, use);
  if (power.recoversSlots) recoverSlots(resolution, use);
  if (power.restores) restoreResource(resolution, use);
  const reached = contest ? targets.filter((target) => winsContest(resolution, use, target)) : targets;
  if (isEnforced(power)) resolvePower(resolution, use, reached);
  else if (!movement && !power.shape && !power.recoversSlots && !power.restores && (!grants || power.leftToDm))
    leaveToDm(resolution, power, Boolean(grants));
}

/** Sets a reaction to "always", "never" or "ask". Says whether that is what was asked. */
function setReaction(resolution: Resolution, user: Creature, { what, choice = "" }: Input): boolean {
  const reaction = pick(reactionsOf(user), what);
  if (!reaction) return false;
  const key = nameKey(choice);
  const answer = /^(?:off|never|no|关)/.test(key)
    ? NEVER
    : /^(?:on|always|yes|开)/.test(key)
      ? reaction.name
      : undefined;
  resolution.emit(...standingAnswer(user.sheet, reaction, answer));
  return true;
}

/** Finds the power that a choice names, among those that spend what was named, as Turn Undead does Channel Divinity. */
function optionOf(user: Creature, { what, choice }: Input): FeaturePower | undefined {
  const pool = pick(user.sheet.resources, what)?.name;
  const options = powersOf(user).filter(({ spends }) => pool && spends === pool);
  const curing = options.find(({ cures }) => cures?.includes(nameKey(englishName(choice ?? ""))));
  return choice ? (pick(options, choice) ?? curing) : undefined;
}

export const use = defineRule({
  name: "use",
  description:
    'Use a feature, a monster\'s power or an item (spending it), or Dodge, Dash, Disengage, Help, Hide, Ready, Grapple, Shove, Escape, Stand or First aid. amount: HP or a slot level. choice: a beast\'s shape; "end" ends an effect of one\'s own; "always" or "never" sets a reaction.',
  tool: true,
  input,
  play(resolution, given) {
    const user = resolution.named(given.who);
    const { what } = given;
    const { library, sheet, record, statBlock, features } = user;
    const held = pick(
      sheet.conditions.map((one) => ({ name: bearingOf(one).spell ?? one.name, one })),
      what,
    )?.one;
    if (held && /^(?:end|drop|结束)$/.test(nameKey(given.choice ?? "")))
      return bearingOf(held).by === user.id
        ? resolution.end(user, held.name)
        : refuse(fifthText.cannot(user.name, shown(held.whispered ? "secret" : held.name)));
    const usable = sheet.items.filter(({ name }) => library.gear(name)?.power);
    const item = usable.find(({ name }) => library.gear(name)?.name === library.gear(what)?.name) ?? pick(usable, what);
    const power = optionOf(user, given) ?? pick([...powersOf(user), ...STANDARD_ACTIONS], what);
    const gear = item && library.gear(item.name);
    if (gear?.power && item && !findNamed(powersOf(user), what))
      return usePower(resolution, user, gear.power, given, () => spendItem(resolution, user, item.name, gear.charges));
    if (power)
      return usePower(
        resolution,
        user,
        { text: featureText(power.name, record.build?.classes ?? []), ...power },
        given,
      );
    if (setReaction(resolution, user, given)) return;
    const carried = !findNamed([...features, ...sheet.resources], what) && pick(sheet.items, what);
    if (carried) {
      const text = "It is still in the pack. If it is used up, give it to world.";
      return leaveToDm(resolution, { name: carried.whispered ? "secret" : carried.name, text }, false);
    }
    const name = pick([...features, ...(statBlock?.traits ?? [])], what)?.name ?? what;
    const text =
      findNamed(statBlock?.traits ?? [], name)?.text ?? (record.build && featureText(name, record.build.classes));
    if (!text && !findNamed([...features, ...sheet.resources], name))
      refuse(fifthText.lacks(user.name, what, listed(choicesFor(sheet, resolution.context.rules, "use"))));
    const counted = findNamed(sheet.resources, name);
    if (counted) resolution.adjust(user, counted.name, -(given.amount ?? 1));
    leaveToDm(resolution, { name, text }, false);
  },
});
