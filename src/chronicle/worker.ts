import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { workerTask } from "../base/workers.js";
import { loadCampaign } from "../campaign/campaign.js";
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

workerTask(async ({ layers, options, format, maxBytes }: ChronicleJob): Promise<Attachment> => {
  const { rules } = loadCampaign(layers).settings;
  const worded = { ...options, rules, currency: rules.currency };
  const whole = readCampaign(layers.campaign, (store) => writeChronicle(store, worded, format));
  const file = whole.data.length > maxBytes ? await zipped(whole) : whole;
  return file.data.length > maxBytes ? refuse(chronicleText.tooLarge) : file;
});
