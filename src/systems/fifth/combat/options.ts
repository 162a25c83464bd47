import { FEET_PER_SQUARE } from "../../../game/board/board.js";
import { isAtEdge, routeTo } from "../../../game/board/destination.js";
import type { Route } from "../../../game/board/routes.js";
import { attackOptions } from "../../../game/combat/attacks.js";
import { leaving } from "../../../game/combat/run.js";
import { rankTargets } from "../../../game/combat/wits.js";
import type { Sheet } from "../../../game/sheet.js";
import type { TurnOption } from "../../../game/system.js";
import type { ActionCall } from "../../../game/verb.js";
import { combatText } from "../../../text/combat.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import type { Text } from "../../../text/language.js";
import { joinTexts, type Words } from "../../../text/language.js";
import { mayTakeShape } from "../actions/use.js";
import { localName } from "../content/names.js";
import type { Creature } from "../creature.js";
import { mightOf, mostUsesOf } from "../multiattack.js";
import { bestAim, bystandersOf, hasTemplate, mayAimAt } from "../resolve/aim.js";
import { isDying } from "../resolve/dying.js";
import { chargeFor, spentBy } from "../resolve/economy.js";
import {
  boardOf,
  canReach,
  goingOf,
  hasInRange,
  isKnownTo,
  isPressed,
  isUnseen,
  othersOnBoard,
  rangeOf,
} from "../resolve/position.js";
import { isEnforced } from "../resolve/power.js";
import type { Resolution } from "../resolve/resolution.js";
import type { Weapon } from "../weapons.js";
import { weaponRangeOf } from "../weapons.js";
import { shown } from "../words.js";
import type { Ploy } from "./repertoire.js";
import {
  armsOf,
  attackCall,
  candidatesFor,
  damageOf,
  isSpell,
  mayStrikeOffhand,
  ploysOf,
  powerOf,
} from "./repertoire.js";
import { deathSaveOf } from "./tactics.js";

/** A card offers attacks on this many foes. Typed commands and words reach the rest. */
const MAX_TARGETS = 6;
const BEASTS = ["Brown Bear", "Dire Wolf", "Giant Eagle", "Ape", "Black Bear", "Crocodile", "Wolf", "Panther", "Boar"];

const namesOf = (creatures: Creature[]): string[] => creatures.map(({ name }) => name);
const joined = (...parts: Words[]): Text => joinTexts(parts, "");

/** The usual attack is the strongest that reaches anyone, be it a weapon's or a cantrip's. */
function attacks(resolution: Resolution, user: Creature, ploys: Ploy[], foes: Creature[]): TurnOption[] {
  const spent = spentBy(resolution, user);
  const reaching = (feet: number, call: (target: Creature) => ActionCall) => (sheet: Sheet) => {
    const target = resolution.of(sheet);
    return canReach(resolution, user, [target], feet) ? [call(target)] : undefined;
  };
  const weapons = armsOf(resolution, user);
  const isWorthOffering = ({ tags }: Weapon, place: number): boolean =>
    !tags.includes("unarmed") || place < 2 || spent.flurry > 0;
  const arms = weapons.filter(isWorthOffering).map((weapon) => {
    const { name } = weapon.power;
    const after = { ...spent, ...chargeFor(user, spent, "attack", name, weapon.tags) };
    const isFlurry = spent.flurry && weapon.tags.includes("unarmed");
    const times = Math.min(
      1 + (isFlurry ? after.flurry : after.attacks),
      user.statBlock ? 1 : mostUsesOf(user, [], name, weapon.tags),
    );
    const isThrown = weapon.tags.includes("thrown") && weapon.tags.includes("ranged");
    const label = joined(
      localName(name, "gear"),
      isThrown ? fifthCombatText.thrown : "",
      times > 1 ? ` ×${times}` : "",
    );
    const at = (more?: object) =>
      reaching(weaponRangeOf(weapon), (target) => attackCall(user, weapon, target, { times, ...more }));
    return {
      weapon,
      label,
      at,
      worth:
        mightOf(weapon) *
        times *
        (weapon.tags.includes("ranged") && (isThrown || isPressed(resolution, user)) ? 0.5 : 1),
    };
  });
  const cantrips = ploys.filter(
    ({ power }) => isSpell(power) && !power.level && !power.area && !power.delayed && damageOf(user, power),
  );
  const usual = [
    ...arms.map((one) => ({ ...one, at: one.at() })),
    ...cantrips.map((ploy) => ({
      label: shown(ploy.power.name),
      worth: damageOf(user, powerOf(user, ploy)),
      at: reaching(rangeOf(ploy.power), ({ name }) => ploy.call({ targets: [name] })),
    })),
  ].sort((a, b) => b.worth - a.worth);
  const riders = ploys.flatMap(({ power }) => {
    const { joins, needs = [], name } = power;
    const arm =
      joins && joins !== "spell" && arms.find(({ weapon }) => needs.every((tag) => weapon.tags.includes(tag)));
    return arm ? { label: joined(arm.label, " + ", shown(name)), at: arm.at({ with: [name] }) } : [];
  });
  const offhand = {
    label: fifthCombatText.offhand,
    at: reaching(FEET_PER_SQUARE, ({ name }) => ({
      action: "attack",
      input: { who: user.name, target: name, offhand: true },
    })),
  };
  const [best, ...others] = usual;
  const all = [...(mayStrikeOffhand(resolution, user) ? [offhand] : []), ...(best ? [best] : []), ...riders, ...others];
  return attackOptions(
    foes.slice(0, MAX_TARGETS).map(({ sheet }) => sheet),
    all,
  );
}

