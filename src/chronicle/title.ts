import { basename, resolve } from "node:path";
import { clip } from "../base/strings.js";
import type { Campaign } from "../campaign/campaign.js";
import type { Properties } from "../store/properties.js";

const MAX_TITLE_LENGTH = 100;
const MAIN_FILE = /^(?:\.claude\/)?(?:claude|agents)\.md$/i;

/** Only the heading that the campaign's own main file opens with counts. A later one might give the plot away. */
function headingOf({ documents }: Campaign): string | undefined {
  const heading = /^# +(.+)/.exec(documents.find(({ name }) => MAIN_FILE.test(name))?.text ?? "")?.[1];
  const words = heading?.replace(/[*`#]/g, "").trim();
  return words && !MAIN_FILE.test(words) ? clip(words, MAX_TITLE_LENGTH) : undefined;
}

function folderTitle(folder: string): string {
  return basename(resolve(folder))
    .replace(/^\d{15,}/, "")
    .replace(/[-_]+/g, " ")
    .trim()
    .replace(/^\p{Ll}|(?<= )(?!(?:a|an|and|at|in|of|on|the|to)\b)\p{Ll}/gu, (letter) => letter.toUpperCase());
}

/** Joins the campaign's title and a branch's name. With neither, the folder's name serves. */
export function chronicleTitle(campaign: Campaign, folder: string, properties: Properties): string {
  const own = properties.get("lineage");
  const names = [campaign.settings.title ?? headingOf(campaign), own?.ancestors.length && own.name];
  return names.filter(Boolean).join(" · ") || folderTitle(folder) || "Tavernkeep";
}
