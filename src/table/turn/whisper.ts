import type { ModelFailure } from "../../dm/model.js";
import type { EntryOf } from "../../store/entries.js";
import type { PersonalFile } from "../../store/personal-files.js";
import { careText } from "../../text/care.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Table } from "../table.js";
import { playTurnAt, turnContext } from "./play.js";
import { SILENT_RETRY_MS } from "./run.js";

/**
 * Plays a whisper and commits its answer. An interruption stops it, because its request may hold what is being rewound
 * or erased. It then resumes from its last entry, unless its opening entry has gone.
 */
export async function answerWhisper(table: Table, opening: number, user: string): Promise<EntryOf<"narration">> {
  const { ledger, scheduler, env } = table;
  const files = (): PersonalFile[] => env.people.filesOf(user, ledger);
  await env.people.gatherFiles(user, ledger);
  for (;;) {
    await scheduler.resumed();
    const entry = table.closed ? undefined : ledger.byId(opening);
    if (entry?.whisper !== user) refuse(careText.whisperGone);
    const [{ signal }, { turn }] = [scheduler, entry];
    let giveUpAt: number | undefined;
    // A whisper has no retry button, so it gives up. The player's next whisper resumes from here.
    const onRetry = (failure: ModelFailure): void => {
      giveUpAt ??= env.now() + SILENT_RETRY_MS;
      if (env.now() > giveUpAt) throw failure;
    };
    const hooks = { model: env.model ?? refuse(tableText.noModelKey), signal, preview: () => undefined, onRetry };
    try {
      await table.filesRead();
      const context = { ...turnContext(table, turn, user), personal: { files, askedAt: entry.at } };
      const body = await playTurnAt(table, context, hooks);
      return await table.commit({
        signal,
        write(writer) {
          writer.append([body], { turn, whisper: user });
          return { ...entry, id: ledger.head, body };
        },
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      // This hands what was written to the server's other campaigns.
      if (!table.closed) files();
    }
  }
}
