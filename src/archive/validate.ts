import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { inSlices, mapSteps } from "../base/steps.js";
import { clip } from "../base/strings.js";
import { type Campaign, loadInSlices } from "../campaign/campaign.js";
import type { Layers } from "../campaign/files.js";
import type { Problem } from "../campaign/problem.js";
import { archiveText } from "../text/archive.js";
import { inEach, linesOf, type Text, verbatim } from "../text/language.js";
import { fileLabel, problemText } from "../text/problems.js";
import { refuse } from "../text/refusal.js";
import { copyCampaignFiles } from "./install.js";
import { assertWithinLimits, type Files, listingFiles, resolveCampaignPath } from "./paths.js";

export const MAX_PROBLEMS_SHOWN = 20;

function describe({ file, severity, cause, fix }: Problem): Text {
  const what = problemText.about(fileLabel(file), cause);
  return inEach((locale) => clip(`${severity === "error" ? "❌" : "⚠️"} ${what[locale]} → ${fix[locale]}`, 800));
}

export function problemLines(problems: Problem[]): Text[] {
  const worstFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const lines = worstFirst.slice(0, MAX_PROBLEMS_SHOWN).map(describe);
  return problems.length > lines.length ? [...lines, verbatim(`… +${problems.length - lines.length}`)] : lines;
}

export function assertNoErrors(problems: Problem[]): void {
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length) refuse(archiveText.rejected(linesOf(problemLines(errors))));
}

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [path, data] of files) {
    const target = join(folder, resolveCampaignPath(folder, path));
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, data);
  }
}

/**
 * Loads a copy of a campaign with the files in place, and returns it with only the problems that they brought. Refuses
 * if any is an error. `layers` has no campaign for a folder that does not exist yet.
 */
export async function validateOnCopy(layers: Layers, files: Files): Promise<Campaign> {
  const { campaign: folder } = layers;
  const placeOf = (path: string): string => (folder ? resolveCampaignPath(folder, path) : path);
  const placed: Files = new Map(await inSlices(mapSteps(files, ([path, data]) => [placeOf(path), data] as const)));
  const sizes = folder ? (await inSlices(listingFiles(folder))).sizes : new Map<string, number>();
  for (const [path, data] of placed) sizes.set(path, data.length);
  assertWithinLimits([...sizes.values()]);
  const copy = await realpath(await mkdtemp(join(tmpdir(), "tavernkeep-")));
  try {
    if (folder) await copyCampaignFiles(folder, copy);
    const aside = { ...layers, campaign: copy };
    const known = new Set((await loadInSlices(aside)).problems.map((problem) => describe(problem).en));
    await writeFiles(copy, placed);
    const campaign = await loadInSlices(aside);
    const validated = {
      ...campaign,
      problems: campaign.problems.filter((problem) => !known.has(describe(problem).en)),
    };
    assertNoErrors(validated.problems);
    return validated;
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
