import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Layers } from "../campaign/files.js";
import { gameFolderOf, kitIn } from "../campaign/kit.js";
import { STATE_FILE } from "../store/campaign-store.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Returns the whole path of a campaign's folder that was given on the command line. */
export function campaignFolder(given: string): string {
  const folder = resolve(given);
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) refuse(verbatim(`There is no folder "${given}".`));
  if (!stats.isDirectory()) refuse(verbatim(`"${given}" is a file. Give the campaign's folder.`));
  return folder;
}

/** A kit may keep its game a few folders down. A folder that has been played is a game itself. */
export function gameIn(folder: string): string {
  const inner = existsSync(join(folder, STATE_FILE)) ? "" : gameFolderOf(kitIn(folder));
  if (inner) console.error(`The game is in ${join(folder, inner)}`);
  return inner ? resolve(folder, inner) : folder;
}

/** A folder inside a server's is read with that server's layer, wherever the home is. */
export function layersOf(home: string, campaign: string): Layers {
  const server = dirname(campaign);
  const isLive = /^\d+$/.test(basename(server)) && basename(dirname(server)) === "campaigns";
  return isLive ? { host: dirname(dirname(server)), server, campaign } : { host: home, campaign };
}
