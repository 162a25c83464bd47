import { inBackground, log } from "../../base/log.js";
import { notice, trouble } from "../../delivery/post.js";
import { ModelFailure } from "../../dm/model.js";
import { type Narration, narrationOf } from "../../dm/turn.js";
import { needsModel, startsTurn } from "../../store/entries.js";
import { entriesAfter } from "../../store/queries.js";
import type { Text } from "../../text/language.js";
import { tableText } from "../../text/table.js";
import { explainError } from "../explain.js";
import { isLeftUntold } from "../fight/rounds.js";
import { updateMemory } from "../memory.js";
import type { Table } from "../table.js";
import type { Writer } from "../writer.js";
import { auditTurn } from "./audit.js";
import { currentNarration, presentNarration, StreamingPreview } from "./narration.js";
import { clearTrouble, mentionBrokenFiles, reportTrouble } from "./notices.js";
import { playTurnAt, turnContext } from "./play.js";

/** Failed calls are retried silently for this long. */
export const SILENT_RETRY_MS = 12_000;

/**
 * Plays and shows one public turn, or retells it if it is finished. A turn that fails keeps its messages for the next
 * try. Returns false if the DM should wait to be woken.
 */
export async function runTurn(table: Table, turn: number): Promise<boolean> {
  const { ledger, sender, scheduler, env } = table;
  const isSilent = (): boolean =>
    table.hasHumanDm ? turn > ledger.lastTurn && !ledger.turns(turn).some(needsModel) : isLeftUntold(table, turn);
  if (isSilent()) {
    await table.commit({
      write: (writer) => writer.append(isSilent() ? [narrationOf("untold")] : [], { turn }),
    });
    table.pictures.delete(turn);
    return true;
  }
  if (sender.blockedBy) {
    // Nobody would see the answer, so it is not paid for yet.
    sender.onUnblocked = () => scheduler.wake();
    sender.flush();
    return false;
  }
  const signal = scheduler.turnSignal;
  const { model } = env;
  const { head } = ledger;
  const retell = turn <= ledger.lastTurn;
  const stream = new StreamingPreview(table, turn);
  const stopThinking = env.adapter.thinking();
  const silentUntil = env.now() + SILENT_RETRY_MS;
  let troubleTimer: NodeJS.Timeout | undefined;
  const onRetry = (failure: ModelFailure): void => {
    log.warn({ err: failure, channel: table.channel }, "a model call failed, and is tried again");
    // This needs a timer, because the next try may itself be silent for a long time.
    clearTimeout(troubleTimer);
    const report = async (): Promise<void> => reportTrouble(table, failure);
    troubleTimer = setTimeout(() => inBackground("telling the table", report()), Math.max(1, silentUntil - env.now()));
  };
  const onStart = (): void => clearTimeout(troubleTimer);
  let unseen = false;
  const onPicturesDropped = (): void => {
    unseen = true;
  };
  let whyUnfinished = model ? tableText.unfinished : tableText.noModelKey;
  // A line that has cost all that it may is not left waiting, where every later wake would find it.
  const endAtLimit = (error: unknown): Narration => {
    if (!(error instanceof ModelFailure && error.kind === "line-limit")) throw error;
    whyUnfinished = explainError(error);
    return narrationOf("unfinished");
  };
  try {
    clearTrouble(table);
    await table.filesRead();
    mentionBrokenFiles(table);
    const preview = (text: string): void => {
      scheduler.isTelling = Boolean(text);
      stream.show(text);
    };
    const hooks = { signal, preview, onRetry, onStart, onPicturesDropped, retell };
    const narration = model
      ? await playTurnAt(table, turnContext(table, turn, null), { ...hooks, model }).catch(endAtLimit)
      : narrationOf("unfinished");
    if (narration.outcome !== "narrated") stream.show("");
    const write = (writer: Writer): void => {
      finishTurn(writer, narration, stream, retell, whyUnfinished);
      if (unseen) writer.post(notice(tableText.picturesUnseen[table.locale]));
    };
    await table.commit({ signal, write });
  } catch (error) {
    if (table.closed) return false;
    stream.show("");
    if (signal.aborted) return false;
    reportTrouble(table, error);
    // Every new message earns a new try, even one that came while this try was failing.
    return entriesAfter(ledger, head).some((entry) => entry.turn > turn && startsTurn(entry.body));
  } finally {
    clearTimeout(troubleTimer);
    stopThinking();
  }
  table.pictures.delete(turn);
  updateMemory(table);
  auditTurn(table, turn);
  return true;
}

function finishTurn(
  writer: Writer,
  narration: Narration,
  { key, turn }: StreamingPreview,
  retell: boolean,
  whyUnfinished: Text,
): void {
  const { table } = writer;
  const { outcome } = narration;
  const before = currentNarration(table);
  if (!retell || outcome === "narrated") writer.append([narration], { turn });
  clearTrouble(table);
  if (outcome === "narrated") {
    presentNarration(table, key);
    if (before?.turn === turn) table.post(null, before.key);
  } else if (outcome === "passed") {
    const ref = table.ledger.turns(turn).findLast(({ body }) => body.type === "message")?.ref;
    if (ref) table.env.adapter.acknowledge(ref);
  } else if (outcome !== "untold") {
    writer.post(trouble((outcome === "refused" ? tableText.modelRefused : whyUnfinished)[table.locale]));
  }
}
