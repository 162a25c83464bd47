import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import type { Steps } from "../base/steps.js";
import { mapSteps } from "../base/steps.js";
import { clip, plainKey } from "../base/strings.js";
import { kitText, partText } from "../text/adventures.js";
import { listOf } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { frontMatterOf, PARTY_FILE } from "./material.js";
import type { Problem } from "./problem.js";

// A kit is a folder that was made for Claude Code, and may count on more than Markdown.

const MAX_NAMED = 6;
const MAX_SAMPLED = 100;
const MAX_KIT_FILES = 20_000;
/** Only this much of a file is looked at. */
const HEAD_BYTES = 200_000;
export const PLUGIN_FILE = ".claude-plugin/plugin.json";

/** A kit is given by its paths, private ones included, and the start of each file's text. */
export interface Kit {
  paths: string[];
  headOf(path: string): string;
}

export const kitOf = (files: Map<string, Buffer>, others: string[] = []): Kit => ({
  paths: [...files.keys(), ...others],
  headOf: (path) => files.get(path)?.toString("utf8", 0, HEAD_BYTES) ?? "",
});

/** Looks at a folder on the host's own behalf. It follows no link, and no text of it is ever shown. */
export function kitIn(folder: string): Kit {
  const paths: string[] = [];
  for (const folders = [""]; folders.length && paths.length < MAX_KIT_FILES; ) {
    const parent = folders.shift() ?? "";
    for (const entry of attempt(() => readdirSync(join(folder, parent), { withFileTypes: true }), [])) {
      const path = posix.join(parent, entry.name);
      if (entry.isFile()) paths.push(path);
      else if (entry.isDirectory() && !/^(\.(?!claude|agents).*|node_modules|venv)$/.test(entry.name))
        folders.push(path);
    }
  }
  const read = (file: string): string => (statSync(file).size > HEAD_BYTES * 10 ? "" : readFileSync(file, "utf8"));
  return { paths, headOf: (path) => attempt(() => read(join(folder, path)).slice(0, HEAD_BYTES), "") };
}

