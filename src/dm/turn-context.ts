import type Anthropic from "@anthropic-ai/sdk";
import type { Campaign } from "../campaign/campaign.js";
import type { SheetId } from "../game/sheet.js";
import { type Entry, type Speaker, skillsIn } from "../store/entries.js";
import type { Ledger } from "../store/ledger.js";
import type { PersonalFile } from "../store/personal-files.js";
import { whisperEntries } from "./memory/window.js";
import type { ModelChoice } from "./model.js";

/** A request is built from this alone. */
export interface TurnContext {
  campaign: Campaign;
  /** A campaign with a long adventure has its outline. */
  outline?: string;
  ledger: Ledger;
  model: ModelChoice;
  turn: number;
  /** This names the whispering user, and is null in a public turn. */
  whisper: string | null;
  /** Only a whisper has its user's files, with deleted ones. `askedAt` is when it began. */
  personal?: { files(): PersonalFile[]; askedAt: number };
  /** The whisper belongs to this private skill, and so gets none of the game's prompting. */
  privateSkill?: string;
  speakers: Speaker[];
  /** These characters have a player. */
  played: SheetId[];
  /** Remarks tell the DM who plays, who is away and what is off limits. */
  remarks: string[];
  /** Pictures come with this turn's messages, and are never stored. */
  images: Anthropic.ImageBlockParam[];
}

/** Returns the conversation that is being answered: this turn, or this user's latest whispers. */
export function currentEntries({ ledger, turn, whisper }: Pick<TurnContext, "ledger" | "turn" | "whisper">): Entry[] {
  return whisper ? whisperEntries(ledger, whisper) : ledger.turns(turn);
}

/** Names the private skill that a conversation's latest exchange belongs to, if it does. */
export function privateSkillIn({ skills }: Campaign, conversation: Entry[]): string | undefined {
  const latest = conversation.findLast(({ body }) => body.type === "message" || body.type === "skillUse");
  const names = conversation
    .filter(({ id }) => latest && id >= latest.id)
    .flatMap(({ body }) => (body.type === "message" ? (body.inSkill ?? []) : skillsIn(body).map(({ name }) => name)));
  return names.findLast((name) => skills.some((skill) => skill.name === name && skill.private));
}

export function unanswered(entries: Entry[]): Entry[] {
  return entries.slice(entries.findLastIndex(({ body }) => body.type === "narration") + 1);
}
