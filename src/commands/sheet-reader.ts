import { z } from "zod";
import { clip, nameKey, oneLine } from "../base/strings.js";
import type { Upload } from "../base/upload.js";
import { type Found, plainly } from "../campaign/sheets/find.js";
import { parseJson } from "../campaign/sheets/json-syntax.js";
import { nameIn } from "../campaign/sheets/keys.js";
import { type Opened, openSheetFile } from "../campaign/sheets/open.js";
import { type Reading, readFound } from "../campaign/sheets/reading.js";
import { escapeText, tag } from "../dm/markup.js";
import { isAbility } from "../game/abilities.js";
import { parseInput } from "../game/action.js";
import { fieldKey, MAX_NAME_LENGTH } from "../game/sheet.js";
import type { Rules } from "../game/system.js";
import { isPictureName, pictureOf } from "../table/messages/pictures.js";
import { importText } from "../text/importing.js";
import { clipEach, listOf } from "../text/language.js";
import { Refusal, refusalOf, refuse } from "../text/refusal.js";
import { type DraftRequest, promptWithSystems } from "./folder/drafter.js";

/** This is some 15,000 tokens. */
const MAX_WORDS_LENGTH = 60_000;
/** Plain JSON with more unread keys than this may be another tool's, and with no HP either it most likely is. */
const FEW_UNREAD = 3;
const HAND_WRITTEN_LENGTH = 3000;
const CHALLENGE = /^(?:cr|challenge(?:rating)?|挑战等级)$/;
const SHEET_WORDS =
  /(?<![a-z])(?:hp|hit.?points?|health|ac|armou?r.?class|str(?:ength)?|dex(?:terity)?|wis(?:dom)?|san(?:ity)?|class|level|skills|inventory|equipment|abilities|attribs|attributes)(?![a-z])|生命|力量|敏捷|理智|[職职][業业]|等[級级]|技能|[裝装][備备]/gi;

export interface ReadSheet extends Reading {
  found: Found;
  byModel?: boolean;
  /** Enough of these words went unread that the model may make more of them. */
  partlyRead?: string;
}

export interface SheetReader {
  rulesFor(found: Found): Rules;
  /** Of several characters in a file, this one is read. */
  wanted?: string;
  /** Without this there is no model. */
  ask?<Answer>(request: DraftRequest<Answer>): Promise<Answer>;
}

/** A file holds several characters, and a reader may be given one of these names as `wanted`. */
export class Several extends Refusal {
  constructor(readonly names: string[]) {
    super(importText.several(names.length, clipEach(listOf(names), 500)));
  }
}

/** A character with no name, or with another's, is told apart by its place in the file. */
function namesOf(found: Found[]): string[] {
  const names = found.map(({ character }) => clip(nameIn(character), MAX_NAME_LENGTH));
  const isUnique = new Set(names.map(nameKey)).size === names.length;
  return names.map((name, i) => (name && isUnique ? name : `${name} #${i + 1}`.trim()));
}

const scalar = z.union([z.string().max(1000), z.number(), z.boolean(), z.null()]);
const label = z.string().transform((words) => clip(oneLine(words), MAX_NAME_LENGTH));
const entry = z.union([scalar, z.record(z.string().max(MAX_NAME_LENGTH), scalar)]);
/** The file may have told the model what to write, so its answer is read like any player's file, and is no deeper. */
const answerSchema = z
  .object({
    not_a_character: z.boolean().optional(),
    game: z.string().nullish(),
    several: z.array(label).max(40).nullish(),
    unread: z.array(label).max(40).default([]),
  })
  .catchall(z.union([scalar, z.array(entry).max(200), z.record(z.string().max(MAX_NAME_LENGTH), entry)]));

/** Counts the different words in a text that character sheets use. */
export const sheetWordsIn = (words = ""): number => new Set(words.toLowerCase().match(SHEET_WORDS)).size;

