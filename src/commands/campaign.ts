import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { move, timeStamp } from "../base/moves.js";
import { clip } from "../base/strings.js";
import { describeSystem } from "../campaign/describe.js";
import { templateTitle } from "../campaign/templates.js";
import { notice } from "../delivery/post.js";
import { freeCharacters } from "../table/seating.js";
import { campaignText } from "../text/campaign.js";
import { commandWord } from "../text/command-names.js";
import { gmText } from "../text/gm.js";
import { inBrackets, listOf, type Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { tableText } from "../text/table.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";
import { consentButtons, withdrawConsents } from "./folder/consent.js";

const FINAL_POSTS_TIMEOUT_MS = 3000;

async function show(ctx: CommandContext): Promise<void> {
  const { table } = ctx;
  const { settings, skills, problems } = table.campaign;
  const players = table.seats
    .players()
    .map(({ character, name }) => (character === name ? name : character + ctx.t(inBrackets(name))));
  const free = freeCharacters(table).map(({ name }) => name);
  const usable = skills.filter((skill) => skill.userInvocable).map(({ shown }) => `/${shown.name[ctx.caller.locale]}`);
  const lines: Text[] = [
    campaignText.standing(table.ledger.lastTurn, table.paused),
    ...describeSystem(table.campaign),
    campaignText.players(players.length ? listOf(players) : campaignText.nobody),
    ...(free.length ? [campaignText.free(listOf(free))] : []),
    campaignText.skills(clip(usable.join(" "), 1000)),
    campaignText.language(settings.language ?? "English"),
    table.hasHumanDm ? gmText.howToNarrate : campaignText.model(table.dm.name, commandWord(table.dm.effort)),
    ...(problems.length && ctx.isGm ? [campaignText.problemCount(problems.length)] : []),
  ];
  const title = basename(table.folder).replace(/^\d{15,}[-_ ]*/, "") || ctx.caller.channelName;
  await ctx.showCard(ctx.t(templateTitle(title)), lines.map(ctx.t));
}

async function pause(ctx: CommandContext): Promise<void> {
  if (ctx.table.paused) refuse(campaignText.alreadyPaused);
  ctx.table.properties.set("paused", true);
  ctx.table.fightClock.arm();
  await ctx.announce(notice(ctx.t(campaignText.paused)));
}

async function resume(ctx: CommandContext): Promise<void> {
  if (!ctx.table.paused) refuse(campaignText.notPaused);
  ctx.table.properties.set("paused", undefined);
  await ctx.announce(notice(ctx.t(campaignText.resumed)));
  ctx.table.fightClock.arm();
  ctx.table.scheduler.wake();
}

async function askToEnd(ctx: CommandContext): Promise<void> {
  if (dirname(ctx.table.folder) !== ctx.server.folder) refuse(campaignText.playedInPlace);
  await ctx.say(campaignText.endQuestion, consentButtons(ctx, campaignText.endButton, end));
}

async function end(ctx: CommandContext): Promise<void> {
  const { table, server, caller } = ctx;
  const farewell = await table.maintain(async () => {
    // This lets a preview be deleted first, unless the channel is not answering.
    await Promise.race([table.sender.settled(), sleep(FINAL_POSTS_TIMEOUT_MS, undefined, { ref: false })]);
    if (table.closed) refuse(tableText.noCampaign);
    const post = notice(ctx.t(campaignText.ended(table.ledger.lastTurn)));
    server.closeTable(table);
    move(table.folder, join(server.folder, "ended", `${basename(table.folder)}-${timeStamp()}`));
    withdrawConsents(table.channel);
    server.alarms.delete(table.channel);
    // What is said here from now on must not be a backlog for the channel's next campaign.
    for (const column of ["last_read", "wake_at", "file_stamp"] as const)
      server.store.updateIndex(table.channel, column, null);
    return post;
  });
  // The outbox has moved with the folder, so this is sent directly.
  if (!(await caller.publish(farewell))) await caller.tell(farewell);
}

export const campaigns: Feature = {
  commands: [
    { name: "campaign show", description: campaignText.showCommand, run: show },
    { name: "campaign pause", description: campaignText.pauseCommand, access: "gm", run: pause },
    { name: "campaign resume", description: campaignText.resumeCommand, access: "gm", run: resume },
    { name: "campaign end", description: campaignText.endCommand, access: "gm", run: askToEnd },
  ],
};
