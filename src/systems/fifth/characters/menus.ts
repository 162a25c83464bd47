import { isDeepStrictEqual } from "node:util";
import { capitalised } from "../../../base/strings.js";
import type { Sheet } from "../../../game/sheet.js";
import type { ActionContext, CharacterMenus, Menu, MenuOption } from "../../../game/system.js";
import { buildText } from "../../../text/fifth-characters.js";
import { joinTexts, type Text } from "../../../text/language.js";
import { Refusal, refuse } from "../../../text/refusal.js";
import { tableText } from "../../../text/table.js";
import { withoutSecretSpells } from "../content/library.js";
import { totalLevel } from "../creature.js";
import { ABILITIES } from "../entries.js";
import { CLASS_NAMES, fullRaceNamed, raceNames } from "../origins.js";
import { recordOf } from "../record.js";
import { listed, shown, titleOf } from "../words.js";
import { scoreLine } from "./card.js";
import { type Character, poolName } from "./picks.js";
import { PICKS, type Pick, type Pool, placed, spellList } from "./pools.js";
import { characterFor } from "./rebuild.js";
import { increasesOf, unmetRequirement } from "./scores.js";
import { allowedLevel, characterOf, mayPrepare, settledOf } from "./standing.js";

// A path is its menu's name and the choices so far, joined by colons.

type Step = ReturnType<CharacterMenus["open"]>;
type Page = (context: ActionContext, sheet: Sheet, chosen: string[]) => Step;

const OPTIONS_ON_PAGE = 20;

const named = (name: string | Text): Text => {
  const label = typeof name === "string" ? shown(name) : name;
  return { ...label, en: capitalised(label.en) };
};
const option = (label: Text, ...path: (string | number)[]): MenuOption => ({ label, path: path.join(":") });
const back = (...path: (string | number)[]): MenuOption => option(buildText.menu.back, ...path);
const change = (input: object): Step => ({ action: "character", input, next: "choices" });
const built = (sheet: Sheet): Character => characterOf(sheet) ?? refuse(tableText.lapsed);

const newCharacter: Page = (context, sheet, [race, taken, level]) => {
  if (settledOf(context, sheet)) return choices(context, sheet);
  if (!race) {
    const races = [...new Set(raceNames().flatMap((name) => fullRaceNamed(name) ?? []))];
    return { lines: [buildText.menu.race], options: races.map((name) => option(named(name), "new", name)) };
  }
  if (!taken) {
    const classes = CLASS_NAMES.map((name) => option(named(name), "new", race, name));
    return { lines: [named(race), buildText.menu.class], options: [...classes, back("new")] };
  }
  if (level) return change({ race, class: taken, level: Number(level) });
  const highest = allowedLevel(context, sheet);
  const { build, scores } = characterFor(context, sheet, { race, class: taken, level: highest });
  const levels = Array.from({ length: highest }, (_, i) => highest - i).map((one) => ({
    ...option(buildText.menu.begin(one), "new", race, taken, one),
    primary: one === highest,
  }));
  return { lines: [titleOf(build), scoreLine(scores), buildText.allOpen], options: [...levels, back("new", race)] };
};

const hasEarnedLevel = (context: ActionContext, sheet: Sheet): boolean =>
  allowedLevel(context, sheet) > (sheet.level ?? 1);

const level: Page = (context, sheet, [taken, from]) => {
  const character = characterOf(sheet);
  if (!character) return newCharacter(context, sheet, []);
  // With no level earned, the action says what is missing. A button from an earlier level must not take another.
  if (taken && Number(from) !== sheet.level) refuse(tableText.lapsed);
  if (taken || !hasEarnedLevel(context, sheet)) return { action: "level_up", input: { class: taken }, next: "choices" };
  const { build, scores } = character;
  const own = build.classes.map(({ name }) => name);
  const others = CLASS_NAMES.filter(
    (name) => !own.includes(name) && !unmetRequirement(scores, { classes: [...build.classes, { name, level: 1 }] }),
  );
  const options = [...own, ...others].map((name) => ({
    ...option(named(name), "level", name, totalLevel(build)),
    primary: own.includes(name),
  }));
  return { lines: [titleOf(build), buildText.menu.level(totalLevel(build) + 1)], options };
};

interface Group {
  pick: Pick;
  pool: Pool;
  held: string[];
  /** These of its picks can be given up. */
  loose: string[];
  /** These can be taken. */
  free: string[];
}

/** Lists the pools in which something can be picked now. */
function groupsOf(context: ActionContext, sheet: Sheet): Group[] {
  const { build, scores } = built(sheet);
  const settled = settledOf(context, sheet)?.build;
  // Each new level lets a caster swap one spell.
  const swaps = settled
    ? totalLevel(build) - totalLevel(settled) - settled.spells.filter((one) => !build.spells.includes(one)).length
    : 0;
  return PICKS.flatMap((pick) => {
    const { placing } = placed(pick, build, scores, context.rules);
    return placing.pools.flatMap((pool) => {
      const held = placing.heldBy(pool);
      const isAllLoose = (pool.prepared && mayPrepare(context, sheet)) || (pool.name === "spells" && swaps > 0);
      const loose = held.filter((name) => isAllLoose || !settled?.[pick].includes(name));
      const free = pool.options.filter((name) => !build[pick].includes(name));
      return free.length && (loose.length || held.length < pool.count) ? { pick, pool, held, loose, free } : [];
    });
  });
}

