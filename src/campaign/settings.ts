import { z } from "zod";
import { clip, plainKey, yesOrNo } from "../base/strings.js";
import { parseMoment } from "../game/calendar.js";
import { type Currency, DEFAULT_CURRENCY, findCoin, parseMoney, worth } from "../game/coins.js";
import { findNamed } from "../game/names.js";
import type { Sheet } from "../game/sheet.js";
import type { GameSystem, Rules } from "../game/system.js";
import { SYSTEMS } from "../systems/index.js";
import { because, causeOf } from "../text/errors.js";
import { inEach, listOf } from "../text/language.js";
import { problemText, settingText } from "../text/problems.js";
import { refuse } from "../text/refusal.js";
import { amountSchema, currencySchema } from "./currency.js";
import { knownKey } from "./header.js";
import type { Report } from "./problem.js";
import { parseCharacter, readFound } from "./sheets/reading.js";

export interface Settings {
  title?: string;
  /** The party is in this part of the adventure until the DM names another. */
  opening?: string;
  /** The language is as the author named it, or else as their writing shows. */
  language?: string;
  /** The role is given by its name or its id. */
  gmRole?: string;
  defaultSheet: Sheet;
  rules: Rules;
  /** With a human DM, a GM's messages are the narration. */
  dm: "model" | "human";
  pace: "live" | "mention" | "rounds";
  /** At the `rounds` pace, the DM waits this long for everyone. */
  deadlineMs: number;
  /** If this is false, a line such as `!r 1d20` is left to another bot. */
  typedCommands: boolean;
}

/** Lists every key of a CLAUDE.md's header. A test keeps docs/writing.md in line with it. */
export const SETTINGS: Record<string, { description: string; example: string }> = {
  title: { description: "The campaign's name, for the chronicle.", example: "The Drowned Bell" },
  system: { description: "The rules that the engine enforces.", example: SYSTEMS[0].name },
  dm: { description: "Who narrates: the model, or a human GM.", example: "human" },
  language: { description: "The language that the DM and the cards use.", example: "English" },
  coins: { description: "Each coin, and its worth in the smallest.", example: "{ crown: 20, penny: 1 }" },
  default_sheet: { description: "The sheet of a new character.", example: "{ hp: 10, coins: 2 sp }" },
  gm_role: { description: "The name or id of the Discord role whose members are GMs.", example: "Game Master" },
  limits: {
    description: "The most money that the party may gain in one turn without a GM.",
    example: "{ gain_per_turn: 100 gp }",
  },
  opening: {
    description: "The file, or the part of one, in which the adventure begins.",
    example: "mill.pdf.md#The Ford",
  },
  start_time: { description: "The day and the hour at which the story begins.", example: "day 1 18:00" },
  pace: { description: "When the DM answers: live, mention or rounds.", example: "rounds" },
  deadline: {
    description: "How long a round waits for everyone, and a fight for a turn, from 1 second to 30 days.",
    example: "12h",
  },
  typed_commands: { description: "Whether to answer lines such as !r, or leave them to another bot.", example: "off" },
  ...Object.fromEntries(SYSTEMS.flatMap(({ settings = {} }) => Object.entries(settings))),
};

export const SETTING_KEYS = Object.keys(SETTINGS);

export interface SettingsSource {
  header: Record<string, unknown>;
  report: Report;
}

const HOUR_MS = 3_600_000;
const UNITS: [RegExp, number][] = [
  [/^(s|secs?|seconds?|秒[鐘钟]?)$/, 1000],
  [/^(m|mins?|minutes?|分[鐘钟]?)$/, 60_000],
  [/^(h|hrs?|hours?|[個个]?小?[時时])$/, HOUR_MS],
  [/^(d|days?|天|日)$/, 24 * HOUR_MS],
  [/^(w|weeks?|[週周])$/, 168 * HOUR_MS],
];

const words = z.coerce.string().trim().min(1, "is empty").max(100, "is longer than 100 characters");
const scalar = z.union([z.string(), z.number()], "must be one value").pipe(words as z.ZodType<string, string | number>);
const mapping = z.record(z.string(), z.unknown(), "must be keys with values, each written as key: value");
const paceSchema = scalar
  .transform(plainKey)
  .pipe(z.enum(["live", "mention", "rounds"], "must be live, mention or rounds"));
