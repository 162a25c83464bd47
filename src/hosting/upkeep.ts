import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { assertWithinLimits, resolveCampaignPath } from "../archive/paths.js";
import { loadCampaign } from "../campaign/campaign.js";
import type { Layers } from "../campaign/files.js";
import { PARTY_FILE } from "../campaign/material.js";
import { readParty } from "../campaign/party.js";
import type { Rules } from "../game/system.js";
import { type CampaignStore, readCampaign, STATE_FILE, withCampaign } from "../store/campaign-store.js";
import type { TypedBody } from "../store/entries.js";
import { eventEntries } from "../store/entries.js";
import { eraseMessage, eraseUser, markUnscrubbed, messagesNamed } from "../store/erasure.js";
import type { Erasure } from "../store/erasure-log.js";
import { HISTORY_FILE, replayHistory } from "../store/history-file.js";
import type { Ledger, WritableLedger } from "../store/ledger.js";
import { PEOPLE_FILE, PeopleStore } from "../store/people-store.js";
import { Properties } from "../store/properties.js";
import { Seats } from "../store/seats.js";
import { scrub } from "../store/sqlite.js";
import { causeOf } from "../text/errors.js";
import { refuse } from "../text/refusal.js";
import { storeText } from "../text/store.js";
import { ChannelFolders } from "./folders.js";

export interface Upkeep {
  layers: Layers & { campaign: string };
  /** The erasures that are recorded in this folder apply. */
  peopleFolder: string;
  /** A restored copy may have had the erasures of another record, and so is given them all. */
  isRestored?: boolean;
}

export const hasHistory = (folder: string): boolean => existsSync(join(folder, HISTORY_FILE));

const MAX_PARTY_BYTES_ON_LOOP = 30_000;

export const isSlowToBegin = (folder: string): boolean =>
  hasHistory(folder) ||
  (statSync(join(folder, PARTY_FILE), { throwIfNoEntry: false })?.size ?? 0) > MAX_PARTY_BYTES_ON_LOOP;

export function initialiseLedger({ ledger }: CampaignStore, folder: string, rules: Rules): void {
  try {
    ledger.append(eventEntries(readParty(folder, rules).map((sheet) => ({ type: "created", sheet }))), { turn: 0 });
  } catch (error) {
    refuse(storeText.badParty(causeOf(error)));
  }
}

/** The record holds no words, so an edit's new ones are read from its own campaign, if that still has them. */
function editedBody(erasure: Erasure, serverFolder: string): TypedBody | undefined {
  const source = new ChannelFolders(serverFolder).of(erasure.message?.edited?.channel ?? "");
  try {
    const [message] = source ? readCampaign(source, ({ ledger }) => messagesNamed(ledger, erasure)) : [];
    return (message?.body.editedAt ?? 0) >= erasure.at ? message?.body : undefined;
  } catch {
    // A campaign that cannot be read is often why a restore is under way. The old words go all the same.
    return undefined;
  }
}

/** Makes a ledger's copy of a message follow its deletion or its edit. */
export function followMessage(ledger: WritableLedger, erasure: Erasure, serverFolder: string): void {
  for (const copy of messagesNamed(ledger, erasure)) {
    if (erasure.message?.edited && (copy.body.editedAt ?? 0) >= erasure.at) continue;
    const { text, editedAt } = (copy.body.text && editedBody(erasure, serverFolder)) || {};
    eraseMessage(ledger, copy, text ? { ...copy.body, text, editedAt } : undefined);
  }
}

/** These files copy the story and cannot be edited. All that they hold is in the campaign's database too. */
export const isLeftover = (name: string): boolean => name === HISTORY_FILE || name.startsWith(`${STATE_FILE}.format-`);

function leftovers(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (isLeftover(name) ? join(folder, name) : []));
}

/** Deletes the leftovers that are new enough to hold words which were said from this time on. */
export function removeLeftovers(folder: string, since: number): void {
  // An unzipped file keeps its archive's time, and a copied one its original's.
  for (const file of leftovers(folder)) if (statSync(file).ctimeMs >= since) rmSync(file);
}

/** A leftover can hold a person's words even when the ledger no longer does, and a newcomer's wait to be fetched. */
export function forgetOutsideLedger(ledger: Ledger, folder: string, { user, at }: Erasure): void {
  const properties = new Properties(ledger.db);
  const held = properties.get("held")?.filter((one) => one.user !== user || one.at > at);
  const personas = properties.get("personas")?.filter((one) => one.user !== user);
  properties.set("held", held);
  properties.set("personas", personas);
  if (new Seats(ledger).get(user) && leftovers(folder).length) markUnscrubbed(ledger.db, 0);
}

export function erasuresAfter(folder: string, key?: string): Erasure[] {
  const people = existsSync(join(folder, PEOPLE_FILE)) ? PeopleStore.open(folder) : undefined;
  try {
    return people?.erasures.after(key) ?? [];
  } finally {
    people?.db.close();
  }
}

/**
 * Does all the slow work that a closed campaign needs: it upgrades its format, replays an unzipped export's history or
 * reads a large party, and applies the erasures that it has not had. Says whether it held a forgotten person's words.
 */
export function keepUp({ layers, peopleFolder, isRestored }: Upkeep): boolean {
  const { campaign: folder } = layers;
  return withCampaign(folder, (store) => {
    const { db, ledger, properties } = store;
    if (!ledger.begun && hasHistory(folder)) {
      const file = join(folder, resolveCampaignPath(folder, HISTORY_FILE));
      assertWithinLimits([statSync(file).size]);
      replayHistory(store, readFileSync(file), loadCampaign(layers).settings.rules.currency);
    } else if (!ledger.begun && isSlowToBegin(folder))
      initialiseLedger(store, folder, loadCampaign(layers).settings.rules);
    const erasures = erasuresAfter(peopleFolder, isRestored ? undefined : properties.get("lastErasure"));
    let found = false;
    for (const erasure of erasures) {
      followMessage(ledger, erasure, peopleFolder);
      if (erasure.message) continue;
      for (const erased of eraseUser(ledger, erasure)) found ||= erased;
      forgetOutsideLedger(ledger, folder, erasure);
    }
    if (erasures.length) properties.set("lastErasure", erasures.at(-1)?.key);
    const since = properties.get("unscrubbed");
    if (since === undefined) return found;
    removeLeftovers(folder, since);
    scrub(db);
    properties.set("unscrubbed", undefined);
    return found;
  });
}
