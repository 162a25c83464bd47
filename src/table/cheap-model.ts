import { ModelFailure, type ModelRequest, textOf } from "../dm/model.js";
import type { OpenCampaign } from "./open-campaign.js";

/** Someone who has asked for a recap or the journal waits this long for the model, and then gets what there is. */
export const PATIENCE_MS = 20_000;

/** Returns an empty string if the model would never answer this request, so that it is not retried. */
export async function askCheapModel(table: OpenCampaign, request: ModelRequest, signal: AbortSignal): Promise<string> {
  try {
    const reply = await table.env.model?.respond(request, { signal });
    return reply && reply.stop_reason !== "refusal" ? textOf(reply).trim() : "";
  } catch (error) {
    if (error instanceof ModelFailure && error.kind === "too-long") return "";
    throw error;
  }
}
