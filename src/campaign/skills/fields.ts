import { z } from "zod";
import { clip, oneLine, plainKey, yesOrNo } from "../../base/strings.js";
import type { Locale, Text } from "../../text/language.js";
import { problemText } from "../../text/problems.js";
import { type HeaderKeys, knownKey } from "../header.js";
import type { Report } from "../problem.js";
import { ALL_ARGUMENTS, commandName, type Skill } from "./skill.js";

const MAX_DESCRIPTION_LENGTH = 1536;
const MAX_ARGUMENTS = 25;
/** Skills written for other tools lack `private`, so a path such as `memory/<name>/` marks them as private. */
const KEEPS_PERSONAL_FILES = /(?<![\w-])memory\/(?:[<{[$]|[^\s/]{1,64}\/)/;
const METADATA_KEYS = ["narrate", "private", "party"];

const flag = z.preprocess((given) => yesOrNo(String(given)) ?? given, z.boolean()).optional();
const words = z.string().transform(oneLine).catch("");
const namedObject = z.object({ name: z.string() }).transform(({ name }) => name);
const names = z.union([
  z.string().transform((list) => list.split(/[\s,，、[\]<>]+/)),
  z.array(z.union([z.string(), z.number().transform(String), namedObject])),
]);

const fieldsSchema = z.object({
  name: words,
  description: words,
  when_to_use: words,
  "argument-hint": words,
  arguments: names.default([]),
  "disable-model-invocation": flag,
  "user-invocable": flag,
  narrate: flag,
  private: flag,
  party: flag,
});

export const SKILL_HEADER_KEYS: HeaderKeys = {
  keys: [...Object.keys(fieldsSchema.shape), "metadata"],
  prose: ["name", "description", "when_to_use", "argument-hint"],
};

function textIn(metadata: unknown, field: string): string | undefined {
  const given = Object.entries(metadata ?? {}).find(([key]) => plainKey(key) === plainKey(field))?.[1];
  return typeof given === "string" ? given : undefined;
}

/** Takes each Chinese version from `metadata`, as in `description-zh-TW`, and falls back to the header's own. */
function translated(metadata: unknown, field: string, words: string): Text {
  const inScript = (locale: Locale): string => textIn(metadata, `${field}-${locale}`) ?? words;
  return { en: words, "zh-TW": inScript("zh-TW"), "zh-CN": inScript("zh-CN") };
}

type Fields = Omit<Skill, "aliases" | "fileRoot" | "folder" | "file" | "body" | "scripts" | "lineProblems">;

/** A flag that cannot be read keeps the skill from loading, because a guess could make a private one public. */
export function skillFields(header: Record<string, unknown>, body: string, report: Report): Fields | undefined {
  const { metadata } = header;
  const isMisshapen = typeof metadata === "string" || Array.isArray(metadata);
  if (isMisshapen && METADATA_KEYS.some((key) => JSON.stringify(metadata).toLowerCase().includes(key))) {
    report("error", problemText.badMetadata());
    return undefined;
  }
  const fromMetadata = Object.entries(metadata ?? {}).map(([key, value]) => [knownKey(key, METADATA_KEYS), value]);
  const parsed = fieldsSchema.safeParse({ ...header, ...Object.fromEntries(fromMetadata) });
  for (const { path } of parsed.error?.issues ?? [])
    report("error", path[0] === "arguments" ? problemText.badArguments() : problemText.badFlag(String(path[0])));
  if (!parsed.success) return undefined;
  const fields = parsed.data;
  const firstLine = /[^\s#].*/.exec(body)?.[0] ?? "";
  const placeholders = fields.arguments
    .map((name) => name.trim().replace(/^\$/, ""))
    .filter(Boolean)
    .slice(0, MAX_ARGUMENTS);
  const argumentNames: string[] = [];
  for (const [i, placeholder] of placeholders.entries()) {
    let name = commandName(placeholder);
    for (let n = i + 1; !name || argumentNames.includes(name); n++) name = `argument-${n}`;
    argumentNames.push(name);
  }
  const description = clip(oneLine(`${fields.description || firstLine} ${fields.when_to_use}`), MAX_DESCRIPTION_LENGTH);
  const argumentHint = clip(fields["argument-hint"], 200) || undefined;
  const forEachOption = (field: string): [string, string][] =>
    (argumentNames.length ? argumentNames : [ALL_ARGUMENTS]).flatMap((name): [string, string][] => {
      const given = textIn(metadata, `${field}-${name}`)?.trim();
      return given ? [[name, clip(given, MAX_DESCRIPTION_LENGTH)]] : [];
    });
  return {
    name: fields.name,
    description,
    argumentHint,
    shown: {
      name: translated(metadata, "name", ""),
      description: translated(metadata, "description", description),
      hint: argumentHint ? translated(metadata, "argument-hint", argumentHint) : undefined,
      options: new Map(forEachOption("hint").map(([name, hint]) => [name, translated(metadata, `hint-${name}`, hint)])),
    },
    choices: new Map(forEachOption("choices")),
    argumentNames,
    placeholders,
    userInvocable: fields["user-invocable"] ?? true,
    modelInvocable: !fields["disable-model-invocation"],
    narrate: fields.narrate ?? true,
    private: fields.private ?? KEEPS_PERSONAL_FILES.test(body),
    party: fields.party ?? false,
  };
}
