import { nameKey, slug } from "../base/strings.js";
import { type Command, type CommandDefinition, type Suggestion, suggestionsOf } from "../commands/command.js";
import type { CommandContext } from "../commands/context.js";
import { refuse } from "../text/refusal.js";
import { code, type Line } from "../text/rich.js";
import { seatText } from "../text/seats.js";
import { terminalText } from "../text/terminal.js";
import type { BranchFolders } from "./branch-folders.js";
import { usageOf } from "./parse-command.js";

export interface SessionControls {
  family: BranchFolders;
  commands: CommandDefinition[];
  skills: CommandDefinition[];
  speakAs(name: string): Promise<void>;
  goTo(channel: string): void;
  quit(): void;
}

function characters(ctx: CommandContext): Suggestion[] {
  return suggestionsOf(ctx.table.ledger.state.sheets.flatMap(({ kind, name }) => (kind === "character" ? [name] : [])));
}

/** Returns the commands that only the terminal has. */
export function ownCommands(session: SessionControls): Command[] {
  const { family } = session;
  const branches = (): string[] => family.channels().map((channel) => family.nameOf(channel));
  return [
    {
      name: "as",
      description: terminalText.asCommand,
      options: [{ name: "name", description: seatText.nameOption, required: true, suggest: characters }],
      run: (ctx) => session.speakAs(ctx.string("name") ?? ""),
    },
    {
      name: "go",
      description: terminalText.goCommand,
      options: [{ name: "branch", description: terminalText.goCommand, suggest: () => suggestionsOf(branches()) }],
      run: async (ctx) => {
        const name = ctx.string("branch");
        const named = (channel: string): boolean =>
          !!name && [nameKey(name), slug(name)].includes(nameKey(family.nameOf(channel)));
        session.goTo(family.channels().find(named) ?? refuse(terminalText.noSuchBranch(branches().join(", "))));
      },
    },
    {
      name: "commands",
      description: terminalText.commandsCommand,
      run: async (ctx) => {
        const lines = (listed: CommandDefinition[]): Line[] =>
          listed.map((one) => [code(usageOf(one, ctx.locale)), "  ", ctx.t(one.description).split("\n")[0] ?? ""]);
        await ctx.showCard(ctx.t(terminalText.commandsTitle), lines(session.commands));
        await ctx.showCard(ctx.t(terminalText.skillsTitle), lines(session.skills));
        await ctx.say(terminalText.keys);
      },
    },
    { name: "quit", description: terminalText.quitCommand, run: async () => session.quit() },
  ];
}
