import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { Layers } from "../campaign/files.js";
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

/** A folder inside a server's is read with that server's layer, wherever the home is. */
export function layersOf(home: string, campaign: string): Layers {
  const server = dirname(campaign);
  const isLive = /^\d+$/.test(basename(server)) && basename(dirname(server)) === "campaigns";
  return isLive ? { host: dirname(dirname(server)), server, campaign } : { host: home, campaign };
}
