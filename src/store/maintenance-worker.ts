import { workerTask } from "../base/workers.js";
import type { MaintenanceJob } from "./maintenance.js";
import { Sqlite, scrub } from "./sqlite.js";

workerTask((job: MaintenanceJob): void => {
  const connection = new Sqlite(job.file, { fileMustExist: true });
  try {
    if (job.kind === "copy") connection.prepare("VACUUM INTO ?").run(job.to);
    else scrub({ connection });
  } finally {
    connection.close();
  }
});
