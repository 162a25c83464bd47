import { waitingPosts } from "../delivery/event-posts.js";
import type { Button, Post } from "../delivery/post.js";
import type { OpenCampaign } from "../table/open-campaign.js";
import { currentNarration, withChoices } from "../table/turn/narration.js";

/** Reads the choices from the ledger and not the screen, so that they are right after a rewind or a restart. */
export function choicesAt(table: OpenCampaign | undefined): Button[] {
  const narration = table && currentNarration(table);
  return (narration && withChoices(table, narration).buttons) ?? [];
}

/** Lists what a session opens with: the folder's problems, the last narration, and what awaits an answer. */
export function openingPosts(table: OpenCampaign): Post[] {
  const narration = currentNarration(table);
  const problems = table.campaign.problems.map(
    ({ file, severity, cause, fix }): Post => ({
      cards: [
        {
          title: file,
          lines: [cause[table.locale], fix[table.locale]],
          tone: severity === "error" ? "trouble" : "notice",
        },
      ],
    }),
  );
  const story = narration && withChoices(table, narration);
  const waiting = waitingPosts(table.cardContext).map(({ post }) => post);
  return [...problems, ...(story ? [story] : []), ...waiting];
}
