import { inSlices } from "../../base/steps.js";
import { workerPool } from "../../base/workers.js";
import type { Campaign } from "../../campaign/campaign.js";
import { kindOf } from "../../campaign/files.js";
import type { Findings, RulesReader } from "../../game/rulebook.js";
import type { Rules } from "../../game/system.js";
import type { ReferenceQuery, ReferenceResults } from "./references-worker.js";

/** The indexes live in one thread, and go with it once nobody has searched for six hours. */
const search = workerPool<ReferenceQuery, ReferenceResults>("dm/memory/references-worker", {
  maxThreads: 1,
  tasksPerThread: 1000,
  idleTimeout: 6 * 3_600_000,
});

/** Finds the best passages for a query under a campaign's folder. An edited file shows at once. */
export async function searchReferences(campaign: Campaign, folder: string, query: string): Promise<ReferenceResults> {
  const root = campaign.layers.campaign;
  if (!root || kindOf(campaign, folder) !== "folder") return { passages: [], unread: [] };
  return search({ root, folder, query });
}

export async function searchRulebook(
  { system, content }: Rules,
  query: string,
  reader: RulesReader,
): Promise<Findings> {
  return system.rulebook ? inSlices(system.rulebook.lookUp(query, content, reader)) : { entries: [], related: [] };
}
