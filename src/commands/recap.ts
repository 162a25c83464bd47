import { log } from "../base/log.js";
import { recapOf, recapPost } from "../chronicle/recap.js";
import { parseSummary } from "../dm/memory/summaries.js";
import type { ModelRequest } from "../dm/model.js";
import { lastTurnPlayedBy } from "../store/queries.js";
import { askCheapModel, PATIENCE_MS } from "../table/cheap-model.js";
import type { Table } from "../table/table.js";
import { memoryText } from "../text/memory.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

/** Someone who has missed fewer turns has them on screen, and wants the whole story. */
const MIN_MISSED_TURNS = 3;

/** A whole table asks at the start of an evening, and pays once. */
const lastTellings = new WeakMap<Table, { asked: string; telling: string }>();

async function tellingOf(ctx: CommandContext, request: ModelRequest, isCalled: boolean): Promise<string> {
  const asked = JSON.stringify(request);
  const last = lastTellings.get(ctx.table);
  if (last?.asked === asked) return last.telling;
  if (!ctx.mayAskCheapModel(isCalled)) return "";
  await ctx.caller.working();
  try {
    const { text: telling } = parseSummary(await askCheapModel(ctx.table, request, AbortSignal.timeout(PATIENCE_MS)));
    if (telling) lastTellings.set(ctx.table, { asked, telling });
    return telling;
  } catch (err) {
    log.warn({ err }, "a recap failed");
    return "";
  }
}

async function tellAfter(ctx: CommandContext, since: number, isCalled = false): Promise<void> {
  const { table, person, locale } = ctx;
  // A GM who also plays is shown no secret unasked.
  const isGm = ctx.isGm && !ctx.actor.me;
  const recap = recapOf(table.ledger, since, table.env.cheapModel, table.rules);
  const telling = recap.request ? await tellingOf(ctx, recap.request, isCalled) : "";
  const post = recapPost(table.ledger, recap, telling, { user: person.id, isGm, locale });
  const offer = recap.request && !telling ? ctx.modelButton("recap-model", String(since)) : [];
  await ctx.caller.tell({ ...post, buttons: [...(post.buttons ?? []), ...offer] });
}

/** Tells the caller what they have missed since they last played, or else the whole story. */
export function tellRecap(ctx: CommandContext): Promise<void> {
  const { ledger } = ctx.table;
  const played = lastTurnPlayedBy(ledger, ctx.person.id);
  return tellAfter(ctx, ledger.lastTurn - played >= MIN_MISSED_TURNS ? played : 0);
}

export const recaps: Feature = {
  commands: [{ name: "recap", description: memoryText.recapCommand, run: tellRecap }],
  controls: [
    { name: "recap", run: (ctx) => tellAfter(ctx, 0) },
    { name: "recap-model", access: "player", run: (ctx, since) => tellAfter(ctx, Number(since) || 0, true) },
  ],
};
