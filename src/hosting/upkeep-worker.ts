import { workerTask } from "../base/workers.js";
import { keepUp } from "./upkeep.js";

workerTask(keepUp);
