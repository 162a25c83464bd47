import { join, posix } from "node:path";
import type { Steps } from "../../base/steps.js";
import { clip } from "../../base/strings.js";
import type { GameSystem } from "../../game/system.js";
import { SYSTEMS } from "../../systems/index.js";
import { fileText } from "../../text/folder.js";
import { inEach, listOf } from "../../text/language.js";
import { type Fault, problemText } from "../../text/problems.js";
import { orRefusal, pathWithin, resolveWithin, shownName } from "../file-root.js";
import type { FolderScan } from "../folder-scan.js";
import { splitHeader } from "../header.js";
import { PLUGIN_FILE } from "../kit.js";
import { withoutComments } from "../markdown.js";
import { FileRefusal, type Problem, type Report } from "../problem.js";
import { missingInputs } from "./action-line.js";
import { parseBody } from "./body.js";
import { SKILL_HEADER_KEYS, skillFields } from "./fields.js";
import { commandName, type Skill } from "./skill.js";

const MAX_SKILLS = 1000;
const MAX_BODY_KB = 200;
/** If two skills share a name, the one in the earlier folder keeps it. */
const SKILL_FOLDERS = [".claude/skills", ".agents/skills", "skills"];
const COMMANDS_FOLDER = ".claude/commands";

interface Source {
  path: string;
  /** A skill takes this name from its folder, and an older command from its file. */
  nameOnDisk: string;
  isCommand?: boolean;
}

/** Maps the path of a link that `npx skills add` would make to the folder where it keeps the files. */
export function installedAt(path: string): string | undefined {
  return /^\.claude(\/skills\/[^/]+)$/.exec(path)?.[1]?.replace(/^/, ".agents");
}

function* sourcesIn(scan: FolderScan, parent: string, depth = 0): Generator<Source> {
  // A plain `skills` folder may be lore about characters' skills, which is no mistake.
  const report = (path: string): Report => (parent.startsWith(".") ? scan.reporter(path) : () => undefined);
  for (const { name, kind } of scan.list(parent)) {
    const folder = posix.join(parent, name);
    if (kind === "file" && /(?<!^readme)\.md$/i.test(name) && depth === 0)
      report(folder)("warning", problemText.needsFolder());
    // On Windows the installer's link is absolute, so it breaks when the campaign is moved.
    if (kind === "file" || (kind === "unusable" && scan.find(installedAt(folder) ?? ""))) continue;
    const path = scan.find(`${folder}/SKILL.md`);
    if (path) yield { path, nameOnDisk: name };
    if (path || depth) continue;
    // Collections sort their skills into a folder for each topic.
    const nested = [...sourcesIn(scan, folder, 1)];
    if (kind === "folder" && !nested.length) {
      const near = scan.list(folder).find((entry) => /^skill|\.md$/i.test(entry.name));
      const { cause, fix } = problemText.noSkillFile();
      report(folder)("warning", { cause, fix: near ? problemText.rename(near.name, "SKILL.md") : fix });
    }
    yield* nested;
  }
}

function* sourcesOf(scan: FolderScan): Generator<Source> {
  if (scan.fileRoot.kind === "bundle") return yield* sourcesIn(scan, "");
  for (const folder of SKILL_FOLDERS.flatMap((one) => scan.find(one) ?? [])) yield* sourcesIn(scan, folder);
  // Anywhere but in a plugin, a folder named `commands` may be lore, whose names the players must not see.
  for (const folder of scan.find(PLUGIN_FILE) ? [COMMANDS_FOLDER, "commands"] : [COMMANDS_FOLDER])
    for (const path of scan.markdownUnder(folder)) {
      const nameOnDisk = path.slice(folder.length + 1, -".md".length).replaceAll("/", ":");
      yield { path, nameOnDisk, isCommand: true };
    }
  const own = scan.fileRoot.kind === "campaign" && scan.find("SKILL.md");
  if (own) yield { path: own, nameOnDisk: "game" };
}

/** A layer is read once for campaigns of every system, and a line that suits one may not suit another. */
function lineProblemsIn(body: string, file: string, system: GameSystem): Problem[] {
  return parseBody(body, system).flatMap((part): Problem[] => {
    if (part.type === "shell") return [{ file, severity: "warning", ...problemText.shellLine(clip(part.line, 80)) }];
    if (part.type !== "action") return [];
    const missing = missingInputs(part);
    return missing.length
      ? [{ file, severity: "error", ...problemText.lineLacks(clip(part.line, 80), listOf(missing)) }]
      : [];
  });
}

