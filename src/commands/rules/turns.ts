import { optionButtons } from "../../delivery/fight-posts.js";
import { requireSheet } from "../../game/action.js";
import { optionAt, optionsOf, turnKeyOf } from "../../game/combat/options.js";
import type { Wait } from "../../game/combat/run.js";
import { waitOf } from "../../game/combat/run.js";
import type { Pause, ReactionOffer } from "../../game/combat/schema.js";
import { answerReaction, describeStanding, NEVER, standingAnswer } from "../../game/combat/waiting.js";
import { changesBooks } from "../../game/event-schema.js";
import type { Sheet } from "../../game/sheet.js";
import { sheetById } from "../../game/state.js";
import type { ActionContext, TurnOption } from "../../game/system.js";
import { withoutSecrets } from "../../game/view.js";
import { eventEntries } from "../../store/entries.js";
import { fightContext } from "../../table/fight/context.js";
import { combatText } from "../../text/combat.js";
import { verbatim } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { commitMove } from "./fight.js";

/** Gives whoever the fight waits for, if the caller may answer for them. A GM may answer for anyone. */
function awaitedOf(
  ctx: CommandContext,
  context: ActionContext,
  isMeant: (wait: Wait) => boolean,
): Wait & { sheet: Sheet } {
  const wait = waitOf(context);
  if (!wait?.sheet || !isMeant(wait)) refuse(combatText.stale);
  if (!ctx.isGm && (!wait.player || wait.player !== ctx.actor.me))
    refuse(wait.player ? combatText.notYourQuestion(wait.sheet.name) : tableText.gmOnly);
  return { ...wait, sheet: wait.sheet };
}

/** Finds the option that a path leads to. The turn's own key alone leads to all of them. */
function optionFor(ctx: CommandContext, context: ActionContext, path: string): { sheet: Sheet; option: TurnOption } {
  const [turn, ...keys] = path.split(".");
  const { fight } = context.state;
  const { sheet } = awaitedOf(
    ctx,
    context,
    ({ question }) => !question && fight !== undefined && turnKeyOf(fight) === turn,
  );
  const open = withoutSecrets(context);
  const options = optionsOf(open, sheetById(open.state, sheet.id) ?? sheet);
  const option = keys.length ? optionAt(options, keys) : { label: verbatim(sheet.name), options: () => options };
  return { sheet, option: option ?? refuse(combatText.stale) };
}

async function choose(ctx: CommandContext, path: string): Promise<void> {
  const { option } = optionFor(ctx, fightContext(ctx.table), path);
  if (!option.calls) {
    const below = option.options?.() ?? [];
    if (!below.length) refuse(combatText.noOptions);
    return ctx.showCard(ctx.t(option.label), [], optionButtons(below, path, ctx.locale));
  }
  const books = ctx.table.ledger.state;
  ctx.caller.dismiss?.();
  await commitMove(ctx, (batch) => {
    // A second press, or another player's move, may have come between.
    const { calls = [] } = batch.context.state === books ? option : optionFor(ctx, batch.context, path).option;
    for (const { action, input } of calls) batch.perform(action, input);
  });
}

/** The subject is the question, the place of the option if one is taken, and whether the answer is to stand. */
export function react(ctx: CommandContext, subject: string): Promise<void> {
  const [id, place, isStanding] = subject.split(" ");
  return commitMove(ctx, (batch) => {
    const { sheet, question } = awaitedOf(ctx, batch.context, (wait) => wait.question?.id === id);
    const option = question?.options[Number(place)]?.name;
    const pause = batch.context.state.fight?.pause as Pause;
    batch.add([
      answerReaction(pause, option),
      ...(question && isStanding ? standingAnswer(sheet, question, option ?? NEVER) : []),
    ]);
  });
}

function reactionsFor(ctx: CommandContext): { sheet: Sheet; reactions: Pick<ReactionOffer, "name" | "options">[] } {
  const context = ctx.actionContext;
  const sheet = requireSheet(context, "me");
  const reactions = context.rules.system.combat.reactionsOf?.(sheet, context.rules) ?? [];
  return reactions.length ? { sheet, reactions } : refuse(combatText.noReactions);
}

/** Each button shows a reaction's setting, and a press moves it on to the next. */
function showReactions(ctx: CommandContext): Promise<void> {
  const { sheet, reactions } = reactionsFor(ctx);
  const buttons = reactions.map(({ name, options }) => ({
    label: ctx.t(describeStanding(options, sheet.orders?.reactions?.[name])),
    control: "reaction",
    subject: name,
  }));
  return ctx.showCard(ctx.t(combatText.reactions), [ctx.t(combatText.pressToChange)], buttons);
}

async function cycleReaction(ctx: CommandContext, name: string): Promise<void> {
  await ctx.table.commit({
    write(writer) {
      const { sheet, reactions } = reactionsFor(ctx);
      const reaction = reactions.find((one) => one.name === name) ?? refuse(combatText.stale);
      const settings = [undefined, ...reaction.options.map((one) => one.name), NEVER];
      const next = settings[(settings.indexOf(sheet.orders?.reactions?.[name]) + 1) % settings.length];
      writer.append(eventEntries(standingAnswer(sheet, reaction, next).filter(changesBooks), { user: ctx.person.id }));
    },
  });
  await showReactions(ctx);
}

export const turns: Feature = {
  commands: [{ name: "reactions", description: combatText.reactionsCommand, run: showReactions }],
  controls: [
    { name: "turn", run: choose },
    { name: "react", run: react },
    { name: "reaction", run: cycleReaction },
  ],
};
