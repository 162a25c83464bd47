import { z } from "zod";
import { type Chance, rollDice } from "../../../dice/index.js";
import { shortName } from "../../../game/action.js";
import { edit } from "../../../game/actions/edit.js";
import { itemChange } from "../../../game/actions/trade.js";
import { isBetter } from "../../../game/consent.js";
import { findNamed, splitCount } from "../../../game/names.js";
import { isDraft, MAX_ABOUT_LENGTH, type Sheet } from "../../../game/sheet.js";
import { sheetById } from "../../../game/state.js";
import type { ActionContext, CharacterMenus } from "../../../game/system.js";
import { inEach } from "../../../text/language.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { baseOf, derivedMaxHp, nameOn, valueFor } from "../investigator.js";
import { defineRule } from "../resolution.js";
import { CHARACTERISTICS, isSkill } from "../traits.js";
import { shown } from "../words.js";
import { ownOrGms } from "./sanity.js";

export const MAX_SETS = 5;
const ROLLED = [...CHARACTERISTICS, "Luck"];
const SPREAD = [70, 60, 60, 50, 50, 50, 40, 40, 40];
const [HOBBIES, HOBBY_POINTS] = [4, 20];
const MAX_AT_START = 90;
const MAX_KIT = 20;

/** Each lists its skills from the best down, and then its hobbies. */
const OCCUPATIONS: Record<keyof typeof percentileText.occupations, string> = {
  reporter:
    "Library Use,Persuade,Spot Hidden,Psychology,Photography,Fast Talk,Listen,History,Credit Rating,Stealth,Dodge,Law,Occult",
  detective:
    "Spot Hidden,Psychology,Handgun,Stealth,Brawl,Listen,Law,Locksmith,Intimidate,Dodge,Credit Rating,Disguise,Library Use",
  doctor:
    "Medicine,First Aid,Psychology,Pharmacy,Credit Rating,Spot Hidden,Biology,Persuade,Library Use,Listen,Dodge,Psychoanalysis,Other Language",
  scholar:
    "Library Use,History,Occult,Other Language,Archaeology,Spot Hidden,Appraise,Persuade,Credit Rating,Listen,Dodge,Psychology,Navigate",
  veteran:
    "Rifle/Shotgun,Brawl,Dodge,Handgun,First Aid,Stealth,Spot Hidden,Survival,Intimidate,Listen,Climb,Throw,Credit Rating",
  performer:
    "Acting,Charm,Psychology,Disguise,Fast Talk,Listen,Sleight of Hand,Dodge,Spot Hidden,Credit Rating,Stealth,Occult,Brawl",
};

const rollTrait = (name: string, chance: Chance): number =>
  rollDice(/SIZ|INT|EDU/.test(name) ? "(2d6+6)*5" : "3d6*5", chance).total;

export const rollSets = defineRule({
  name: "roll_sets",
  description: "Roll sets of characteristics to choose from.",
  tool: false,
  input: z.object({ count: z.int().min(1).max(MAX_SETS) }),
  play(resolution, { count }) {
    const { state, actor, turn } = resolution.context;
    const sheet = sheetById(state, actor.me);
    for (let place = 1; place <= count; place++) {
      const set = ROLLED.map((name) => ({ name, value: rollTrait(name, resolution.chance) }));
      const sum = (some: typeof set): number => some.reduce((total, { value }) => total + value, 0);
      const totals = `[${sum(set.slice(0, -1))}/${sum(set)}]`;
      const values = (locale: "en" | "zh-TW" | "zh-CN"): string[] =>
        set.map(({ name, value }) => shown(name)[locale] + value);
      const offer = { label: percentileText.takeSet(place), line: `.st ${values("en").join("")}` };
      resolution.emit({
        type: "noted",
        text: inEach((locale) => `🎲 #${place} ${values(locale).join(" ")} ${totals}`),
        offers: sheet && isDraft(sheet, turn) ? [{ sheetId: sheet.id, ...offer }] : undefined,
      });
    }
  },
});

