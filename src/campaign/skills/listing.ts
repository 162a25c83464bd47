import { clip } from "../../base/strings.js";
import type { Skill } from "./skill.js";

const MAX_LISTING_BYTES = 8000;
/** Descriptions are cut to each of these lengths in turn, until all skills fit. */
const DESCRIPTION_LENGTHS = [1536, 1024, 600, 400, 250, 160, 100, 70, 50, 35, 24, 16, 11];
const SHORTENED_NOTE = 'Shortened. Read "skills/" for every skill in full.';

const markedName = (skill: Skill): string =>
  skill.private ? `${skill.name} [private, only in a whisper]` : skill.name;

export function listingLine(skill: Skill): string {
  const { argumentHint, placeholders, description } = skill;
  const hint = placeholders.join(" ") || argumentHint;
  return `${markedName(skill)}${hint ? ` (${hint})` : ""}: ${description}`;
}

/** Lists the skills for the DM. To fit, it shortens descriptions, then drops them, then drops outer layers' names. */
export function listingOf(all: Skill[]): string {
  const skills = all.filter((skill) => skill.modelInvocable);
  const fits = (lines: string[]): boolean => Buffer.byteLength(lines.join("\n")) <= MAX_LISTING_BYTES;
  const whole = skills.map(listingLine);
  if (fits(whole)) return whole.join("\n");
  for (const cut of DESCRIPTION_LENGTHS) {
    // Bundled skills stay whole, because they are few and the DM must go on using these everyday verbs.
    const lines = skills.map((skill) =>
      skill.fileRoot.kind === "bundle" ? listingLine(skill) : `${markedName(skill)}: ${clip(skill.description, cut)}`,
    );
    if (fits([...lines, SHORTENED_NOTE])) return [...lines, SHORTENED_NOTE].join("\n");
  }
  const lines = skills.filter(({ fileRoot }) => fileRoot.kind === "bundle").map(listingLine);
  let room = MAX_LISTING_BYTES - Buffer.byteLength([...lines, SHORTENED_NOTE].join("\n"));
  for (const { name, fileRoot } of skills) {
    const bytes = Buffer.byteLength(name) + 1;
    if (fileRoot.kind === "bundle" || bytes > room) continue;
    lines.push(name);
    room -= bytes;
  }
  return [...lines, SHORTENED_NOTE].join("\n");
}