const switchSchema = z.unknown().transform((given) => yesOrNo(String(given)) ?? refuse(settingText.onOrOff));
const dmSchema = scalar.transform(plainKey).pipe(z.enum(["model", "human"], "must be model or human"));
const roleSchema = scalar.transform((role) => role.replace(/^<@&(\d+)>$|^@/, "$1"));
const durationSchema = scalar
  .transform((given) => {
    let total = 0;
    const rest = plainKey(given).replace(/(\d+(?:\.\d+)?) ?(\p{L}+) ?/gu, (_, count: string, unit: string) => {
      total += Number(count) * (UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN);
      return "";
    });
    return rest ? Number.NaN : Math.round(total);
  })
  .refine((ms) => ms >= 1000 && ms <= 720 * HOUR_MS, because(settingText.duration));

function systemOf(given: unknown): GameSystem {
  const system = findNamed([...SYSTEMS], scalar.parse(given));
  if (!system) refuse(settingText.oneOf(listOf(SYSTEMS.map(({ name }) => name))));
  return system;
}

function gainLimitOf(limits: unknown, currency: Currency): number {
  const entries = Object.entries(mapping.parse(limits));
  const unknownEntry = entries.find(([key]) => !knownKey(key, ["gain_per_turn", "gain"]));
  if (unknownEntry) refuse(settingText.unknownKey(clip(unknownEntry[0], 40)));
  const amount = scalar.parse(entries[0]?.[1]);
  if (/^0+(\s*\p{L}+)?$/u.test(amount)) return 0;
  return amountSchema.safeParse(amount).data ?? worth(parseMoney(amount, currency));
}

/** Later sources override earlier ones, key by key. A bad value is reported, and the one before it stands. */
export function mergeSettings(sources: SettingsSource[]): Settings {
  const setting = <T>(key: string, parse: (given: unknown) => T): T | undefined => {
    let value: T | undefined;
    for (const { header, report } of sources) {
      const given = Object.entries(header).findLast(([written]) => knownKey(written, [key]))?.[1];
      if (given === undefined || given === null || given === "") continue;
      try {
        value = parse(given);
      } catch (error) {
        const cause = causeOf(error);
        const clause = inEach((locale) => cause[locale].replace(/[.。]$/, ""));
        report("error", problemText.badSetting(key, clause, SETTINGS[key]?.example ?? ""));
      }
    }
    return value;
  };
  for (const { header, report } of sources) {
    for (const key of Object.keys(header).filter((written) => !knownKey(written, SETTING_KEYS)))
      report("warning", problemText.notASetting(key, listOf(SETTING_KEYS)));
  }
  const system = setting("system", systemOf) ?? SYSTEMS[0];
  const currency = setting("coins", (given) => currencySchema.parse(given)) ?? system.currency ?? DEFAULT_CURRENCY;
  const gold = findCoin("gold", currency) ?? currency[0];
  const gainLimit = setting("limits", (given) => gainLimitOf(given, currency)) ?? 100 * (gold?.value ?? 1);
  const own = SYSTEMS.flatMap((owner) =>
    Object.entries(owner.settings ?? {}).flatMap(([key, { schema }]) => {
      const value = setting(key, (given) => {
        if (owner !== system) refuse(settingText.needsSystem(owner.name));
        return schema.parse(plainKey(scalar.parse(given)));
      });
      return value === undefined ? [] : [[key, value]];
    }),
  );
  const start = setting("start_time", (given) => parseMoment(scalar.parse(given)).minutes);
  const rules = { system, currency, gainLimit, start, settings: Object.fromEntries(own) };
  return {
    title: setting("title", (given) => scalar.parse(given)),
    opening: setting("opening", (given) => z.string().max(500).parse(given)),
    language: setting("language", (given) => scalar.parse(given)),
    gmRole: setting("gm_role", (given) => roleSchema.parse(given)),
    dm: setting("dm", (given) => dmSchema.parse(given)) ?? "model",
    pace: setting("pace", (given) => paceSchema.parse(given)) ?? "live",
    deadlineMs: setting("deadline", (given) => durationSchema.parse(given)) ?? 24 * HOUR_MS,
    typedCommands: setting("typed_commands", (given) => switchSchema.parse(given)) ?? true,
    rules,
    defaultSheet:
      setting("default_sheet", (given) => readFound({ character: mapping.parse(given) }, rules).sheet) ??
      parseCharacter({ hp: 10, coins: findCoin("sp", currency) ? "2 sp" : 20 }, rules),
  };
}
