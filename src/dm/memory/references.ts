import { inSlices } from "../../base/steps.js";
import { workerPool } from "../../base/workers.js";
import type { Campaign } from "../../campaign/campaign.js";
import { lister } from "../../campaign/files.js";
import { isBook, isMaterial } from "../../campaign/material.js";
import type { Findings, RulesReader } from "../../game/rulebook.js";
import type { Rules } from "../../game/system.js";
import type { ReferenceQuery, ReferenceResults } from "./references-worker.js";

/** The indexes live in one thread, and go with it once nobody has searched for six hours. */
const search = workerPool<ReferenceQuery, ReferenceResults>("dm/memory/references-worker", {
  maxThreads: 1,
  tasksPerThread: 1000,
  idleTimeout: 6 * 3_600_000,
});

/** Finds the best passages of a campaign's material, or for a player of what is public. An edited file shows at once. */
export async function searchReferences(
  { layers: { campaign: root } }: Campaign,
  query: string,
  { isDm }: { isDm: boolean },
): Promise<ReferenceResults> {
  const fileRoot = { kind: "campaign", root: root ?? "" } as const;
  // A folder with nothing but instructions needs no thread.
  const hasAny =
    root && lister(fileRoot)("").some(({ name, kind }) => kind === "folder" || isMaterial(name) || isBook(name));
  return hasAny ? search({ root, isDm, query }) : { passages: [], unread: [] };
}

export async function searchRulebook(
  { system, content }: Rules,
  query: string,
  reader: RulesReader,
): Promise<Findings> {
  if (system.rulebook) return inSlices(system.rulebook.lookUp(query, content, reader));
  return system.lookUp?.(query, reader.locale) ?? { entries: [], related: [] };
}