/** Lists whom a ploy can be aimed at: each way to lay an area, or each target and each run of as many as it takes. */
function aimings(
  resolution: Resolution,
  user: Creature,
  ploy: Ploy,
  foes: Creature[],
  input: object = {},
): TurnOption[] {
  const power = powerOf(user, ploy);
  const option = (label: string | Text, more: object): TurnOption => ({
    label: joined(label),
    calls: [ploy.call({ ...input, ...more })],
  });
  const { shape } = power;
  if (shape)
    return BEASTS.filter((name) => mayTakeShape(user.library.monster(name), shape)).map((choice) =>
      option(localName(choice), { choice }),
    );
  if (power.teleports && boardOf(resolution))
    return destinations(resolution, user, foes).map(({ label, to }) => option(label, { at: to }));
  if (!isEnforced(power) || (power.delayed && (!power.area || !rangeOf(power)))) return [option(shown(power.name), {})];
  const candidates = candidatesFor(resolution, user, ploy, foes);
  if (boardOf(resolution) && hasTemplate(power)) {
    const aims = [[], ...candidates.slice(0, MAX_TARGETS).map((one) => [one])].flatMap((named) => {
      const aim = bestAim(resolution, user, power, named);
      const isInRange = aim?.caught.length && named.every((one) => aim.caught.includes(one));
      if (!isInRange)
        return named.length && mayAimAt(resolution, user, power, named)
          ? option(namesOf(named).join(), { targets: namesOf(named) })
          : [];
      const names = namesOf(aim.caught.filter((one) => isKnownTo(user, one)));
      return option(`${bystandersOf(user, power, aim).length ? "⚠️ " : ""}${names.join(", ")}`, { targets: names });
    });
    return [...new Map(aims.map((one) => [one.label.en, one])).values()];
  }
  const most = Math.min(candidates.length, power.strikes ?? power.targets ?? (power.area ? Infinity : 1));
  const runs =
    most < 2
      ? []
      : candidates
          .slice(0, most === candidates.length ? 1 : MAX_TARGETS)
          .map((_, start) => [...candidates, ...candidates].slice(start, start + most));
  const together = runs.filter((run) => canReach(resolution, user, run, rangeOf(power)));
  return [...together, ...candidates.map((one) => [one])].map((targets) => {
    const { hp = 0, maxHp = 0 } = targets[0]?.sheet ?? {};
    const amount = power.price === "amount" ? Math.min(maxHp - hp, resolution.left(user, power.name)) : undefined;
    return option(namesOf(targets).join(", "), { targets: power.self ? undefined : namesOf(targets), amount });
  });
}

