import { randomUUID } from "node:crypto";
import { waitingPosts } from "../../delivery/event-posts.js";
import type { Post } from "../../delivery/post.js";
import type { EntryOf } from "../../store/entries.js";
import { tableText } from "../../text/table.js";
import { withoutChoices, withoutUnfinishedList } from "../../text/without-choices.js";
import { presentFight } from "../fight/cards.js";
import type { OpenCampaign } from "../open-campaign.js";

type Narration = EntryOf<"narration">;

/** Finds the narration whose choices can still be pressed, with the key of its post. */
export function currentNarration({ properties, ledger }: OpenCampaign): (Narration & { key: string }) | undefined {
  const { entry: id = 0, key = "" } = properties.get("narration") ?? {};
  const entry = ledger.byId(id);
  return entry?.body.type === "narration" ? { ...entry, body: entry.body, key } : undefined;
}

function postOf(table: OpenCampaign, { body, turn }: Narration): Post {
  return { prose: withoutChoices(body.text, body.choices), caption: tableText.turn(turn)[table.locale] };
}

export function withChoices(table: OpenCampaign, narration: Narration & { key: string }): Post {
  const buttons = narration.body.choices.map((label, index) => ({
    label,
    control: "choice",
    subject: `${narration.key}:${index}`,
  }));
  return { ...postOf(table, narration), buttons };
}

export function expireChoices(table: OpenCampaign): void {
  const narration = currentNarration(table);
  if (narration) table.sender.editWhenIdle(narration.key, postOf(table, narration));
  table.properties.set("narration", undefined);
}

/** Posts the newest narration with its choices, and expires the previous ones. */
export function presentNarration(table: OpenCampaign, key: string = randomUUID()): void {
  const { properties, ledger, sender } = table;
  expireChoices(table);
  const narration = ledger.latest("narration", 20, ledger.lastTurn).find(({ body }) => body.outcome === "narrated");
  if (!narration) return;
  properties.set("narration", { entry: narration.id, key });
  sender.put(withChoices(table, { ...narration, key }), narration.turn, key);
}

/** Shows the last narration and the waiting buttons again, after a rewind or in a new branch. */
export function presentCurrentState(table: OpenCampaign): void {
  presentNarration(table);
  for (const { key, post } of waitingPosts(table.cardContext)) table.post(post, key);
  presentFight(table);
}

/** Shows narration as it streams. The message then becomes the final post, or is deleted. */
export class StreamingPreview {
  #key?: string;

  constructor(
    readonly table: OpenCampaign,
    readonly turn: number,
  ) {}

  get key(): string {
    this.#key ??= randomUUID();
    return this.#key;
  }

  readonly show = (text: string): void => {
    if (text) this.table.sender.preview(this.key, { prose: withoutUnfinishedList(text) }, this.turn);
    else if (this.#key) {
      this.table.sender.put(null, this.turn, this.#key);
      this.#key = undefined;
    }
  };
}
