import { z } from "zod";
import { clip } from "../base/strings.js";
import { boardSchema } from "./board/board.js";
import { purseSchema } from "./coins.js";
import { declarationSchema, pauseSchema, roundsSchema } from "./combat/schema.js";
import { checkSchema, combatantSchema, consentRequestSchema, deadlineSchema } from "./event-schema.js";
import { findNamed, personKey, thingKey } from "./names.js";
import { isCalled, MAX_NAME_LENGTH, type Sheet, type SheetId, sheetIdSchema, sheetSchema } from "./sheet.js";

export const MAX_CHARACTERS = 50;
export const MAX_MONSTERS = 60;

const fightSchema = z.object({
  id: z.string(),
  round: z.int(),
  /** The highest initiative comes first. */
  order: z.array(combatantSchema),
  current: sheetIdSchema,
  /** This creature's turn was the last to end. */
  last: sheetIdSchema.optional(),
  ...roundsSchema.shape,
  board: boardSchema.optional(),
  pause: pauseSchema.optional(),
  /** These calls came early, and wait for their makers' turns. */
  declared: z.array(declarationSchema).optional(),
});
export type Fight = z.infer<typeof fightSchema>;

export const stateSchema = z.object({
  sheets: z.array(sheetSchema).default([]),
  /** The party keeps these coins in common. */
  purse: purseSchema.default({}),
  /** The clock counts minutes of game time since the story began. */
  clock: z.int().default(0),
  /** The soonest comes first. */
  deadlines: z.array(deadlineSchema).default([]),
  /** Others can join the latest rest until someone plays on. */
  rest: z.object({ turn: z.int(), kind: z.string(), minutes: z.int(), sleepers: z.array(sheetIdSchema) }).optional(),
  fight: fightSchema.optional(),
  /** Records the latest turn that had attacks outside a tracked fight, and who made or received them. */
  untrackedFight: z.object({ turn: z.int(), fighters: z.array(sheetIdSchema) }).optional(),
  /** These changes wait for someone's consent. */
  requests: z.array(consentRequestSchema).default([]),
  /** These rolls wait for their player. */
  checks: z.array(checkSchema).default([]),
  /** The party's gains from the world in the latest turns are counted in the smallest coin. */
  gains: z.array(z.object({ turn: z.int(), amount: z.number() })).default([]),
});
export type GameState = z.infer<typeof stateSchema>;

export const EMPTY_STATE: GameState = stateSchema.parse({});

export function sheetById<T extends { id: SheetId }>({ sheets }: { sheets: T[] }, id?: SheetId): T | undefined {
  return sheets.find((sheet) => sheet.id === id);
}

type Called = Pick<Sheet, "name" | "aliases">;

/** Finds the sheet that has or had a name, in either script. No other sheet may take that name. */
export function holderOf<T extends Called>({ sheets }: { sheets: T[] }, name: string): T | undefined {
  const holders = sheets.filter((sheet) => isCalled(sheet, name));
  return findNamed(holders, name) ?? holders[0];
}

/** Resolves a name that a person or the DM gave, however it is spaced and a monster's in the plural, if one sheet fits. */
export function sheetByName<T extends Called & Pick<Sheet, "kind">>(
  state: { sheets: T[] },
  name: string,
): T | undefined {
  const [only, another] = state.sheets.filter((one) =>
    isCalled(one, name, one.kind === "monster" ? thingKey : personKey),
  );
  return holderOf(state, name) ?? (another ? undefined : only);
}

/** Finds the one sheet whose first or last name this is. */
export function sheetByPartOfName<T extends Called>({ sheets }: { sheets: T[] }, part: string): T | undefined {
  const [only, another] = sheets.filter(({ name }) => {
    const words = name.split(/[\s·・‧•]+/);
    return [words[0], words.at(-1)].some((word = "") => /\p{L}/u.test(word) && personKey(word) === personKey(part));
  });
  return another ? undefined : only;
}

/** Lists the sheets that the table has met. */
export function knownSheets({ sheets }: GameState): Sheet[] {
  return sheets.filter(({ hidden }) => !hidden);
}

/** Lists the monsters that a GM has hidden, and that the table has not met since. */
export function behindScreen({ sheets }: GameState): Sheet[] {
  return sheets.filter(({ hidden, hiddenByGm }) => hidden && hiddenByGm);
}

/** Returns the first free name among "Rat", "Rat 2", "Rat 3" and so on. `numbered` starts at "Rat 1". */
export function firstFreeName(base: string, isFree: (name: string) => boolean, numbered = false): string {
  for (let n = 1; ; n++) {
    const name = n === 1 && !numbered ? base : `${clip(base, MAX_NAME_LENGTH - 4)} ${n}`;
    if (isFree(name)) return name;
  }
}

/** A short rest can run on into a long one, which everyone may then take. */
export const lengthens = (kind: string, rest: { kind: string }): boolean => kind === "long" && rest.kind !== "long";
