import { importHistory } from "../../archive/history.js";
import { copyCampaignFiles, installFolder } from "../../archive/install.js";
import type { UploadedFiles } from "../../archive/paths.js";
import { campaignFrom } from "../../archive/upload.js";
import { assertNoErrors, writeFiles } from "../../archive/validate.js";
import { inSlices } from "../../base/steps.js";
import { clip } from "../../base/strings.js";
import { loadInSlices } from "../../campaign/campaign.js";
import { describeSystem } from "../../campaign/describe.js";
import { doubtsAbout, readingParty } from "../../campaign/party.js";
import type { Problem } from "../../campaign/problem.js";
import { starterFor, templateFolder, templateNames, templateTitle } from "../../campaign/templates.js";
import type { Server } from "../../hosting/server.js";
import { HISTORY_FILE } from "../../store/history-file.js";
import { freeCharacters } from "../../table/seating.js";
import { presentCurrentState } from "../../table/turn/narration.js";
import { archiveText } from "../../text/archive.js";
import { authoringText } from "../../text/authoring.js";
import { campaignText } from "../../text/campaign.js";
import { causeOf } from "../../text/errors.js";
import { clipEach, listOf, sentences } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { storeText } from "../../text/store.js";
import { tableText } from "../../text/table.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { offerSheets } from "./kit-sheets.js";
import { noticeCards, pathsLine, problemCards, showProgress } from "./report.js";

/** Returns the server for a new campaign, if it may play or the caller may admit it, and the channel can hold one. */
export function admittedServer({ servers, caller, person }: CommandContext): Server {
  const server = servers.admit(caller.server, person.host) ?? refuse(tableText.serverNotAllowed);
  return caller.obstacle ? refuse(caller.obstacle) : server;
}

async function install(ctx: CommandContext, build: (folder: string) => Promise<void>): Promise<void> {
  const server = admittedServer(ctx);
  const { folders } = server;
  const { channel, channelName } = ctx.caller;
  await installFolder(folders.pathFor(channel, channelName), build, () => folders.of(channel) !== undefined);
  // The folder is whole, so no copy of the channel's last database is waited for.
  server.store.updateIndex(channel, "file_stamp", null);
  await server.open(channel);
  const { table } = ctx;
  const { lastTurn } = table.ledger;
  const free = freeCharacters(table).map((sheet) => sheet.name);
  const started = free.length
    ? sentences(campaignText.started, campaignText.freeAtStart(listOf(free)))
    : campaignText.started;
  const lines = [lastTurn ? campaignText.goesOn(lastTurn) : started, ...describeSystem(table.campaign)];
  await ctx.announce({ cards: noticeCards(ctx, lines) });
  if (lastTurn) await table.commit({ write: () => presentCurrentState(table) });
  table.scheduler.wake();
}

/** Refuses only for a fault that a campaign cannot run with. A broken skill is reported, and stops nothing. */
export async function startFrom(
  ctx: CommandContext,
  { files, leftOut, notes = [], problems = [] }: UploadedFiles,
): Promise<void> {
  const history = files.get(HISTORY_FILE);
  let doubts: Problem[] = [];
  await install(ctx, async (folder) => {
    await writeFiles(folder, new Map([...files].filter(([path]) => path !== HISTORY_FILE)));
    const { documents, problems: faults, settings } = await loadInSlices({ campaign: folder });
    // A campaign that was in play can go on as it was, whatever is wrong with its files.
    if (history) return importHistory(folder, history, settings.rules);
    assertNoErrors(faults.filter(({ file }) => /^(\.agents\/)?(CLAUDE|AGENTS)\.md$/i.test(file)));
    if (!documents.length) refuse(archiveText.noInstructions);
    try {
      doubts = doubtsAbout(await inSlices(readingParty(folder, settings.rules)));
    } catch (error) {
      refuse(storeText.badParty(clipEach(causeOf(error), 1000)));
    }
  });
  await ctx.table.filesRead();
  const cards = [
    ...noticeCards(ctx, [...notes, ...pathsLine(leftOut, authoringText.leftOut)]),
    ...problemCards(ctx, { problems: [...problems, ...doubts, ...ctx.table.campaign.problems] }),
  ];
  if (cards.length) await ctx.caller.tell({ cards });
  if (!history) await offerSheets(ctx, files);
}

async function start(ctx: CommandContext): Promise<void> {
  const { caller } = ctx;
  admittedServer(ctx);
  if (ctx.tableIfAny) refuse(tableText.alreadyRunning);
  const [upload, wanted] = [ctx.upload("file"), ctx.string("template")];
  if (upload && wanted) refuse(campaignText.templateOrFile);
  if (upload) {
    await caller.working();
    return startFrom(ctx, await campaignFrom(upload, caller.locale, showProgress(ctx)));
  }
  const name = wanted ?? starterFor(caller.locale);
  const template =
    templateFolder(name) ??
    refuse(campaignText.noSuchTemplate(clip(name, 100), listOf(templateNames().map(templateTitle))));
  await install(ctx, (folder) => copyCampaignFiles(template, folder));
}

export const starting: Feature = {
  commands: [
    {
      name: "campaign start",
      description: campaignText.startCommand,
      access: "gm",
      options: [
        {
          name: "template",
          description: campaignText.templateOption,
          suggest: (ctx) => templateNames().map((value) => ({ label: ctx.t(templateTitle(value)), value })),
        },
        { name: "file", description: campaignText.startFileOption, type: "file" },
      ],
      run: start,
    },
  ],
};
