import { workerTask } from "../base/workers.js";
import { readCampaign, withCampaign } from "../store/campaign-store.js";
import { historyLines, replayHistory } from "../store/history-file.js";
import { archiveText } from "../text/archive.js";
import { refuse } from "../text/refusal.js";
import type { HistoryJob } from "./history.js";

workerTask(({ folder, replay, maxBytes = Infinity }: HistoryJob): Uint8Array | undefined => {
  if (replay) return void withCampaign(folder, (store) => replayHistory(store, replay.history, replay.currency));
  let history = "";
  readCampaign(folder, (store) => {
    for (const line of historyLines(store)) {
      history += `${line}\n`;
      if (history.length > maxBytes) refuse(archiveText.historyTooLong);
    }
  });
  return new TextEncoder().encode(history);
});
