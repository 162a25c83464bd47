import { memoryText } from "../text/memory.js";
import { refuse } from "../text/refusal.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

function askToForget(ctx: CommandContext): Promise<void> {
  const label = ctx.t(memoryText.forgetButton);
  return ctx.say(memoryText.forgetWarning, [{ label, control: "forget", style: "consent" }]);
}

/** Erases whoever presses the button, so no button can erase somebody else. */
async function forget(ctx: CommandContext): Promise<void> {
  const { server, person, caller, locale } = ctx;
  const erasing = server.people.forget(person.id, { locale, token: caller.token });
  const [{ erased, failed }] = await Promise.all([erasing, caller.working()]);
  if (failed) refuse(memoryText.notAllForgotten(failed));
  await ctx.say(memoryText.forgotten(erased));
}

export const forgetting: Feature = {
  commands: [{ name: "forget", description: memoryText.forgetCommand, run: askToForget }],
  controls: [{ name: "forget", run: forget }],
};
