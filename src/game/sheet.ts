import { z } from "zod";
import { nameKey } from "../base/strings.js";
import { purseSchema, worth } from "./coins.js";
import { findExact } from "./names.js";

export const MAX_NAME_LENGTH = 64;
export const MAX_NUMBER = 1_000_000_000;
export const MAX_ON_SHEET = { stats: 60, attacks: 20, resources: 30, items: 200, conditions: 20 } as const;
export type List = keyof typeof MAX_ON_SHEET;
export const LISTS = Object.keys(MAX_ON_SHEET) as List[];
export const MAX_ABOUT_LENGTH = 1000;
export const MAX_EXTRA_LENGTH = 8000;
const DRAFT_TURNS = 10;

/** A sheet keeps its id through every rename, rewind, branch and export. */
export type SheetId = string;
export const sheetIdSchema = z.string().min(1).max(40);

const name = z.string().min(1).max(MAX_NAME_LENGTH);

/** `bonus` is what is added to the attack's die, with its sign: "+2" or "+str+prof". */
export const attackSchema = z.object({ name, bonus: z.string(), damage: z.string() });
export const resourceSchema = z.object({ name, left: z.int(), max: z.int(), restoredBy: z.string().optional() });
/** This was gained in a whisper, and only its bearer's player and the DM know of it so far. */
const whispered = z.boolean().optional();
/** Only the campaign's game system reads this, with a schema of its own. */
export const systemPartSchema = z.record(z.string(), z.unknown());
export const conditionSchema = z.object({
  whispered,
  name,
  rounds: z.int().optional(),
  minutes: z.int().optional(),
  /** The condition ends when its bearer has HP again. */
  whileDown: z.boolean().optional(),
  /** It was gained in its bearer's own turn, so that turn does not count against its duration. */
  fresh: z.boolean().optional(),
  system: systemPartSchema.optional(),
});

/** Of the whole count, `whispered` many came from a whisper. */
const itemSchema = z.object({ name, count: z.int(), whispered: z.int().optional() });

export type Attack = z.infer<typeof attackSchema>;
export type Resource = z.infer<typeof resourceSchema>;
export type Condition = z.infer<typeof conditionSchema>;

/** Orders say how a creature fights when no person chooses for it. */
export const ordersSchema = z.object({
  stance: z.enum(["attack", "guard", "capture", "skirmish", "flee", "yield", "out"]).optional(),
  target: sheetIdSchema.optional(),
  /** It guards the feature or square that these words name. */
  post: z.string().optional(),
  fearless: z.boolean().optional(),
  /** Of the players, only this character's may command it. */
  owner: sheetIdSchema.optional(),
  /** Its turns wait for this character's player, or for a GM if this is "gm". */
  playedBy: sheetIdSchema.optional(),
  /** Maps a reaction to the option that is always taken, or to "never". */
  reactions: z.record(z.string(), z.string()).optional(),
});
export type Orders = z.infer<typeof ordersSchema>;

const finishedSheetSchema = z.object({
  id: sheetIdSchema,
  name,
  /** People and the DM go on using a name after a rename, so input may still give these. */
  aliases: z.array(z.string()).default([]),
  kind: z.enum(["character", "monster"]),
  /** This monster fights for the party. */
  ally: z.boolean().optional(),
  /** This monster was spawned in a whisper or by a GM, and the table has not met it yet. */
  hidden: z.boolean().optional(),
  /** It is no whisper's secret, so the GMs and the DM know of it. */
  hiddenByGm: z.boolean().optional(),
  /** This monster has left, and joins no fight unless it is named. */
  gone: z.boolean().optional(),
  orders: ordersSchema.optional(),
  /** The character has handed over coins or items, which a free edit must not bring back. */
  spent: z.boolean().optional(),
  hp: z.int().min(0),
  maxHp: z.int().min(1),
  tempHp: z.int().min(0).default(0),
  /** A character at 0 HP is only down, so death is recorded separately. */
  dead: z.boolean().default(false),
  defense: z.int().optional(),
  level: z.int().optional(),
  xp: z.int().optional(),
  purse: purseSchema.default({}),
  /** A monster came by this much of its purse unseen, so the table is not shown it if the monster is a companion. */
  secretCoins: z.int().optional(),
  stats: z.array(z.object({ name, value: z.int() })).default([]),
  attacks: z.array(attackSchema).default([]),
  items: z.array(itemSchema).default([]),
  conditions: z.array(conditionSchema).default([]),
  resources: z.array(resourceSchema).default([]),
  about: z.string().default(""),
  /** Imported keys that the engine has no rule for are kept here for the DM to read. */
  extra: z.record(z.string(), z.unknown()).default({}),
  system: systemPartSchema.optional(),
});

