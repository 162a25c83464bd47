import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { workerTask } from "../base/workers.js";
import type { Attachment } from "../delivery/post.js";
import { readCampaign } from "../store/campaign-store.js";
import { chronicleText } from "../text/chronicle.js";
import { refuse } from "../text/refusal.js";
import type { ChronicleJob } from "./in-worker.js";
import { writeChronicle } from "./write.js";

async function zipped({ name, data }: Attachment): Promise<Attachment> {
  const zip = new ZipFile();
  zip.addBuffer(data, name);
  zip.end();
  return { name: `${name}.zip`, data: await buffer(zip.outputStream) };
}

workerTask(async ({ folder, options, format, maxBytes }: ChronicleJob): Promise<Attachment> => {
  const whole = readCampaign(folder, (store) => writeChronicle(store, options, format));
  const file = whole.data.length > maxBytes ? await zipped(whole) : whole;
  return file.data.length > maxBytes ? refuse(chronicleText.tooLarge) : file;
});
