import { posix } from "node:path";
import type { Files } from "../../archive/paths.js";
import { newId } from "../../base/ids.js";
import { inSlices } from "../../base/steps.js";
import { clip } from "../../base/strings.js";
import { kitOf, sheetsIn } from "../../campaign/kit.js";
import { readMaterial } from "../../campaign/material.js";
import { MAX_NAME_LENGTH, newCharacter } from "../../game/sheet.js";
import { holderOf } from "../../game/state.js";
import { kitText } from "../../text/adventures.js";
import type { CommandContext } from "../context.js";
import { preview, readerFor } from "../rules/import.js";
import { readSheetFile } from "../sheet-reader.js";
import { keepWaiting } from "./consent.js";

const MAX_OFFERED = 10;
const MAX_LABEL_LENGTH = 60;

/** A sheet goes to the character of its name, or else to a new one that anyone may join as. */
async function previewSheet(ctx: CommandContext, path: string): Promise<void> {
  const { folder, ledger, campaign } = ctx.table;
  await ctx.caller.working();
  const data = Buffer.from(readMaterial({ kind: "campaign", root: folder }, path));
  const file = { name: posix.basename(path), size: data.length, read: async () => data };
  const read = await readSheetFile(file, readerFor(ctx));
  const name = clip(read.patch.name ?? posix.parse(path).name, MAX_NAME_LENGTH);
  const target =
    holderOf(ledger.state, name)?.id ?? newCharacter(campaign.settings.defaultSheet, newId(), name, ledger.lastTurn);
  await ctx.caller.tell(preview(ctx, target, file, read));
}

async function offer(ctx: CommandContext, paths: string[]): Promise<void> {
  const buttons = paths.slice(0, MAX_OFFERED).map((path) => ({
    label: ctx.t(kitText.importButton(clip(posix.basename(path), MAX_LABEL_LENGTH))),
    control: "folder-yes",
    subject: keepWaiting(ctx, async (pressed) => {
      // A button's first answer takes the place of its message, so the offer is made again, with this sheet last.
      await offer(pressed, [...paths.filter((other) => other !== path), path]);
      await previewSheet(pressed, path);
    }),
  }));
  if (buttons.length) await ctx.say(kitText.offer, buttons);
}

/** Offers to import each character sheet among an upload's files. */
export const offerSheets = async (ctx: CommandContext, files: Files): Promise<void> =>
  offer(ctx, await inSlices(sheetsIn(kitOf(files))));
