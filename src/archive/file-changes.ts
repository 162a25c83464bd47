import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { timeStamp } from "../base/moves.js";
import { inSlices } from "../base/steps.js";
import type { Campaign } from "../campaign/campaign.js";
import { LayerFolder, reloadFolders } from "../campaign/layer.js";
import { installedAt } from "../campaign/skills/load.js";
import { clearStagings, type Move, withStaging } from "../store/staging.js";
import type { Table } from "../table/table.js";
import { archiveText } from "../text/archive.js";
import { refuse } from "../text/refusal.js";
import { assertWithinLimits, type Files, KEPT_FOLDER, listingFiles, resolveCampaignPath } from "./paths.js";
import { validateOnCopy, writeFiles } from "./validate.js";

const MAX_KEPT_REVISIONS = 20;

type Digests = Map<string, string>;

export interface Revision {
  /** Only the paths whose contents changed are listed. */
  written: string[];
  replaced: Files;
  /** The campaign was loaded from a copy, and has only the problems that the change brought. */
  validated: Campaign;
}

export function digestOf(data: Buffer | string | undefined): string {
  return data === undefined ? "none" : createHash("sha256").update(data).digest("base64url").slice(0, 16);
}

export function contentsOf(folder: string, path: string): Buffer | undefined {
  const file = join(folder, resolveCampaignPath(folder, path));
  return existsSync(file) ? readFileSync(file) : undefined;
}

/** Takes back a change to a campaign's files that a crash cut short. */
export function undoUnfinishedChanges(folder: string): void {
  clearStagings(join(folder, KEPT_FOLDER), folder);
}

async function pruneKeptCopies(kept: string): Promise<void> {
  const copies = readdirSync(kept).filter((name) => /^\d/.test(name));
  for (const name of copies.sort().slice(0, -MAX_KEPT_REVISIONS))
    await rm(join(kept, name), { recursive: true, force: true });
}

/**
 * Plans moves under the table's lock and makes them while its files are held as they were, so that no turn reads half of a change.
 * The plan is given a folder for new files, and one to keep the old ones in.
 */
async function changeFiles(table: Table, plan: (incoming: string, copy: string) => Promise<Move[]>): Promise<void> {
  const kept = join(table.folder, KEPT_FOLDER);
  const layer = LayerFolder.of({ kind: "campaign", root: table.folder });
  await withStaging(kept, ({ folder, movingTogether }) =>
    table.commit({
      decide: async () => layer.change(movingTogether(await plan(folder, join(kept, timeStamp())))),
      write: reloadFolders,
    }),
  );
  await pruneKeptCopies(kept);
}

/** Validates files, then puts all of them in place or none. `expected` holds the digests that their author saw. */
export async function applyFileChanges(table: Table, files: Files, expected: Digests = new Map()): Promise<Revision> {
  const { folder } = table;
  const revision: Revision = {
    written: [],
    replaced: new Map(),
    validated: await validateOnCopy(table.env.layers, files),
  };
  await changeFiles(table, async (incoming, copy) => {
    await writeFiles(incoming, files);
    // Through a link, two paths can lead to one place.
    const moves = new Map<string, Move[]>();
    for (const [path, data] of files) {
      await yieldToEventLoop();
      const before = contentsOf(folder, path);
      if (before?.equals(data)) continue;
      const place = resolveCampaignPath(folder, path);
      const keep: Move[] = before ? [[join(folder, place), join(copy, place)]] : [];
      moves.set(place, [...keep, [join(incoming, path), join(folder, place)]]);
      if (before) revision.replaced.set(place, before);
      revision.written.push(path);
    }
    for (const [path, digest] of expected)
      if (digestOf(contentsOf(folder, path)) !== digest) refuse(archiveText.changed(path));
    return [...moves.values()].flat();
  });
  return revision;
}

/** Moves one of a campaign's listed files or folders to the kept copies, and returns the removed files. */
export async function removeFiles(table: Table, path: string): Promise<Files> {
  const { folder } = table;
  const files: Files = new Map();
  await changeFiles(table, async (_, copy) => {
    const { sizes, installerLinks } = await inSlices(listingFiles(folder));
    const isRemoved = (file: string): boolean => `${file}/`.startsWith(`${path}/`);
    const removed = [...sizes].filter(([file]) => isRemoved(file));
    if (!removed.length) refuse(archiveText.changed(path));
    assertWithinLimits(removed.map(([, size]) => size));
    for (const [file] of removed) files.set(file, await readFile(join(folder, file)));
    const leftBehind = installerLinks.filter((link) => !isRemoved(link) && isRemoved(installedAt(link) ?? ""));
    return [path, ...leftBehind].map((one) => [join(folder, one), join(copy, one)]);
  });
  return files;
}
