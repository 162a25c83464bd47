import { commandWord } from "../text/command-names.js";
import { gmText } from "../text/gm.js";
import { helpText } from "../text/help.js";
import type { Text } from "../text/language.js";
import { bold, code, type Line } from "../text/rich.js";
import { type Command, type Feature, titleOf } from "./command.js";
import type { CommandContext } from "./context.js";

const EXPLAINED = ["join", "sheet", "whisper", "recap", "stop"];
const WITHOUT_A_CAMPAIGN = ["campaign start", "init", "odds"];
const SKILLS_SHOWN = 12;

/** Explains a few commands and only names the rest, since Discord describes each as it is typed. */
function linesFor(ctx: CommandContext, commands: Command[]): Line[] {
  // Discord lists a command in the language of each person's app, which may not be the campaign's.
  const slashed = (title: Text): string => `/${title[ctx.caller.locale]}`;
  const explain = (command: Command): Line => [code(slashed(titleOf(command))), ` ${ctx.t(command.description)}`];
  const allowed = commands.filter(({ name, access }) => name !== "help" && ctx.may(access));
  const table = ctx.tableIfAny;
  if (!table)
    return [
      ctx.t(helpText.noCampaign),
      ...allowed.filter(({ name }) => WITHOUT_A_CAMPAIGN.includes(name)).map(explain),
    ];
  const row = (heading: string, names: Text[]): Line[] =>
    names.length ? [[bold(heading), ` ${[...new Set(names.map(slashed))].join(" ")}`]] : [];
  const firstWords = (some: Command[]): Text[] => some.map(({ name }) => commandWord(name.split(" ")[0] ?? name));
  const rest = allowed.filter(({ name }) => !EXPLAINED.includes(name));
  const skills = table.campaign.skills.filter((skill) => skill.userInvocable && (ctx.may("player") || !skill.narrate));
  const skillNames = skills.map(({ shown }) => shown.name);
  const forGms = ({ access }: Command): boolean => access === "gm" || access === "host";
  return [
    ctx.t(helpText.howToPlay),
    ...(table.hasHumanDm ? [ctx.t(gmText.howToNarrate)] : []),
    ...allowed.filter(({ name }) => EXPLAINED.includes(name)).map(explain),
    ...((table.campaign.settings.typedCommands && table.rules.system.verbsHelp) || []).map(ctx.t),
    ...row(ctx.t(helpText.skills), skillNames.slice(0, SKILLS_SHOWN)),
    ...row(ctx.t(helpText.more), firstWords(rest.filter((command) => !forGms(command)))),
    ...row("GM", firstWords(rest.filter(forGms))),
  ];
}

export function help(commands: () => Command[]): Feature {
  return {
    commands: [
      {
        name: "help",
        description: helpText.command,
        run: (ctx) => ctx.showCard("Tavernkeep", linesFor(ctx, commands())),
      },
    ],
  };
}
