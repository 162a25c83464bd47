import { plainKey } from "../base/strings.js";
import { combine, inFewestCoins, type Purse, worth } from "./coins.js";
import type { Change, EventOf } from "./event-schema.js";
import { findExact } from "./names.js";
import { type Resource, type Sheet, withNamed } from "./sheet.js";

const MAX_ALIASES = 10;

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** Applies a change as a difference, so numbers move by the same amount whatever they are now. */
export function sheetAfter(sheet: Sheet, change: Change): Sheet {
  return { ...sheet, ...fieldsAfter(sheet, change) };
}

function fieldsAfter(sheet: Sheet, change: Change): Partial<Sheet> {
  switch (change.type) {
    case "hp": {
      const { absorbed = 0 } = change;
      const hp = sheet.dead ? 0 : clamp(sheet.hp + change.change + absorbed, 0, sheet.maxHp);
      const conditions = sheet.conditions.filter(({ whileDown }) => !(hp && whileDown));
      return { hp, tempHp: Math.max(0, sheet.tempHp - absorbed), conditions };
    }
    case "coins": {
      const purse = neverOverdrawn(combine(combine(sheet.purse, change.after), change.before, -1));
      const unseen = sheet.kind === "monster" && change.hidden ? worth(change.after) - worth(change.before) : 0;
      if (!unseen && !sheet.secretCoins) return { purse };
      return { purse, secretCoins: clamp((sheet.secretCoins ?? 0) + unseen, 0, worth(purse)) };
    }
    case "item": {
      const { name } = change;
      const held = findExact(sheet.items, name);
      const count = (held?.count ?? 0) + change.after - change.before;
      const whispered = change.whispered ? clamp((held?.whispered ?? 0) + change.after - change.before, 0, count) : 0;
      return {
        items: withNamed(sheet.items, name, count > 0 ? { name, count, ...(whispered && { whispered }) } : undefined),
      };
    }
    case "adjusted":
      return adjusted(sheet, change);
    case "resource": {
      const resource = movedResource(findExact(sheet.resources, change.name), change);
      return { resources: withNamed(sheet.resources, change.name, resource) };
    }
    case "armed":
      return { attacks: withNamed(sheet.attacks, change.name, change.attack) };
    case "condition": {
      const { name, condition } = change;
      const gained = condition && { ...condition, ...secrecy(change, findExact(sheet.conditions, name)) };
      return { conditions: withNamed(sheet.conditions, name, gained) };
    }
    case "system": {
      const kept = Object.entries({ ...sheet.system, ...change.set }).filter(([, value]) => value !== null);
      return { system: Object.fromEntries(kept) };
    }
    case "life":
      return change.dead ? { dead: true, hp: 0, tempHp: 0, conditions: [] } : { dead: false };
    case "renamed": {
      const former = change.unused ? [] : [...sheet.aliases, sheet.name];
      const aliases = former.filter((name) => plainKey(name) !== plainKey(change.name));
      return { name: change.name, aliases: aliases.slice(-MAX_ALIASES) };
    }
    case "described":
      return { about: change.about ?? sheet.about, extra: change.extra ?? sheet.extra };
  }
}

type Whispered = { whispered?: boolean };

/** What a whisper brings stays secret until a public change touches it. */
const secrecy = (change: Whispered, held?: Whispered): Whispered =>
  change.whispered && (!held || held.whispered) ? { whispered: true } : {};

function adjusted(sheet: Sheet, { field, name, before, after }: EventOf<"adjusted">): Partial<Sheet> {
  const current = field === "stat" ? findExact(sheet.stats, name)?.value : sheet[field];
  const value = after === undefined || before === undefined || current === undefined ? after : current + after - before;
  if (field === "stat") return { stats: withNamed(sheet.stats, name, value === undefined ? value : { name, value }) };
  if (field === "tempHp") return { tempHp: Math.max(0, value ?? 0) };
  if (field !== "maxHp") return { [field]: value };
  const maxHp = Math.max(1, value ?? 1);
  return { maxHp, hp: Math.min(sheet.hp, maxHp) };
}

function movedResource(current: Resource | undefined, { before, after }: EventOf<"resource">): Resource | undefined {
  if (!current || !before || !after) return after;
  const max = Math.max(0, current.max + after.max - before.max);
  return { ...after, max, left: clamp(current.left + after.left - before.left, 0, max) };
}

function neverOverdrawn(purse: Purse): Purse {
  if (Object.values(purse).every((count) => count > 0)) return purse;
  return inFewestCoins(Math.max(0, worth(purse)), Object.keys(purse).map(Number));
}
