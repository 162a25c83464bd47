import { nameKey } from "../base/strings.js";
import { trouble } from "../delivery/post.js";
import type { ServerDirectory } from "../hosting/registry.js";
import { explainError } from "../table/explain.js";
import { memoryText } from "../text/memory.js";
import { refuse } from "../text/refusal.js";
import { seatText } from "../text/seats.js";
import { tableText } from "../text/table.js";
import type { Command, Control, Suggestion } from "./command.js";
import { type Access, type Arguments, CommandContext } from "./context.js";
import type { Caller } from "./front-end.js";
import { COMMANDS, CONTROLS, MESSAGE_COMMANDS } from "./index.js";
import { skillCommand } from "./skills.js";

/** Returns a built-in command, or else the skill of that name. */
export function commandNamed(name: string): Command {
  return [...COMMANDS, ...MESSAGE_COMMANDS].find((command) => command.name === name) ?? skillCommand(name);
}

export function runCommand(servers: ServerDirectory, caller: Caller, name: string, args: Arguments): Promise<void> {
  const command = commandNamed(name);
  return serve(new CommandContext(servers, caller, args), command.access, command.run, command.anonymous);
}

/** `id` is a button's or a form's control and subject, joined by a colon. */
export function controlOf(id: string): Control | undefined {
  return CONTROLS.find(({ name }) => name === id.split(":")[0]);
}

export function runControl(servers: ServerDirectory, caller: Caller, id: string, args: Arguments = {}): Promise<void> {
  const [, ...subject] = id.split(":");
  const control = controlOf(id);
  const run = (ctx: CommandContext): Promise<void> => control?.run(ctx, subject.join(":")) ?? refuse(tableText.lapsed);
  return serve(new CommandContext(servers, caller, args), control?.access, run);
}

export function controlId({ control, subject }: { control: string; subject?: string }): string {
  return subject === undefined ? control : `${control}:${subject}`;
}

export function suggest(
  servers: ServerDirectory,
  caller: Caller,
  name: string,
  optionName: string,
  typed: string,
  others: Arguments = {},
): Suggestion[] {
  const command = commandNamed(name);
  const ctx = new CommandContext(servers, caller, others);
  try {
    assertAccess(ctx, command.access);
    const own = command.options?.find((option) => option.name === optionName)?.suggest;
    const candidates = own?.(ctx, typed) ?? command.suggest?.(ctx, typed, optionName) ?? [];
    // A translated name is found by its English too.
    const matches = (words: string | number): boolean =>
      typeof words === "string" && nameKey(words).includes(nameKey(typed));
    return candidates.filter(({ label, value }) => matches(label) || matches(value));
  } catch {
    // Autocomplete cannot show an error, but running the command will.
    return [];
  } finally {
    ctx.end();
  }
}

function assertAccess(ctx: CommandContext, access: Access | undefined): void {
  if (access && !ctx.may(access))
    refuse({ player: seatText.notSeated, gm: tableText.gmOnly, host: tableText.hostOnly }[access]);
}

async function serve(
  ctx: CommandContext,
  access: Access | undefined,
  run: (ctx: CommandContext) => Promise<void>,
  anonymous = false,
): Promise<void> {
  try {
    await ctx.servers.server(ctx.caller.server)?.open(ctx.caller.channel);
    const table = ctx.tableIfAny;
    const { locale } = ctx.caller;
    if (table && !anonymous && table.properties.get("locale") !== locale && ctx.may("player"))
      table.properties.set("locale", locale);
    assertAccess(ctx, access);
    await run(ctx);
    if (ctx.servers.server(ctx.caller.server)?.people.takeReceipt(ctx.person.id))
      await ctx.say(memoryText.forgottenLater);
    // A blocked channel cannot show why it is blocked, so the caller gets the reason privately.
    const obstacle = table && (ctx.caller.obstacle ?? table.sender.blockedBy);
    if (obstacle) await ctx.caller.tell(trouble(ctx.t(obstacle)));
  } catch (error) {
    await ctx.caller.tell(trouble(ctx.t(explainError(error))));
  } finally {
    ctx.end();
  }
}
