import { signed } from "../../../game/notation.js";
import type { Listed } from "../../../game/rulebook.js";
import type { Applied, Effect, Gear, Library, Monster, Power, Spell } from "../entries.js";
import type { Feature } from "../feature.js";
import { figuresOf, showDamage } from "./figures.js";

// This file says what the engine makes of an entry, so that an author can see how their words were read.

const COSTS = { bonus: "bonus action", free: "no action", legendary: "legendary action", long: "more than a turn" };

const REST_OF_TEXT = "the rest of its text, which /lookup has";

const joined = (parts: unknown[], gap = ", "): string => parts.filter(Boolean).join(gap);

/** Spells out fields under their own names, so that one which is added later is never hidden. */
function inWords(fields: object): string {
  const parts = Object.entries(fields).map(([key, value]: [string, unknown]) => {
    const name = key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    if (typeof value === "boolean" || value === undefined) return value && name;
    if (Array.isArray(value))
      return (
        value.length && `${name} ${value.map((one) => (typeof one === "object" ? `(${inWords(one)})` : one)).join("/")}`
      );
    return value && typeof value === "object" ? `${name} (${inWords(value)})` : `${name} ${value}`;
  });
  return joined(parts);
}

function effectsOf(effects: Applied[] = [], library?: Library): string {
  const parts = effects.map(({ name, ...terms }) => {
    const detail = joined([library?.effect(name)?.modifiers, inWords(terms)], "; ");
    return detail ? `${name} (${detail})` : name;
  });
  return joined(parts);
}

/** With a library, it gives the modifiers of each effect too. */
export function describePower(power: Power, library?: Library): string {
  const { name, text, leftToDm, cost, attack, damage, effects, save, ...others } = power;
  const { bonus, ...reach } = attack ?? {};
  const { ability, dc, damage: harm, effects: follows, half, ...exceptions } = save ?? {};
  const failure = joined([
    showDamage(harm),
    effectsOf(follows, library),
    half && "half on a success",
    inWords(exceptions),
  ]);
  return joined(
    [
      COSTS[cost as keyof typeof COSTS] ?? (cost !== "attack" && cost),
      attack && `${joined(["attack", bonus !== undefined && signed(bonus)], " ")} (${inWords(reach)})`,
      joined([showDamage(damage), effectsOf(effects, library)]),
      save && joined([`${dc ? `DC ${dc} ` : ""}${ability?.toUpperCase()} save`, failure], ": "),
      inWords(others),
    ],
    "; ",
  );
}

const quoted = ({ name, text }: { name: string; text?: string }): string => joined([name, text], ": ");

function listMonster(monster: Monster, library: Library): Omit<Listed, "figures"> {
  const { kind, name, size, type, challenge, ac, hp, abilities, modifiers, traits, powers, casting, ...others } =
    monster;
  const { speed, saves, skills, ...counts } = others;
  const isReference = ({ name }: { name: string }): boolean => /^(?:multiattack|senses|languages)\b/i.test(name);
  return {
    title: `${name} · ${size} ${type}, challenge ${challenge}`,
    enforced: [
      `AC ${ac}, HP ${hp}, ${inWords(abilities)}, ${inWords(counts)}`,
      ...Object.entries({ speed, saves, skills, casting }).map(
        ([label, fields = {}]) => inWords(fields) && `${label}: ${inWords(fields)}`,
      ),
      modifiers && `modifiers: ${modifiers}`,
      ...traits.filter((one) => one.enforced || one.modifiers).map((one) => quoted({ ...one, text: one.modifiers })),
      ...powers.map((power) => `${power.name}: ${describePower(power, library)}`),
    ].filter(Boolean),
    leftToDm: [
      ...traits.filter((trait) => !trait.enforced && !isReference(trait)).map(quoted),
      ...powers
        .filter(({ leftToDm }) => leftToDm)
        .map((power) => quoted({ ...power, name: `${power.name}, beyond the above` })),
    ],
  };
}

function listSpell(spell: Spell, library: Library): Omit<Listed, "figures"> {
  const { kind, level, school, classes, range, secret, ...power } = spell;
  return {
    title: `${spell.name} · ${level ? `level ${level} ${school}` : `${school} cantrip`}`,
    enforced: [joined([level && "a spell slot", describePower(power, library)], "; ")],
    leftToDm: spell.leftToDm ? `Beyond the above: ${spell.text}`.split("\n") : [],
  };
}

/** A feature has a row for each class or race that has it, and for each level that improves it. */
export function listFeature(name: string, rows: Feature[], library: Library): Listed {
  const enforced = rows.flatMap(({ name, of, level = 1, power, ...fields }) => {
    const words = joined([inWords(fields), power && describePower({ name, cost: "action", ...power }, library)], "; ");
    return words ? `${of} ${level}: ${words}` : [];
  });
  const isSettled = rows.some(({ name, of, level, needs, uses, power, ...others }) =>
    power ? !power.leftToDm : inWords(others),
  );
  return {
    figures: { kind: "feature", name, rows },
    title: `${name} · feature`,
    enforced,
    leftToDm: isSettled ? [] : [REST_OF_TEXT],
  };
}

export function listEntry(entry: Monster | Spell | Gear | Effect, library: Library): Listed {
  if (entry.kind === "monster") return { figures: figuresOf(entry), ...listMonster(entry, library) };
  if (entry.kind === "spell") return { figures: figuresOf(entry), ...listSpell(entry, library) };
  const title = `${entry.name} · ${entry.kind}`;
  if (entry.kind === "effect") {
    const leftToDm = entry.leftToDm ? [entry.text ?? REST_OF_TEXT] : [];
    return { figures: entry, title, enforced: entry.modifiers ? [entry.modifiers] : [], leftToDm };
  }
  const { kind, name, power, price, ...fields } = entry;
  const enforced = [
    joined([price && `price ${price} cp`, inWords(fields)]),
    power ? describePower(power, library) : "",
  ];
  const hasRules = power ?? fields.weapon ?? fields.armor ?? fields.modifiers;
  return {
    figures: entry,
    title,
    enforced: enforced.filter(Boolean),
    leftToDm: hasRules ? [] : ["what it is good for"],
  };
}
