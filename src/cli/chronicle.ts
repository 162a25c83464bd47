import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, extname, join, resolve, sep } from "node:path";
import { loadCampaign } from "../campaign/campaign.js";
import { nearestFamily } from "../chronicle/family.js";
import { findFormat, parseFormat } from "../chronicle/formats.js";
import { chronicleTitle } from "../chronicle/title.js";
import { writeChronicle } from "../chronicle/write.js";
import { readCampaign, STATE_FILE } from "../store/campaign-store.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { readConfig } from "./config.js";
import { isFolder, layersOf } from "./folders.js";

/** Of a campaign's own files, only an earlier chronicle may be replaced. */
function belongsToCampaign(path: string, folder: string): boolean {
  return (
    existsSync(path) &&
    realpathSync.native(path).startsWith(realpathSync.native(folder) + sep) &&
    !/\.(html|jsonl)$|chronicle\.md$/i.test(path)
  );
}

export async function chronicle(given: string, options: { format?: string; output?: string }): Promise<void> {
  const { output = "." } = options;
  const format = parseFormat(options.format ?? findFormat(extname(output)));
  const folder = resolve(given);
  if (!isFolder(folder)) refuse(verbatim(`There is no folder named "${given}".`));
  if (!existsSync(join(folder, STATE_FILE)))
    refuse(verbatim(`"${given}" has no ${STATE_FILE}. Name the folder of a campaign that has been played.`));
  const campaign = loadCampaign(layersOf(readConfig().TAVERNKEEP_HOME, folder));
  const { rules } = campaign.settings;
  const { name, data } = readCampaign(folder, (store) => {
    const { properties } = store;
    const locale = rules.locale ?? properties.get("locale") ?? "en";
    const options = { title: chronicleTitle(campaign, folder, properties), family: nearestFamily(properties), locale };
    return writeChronicle(store, { ...options, rules, currency: rules.currency }, format);
  });
  const path = resolve(isFolder(output) || /[\\/]$/.test(output) ? join(output, name) : output);
  if (belongsToCampaign(path, folder))
    refuse(verbatim(`"${output}" is one of the campaign's own files. Choose another name.`));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data);
  console.log(`Wrote ${path}`);
}
