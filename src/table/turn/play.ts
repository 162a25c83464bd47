import { playTurn, type TurnHooks } from "../../dm/turn.js";
import { currentEntries, privateSkillIn, type TurnContext, unanswered } from "../../dm/turn-context.js";
import { overdueLapses } from "../../game/requests.js";
import type { Actor } from "../../game/system.js";
import { type BodyOf, eventEntries } from "../../store/entries.js";
import { withEnginesTurns } from "../fight/rounds.js";
import { speakersOf } from "../messages/chatter.js";
import type { OpenCampaign } from "../open-campaign.js";
import type { Table } from "../table.js";
import { BOOKS_CARD } from "../writer.js";
import { endGroupWait, groupWait } from "./group-check.js";
import { joinInButtons } from "./party-skills.js";
import { remarksFor } from "./remarks.js";

export function turnContext(table: OpenCampaign, turn: number, whisper: string | null): TurnContext {
  const { campaign, ledger } = table;
  const conversation = currentEntries({ ledger, turn, whisper });
  const speakers = speakersOf(unanswered(conversation));
  const privateSkill = whisper ? privateSkillIn(campaign, conversation) : undefined;
  const images = whisper ? [] : table.pictures.get(turn);
  return {
    campaign,
    outline: table.adventure.outline,
    ledger,
    model: table.dm,
    turn,
    whisper,
    speakers,
    played: table.seats.players().map(({ sheetId }) => sheetId),
    privateSkill,
    remarks: remarksFor(table, turn, whisper, privateSkill !== undefined),
    images,
  };
}

/** Plays a public turn or a whisper up to its narration, and commits each step of tool calls as it goes. */
export async function playTurnAt(
  table: Table,
  context: TurnContext,
  hooks: Omit<TurnHooks, "commit">,
): Promise<BodyOf<"narration">> {
  const { turn, whisper, campaign, speakers } = context;

  if (!whisper && !hooks.retell && overdueLapses(table.ledger.state, turn).length)
    await table.commit({
      write: (writer) => writer.append(eventEntries(overdueLapses(table.ledger.state, turn)), { turn }),
    });
  if (!whisper && !hooks.retell && groupWait(table, table.ledger.turns(turn)))
    await table.commit({ write: (writer) => endGroupWait(writer, turn) });
  const actor: Actor = {
    role: "dm",
    speakers: speakers.map(({ sheetId }) => sheetId),
    inWhisper: Boolean(whisper),
    sawFight: table.ledger.state.fight,
  };
  return table.ledger.watch(turn, (stale) => {
    const commit: TurnHooks["commit"] = async (runTools) => {
      const step = await table.commit({
        signal: hooks.signal,
        // What a whisper does is booked in the open turn, whichever turn the whisper began in.
        async decide() {
          const batch = table.batch(actor, whisper ? undefined : turn, campaign.settings);
          return withEnginesTurns(table, await runTools(batch), batch);
        },
        write(writer, step) {
          const card = whisper ? undefined : table.cards.openIn(turn, BOOKS_CARD);
          writer.append(step.entries, { turn, whisper, card, isTold: !whisper }, joinInButtons(table, step.entries));
          return step;
        },
      });
      stale.throwIfAborted();
      return step;
    };
    return playTurn(context, { ...hooks, commit }).catch((error: unknown) => {
      if (error !== stale.reason) throw error;
      // The turn goes on from its last entry, with a request that is built from the history as it is now.
      return playTurnAt(table, { ...context, images: turnContext(table, turn, whisper).images }, hooks);
    });
  });
}
