import { dirname, join } from "node:path";
import { z } from "zod";
import { copyCampaignFiles } from "../archive/install.js";
import { move } from "../base/moves.js";
import { reloadFolders } from "../campaign/layer.js";
import { notice } from "../delivery/post.js";
import type { Server } from "../hosting/server.js";
import { STATE_FILE, withCampaign } from "../store/campaign-store.js";
import { copyDatabase } from "../store/maintenance.js";
import type { Property } from "../store/properties.js";
import { withStaging } from "../store/staging.js";
import { cutForFork } from "../store/timeline.js";
import type { Table } from "../table/table.js";
import { presentCurrentState } from "../table/turn/narration.js";
import { LOCALES } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { tableText } from "../text/table.js";
import { timeText } from "../text/time.js";
import type { Caller, NewChannel } from "./front-end.js";

/** A plan is stored from just before its channel is opened until its branch is whole. */
const planSchema = z.object({
  from: z.string(),
  fromName: z.string(),
  lastTurn: z.int(),
  name: z.string(),
  turn: z.int().optional(),
  by: z.object({ id: z.string(), name: z.string() }),
  locale: z.enum(LOCALES),
  at: z.number(),
});
type Plan = z.infer<typeof planSchema>;

const PLANS_MARK = "branching";

export function unfinishedBranches(server: Server): Plan[] {
  return z.array(planSchema).parse(JSON.parse(server.store.mark(PLANS_MARK) ?? "[]"));
}

function setUnfinished(server: Server, plan: Plan, isUnfinished: boolean): void {
  const others = unfinishedBranches(server).filter(({ from, at }) => from !== plan.from || at !== plan.at);
  server.store.setMark(PLANS_MARK, JSON.stringify(isUnfinished ? [...others, plan] : others));
}

const familyOf = (table: Table, { fromName }: Plan): Property<"lineage"> =>
  table.properties.get("lineage") ?? { name: fromName, ancestors: [], children: [] };

async function copyCampaign(table: Table, plan: Plan, folder: string): Promise<void> {
  await copyCampaignFiles(table.folder, folder);
  await copyDatabase(join(table.folder, STATE_FILE), join(folder, STATE_FILE));
  const { name, ancestors } = familyOf(table, plan);
  withCampaign(folder, ({ ledger, properties }) => {
    cutForFork(ledger, plan.turn);
    const parent = { channel: table.channel, name, turn: ledger.lastTurn };
    properties.set("lineage", { name: plan.name, ancestors: [...ancestors, parent], children: [] });
  });
}

/** Links the two campaigns and tells both tables. It does only what has not been done already. */
async function announce(table: Table, fork: Table, plan: Plan, publish: Caller["publish"]): Promise<void> {
  const { name, by, locale } = plan;
  const { channel, ledger } = fork;
  const family = familyOf(table, plan);
  const siblings = family.children.filter((child) => child.channel !== channel);
  table.properties.set("lineage", { ...family, children: [...siblings, { channel, name, turn: ledger.lastTurn }] });
  const key = `branch:${channel}`;
  await fork.commit({
    write() {
      if (fork.sender.has(key)) return;
      fork.post(notice([timeText.branchedFrom(ledger.lastTurn)[locale], " ", { channel: table.channel }]), key);
      presentCurrentState(fork);
    },
  });
  const post = notice([timeText.branchedTo(by.name, ledger.lastTurn)[locale], " ", { channel }]);
  if (!table.sender.has(key)) await table.sender.answer(table.post(post, key), publish);
}

/** Copies a campaign into a new channel. The copy is made first, because a thread cannot always be deleted again. */
export async function makeBranch(
  server: Server,
  table: Table,
  plan: Plan,
  { openBranch, publish }: Pick<Caller, "openBranch" | "publish">,
): Promise<void> {
  try {
    const { channel, invite } = await withStaging(dirname(table.folder), async ({ folder }) => {
      await copyCampaign(table, plan, folder);
      setUnfinished(server, plan, true);
      const opened = await openBranch(plan.name);
      try {
        if (!server.folders.of(opened.channel)) move(folder, server.folders.pathFor(opened.channel, plan.name));
        reloadFolders();
        return opened;
      } catch (error) {
        await opened.discard();
        throw error;
      }
    });
    await announce(table, (await server.open(channel)) ?? refuse(tableText.noCampaign), plan, publish);
    await invite([plan.by.id, ...table.seats.players().map(({ user }) => user)]);
  } finally {
    // A table is closed under a command only when the bot stops or its folder moves, and the next start goes on.
    if (!table.closed) setUnfinished(server, plan, false);
  }
}

/** Finishes a branch that a crash cut short, if its channel had been opened by then. */
export async function resumeBranch(server: Server, plan: Plan, opened: NewChannel | undefined): Promise<void> {
  const table = opened && (await server.open(plan.from));
  if (!table) {
    if (opened && !server.folders.of(opened.channel)) await opened.discard();
    return setUnfinished(server, plan, false);
  }
  const turn = plan.turn ?? (table.ledger.lastTurn === plan.lastTurn ? undefined : plan.lastTurn);
  const caller = { openBranch: async () => opened, publish: async () => undefined };
  await makeBranch(server, table, { ...plan, turn }, caller).finally(table.keepOpen());
}
