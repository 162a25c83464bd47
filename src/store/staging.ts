import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { z } from "zod";
import { move } from "../base/moves.js";
import type { Steps } from "../base/steps.js";
import { atOnce, mapSteps } from "../base/steps.js";
import { refuse } from "../text/refusal.js";
import { storeText } from "../text/store.js";
import { tryLock } from "./lock.js";

const PREFIX = ".building-";
/** While this file is locked, the process that made the staging folder is still at work. */
const LOCK_FILE = "lock";
/** Lists the moves that are under way, with paths relative to the staging folder. */
const JOURNAL_FILE = "moves.jsonl";

const moveSchema = z.tuple([z.string(), z.string()]);
export type Move = z.infer<typeof moveSchema>;

export interface Staging {
  /** New files are built in this empty folder. */
  folder: string;
  /** Makes all of the moves in order or none, even across a crash. No move may replace a file. */
  moveTogether(moves: Move[]): void;
  /** Does the same in steps, for a long list. */
  movingTogether(moves: Move[]): Steps<void>;
}

const isPresent = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Resolves the links in the folders above a path, which need not exist. */
function realPlace(path: string): string {
  const parent = dirname(path);
  return join(existsSync(parent) || parent === path ? realpathSync(parent) : realPlace(parent), basename(path));
}

function undoMoves(staging: string, within?: string): void {
  const journal = join(staging, JOURNAL_FILE);
  if (!existsSync(journal)) return;
  // A line that was cut short is dropped. No move had begun by then.
  const lines = readFileSync(journal, "utf8").split("\n").slice(0, -1);
  const moves = lines.map((line) => moveSchema.parse(JSON.parse(line)).map((path) => resolve(staging, path)) as Move);
  const firstNotMade = moves.findIndex(([, to]) => !isPresent(to));
  const isAllowed = (path: string): boolean => !within || realPlace(path).startsWith(realpathSync(within) + sep);
  for (const [from, to] of (firstNotMade < 0 ? moves : moves.slice(0, firstNotMade)).reverse())
    if (!isPresent(from) && isAllowed(from) && isAllowed(to)) move(to, from);
  rmSync(journal);
}

function* moving(staging: string, moves: Move[]): Steps<void> {
  const journal = join(staging, JOURNAL_FILE);
  const lines = yield* mapSteps(moves, (paths) => `${JSON.stringify(paths.map((path) => relative(staging, path)))}\n`);
  writeFileSync(journal, lines.join(""), { flush: true });
  try {
    yield* mapSteps(moves, ([from, to]) => move(from, to));
    rmSync(journal);
  } finally {
    undoMoves(staging);
  }
}

/**
 * Takes back the moves that a crash interrupted in a folder's stagings, and deletes those. Says whether one is still in
 * use. A folder that is not ours alone must give `within`. Nothing outside it is moved, and only what has our lock goes.
 */
export function clearStagings(parent: string, within?: string): boolean {
  let isInUse = false;
  for (const entry of existsSync(parent) ? readdirSync(parent, { withFileTypes: true }) : []) {
    if (!entry.isDirectory() || !entry.name.startsWith(PREFIX)) continue;
    const staging = join(parent, entry.name);
    if (within && !existsSync(join(staging, LOCK_FILE))) continue;
    const lock = tryLock(join(staging, LOCK_FILE));
    isInUse ||= !lock;
    if (!lock) continue;
    try {
      undoMoves(staging, within);
    } finally {
      lock.release();
    }
    rmSync(staging, { recursive: true, force: true });
  }
  return isInUse;
}

/** Gives the work a hidden folder inside `parent`, which must be on the same disk as whatever it moves. */
export async function withStaging<T>(parent: string, work: (staging: Staging) => Promise<T>): Promise<T> {
  mkdirSync(parent, { recursive: true });
  const staging = mkdtempSync(join(parent, PREFIX));
  const lock = tryLock(join(staging, LOCK_FILE)) ?? refuse(storeText.inUse);
  try {
    const folder = join(staging, "new");
    mkdirSync(folder, { mode: 0o700 });
    const movingTogether = (moves: Move[]): Steps<void> => moving(staging, moves);
    return await work({ folder, movingTogether, moveTogether: (moves) => atOnce(movingTogether(moves)) });
  } finally {
    // The lock is kept while the files go, so that nothing else starts to clear them.
    const isFinished = !existsSync(join(staging, JOURNAL_FILE));
    if (isFinished) await rm(join(staging, "new"), { recursive: true, force: true }).catch(() => undefined);
    lock.release();
    if (isFinished) rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  }
}
