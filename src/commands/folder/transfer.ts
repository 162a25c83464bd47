import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { applyFileChanges } from "../../archive/file-changes.js";
import { exportHistory } from "../../archive/history.js";
import { assertWithinLimits, type Files, listingFiles, MB } from "../../archive/paths.js";
import { additionsFrom, MAX_UPLOAD_BYTES } from "../../archive/upload.js";
import { zip } from "../../archive/zip.js";
import { inSlices } from "../../base/steps.js";
import { slug } from "../../base/strings.js";
import { PARTY_FILE } from "../../campaign/material.js";
import { HISTORY_FILE } from "../../store/history-file.js";
import { authoringText } from "../../text/authoring.js";
import { refuse } from "../../text/refusal.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { offerSheets } from "./kit-sheets.js";
import { noticeCards, pathsLine, reportRevision, showProgress } from "./report.js";

async function upload(ctx: CommandContext): Promise<void> {
  const { table, caller } = ctx;
  const given = ctx.upload("file") ?? refuse(authoringText.needsFile);
  await caller.working();
  const additions = await additionsFrom(given, caller.locale, ctx.string("path"), showProgress(ctx));
  const { files, leftOut, problems } = additions;
  const unread = [PARTY_FILE, HISTORY_FILE].filter((path) => files.has(path));
  files.delete(HISTORY_FILE);
  const notes = [
    ...(additions.notes ?? []),
    ...pathsLine(unread, authoringText.onlyAtStart),
    ...pathsLine(leftOut, authoringText.leftOut),
  ];
  await reportRevision(ctx, await applyFileChanges(table, files), notes, problems);
  await offerSheets(ctx, files);
}

async function exportZip(ctx: CommandContext): Promise<void> {
  const { table, caller } = ctx;
  await caller.working();
  const { sizes, leftOut } = await inSlices(listingFiles(table.folder));
  sizes.delete(HISTORY_FILE);
  const files: Files = new Map();
  if (ctx.args.history !== false) files.set(HISTORY_FILE, await exportHistory(table.folder));
  // An export has the limits of an upload, so that it can always be imported again.
  assertWithinLimits([...sizes.values(), ...[...files.values()].map((data) => data.length)]);
  for (const path of sizes.keys()) files.set(path, await readFile(join(table.folder, path)));
  const data = await zip(files);
  const most = Math.min(caller.fileLimit, MAX_UPLOAD_BYTES);
  if (data.length > most) refuse(authoringText.exportTooBig((data.length / MB).toFixed(1), (most / MB).toFixed(1)));
  await caller.tell({
    cards: noticeCards(ctx, [authoringText.exported, ...pathsLine(leftOut, authoringText.leftOut)]),
    files: [{ name: `${slug(caller.channelName)}-turn-${table.ledger.lastTurn}.zip`, data }],
  });
}

export const transfers: Feature = {
  commands: [
    {
      name: "campaign upload",
      description: authoringText.uploadCommand,
      access: "gm",
      options: [
        { name: "file", description: authoringText.uploadFileOption, type: "file", required: true },
        { name: "path", description: authoringText.uploadPathOption },
      ],
      run: upload,
    },
    {
      name: "campaign export",
      description: authoringText.exportCommand,
      access: "gm",
      options: [{ name: "history", description: authoringText.exportHistoryOption, type: "boolean" }],
      run: exportZip,
    },
  ],
};