const keyOf = ({ pool }: Group): string => `${pool.name} ${pool.of}`;

/** Picks go by their place among the pool's options, since a GM's names may be too long for a button. */
const pickFrom: Page = (context, sheet, [key, given, page = "0", taken]) => {
  const group = groupsOf(context, sheet).find((one) => keyOf(one) === key) ?? refuse(tableText.lapsed);
  const { pick, pool, held, loose, free } = group;
  const placeOf = (name: string): number => pool.options.indexOf(name);
  const hasRoom = held.length < pool.count;
  const out = given || (hasRoom ? "-" : loose.length === 1 ? String(placeOf(loose[0] ?? "")) : undefined);
  const title = buildText.labelled(poolName(pool), held.length ? listed(held) : buildText.nothing);
  const levels = new Map(pick === "spells" ? spellList(context.rules).map(({ name, level }) => [name, level]) : []);
  const paged = (names: string[], path: (name: string) => (string | number)[]): MenuOption[] => {
    const start = Number(page) * OPTIONS_ON_PAGE;
    const label = (name: string): Text =>
      levels.get(name) ? joinTexts([named(name), `(${levels.get(name)})`], " ") : named(name);
    const next = start + OPTIONS_ON_PAGE < names.length ? Number(page) + 1 : 0;
    return [
      ...names
        .slice(start, start + OPTIONS_ON_PAGE)
        .map((name) => option(label(name), "pick", keyOf(group), ...path(name))),
      ...(names.length > OPTIONS_ON_PAGE ? [option(buildText.menu.more, "pick", keyOf(group), out ?? "", next)] : []),
      back("choices"),
    ];
  };
  if (!out) return { lines: [title, buildText.menu.giveUp], options: paged(loose, (name) => [placeOf(name)]) };
  if (!taken)
    return {
      lines: [title, buildText.menu.take],
      options: paged(withoutSecretSpells(free, context.rules), (name) => [out, page, placeOf(name)]),
    };
  const [wanted, dropped] = [taken, out].map((place) => pool.options[Number(place)]);
  return change({ [pick]: `${wanted ?? refuse(tableText.lapsed)}${dropped ? `, -${dropped}` : ""}` });
};

/** Offers each point that can be moved to an ability from what is not settled yet. */
function raisesOf(context: ActionContext, sheet: Sheet): string[] {
  const settled = settledOf(context, sheet);
  const { build, scores } = built(sheet);
  if (settled && increasesOf(build) === increasesOf(settled.build)) return [];
  return ABILITIES.filter((ability) => {
    try {
      const after = characterFor(context, sheet, { abilities: `${ability} +1` }).scores;
      return !isDeepStrictEqual(after, scores) && ABILITIES.every((one) => after[one] >= (settled?.scores[one] ?? 0));
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  });
}

const abilities: Page = (context, sheet, [raised]) => {
  if (raised) return { action: "character", input: { abilities: `${raised} +1` }, next: "abilities" };
  const options = raisesOf(context, sheet).map((one) => option(joinTexts([shown(one), "+1"], " "), "abilities", one));
  return { lines: [scoreLine(built(sheet).scores), buildText.menu.raise], options: [...options, back("choices")] };
};

function choices(context: ActionContext, sheet: Sheet): Menu {
  const character = characterOf(sheet);
  if (!character) return { lines: [buildText.menu.waiting], options: [] };
  const settled = settledOf(context, sheet);
  const mayRaise = !settled || increasesOf(character.build) > increasesOf(settled.build);
  const options = [
    ...(hasEarnedLevel(context, sheet) ? [{ ...option(buildText.menu.levelUp, "level"), primary: true }] : []),
    ...(mayRaise ? [option(buildText.menu.abilities, "abilities")] : []),
    ...groupsOf(context, sheet).map((group) => option(named(poolName(group.pool)), "pick", keyOf(group))),
    ...(recordOf(sheet).kit || sheet.items.length ? [] : [option(buildText.menu.kit, "kit")]),
    ...(settled ? [] : [option(buildText.menu.startOver, "new")]),
  ];
  return { lines: [titleOf(character.build), options.length ? buildText.menu.ready : buildText.menu.settled], options };
}

const PAGES: Record<string, Page> = {
  new: newCharacter,
  level,
  choices,
  pick: pickFrom,
  abilities,
  kit: () => change({ equipment: "" }),
};

export const menus: CharacterMenus = {
  offers(context, sheet) {
    if (!characterOf(sheet)) return [{ ...option(buildText.menu.create, "new"), primary: true }];
    const { options } = choices(context, sheet);
    const levelling = options.filter(({ path }) => path === "level");
    return options.length > levelling.length ? [...levelling, option(buildText.menu.change, "choices")] : levelling;
  },
  open(context, sheet, path) {
    const [name = "", ...chosen] = path.split(":");
    return (Object.hasOwn(PAGES, name) ? PAGES[name] : undefined)?.(context, sheet, chosen) ?? refuse(tableText.lapsed);
  },
};