export const sheetSchema = finishedSheetSchema.extend({
  draft: z
    .object({
      /** The character was made after this turn had been played. */
      joinedAfter: z.int(),
      start: finishedSheetSchema,
    })
    .optional(),
});
export type Sheet = z.infer<typeof sheetSchema>;

export function isCalled(sheet: Pick<Sheet, "name" | "aliases">, wanted: string, keyOf = nameKey): boolean {
  const key = keyOf(wanted);
  return [sheet.name, ...sheet.aliases].some((known) => keyOf(known) === key);
}

/** Replaces or adds the entry of that name, or removes it if `entry` is undefined. */
export function withNamed<T extends { name: string }>(list: T[], wanted: string, entry: T | undefined): T[] {
  const old = findExact(list, wanted);
  const entries = entry ? [entry] : [];
  return old ? list.toSpliced(list.indexOf(old), 1, ...entries) : [...list, ...entries];
}

export const NUMBER_FIELDS = ["maxHp", "tempHp", "defense", "level", "xp"] as const;
export type NumberField = (typeof NUMBER_FIELDS)[number];

/** Turns lists of spellings, which are in Simplified Chinese as keys are, into a map from each to its meaning. */
export function meaningsOf<Meaning extends string>(spellings: Record<Meaning, string>): Map<string, Meaning> {
  const lists = Object.entries<string>(spellings);
  return new Map(lists.flatMap(([meaning, words]) => words.split(" ").map((word) => [word, meaning as Meaning])));
}

const FIELDS = meaningsOf<NumberField | "hp">({
  hp: "hp currenthp hpcurrent curhp hitpoints currenthitpoints health 生命 生命值 血量 体力 目前生命 当前生命",
  maxHp:
    "maxhp hpmax maximumhp maxhitpoints hitpointmaximum maxhealth 最大hp hp上限 最大生命 最大生命值 生命上限 生命值上限 最大血量 血量上限",
  tempHp: "temphp temporaryhp temporaryhitpoints 临时生命 临时生命值 临时hp",
  defense: "defense defence ac armorclass armourclass 防御 护甲等级",
  level: "level lvl lv 等级",
  xp: "xp exp experience experiencepoints 经验 经验值",
});

/** Normalises a key, so that `max_hp`, `maxHp` and `Max HP` compare equal. */
export function fieldKey(key: string): string {
  return nameKey(key).replace(/[\s_-]/g, "");
}

/** Finds which of the sheet's built-in numbers a word names, in any of its usual spellings. */
export function numberField(word: string): NumberField | "hp" | undefined {
  return FIELDS.get(fieldKey(word));
}

export const hasWhispered = ({ items, conditions }: Sheet): boolean =>
  [...items, ...conditions].some(({ whispered }) => whispered);

export function isStanding(sheet: Sheet): boolean {
  return sheet.hp > 0 && !sheet.dead;
}

/** A character is always there to be named, and a monster until it falls or leaves. */
export const isInScene = (sheet: Sheet): boolean => sheet.kind === "character" || (isStanding(sheet) && !sheet.gone);

/** The books hold on to a monster that is a friend of the party or carries anything. */
export function isWorthKeeping({ ally, items, purse }: Sheet): boolean {
  return Boolean(ally || items.length || worth(purse));
}

/** Makes a new player's character as a draft. A `lastTurn` above 0 means that they joined late. */
export function newCharacter(template: Sheet, id: SheetId, name: string, lastTurn = 0): Sheet {
  const start = { ...template, id, name, draft: undefined };
  return { ...start, draft: { joinedAfter: lastTurn, start } };
}

/** A draft also ends when the character is hurt, attacks, enters a fight or is declared finished. */
export function isDraft({ draft }: Sheet, turn: number): boolean {
  return draft !== undefined && turn <= draft.joinedAfter + DRAFT_TURNS;
}

/** An event refers to a sheet by its id, and keeps the name that it had then for display. */
export const subjectOf = ({ id, name }: Sheet): { sheetId: SheetId; who: string } => ({ sheetId: id, who: name });
