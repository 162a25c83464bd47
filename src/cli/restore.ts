import { existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { timeStamp } from "../base/moves.js";
import { messageOf } from "../base/strings.js";
import { idAt } from "../discord/api.js";
import { ChannelFolders } from "../hosting/folders.js";
import { erasuresAfter, hasHistory, isLeftover, keepUp } from "../hosting/upkeep.js";
import { Backup, checksum, isDatabase, REPLACED_FOLDER } from "../store/backup.js";
import { contentMoves, dropUnfinished, takeOver } from "../store/backup-swap.js";
import { STATE_FILE } from "../store/campaign-store.js";
import type { Lock } from "../store/lock.js";
import { PEOPLE_FILE, PeopleStore } from "../store/people-store.js";
import { SERVER_FILE, ServerStore } from "../store/server-store.js";
import { isDamage } from "../store/sqlite.js";
import { clearStagings, type Move, type Staging, withStaging } from "../store/staging.js";
import { familyOf } from "../terminal/branch-folders.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { Config } from "./config.js";

/** This locates a campaign's folder within a backup. Its path ends in a slash. */
interface SavedFolder {
  path: string;
  channel?: string;
}

function campaignsIn({ folder, paths, manifest }: Backup): SavedFolder[] {
  const all = [...paths, ...Object.keys(manifest.failed)];
  const matching = (pattern: RegExp): string[] => [...new Set(all.flatMap((path) => pattern.exec(path)?.[0] ?? []))];
  const bound = matching(/^campaigns\/[^/]+\//).flatMap((server) => {
    const folders = new ChannelFolders(join(folder, server));
    return folders.channels().map((channel) => ({ channel, path: `${server}${basename(folders.of(channel) ?? "")}/` }));
  });
  return [...bound, ...matching(/^terminal\/(branches-of-[^/]+\/)?[^/]+\/(?=state\.db$)/).map((path) => ({ path }))];
}

/** Skips all earlier messages, which were answered in the story that is being replaced. */
function markAllRead(serverFolder: string, channels: (store: ServerStore) => string[]): void {
  let store: ServerStore | undefined;
  try {
    store = new ServerStore(serverFolder);
    for (const channel of channels(store)) store.updateIndex(channel, "last_read", idAt(Date.now()));
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new Error(
      `${join(serverFolder, SERVER_FILE)} is damaged. Stop the bot, move that file away, and restore again.`,
    );
  } finally {
    store?.close();
  }
}

/** Returns the folder of the server that a backup's path belongs to, if it belongs to one. */
function serverFolderOf(home: string, path: string): string | undefined {
  const [server] = /^campaigns\/[^/]+(?=\/)/.exec(path) ?? [];
  return server && join(home, server);
}

/** Lists the folders whose records of erasures bear on a campaign's: its server's, and its family's in the terminal. */
function recordsFor(home: string, path: string): string[] {
  const folders = [familyOf(resolve(home, path)).branches, serverFolderOf(home, path) ?? []].flat();
  return folders.filter((folder) => erasuresAfter(folder).length);
}

function eraseAgain(copy: string, records: string[]): void {
  for (const peopleFolder of records) keepUp({ layers: { campaign: copy }, peopleFolder, isRestored: true });
}

/** A part of the backup is first copied into a new folder inside `near`, which is on the disk where it will stay. */
interface Part {
  path: string;
  near: string;
  /** Returns nothing if the part need not be restored. */
  stage(folder: string): Promise<Staged | undefined>;
}

interface Staged {
  /** A running bot must let go of this folder. */
  campaign?: string;
  /** Nothing that was said here until now is played. */
  channel?: string;
  /** What is replaced goes here. */
  kept?: string;
  /** This is called at the last moment. */
  moves(): Move[];
}

/** Restores a file outside any campaign. An existing database is kept, since a server's holds the money spent. */
function filePart(backup: Backup, home: string, path: string, stamp: string): Part {
  const [target, name, near] = [join(home, path), basename(path), serverFolderOf(home, path) ?? home];
  const stage: Part["stage"] = async (folder) => {
    const found = lstatSync(target, { throwIfNoEntry: false });
    const wanted = backup.manifest.files[path];
    if (found && (isDatabase(path) || !wanted || (found.isFile() && (await checksum(target)) === wanted))) return;
    const story = `${dirname(path)}/${STATE_FILE}`;
    const records = name === STATE_FILE || isLeftover(name) ? recordsFor(home, `${dirname(path)}/`) : [];
    if (records.length && isLeftover(name) && (story in backup.manifest.files || existsSync(join(home, story)))) return;
    const copy = join(folder, name);
    await backup.extract(path, copy, target);
    if (name === SERVER_FILE) markAllRead(folder, (store) => store.index().map(({ channel }) => channel));
    if (name === STATE_FILE) eraseAgain(folder, records);
    const kept = join(statSync(near).dev === statSync(home).dev ? home : near, REPLACED_FOLDER, stamp);
    const moves = (): Move[] => {
      // A running bot may have made it meanwhile.
      if (isDatabase(path) && existsSync(target)) return [];
      // SQLite would replay a log that a lost database left behind into this one.
      const replaced = found ? [""] : isDatabase(path) && existsSync(`${target}-wal`) ? ["-wal"] : [];
      return [...replaced.map((end): Move => [target + end, join(kept, path + end)]), [copy, target]];
    };
    return { kept: found && kept, moves };
  };
  return { path, near, stage };
}

