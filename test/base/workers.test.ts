import { join } from "node:path";
import { expect } from "vitest";
import { workerPool } from "../../src/base/workers.js";
import { CampaignStore } from "../../src/store/campaign-store.js";
import { Refusal } from "../../src/text/refusal.js";
import { storeText } from "../../src/text/store.js";
import { it } from "../support/fixtures.js";

const run = workerPool("store/maintenance-worker");

it("brings a worker's Refusal back as a Refusal, in every language", async ({ folder }) => {
  const holder = CampaignStore.open(folder);
  const error = await workerPool("hosting/upkeep-worker")({ layers: { campaign: folder } }).catch((thrown) => thrown);
  holder.close();
  expect(error).toBeInstanceOf(Refusal);
  expect(error.text).toEqual(storeText.inUse);
});

it("brings any other error back with its code and its message", async ({ folder }) => {
  const error = await run({ kind: "scrub", file: join(folder, "missing.db") }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Error);
  expect(error).toMatchObject({ name: "Error", code: "SQLITE_CANTOPEN", message: "unable to open database file" });
});

it("fails only the run whose worker cannot load", async () => {
  await expect(workerPool("no/such-worker")({})).rejects.toThrow("Cannot find module");
});

it("starts a new thread for a queued run when the one before it is aborted", async ({ folder }) => {
  const single = workerPool("store/maintenance-worker", { maxThreads: 1 });
  CampaignStore.open(folder).close();
  const job = { kind: "scrub", file: join(folder, "state.db") };
  const runs = await Promise.allSettled([single(job, { signal: AbortSignal.timeout(1) }), single(job)]);
  expect(runs.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
});