function ployOption(resolution: Resolution, user: Creature, ploy: Ploy, foes: Creature[]): TurnOption {
  const { power, levels } = ploy;
  const spell = isSpell(power) ? power : undefined;
  const at = (level?: number, choice?: string): TurnOption[] =>
    spell?.options && !choice
      ? spell.options.map((one) => ({ label: shown(one), options: () => at(level, one) }))
      : aimings(resolution, user, { ...ploy, levels: level ? [level] : [] }, foes, { level, choice });
  const [lowest, ...higher] = levels;
  const upcasts = (spell?.upcast ? higher : []).map((level) => ({
    label: fifthText.atLevel(shown(power.name), level),
    options: () => at(level),
  }));
  return {
    label: joined(shown(power.name), lowest ? ` (${lowest})` : ""),
    list: spell ? combatText.lists.cast : combatText.lists.use,
    options: () => [...at(lowest || undefined), ...upcasts],
  };
}

function destinations(resolution: Resolution, user: Creature, foes: Creature[]): { label: Text; to: string }[] {
  const features = boardOf(resolution)?.features.map(({ name }) => name) ?? [];
  const friends = namesOf(
    othersOnBoard(resolution, user)
      .map(({ creature }) => creature)
      .filter(({ isFriend }) => isFriend === user.isFriend),
  );
  return [
    { label: fifthCombatText.away, to: "away" },
    { label: fifthCombatText.cover, to: "cover" },
    ...[...namesOf(foes.slice(0, MAX_TARGETS)), ...friends.slice(0, MAX_TARGETS)].map((to) => ({
      label: fifthCombatText.towards(to),
      to,
    })),
    ...features.map((name) => ({ label: fifthCombatText.behind(name), to: `behind ${name}` })),
  ];
}

function moves(resolution: Resolution, user: Creature, foes: Creature[]): TurnOption[] {
  const going = goingOf(resolution, user);
  const flight = {
    label: fifthCombatText.flee,
    options: () => [
      { label: fifthCombatText.leaveFight, calls: [leaving(user.sheet, "flee")] },
      { label: combatText.no, calls: [] },
    ],
  };
  const mayFlee = user.speed && (!going || isAtEdge(going.board, going.routes[0] as Route));
  const places = going ? [...destinations(resolution, user, foes), { label: fifthCombatText.edge, to: "edge" }] : [];
  const walks = places.flatMap(({ label, to }) => {
    const route = going && routeTo(going, to);
    return route?.feet
      ? { label: joined(route.isRisky ? "⚠️ " : "", label), calls: [{ action: "move", input: { who: user.name, to } }] }
      : [];
  });
  return [...walks, ...(mayFlee ? [flight] : [])].map((option) => ({ ...option, list: combatText.lists.move }));
}

export function optionsFor(resolution: Resolution, user: Creature): TurnOption[] {
  if (isDying(user)) return [{ label: fifthCombatText.rollDeathSave, calls: [deathSaveOf(user)], primary: true }];
  const foes = rankTargets(resolution.context, user.sheet)
    .map((sheet) => resolution.of(sheet))
    .filter(
      (one) => !isUnseen(one) || (!one.tags.has("is-hidden") && hasInRange(resolution, user, [one], FEET_PER_SQUARE)),
    );
  const ploys = ploysOf(resolution, user);
  const isListed = (ploy: Ploy): boolean => {
    const { joins, restores, movement, cost } = ploy.power;
    if (joins || restores || movement === "move" || cost === "legendary") return false;
    const needsNobody = (!isEnforced(ploy.power) && !movement) || (ploy.power.again === "free" && !rangeOf(ploy.power));
    return needsNobody || candidatesFor(resolution, user, ploy, foes).length > 0;
  };
  return [
    ...attacks(resolution, user, ploys, foes),
    ...ploys.filter(isListed).map((ploy) => ployOption(resolution, user, ploy, foes)),
    ...moves(resolution, user, foes),
  ];
}