/** Reads the scripts now, so that a running turn keeps them, and reports any that is missing. */
function loadScripts(scan: FolderScan, path: string, body: string): Skill["scripts"] {
  const report = scan.reporter(path);
  const scripts: Skill["scripts"] = new Map();
  for (const part of parseBody(body, SYSTEMS[0])) {
    if (part.type === "script" && !scripts.has(part.path)) {
      const within = orRefusal(() => pathWithin(scan.fileRoot, part.path, posix.dirname(path)));
      const found = within instanceof FileRefusal ? undefined : scan.find(within);
      const source = found ? scan.read(found) : undefined;
      const { cause, fix } = within instanceof FileRefusal ? within.why : fileText.missing;
      if (source !== undefined) scripts.set(part.path, source);
      else if (!found) report("error", problemText.badScript(clip(part.path, 80), cause, fix));
    }
  }
  return scripts;
}

function loadSkill(scan: FolderScan, { path, nameOnDisk, isCommand }: Source): Skill | undefined {
  const report = scan.reporter(path);
  const fail = (fault: Fault): undefined => void report("error", fault);
  const text = scan.read(path);
  const file = text === undefined ? undefined : splitHeader(text, SKILL_HEADER_KEYS, report);
  if (!file) return undefined;
  if (Buffer.byteLength(file.body) > MAX_BODY_KB * 1024) return fail(problemText.skillTooLarge(MAX_BODY_KB));
  const body = withoutComments(file.body).trim();
  const fields = skillFields(file.header, body, report);
  if (!fields) return undefined;
  if (!fields.description) return fail(problemText.emptySkill());
  const aliases = isCommand || !fields.name ? [nameOnDisk] : [fields.name, nameOnDisk];
  const name = aliases.map(commandName).find(Boolean);
  if (!name) return fail(problemText.badSkillName());
  return {
    ...fields,
    name,
    aliases,
    fileRoot: scan.fileRoot,
    folder: join(scan.fileRoot.root, posix.dirname(path)),
    file: shownName(scan.fileRoot, path),
    body,
    scripts: loadScripts(scan, path, body),
    lineProblems: new Map(
      SYSTEMS.map((system) => [system.name, lineProblemsIn(body, shownName(scan.fileRoot, path), system)]),
    ),
  };
}

function named(skill: Skill, name: string): Skill {
  const title = inEach((locale) => commandName(skill.shown.name[locale]) || name);
  return { ...skill, name, shown: { ...skill.shown, name: title } };
}

/** One layer's skills. A broken one is reported and stops no other. */
export function* loadSkills(scan: FolderScan): Steps<Skill[]> {
  const seen = new Set<unknown>();
  const loaded: { skill: Skill; source: Source }[] = [];
  for (const source of sourcesOf(scan)) {
    // `npx skills add` leaves each skill in .agents, and a link to it in .claude.
    const real = orRefusal(() => resolveWithin(scan.fileRoot, source.path));
    if (seen.has(real)) continue;
    if (seen.add(real).size > MAX_SKILLS) {
      scan.reporter(source.path)("error", problemText.tooManySkills(MAX_SKILLS));
      break;
    }
    const skill = loadSkill(scan, source);
    if (skill) loaded.push({ skill, source });
    yield;
  }
  // A copied folder often keeps the original's header, so the skill whose folder matches the name keeps it.
  const rank = ({ skill, source }: (typeof loaded)[number]): number =>
    source.isCommand ? 2 : Number(skill.name !== commandName(source.nameOnDisk));
  const skills = new Map<string, Skill>();
  for (const { skill, source } of loaded.sort((a, b) => rank(a) - rank(b))) {
    const rival = skills.get(skill.name);
    const name = rival ? commandName(source.nameOnDisk) : skill.name;
    const isFree = name !== "" && !skills.has(name);
    if (isFree) skills.set(name, named(skill, name));
    if (rival && (isFree || rival.body !== skill.body)) {
      const fault = isFree
        ? problemText.skillRenamed(rival.file, skill.name, name)
        : problemText.skillUnused(rival.file, skill.name);
      scan.reporter(source.path)("warning", fault);
    }
  }
  return [...skills.values()];
}
