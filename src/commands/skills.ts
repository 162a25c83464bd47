import { clip, LIST_GAP, oneLine } from "../base/strings.js";
import { type Choice, CREATURES, choicesOf } from "../campaign/skills/choices.js";
import { performSkill } from "../campaign/skills/run.js";
import { ALL_ARGUMENTS, findSkill, type Skill, type SkillArguments } from "../campaign/skills/skill.js";
import { type Button, notice, type Post } from "../delivery/post.js";
import { describeEvents } from "../game/describe.js";
import { changesBooks, type GameEvent, isSecretRoll } from "../game/event-schema.js";
import { type Body, eventEntries } from "../store/entries.js";
import { speakerOf } from "../store/seats.js";
import { isToldWithRound } from "../table/fight/rounds.js";
import { clearAway } from "../table/seating.js";
import { joinInButtons, type PartyUse, partyUseLike, partyUseOf } from "../table/turn/party-skills.js";
import type { Writer } from "../table/writer.js";
import { booksText } from "../text/books.js";
import { verbatim } from "../text/language.js";
import { problemText } from "../text/problems.js";
import { refuse } from "../text/refusal.js";
import { bold } from "../text/rich.js";
import { seatText } from "../text/seats.js";
import { skillText } from "../text/skills.js";
import { tableText } from "../text/table.js";
import type { Command, CommandDefinition, Feature, Option, Suggestion } from "./command.js";
import type { CommandContext } from "./context.js";
import { whisper } from "./whisper.js";

/** Discord refuses all of an answer's suggestions if one is longer. */
const MAX_SUGGESTED_LENGTH = 100;

function usable(ctx: CommandContext): Skill[] {
  return ctx.table.campaign.skills.filter((skill) => skill.userInvocable);
}

interface SkillResult {
  entries: Body[];
  events: GameEvent[];
  /** Without narration, the table gets what the scripts printed. It is never a card, which could fake a roll. */
  printed?: Post;
}

/** Runs a skill's mechanics for the caller, as the `decide` of a commit. */
async function perform(
  ctx: CommandContext,
  skill: Skill,
  args: SkillArguments,
  mayNarrate = skill.narrate,
): Promise<SkillResult> {
  const { table, person } = ctx;
  const batch = table.batch(ctx.actor);
  const player = table.seats.player(person.id);
  const { text, printed } = await performSkill(skill, args, batch);
  const { events } = batch;
  const narrate = mayNarrate && !isToldWithRound(table, skill, events);
  if (events.some(changesBooks)) {
    if (!player && !ctx.isGm) refuse(booksText.noCharacter);
    ctx.assertNotPaused();
  }
  const use: Body[] =
    player && narrate ? [{ type: "skillUse", ...speakerOf(player), skill: skill.name, arguments: args.raw, text }] : [];
  // A watcher's roll is shown, but its comment is not for the DM.
  const reported = narrate || (!player && !ctx.isGm);
  return {
    events,
    printed: printed && !skill.narrate ? { prose: printed } : undefined,
    entries: [...use, ...eventEntries(events, { reported, user: person.id })],
  };
}

/** Shows a use of a skill that has no card of its own. */
function echoOf(who: string, skill: string, given = "", buttons?: Button[]): Post {
  return notice([bold(who), ` /${skill} ${clip(oneLine(given), 1000)}`], buttons);
}

async function useSkill(ctx: CommandContext, name: string, args: SkillArguments): Promise<void> {
  const { table, person } = ctx;
  const skill = findSkill(usable(ctx), name) ?? refuse(skillText.notHere(clip(name, 64)));
  const player = await (skill.narrate || skill.private ? ctx.player() : ctx.playerIfAny());
  if (skill.private) return whisper(ctx, () => perform(ctx, skill, args));
  if (skill.narrate) ctx.assertMayCallModel();
  const events = await ctx.commit({
    async decide(): Promise<SkillResult & { joined?: PartyUse }> {
      const begun = partyUseLike(table, skill, args.raw.trim(), table.scheduler.openTurn);
      return begun && !begun.users.includes(person.id) ? decideToJoin(ctx, begun) : perform(ctx, skill, args);
    },
    write(writer, { entries, events, printed, joined }) {
      if (joined) return writeJoining(ctx, writer, joined, events);
      const buttons = joinInButtons(table, entries);
      if (player && skill.narrate && !skill.party) clearAway(writer, player);
      writer.append(entries, {}, buttons);
      if (printed) writer.post(printed);
      if (!writer.posts.length)
        writer.post(echoOf(player?.character ?? person.name, ctx.t(skill.shown.name), args.raw, buttons));
      return events;
    },
  });
  // In a narrated skill a secret roll is the DM's. Otherwise it is the caller's own.
  const secrets = skill.narrate ? [] : events.filter(isSecretRoll);
  if (secrets.length) await ctx.caller.tell({ cards: [{ lines: describeEvents(secrets, "player", table.wording) }] });
}