export const investigator = defineRule({
  name: "investigator",
  description:
    "Roll up a draft: rolls the characteristics that it lacks. skills: nine for their work, best first, then four hobbies. items: their whole starting kit, weapons too.",
  tool: true,
  input: z.object({
    who: z.string(),
    skills: z
      .array(shortName)
      .max(SPREAD.length + HOBBIES)
      .default([]),
    items: z.array(shortName).max(MAX_KIT).default([]),
    name: shortName.optional(),
    about: z.string().max(MAX_ABOUT_LENGTH).optional(),
  }),
  play(resolution, { who, skills, items, ...given }) {
    const sheet = ownOrGms(resolution, who);
    if (!isDraft(sheet, resolution.context.turn)) refuse(percentileText.notADraft(sheet.name));
    const names = [...new Set(skills.map((name) => nameOn(sheet, name)))];
    const other = names.find((name) => !isSkill(name) || name === "Mythos");
    if (other) refuse(percentileText.notAStartingSkill(shown(other)));
    const rolled = ROLLED.flatMap((name) =>
      valueFor(sheet, name) === undefined ? { name, value: rollTrait(name, resolution.chance) } : [],
    );
    const bare = { ...sheet, stats: [...sheet.stats, ...rolled] };
    const learnt = names.map((name, place) => {
      const base = baseOf(bare, name) ?? 1;
      return [name, Math.min(MAX_AT_START, Math.max(base, SPREAD[place] ?? base + HOBBY_POINTS))];
    });
    const forgotten = names.length ? sheet.stats.flatMap(({ name }) => (isSkill(name) ? [[name, null]] : [])) : [];
    const stats = Object.fromEntries([...rolled.map(({ name, value }) => [name, value]), ...forgotten, ...learnt]);
    resolution.emit(...edit.decide(resolution.context, { ...given, who, stats, reason: "" }, resolution.chance));
    for (const item of items) {
      const { name, count = 1 } = splitCount(item);
      const now = resolution.now(sheet);
      if (!findNamed(now.items, name)) resolution.emit(itemChange(now, name, count, ""));
    }
  },
});

const hasSkills = ({ stats }: Sheet): boolean => stats.some(({ name }) => isSkill(name));

export const menus: CharacterMenus = {
  offers: ({ turn }, sheet) =>
    isDraft(sheet, turn) && !hasSkills(sheet) ? [{ label: percentileText.rollUp, path: "new", primary: true }] : [],
  open({ turn }, sheet, path) {
    const [, skills] = Object.entries(OCCUPATIONS).find(([name]) => name === path) ?? [];
    if (skills) return { action: investigator.name, input: { skills: skills.split(",") }, next: "done" };
    if (path !== "new")
      return { lines: [path === "done" ? percentileText.rolledUp : percentileText.noLevels], options: [] };
    if (!isDraft(sheet, turn)) refuse(percentileText.notADraft(sheet.name));
    const options = Object.entries(percentileText.occupations).map(([name, label]) => ({ label, path: name }));
    return { lines: [percentileText.chooseOccupation], options };
  },
};

/** Someone who joins late brings their own investigator, and needs a GM only for more than a new one could have. */
export function draftNeedsGm(_context: ActionContext, { draft }: Sheet, after: Sheet): boolean | undefined {
  if (!draft?.joinedAfter) return undefined;
  const { start } = draft;
  const { hp, maxHp, stats, resources, system } = start;
  const isTooHigh = ({ name, value }: Sheet["stats"][number]): boolean =>
    name === "Armour" ? value > 0 : value > (/^(?:EDU|Own Language)$/.test(name) ? 99 : MAX_AT_START);
  return (
    after.stats.some(isTooHigh) ||
    after.maxHp > Math.max(maxHp, derivedMaxHp(after) ?? 0) ||
    (valueFor(after, "SAN") ?? 0) > (valueFor(after, "POW") ?? MAX_AT_START) ||
    (valueFor(after, "MP") ?? 0) > (baseOf(after, "max MP") ?? 0) ||
    isBetter({ ...after, hp, maxHp, stats, resources, system }, start)
  );
}
