import { findSkill, type Skill } from "../../campaign/skills/skill.js";
import type { Button } from "../../delivery/post.js";
import type { GameEvent } from "../../game/event-schema.js";
import type { SheetId } from "../../game/sheet.js";
import { type Body, type Entry, eventsIn, skillsIn, type ToolCall, toolCallsIn } from "../../store/entries.js";
import { refsStartingWith, turnsStartedByPlayers } from "../../store/queries.js";
import { skillText } from "../../text/skills.js";
import { speakersOf } from "../messages/chatter.js";
import type { OpenCampaign } from "../open-campaign.js";

/** A party skill can be joined through this many turns of talk. */
const MAX_TURNS_OF_TALK = 6;

/** Other players can still join this use of a party skill. */
export interface PartyUse {
  skill: Skill;
  arguments: string;
  /** Whoever began it comes first. */
  users: string[];
  /** Each joiner's entry has a ref that starts with this. */
  ref: string;
}

type PartySkillCall = Pick<PartyUse, "skill" | "arguments"> & { sheetId?: SheetId };

function partySkillsIn({ campaign }: OpenCampaign, body: Body): PartySkillCall[] {
  return skillsIn(body).flatMap((use) => {
    const skill = findSkill(campaign.skills, use.name);
    return skill?.party ? [{ ...use, skill, arguments: use.arguments.trim() }] : [];
  });
}

/** Returns the latest finished turn in which a player did more than ask for a party skill, such as a rest. */
export function lastPlayed({ ledger, campaign }: OpenCampaign): number {
  const isPlay = (turn: number): boolean => {
    const calls = toolCallsIn(ledger.turns(turn));
    // A system may have a tool that does the work of the party skill of its name.
    return !calls.length || calls.some(({ name, skill }) => !findSkill(campaign.skills, skill?.name ?? name)?.party);
  };
  return turnsStartedByPlayers(ledger, 20).find(isPlay) ?? 0;
}

/** People do these things while they rest, as with Arcane Recovery. */
const isRecovery = (event: GameEvent): boolean =>
  event.type === "hp" ? event.change > 0 : ["resource", "system", "noted"].includes(event.type);

/** Says whether the turns since one have been small talk, in which the DM booked nothing but party skills and recovery. */
export function onlyTalkedSince({ ledger, campaign }: OpenCampaign, turn: number): boolean {
  if (ledger.lastTurn > turn + MAX_TURNS_OF_TALK) return false;
  const { actions } = campaign.settings.rules.system;
  const books = ({ name, skill, failed }: ToolCall): boolean =>
    !failed &&
    (skill !== undefined || actions.some((one) => one.name === name)) &&
    !findSkill(campaign.skills, skill?.name ?? name)?.party;
  const since = ledger.turns(turn + 1, ledger.lastTurn + 1);
  const isPlay = (entries: Entry[]): boolean =>
    toolCallsIn(entries).some(books) && !eventsIn(entries).every(isRecovery);
  const turns = [...new Set(since.map((entry) => entry.turn))].map((one) =>
    since.filter((entry) => entry.turn === one),
  );
  return !turns.some(isPlay) && !eventsIn(since).some(({ type }) => type === "fightBegan");
}

/** Returns the button for entries that are about to be appended, if the first starts a party skill. */
export function joinInButtons(table: OpenCampaign, [first]: Body[]): Button[] {
  const [use] = first ? partySkillsIn(table, first) : [];
  if (!use || table.seats.players().length < 2) return [];
  const label = skillText.joinIn(use.skill.shown.name)[table.locale];
  return [{ label, control: "join-in", subject: String(table.ledger.head + 1), style: "primary" }];
}

/** Returns the use that an entry began, until play moves on from it. */
export function partyUseOf(table: OpenCampaign, entry: Entry | undefined): PartyUse | undefined {
  const uses = entry ? partySkillsIn(table, entry.body) : [];
  const [use] = uses;
  if (!entry || !use || !onlyTalkedSince(table, entry.turn)) return undefined;
  const ref = `party:${entry.id}:`;
  const began = speakersOf(table.ledger.turns(entry.turn)).filter((speaker) =>
    uses.some(({ sheetId }) => !sheetId || sheetId === speaker.sheetId),
  );
  const joined = refsStartingWith(table.ledger, ref).map((one) => one.split(":")[2] ?? "");
  return { ...use, ref, users: [...began.map(({ user }) => user), ...joined] };
}

/** Finds the use that someone means to join by typing its command instead of pressing its button. */
export function partyUseLike(table: OpenCampaign, skill: Skill, given: string, openTurn: number): PartyUse | undefined {
  return (skill.party ? table.ledger.turns(table.ledger.lastTurn - MAX_TURNS_OF_TALK, openTurn) : [])
    .flatMap((entry) => partyUseOf(table, entry) ?? [])
    .findLast((use) => use.skill.name === skill.name && (!given || use.arguments === given));
}
