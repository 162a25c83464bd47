import { join } from "node:path";
import { fileIdOf } from "../base/moves.js";
import { AdventureFolder } from "../campaign/adventure.js";
import { type Campaign, CampaignFolder } from "../campaign/campaign.js";
import type { CardContext } from "../delivery/event-posts.js";
import { GrowingCards } from "../delivery/growing-cards.js";
import type { Post } from "../delivery/post.js";
import { OutboxSender } from "../delivery/sender.js";
import type { Model, ModelChoice } from "../dm/model.js";
import type { Wording } from "../game/describe-change.js";
import type { Rules } from "../game/system.js";
import { viewState } from "../game/view.js";
import { type CampaignStore, STATE_FILE } from "../store/campaign-store.js";
import type { Ledger } from "../store/ledger.js";
import { Outbox } from "../store/outbox.js";
import type { Properties } from "../store/properties.js";
import type { Seats } from "../store/seats.js";
import type { Locale } from "../text/language.js";
import type { TableEnvironment } from "./environment.js";
import { WaitingPictures } from "./messages/pictures.js";

/** An open campaign can be read and posted to. Changing its books takes a Table, which extends it. */
export class OpenCampaign {
  readonly channel: string;
  readonly folder: string;
  /** Identifies the database that is open, which stays open when its folder is moved away. */
  readonly fileId: string;
  readonly ledger: Ledger;
  readonly seats: Omit<Seats, "update">;
  readonly properties: Properties;
  readonly sender: OutboxSender;
  readonly cards: GrowingCards;
  readonly pictures: WaitingPictures;
  readonly adventure: AdventureFolder;
  readonly #files: CampaignFolder;

  constructor(
    readonly env: TableEnvironment,
    protected readonly store: CampaignStore,
  ) {
    ({ channel: this.channel, folder: this.folder } = env);
    this.fileId = fileIdOf(join(env.folder, STATE_FILE));
    ({ ledger: this.ledger, seats: this.seats, properties: this.properties } = store);
    this.sender = new OutboxSender(new Outbox(store.db), env.adapter, store.properties, () => this.locale, env.now);
    this.cards = new GrowingCards(store.ledger, store.properties, env.adapter.printsOnce);
    this.pictures = new WaitingPictures(env.folder);
    this.adventure = new AdventureFolder(env.folder);
    this.#files = new CampaignFolder(env.layers);
  }

  /** Says whether the folder has been moved or swapped, so that whatever is written now would be lost. */
  get displaced(): boolean {
    return fileIdOf(join(this.folder, STATE_FILE)) !== this.fileId;
  }

  /** Reloads the folder if it has changed. */
  get campaign(): Campaign {
    return this.#files.current();
  }

  get rules(): Rules {
    return this.campaign.settings.rules;
  }

  /** Resolves once a large folder has been read, so that no turn is played without its adventure or its monsters. */
  async filesRead(): Promise<void> {
    await this.adventure.refresh();
    for (const folder of this.#files.contentFolders()) await folder.settled();
  }

  get dm(): ModelChoice {
    const { dm, models } = this.env;
    const { name = dm.name, effort = dm.effort } = this.properties.get("model") ?? {};
    return { ...dm, name: models.includes(name) ? name : dm.name, effort };
  }

  get hasHumanDm(): boolean {
    return this.campaign.settings.dm === "human";
  }

  /** Gives the model for work that nobody asked it for. A table whose DM is human has none. */
  get backgroundModel(): Model | undefined {
    return this.hasHumanDm ? undefined : this.env.model;
  }

  get paused(): boolean {
    return this.properties.get("paused") ?? false;
  }

  get locale(): Locale {
    return this.localeOr(this.properties.get("locale") ?? "en");
  }

  localeOr(fallback: Locale): Locale {
    return this.rules.locale ?? fallback;
  }

  get wording(): Wording {
    const { rules } = this;
    return { currency: rules.currency, locale: this.locale, rules };
  }

  get openOffers(): string[] {
    const { openOffer } = this.rules.system;
    if (!openOffer) return [];
    const { state, lastTurn } = this.ledger;
    return state.sheets.flatMap((sheet) => openOffer(sheet, state.clock, lastTurn + 1) ?? []);
  }

  get cardContext(): CardContext {
    const { ledger, wording, seats, cards, openOffers } = this;
    return { state: viewState(ledger.state, "table"), wording, players: seats.players(), cards, openOffers };
  }

  /** Posts something outside the story, and returns its key. A null post deletes the one with that key. */
  post(post: Post | null, key?: string): string {
    return this.sender.put(post, this.ledger.lastTurn, key);
  }
}