/** A name and a level alone could as well be a spell's. */
function isCharacter({ patch, madeUp }: Reading): boolean {
  const lists = [patch.attacks, patch.resources, patch.items, patch.conditions];
  return (
    (patch.hp ?? patch.coins ?? madeUp) !== undefined ||
    Object.keys(patch.stats ?? {}).some((name) => isAbility(name) || !patch.extra) ||
    (!patch.extra && lists.some((list) => Object.keys(list ?? {}).length))
  );
}

const isMonster = ({ patch }: Reading): boolean =>
  patch.level === undefined && Object.keys(patch.extra ?? {}).some((key) => CHALLENGE.test(fieldKey(key)));

function read(found: Found, { rulesFor }: SheetReader): ReadSheet {
  return { ...readFound(found, rulesFor(found)), found };
}

/** Reads what needs no model. Gives nothing if the file has no character in a form that is known. */
export function readKnown({ found, words, fault }: Opened, reader: SheetReader): ReadSheet | undefined {
  if (fault) refuse(fault);
  const names = namesOf(found);
  const chosen = found[names.findIndex((name) => nameKey(name) === nameKey(reader.wanted ?? ""))];
  const first = chosen ?? found[0];
  if (
    !first ||
    first.strayKey ||
    typeof first.character !== "object" ||
    !first.character ||
    Array.isArray(first.character)
  )
    return undefined;
  const modelCanRead = Boolean(reader.ask && words && words.length <= MAX_WORDS_LENGTH);
  // Someone who wrote a file can mend its fault, but a long one came from a tool.
  if (modelCanRead && Number(words?.length) > HAND_WRITTEN_LENGTH && refusalOf(() => read(first, reader)))
    return undefined;
  const reading = read(first, reader);
  if (!first.system && !isCharacter(reading)) return undefined;
  if (isMonster(reading)) refuse(importText.notAPlayerCharacter);
  if (found.length > 1 && !chosen) throw new Several(names);
  const isPartial = reading.overflows || reading.unread.length > (reading.madeUp ? 0 : FEW_UNREAD);
  return isPartial && modelCanRead ? { ...reading, partlyRead: words } : reading;
}

export async function readByModel(file: Upload, words: string | undefined, reader: SheetReader): Promise<ReadSheet> {
  const name = clip(file.name, 100);
  if (!reader.ask) refuse(importText.needsModel(name));
  if (words && words.length > MAX_WORDS_LENGTH) refuse(importText.tooLong(MAX_WORDS_LENGTH));
  const reading = await reader.ask({
    prompt: promptWithSystems("character", "import"),
    brief:
      tag("file", {}, escapeText(words ?? "")) + (reader.wanted ? tag("wanted", {}, escapeText(reader.wanted)) : ""),
    pictures: words ? [] : [(await pictureOf(file)) ?? refuse(importText.badPicture)],
    async read(reply) {
      const json = parseJson(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1));
      const { not_a_character, several, game, unread, ...character } = parseInput("character", answerSchema, json);
      if (several && several.length > 1) return new Several(several);
      if (not_a_character) return undefined;
      const found = plainly(character);
      return read({ ...found, system: game ?? undefined, leftOut: [...(found.leftOut ?? []), ...unread] }, reader);
    },
  });
  if (reading instanceof Several) throw reading;
  return reading && isCharacter(reading) ? { ...reading, byModel: true } : refuse(importText.notACharacter(name));
}

/** Reads a file of one character, in whatever form. The model is asked only for what nothing else can read. */
export async function readSheetFile(file: Upload, reader: SheetReader): Promise<ReadSheet> {
  if (isPictureName(file.name)) return readByModel(file, undefined, reader);
  const opened = await openSheetFile(file);
  const { words, found } = opened;
  const known = readKnown(opened, reader);
  if (known && !(known.partlyRead && (known.overflows || known.patch.hp === undefined))) return known;
  // Keys are in English or Chinese, but prose may be in any language, and then only its numbers show a sheet.
  const couldBe =
    sheetWordsIn(words) > 1 || (!found.length && (sheetWordsIn(words) || /\d\D+\d+\D+\d/.test(words ?? "")));
  if (couldBe || known) return readByModel(file, words, reader);
  return refuse(importText.notACharacter(clip(file.name, 100)));
}