/** What cannot be opened is reported when the campaign is loaded. */
function attempt<T>(work: () => T, otherwise: T): T {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

const GAME_MARK =
  /^(.*?\/)??(?:(?:claude|agents)(?:\.local)?(?: ?\(\d+\)|_\d)?\.md(?:\.txt)?$|tavernkeep-history\.jsonl$|\.claude\/|\.agents\/|\.claude-plugin\/plugin\.json$)/i;
const BOILERPLATE = /(^|\/)(\.|(readme|licen[cs]e|changelog|contributing)[^/]*$)/i;

/** Lists the outermost folders that hold a game, each with its final slash. */
export function gameFoldersOf({ paths }: Kit): string[] {
  const skills = new Set(paths.flatMap((path) => /^.*\/(?=skill\.md$)/i.exec(path)?.[0] ?? []));
  const marked = paths.flatMap((path) => (GAME_MARK.test(path) ? (GAME_MARK.exec(path)?.[1] ?? "") : []));
  // Many programs keep a state.json, so it marks only a folder that holds everything.
  const party = paths.flatMap((path) => /^(.*\/)?(?=state\.json$)/i.exec(path)?.[0] ?? []).slice(0, MAX_SAMPLED);
  marked.push(...party.filter((folder) => paths.every((path) => path.startsWith(folder))));
  // What a skill brings with it is no game.
  const isInSkill = (folder: string): boolean =>
    [...skills].some((skill) => folder.startsWith(skill) && folder !== skill);
  const folders = [...new Set(marked)].filter((folder) => !isInSkill(folder));
  const depthOf = (folder: string): number => folder.split("/").length;
  const least = Math.min(...folders.map(depthOf));
  return folders.filter((folder) => depthOf(folder) === least);
}

/** Finds the one folder to play, if any. Notes that link to each other are a vault, whatever one of its folders holds. */
export function gameFolderOf(kit: Kit): string | undefined {
  const games = gameFoldersOf(kit);
  const isOutside = (path: string): boolean => !games.some((game) => path.startsWith(game));
  const notes = kit.paths.filter((path) => path.endsWith(".md") && isOutside(path) && !isBoilerplate(path));
  if (notes.slice(0, MAX_SAMPLED).some((path) => /\[\[\S/.test(kit.headOf(path)))) return undefined;
  if (games.length > 1) refuse(kitText.severalGames(listOf(games.slice(0, MAX_NAMED).map((game) => clip(game, 100)))));
  return games[0];
}

export const isBoilerplate = (path: string): boolean => BOILERPLATE.test(path);

const isInstruction = (path: string): boolean =>
  /(^|\/)(claude(\.local)?|agents|skill)\.md$|^(\.claude\/)?(commands|rules)\/.*\.md$/i.test(path);
const isSettings = (path: string): boolean => /^(\.claude\/)?settings[^/]*\.json$/.test(path) || path === PLUGIN_FILE;

const SCRIPT = /\.(sh|bash|zsh|py|rb|pl|ps1|bat|cmd|exe|[cm]?[jt]s)$/i;
const SHELL_COMMAND = /^[ \t]*```(bash|sh|shell|zsh|powershell)\b|`(bash|python3?|node|uv run|npx)\s/m;
const SAVE_FILE =
  /(^|\/)(save(s|d|[_-]?games?)?|存[檔档]|(game|world|story|campaign|session)[_-](state|log))(\/[^.]|[_-]?\d*\.(md|json|ya?ml|txt)$)|(?<!(^|\/)(state|server))\.(db|sqlite3?|sav)$/i;
/** What a text says to write to state.json, the DM does with its tools. */
const SAVING =
  /\b(?:save|write|update|append)s?\b[^\n.]{0,60}?(?:[\w>}-]\.(?:md|json|ya?ml)\b|\bsaves?\/)(?<!\bstate\.json)/i;
const SHEET_PLACE =
  /(^|[/ _-])(characters?|party|pcs?|players?|pregens?|heroes|investigators?|sheets?)([/ _.-]|$)|角色|人物卡|[調调]查[員员]|玩家/i;
const NO_SHEET =
  /npc|non-player|monster|bestiar|template|schema|example|fixture|srd|rules|模板|[範范]本|^(\.|skills\/|docs\/|commands\/|agents\/|state\.json$)/i;
const HIT_POINTS =
  /(?:\b(?:hp|hit.?points?|max_?hp|hp_?max|health|baseHitPoints)|生命值?|[體体]力)[^\p{L}\d]{1,30}(?:(?:current|max|maximum|value)[^\p{L}\d]{1,12})?\d/iu;
const CLASS_FIELD = /(?:^[^\p{L}\n]{0,9}|")(?:class(?:es)?|occupation|[職职][業业])["*]*\s?[:：]/imu;
/** A text that is longer is an adventure with a character in it. */
const MAX_SHEET_LENGTH = 30_000;

function isSheet(path: string, { headOf }: Kit): boolean {
  if (!/\.(md|txt|json|ya?ml)$/i.test(path) || NO_SHEET.test(path) || isInstruction(path)) return false;
  const text = headOf(path);
  const isShort = text.length < MAX_SHEET_LENGTH || path.endsWith(".json");
  return isShort && HIT_POINTS.test(text) && (SHEET_PLACE.test(path) || CLASS_FIELD.test(text));
}

/** Lists the character sheets of a kit, apart from those that are named after someone in its state.json. */
export function* sheetsIn(kit: Kit): Steps<string[]> {
  const party = plainKey(kit.paths.includes(PARTY_FILE) ? kit.headOf(PARTY_FILE) : "");
  const isBooked = (path: string): boolean =>
    party.includes(`"${plainKey(posix.parse(path).name.replace(/[-_]/g, " "))}"`);
  return (yield* mapSteps(kit.paths, (path) => (isSheet(path, kit) && !isBooked(path) ? [path] : []))).flat();
}

type Part = Exclude<keyof typeof partText, "sheets">;

/** Each row is a kind of part that does nothing here, and how a file shows that it is or needs one. */
const PARTS: Record<Part, (file: { path: string; orders: string; settings: string }, kit: Kit) => boolean> = {
  scripts: ({ path }, { headOf }) => SCRIPT.test(path) || (!posix.extname(path) && headOf(path).startsWith("#!")),
  shell: ({ orders }) => SHELL_COMMAND.test(orders),
  subagents: ({ path, orders }, { headOf }) =>
    /^\.claude\/agents\/.*\.md$/.test(path) ||
    (/^agents\/.*\.md$/.test(path) && /^description:/m.test(headOf(path))) ||
    /^context:\s*fork/m.test(frontMatterOf(orders)),
  hooks: ({ path, orders, settings }) =>
    /^(\.claude\/hooks\/|hooks\/hooks\.json$)/.test(path) ||
    /"hooks"\s*:/.test(settings) ||
    /^hooks:/m.test(frontMatterOf(orders)),
  mcp: ({ path, orders, settings }) =>
    /(^|\/)\.?mcp\.json$/.test(path) || /"mcpServers"|\bmcp__\w/.test(orders + settings),
  saves: ({ path, orders }) => SAVING.test(orders) || (SAVE_FILE.test(path) && !/^\.|(templates?|tests?)\//.test(path)),
};

/** Says what of a kit will not work here, and what happens in its place. */
export function* kitProblems(kit: Kit): Steps<Problem[]> {
  const found = new Map<keyof typeof partText, string[]>((Object.keys(PARTS) as Part[]).map((kind) => [kind, []]));
  let runByEngine = "";
  for (const path of kit.paths) {
    const orders = isInstruction(path) ? kit.headOf(path).replace(/\r\n?/g, "\n") : "";
    const file = { path, orders, settings: isSettings(path) ? kit.headOf(path) : "" };
    for (const [kind, isOne] of Object.entries(PARTS)) if (isOne(file, kit)) found.get(kind as Part)?.push(path);
    runByEngine += orders.match(/(?:!`|^[ \t]*)run .*js\b/gm)?.join() ?? "";
    yield;
  }
  found.set("scripts", found.get("scripts")?.filter((path) => !runByEngine.includes(posix.basename(path))) ?? []);
  found.set("sheets", yield* sheetsIn(kit));
  return [...found].flatMap(([kind, paths]): Problem[] => {
    const named = [
      ...paths.slice(0, MAX_NAMED),
      ...(paths.length > MAX_NAMED ? [`… +${paths.length - MAX_NAMED}`] : []),
    ];
    return paths.length ? [{ file: named.join(", "), severity: "warning", ...partText[kind]() }] : [];
  });
}