/** Runs a party skill's mechanics for another player, with no second narration. */
async function decideToJoin(ctx: CommandContext, joined: PartyUse): Promise<SkillResult & { joined: PartyUse }> {
  ctx.assertNotPaused();
  return { ...(await perform(ctx, joined.skill, { raw: joined.arguments, named: {} }, false)), joined };
}

function writeJoining(
  ctx: CommandContext,
  writer: Writer,
  use: PartyUse,
  events: GameEvent[],
  card?: string,
): GameEvent[] {
  const { user, character } = ctx.table.seats.player(ctx.person.id) ?? refuse(seatText.notSeated);
  const text = `${character} took part in that ${use.skill.name}. It needs no second telling.`;
  writer.append([{ type: "engineNote", text, startsTurn: false }], { ref: `${use.ref}${user}:${writer.ledger.head}` });
  // The arguments are the words of whoever began it, so it is their /forget that must find these events.
  writer.append(eventEntries(events, { user: (use.arguments && use.users[0]) || user }), { card });
  if (!writer.posts.length) writer.post(echoOf(character, ctx.t(use.skill.shown.name)));
  return [];
}

async function joinIn(ctx: CommandContext, subject: string): Promise<void> {
  await ctx.player();
  await ctx.commit({
    decide() {
      const use = partyUseOf(ctx.table, ctx.table.ledger.byId(Number(subject))) ?? refuse(tableText.lapsed);
      return use.users.includes(ctx.person.id) ? refuse(skillText.alreadyIn) : decideToJoin(ctx, use);
    },
    write: (writer, { joined, events }) =>
      writeJoining(ctx, writer, joined, events, ctx.table.cards.withButton("join-in", subject)),
  });
}

/** Campaigns that share a command share its options too, so a value may come by a name that this skill lacks. */
function argumentsFor(ctx: CommandContext, skill: Skill | undefined): SkillArguments {
  const given = Object.keys(ctx.args).map((key): [string, string] => [key, ctx.string(key) ?? ""]);
  const isOwn = ([key]: [string, string]): boolean => Boolean(skill?.argumentNames.includes(key));
  const joined = (entries: typeof given): string => entries.flatMap(([, value]) => value || []).join(" ");
  const unnamed = joined(given.filter((entry) => !isOwn(entry)));
  return { raw: joined(given), named: Object.fromEntries(given.filter(isOwn)), unnamed };
}

function suggestFor(ctx: CommandContext, skill: Skill | undefined, typed: string, option: string): Suggestion[] {
  const kind = skill?.choices.get(option);
  const choices = kind ? choicesOf(kind, ctx.actionContext) : [];
  return suggestChoices(ctx, choices, kind === CREATURES ? typed : "");
}

/** Offers each choice as the last of a list that is being typed, if there is one. */
export function suggestChoices(ctx: CommandContext, choices: Choice[], list: string): Suggestion[] {
  const lead = list.slice(0, list.length - (list.split(LIST_GAP).at(-1) ?? "").length);
  return choices
    .map(({ value, label }) => ({ label: lead + (ctx.locale === "en" ? value : ctx.t(label)), value: lead + value }))
    .filter(({ value }) => value.length <= MAX_SUGGESTED_LENGTH);
}

/** Returns the command that runs whichever skill has this name in the caller's channel. */
export function skillCommand(name: string): Command {
  return {
    name,
    description: verbatim(name),
    suggest: (ctx, typed, option) => suggestFor(ctx, findSkill(usable(ctx), name), typed, option),
    run: (ctx) => useSkill(ctx, name, argumentsFor(ctx, findSkill(usable(ctx), name))),
  };
}

export function describeSkill({ name, shown, argumentNames, choices }: Skill): CommandDefinition {
  const options = (argumentNames.length ? argumentNames : [ALL_ARGUMENTS]).map(
    (option): Option => ({
      name: option,
      description:
        shown.options.get(option) ??
        shown.hint ??
        (argumentNames.length ? verbatim(option) : skillText.argumentsOption),
      isSuggested: choices.has(option) || undefined,
    }),
  );
  return { name, title: shown.name, description: shown.description, options };
}

export const skills: Feature = {
  commands: [
    {
      name: "skill",
      description: skillText.skillCommand,
      options: [
        {
          name: "name",
          description: skillText.nameOption,
          required: true,
          suggest: (ctx) =>
            usable(ctx).map(({ name, shown }) => ({
              label: ctx.t(problemText.about(shown.name, shown.description)),
              value: name,
            })),
        },
        { name: ALL_ARGUMENTS, description: skillText.argumentsOption },
      ],
      run: (ctx) => useSkill(ctx, ctx.string("name") ?? "", { raw: ctx.string(ALL_ARGUMENTS) ?? "", named: {} }),
    },
  ],
  controls: [{ name: "join-in", run: joinIn }],
};