function campaignPart(backup: Backup, home: string, { path, channel }: SavedFolder, stamp: string): Part {
  const parent = dirname(join(home, path));
  const named = (channel && new ChannelFolders(parent).of(channel)) || resolve(home, path);
  const campaign = existsSync(named) ? realpathSync(named) : undefined;
  const folder = campaign ?? named;
  const stage: Part["stage"] = async (incoming) => {
    const lost = Object.keys(backup.manifest.failed).find((one) => `${one}/`.startsWith(path));
    if (lost) throw new Error(`${lost} could not be copied when the backup was made.`);
    for (const file of backup.paths.filter((one) => one.startsWith(path)))
      await backup.extract(file, join(incoming, file.slice(path.length)), join(folder, file.slice(path.length)));
    const isPlayed = existsSync(join(incoming, STATE_FILE));
    if (isPlayed) dropUnfinished(incoming);
    if (isPlayed || hasHistory(incoming)) eraseAgain(incoming, recordsFor(home, path));
    const kept = campaign && join(dirname(folder), REPLACED_FOLDER, `${basename(folder)}-${stamp}`);
    const swap = (): Move[] =>
      kept ? [...contentMoves(folder, kept), ...contentMoves(incoming, folder)] : [[incoming, folder]];
    return { campaign, kept, channel, moves: swap };
  };
  return { path, near: dirname(folder), stage };
}

/** Works like `withStaging` for several folders at once. */
function withStagings<T>(
  [parent, ...others]: string[],
  work: (stagings: Map<string, Staging>) => Promise<T>,
  made = new Map<string, Staging>(),
): Promise<T> {
  if (!parent) return work(made);
  clearStagings(parent, parent);
  return withStaging(parent, (staging) => withStagings(others, work, made.set(parent, staging)));
}

/** Stages every part, and then moves them all into place as one change, whose journal is in the home folder. */
async function restoreParts(home: string, parts: Part[]): Promise<void> {
  const ready = new Map<string, Staged>();
  const attempt = (path: string, work: () => Promise<unknown>): Promise<unknown> =>
    work().catch((error: unknown) => {
      console.error(`Not restored, and left as it was: ${path}: ${messageOf(error)}`);
      ready.delete(path);
      process.exitCode = 1;
    });
  await withStagings([...new Set([home, ...parts.map(({ near }) => near)])], async (stagings) => {
    for (const { path, near, stage } of parts) {
      await attempt(path, async () => {
        const staged = await stage(mkdtempSync(join(stagings.get(near)?.folder ?? near, "part-")));
        if (staged) ready.set(path, staged);
      });
    }
    const locks: Lock[] = [];
    const hold = async ({ campaign }: Staged): Promise<unknown> => campaign && locks.push(await takeOver(campaign));
    try {
      await Promise.all([...ready].map(([path, staged]) => attempt(path, () => hold(staged))));
      for (const [path, { channel }] of ready)
        if (channel) await attempt(path, async () => markAllRead(dirname(join(home, path)), () => [channel]));
      stagings.get(home)?.moveTogether([...ready.values()].flatMap((staged) => staged.moves()));
    } finally {
      for (const lock of locks) lock.release();
    }
  });
  for (const [path, { kept }] of ready)
    if (kept || path.endsWith("/")) console.log(`Restored ${path}.${kept ? ` What it replaced is in ${kept}.` : ""}`);
}

/** Verifies all that it will use before it changes anything. A part that cannot be made ready stops no other. */
export async function restore(config: Config, source: string, options: { channel?: string }): Promise<void> {
  const { TAVERNKEEP_HOME: home } = config;
  const backup = await Backup.open(resolve(source));
  const saved = campaignsIn(backup);
  const channel = options.channel?.trim();
  const chosen = saved.filter((one) => channel === undefined || one.channel === channel);
  if (channel !== undefined && !chosen.length) refuse(verbatim(`This backup has no campaign for channel ${channel}.`));
  const within = (campaigns: SavedFolder[], file: string): boolean =>
    campaigns.some(({ path }) => file.startsWith(path));
  const others = backup.paths.filter((file) =>
    channel === undefined
      ? !within(saved, file)
      : chosen.some(({ path }) => [SERVER_FILE, PEOPLE_FILE].some((name) => file === `${dirname(path)}/${name}`)),
  );
  const faults = await backup.faults([...others, ...backup.paths.filter((file) => within(chosen, file))]);
  if (faults.length)
    refuse(
      verbatim(
        `Nothing was restored, because the backup is not sound. --channel restores one campaign.\n${faults.join("\n")}`,
      ),
    );
  mkdirSync(home, { recursive: true, mode: 0o700 });
  clearStagings(home);
  const isPeople = (path: string): boolean => basename(path) === PEOPLE_FILE;
  for (const path of others.filter(isPeople)) PeopleStore.merge(join(backup.folder, path), dirname(join(home, path)));
  const stamp = timeStamp();
  const files = others.flatMap((path) => (isPeople(path) ? [] : filePart(backup, home, path, stamp)));
  // A server's lost index comes back first, because its channels are marked as read in it.
  const isIndex = ({ path }: Part): boolean => basename(path) === SERVER_FILE;
  await restoreParts(home, files.filter(isIndex));
  const campaigns = chosen.map((campaign) => campaignPart(backup, home, campaign, stamp));
  await restoreParts(home, [...files.filter((part) => !isIndex(part)), ...campaigns]);
  if (!process.exitCode) console.log(`Restored from the backup of ${backup.manifest.madeAt}.`);
}
