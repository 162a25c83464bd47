import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { destination, symbols } from "pino";
import { copyCampaignFiles, installFolder } from "../archive/install.js";
import { log } from "../base/log.js";
import { starterFor, templateFolder, templateNames } from "../campaign/templates.js";
import { clearStagings } from "../store/staging.js";
import { play as playInTerminal } from "../terminal/play.js";
import { type Locale, localeOf, verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { Config } from "./config.js";
import { stopRequested } from "./exit.js";
import { gameIn, isFolder } from "./folders.js";
import { createHost } from "./host.js";

/** A folder is played in place. A template, which is part of the package, is played as a copy in the home folder. */
async function folderFor(given: string | undefined, home: string, locale: Locale): Promise<string> {
  const folderGiven = given && isFolder(given);
  const template = templateFolder(folderGiven ? basename(resolve(given)) : (given ?? starterFor(locale)));
  if (folderGiven && !(template && realpathSync(template) === realpathSync(given))) return gameIn(given);
  if (!template)
    refuse(verbatim(`There is no folder or template named "${given}". The templates: ${templateNames().join(", ")}.`));
  const copy = join(home, "terminal", basename(template));
  if (!existsSync(copy)) await installFolder(copy, (aside) => copyCampaignFiles(template, aside));
  return copy;
}

export async function play(config: Config, given?: string): Promise<void> {
  const stopped = stopRequested();
  const host = createHost(config);
  // The game needs the screen, so the log goes to a file.
  Object.assign(log, { [symbols.streamSym]: destination({ dest: join(host.home, "terminal.log"), sync: true }) });
  const locale = localeOf(Intl.DateTimeFormat().resolvedOptions().locale);
  const folder = await folderFor(given, host.home, locale);
  const parent = dirname(realpathSync(folder));
  clearStagings(parent, parent);
  await playInTerminal(host, folder, locale, stopped);
  // A command that was cut short must not keep the process alive, but a slow reader gets all that was written.
  process.stdout.write("", () => process.exit());
}
