import type { Button } from "../../delivery/post.js";
import { requireLivingSheet } from "../../game/action.js";
import { sheetById } from "../../game/state.js";
import type { MenuOption } from "../../game/system.js";
import { characterText } from "../../text/character.js";
import { refuse } from "../../text/refusal.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";

const CONTROL = "character-menu";

function buttonsFor(ctx: CommandContext, options: MenuOption[]): Button[] {
  return options.map(({ label, path, primary }) => ({
    label: ctx.t(label),
    control: CONTROL,
    subject: path,
    style: primary ? "primary" : undefined,
  }));
}

/** Gives the buttons that the campaign's system offers the caller for their own character. */
export function offersTo(ctx: CommandContext): Button[] {
  const context = ctx.actionContext;
  const sheet = sheetById(context.state, ctx.actor.me);
  return buttonsFor(ctx, (sheet && !sheet.dead && context.rules.system.menus?.offers(context, sheet)) || []);
}

/** Menus are private. What is chosen in them is performed like any action, and the table sees its card. */
export async function openMenu(ctx: CommandContext, path: string): Promise<void> {
  const menus = ctx.table.rules.system.menus ?? refuse(characterText.noMenus);
  await ctx.player();
  const context = ctx.actionContext;
  const sheet = requireLivingSheet(context, "me");
  const step = menus.open(context, sheet, path);
  if ("options" in step) return ctx.showCard(sheet.name, step.lines.map(ctx.t), buttonsFor(ctx, step.options));
  // The answer is kept for the next menu, so that it replaces the one whose button was pressed.
  await ctx.caller.working();
  await ctx.commitActions((batch) => {
    const input = { ...step.input, who: "me" };
    if (ctx.isGm) batch.performAgreed(step.action, input);
    else batch.perform(step.action, input);
    return undefined;
  });
  await openMenu(ctx, step.next);
}

export const menus: Feature = {
  commands: [
    { name: "character new", description: characterText.newCommand, run: (ctx) => openMenu(ctx, "new") },
    { name: "character level", description: characterText.levelCommand, run: (ctx) => openMenu(ctx, "level") },
  ],
  controls: [{ name: CONTROL, run: openMenu }],
};
