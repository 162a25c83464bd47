#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { type Command, program } from "commander";
import { packagePath } from "../base/package-path.js";
import { messageOf } from "../base/strings.js";
import type { Config } from "./config.js";
import { exitCodeFor, isRunByNpm, NeedsSetup, stopRequested } from "./exit.js";

/** V8 would let garbage grow to several times the live heap on a large machine. Call it before the slow imports. */
const keepHeapSmall = (): void => setFlagsFromString("--heap-growing-percent=15 --semi-space-growth-factor=1");

// Each command loads only what it needs: discord.js and the SDK take half a second.
const config = (): Promise<Config> =>
  import("./config.js")
    .then(({ readConfig }) => readConfig())
    .catch((error: unknown) => {
      throw new NeedsSetup(messageOf(error));
    });

const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

const AFTER_NPM = "After npm start, options need a -- before the command, as in: npm start -- roll 4d6 --times 3";

/** npm takes for itself whatever starts with a dash, and leaves only a trace of it in the environment. */
function assertNpmTookNothing(command: Command): void {
  const names = command.options.flatMap(({ long, short }) =>
    [long, short].flatMap((flag) => flag?.replace(/^-+/, "") ?? []),
  );
  const taken = Object.keys(process.env).flatMap((key) => /^npm_config_(.+)/i.exec(key)?.[1]?.toLowerCase() ?? []);
  const lost = taken.find((name) => names.includes(name) || (command.name() === "roll" && /^d?\d/.test(name)));
  if (lost) throw new Error(`npm kept "${lost}" for itself, so nothing was done. ${AFTER_NPM}`);
}

program
  .name("tavernkeep")
  .description("Shared dungeon sessions with Claude as Dungeon Master.")
  .version(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version)
  .showHelpAfterError(`Run it with --help to see how it is used.${isRunByNpm ? ` ${AFTER_NPM}` : ""}`)
  .hook("preSubcommand", (_, command) => void (isRunByNpm && assertNpmTookNothing(command)))
  .helpCommand(true)
  .addHelpText(
    "after",
    examples(
      "tavernkeep                      the bot if it has a token; otherwise setup or a game",
      "tavernkeep setup                connect Discord and Claude",
      "tavernkeep play                 play the starter campaign here",
      "tavernkeep roll 4d6kh3 --times 6",
      "tavernkeep check ./my-campaign",
    ),
  );

program
  .command("start")
  .description("run the Discord bot")
  .addHelpText("after", examples("tavernkeep start", "SHARDS=0,1 SHARD_COUNT=4 tavernkeep start"))
  .action(async () => {
    // This precedes the slow imports, so that a signal during them is caught.
    const stopped = stopRequested();
    keepHeapSmall();
    return (await import("./start.js")).start(await config(), stopped);
  });

program
  .command("play")
  .description("play in the terminal")
  .argument("[folder]", "a campaign folder, played in place, or a template's name")
  .addHelpText(
    "after",
    `${examples(
      "tavernkeep play                 the starter, going on where you left it",
      "tavernkeep play drunken-moon    the Chinese starter",
      "tavernkeep play ./my-campaign   any folder with a CLAUDE.md",
      "tavernkeep play . < moves.txt   a line at a time, until the file ends",
    )}\n\nIn the game, type what you do or a choice's number. /commands lists the rest.`,
  )
  .action(async (folder?: string) => (await import("./play.js")).play(await config(), folder));

program
  .command("roll")
  .description("roll dice")
  .argument("<dice...>", "such as 4d6kh3")
  .option("--times <n>", "roll that often, and print only the totals")
  .allowUnknownOption()
  .addHelpText("after", examples("tavernkeep roll 2d20kh1+5", "tavernkeep roll 4d6kh3 --times 6"))
  .action(async (dice: string[], options) => (await import("./roll.js")).roll(dice.join(" "), options));

program
  .command("check")
  .description("list what a campaign folder loads, and every problem in it")
  .argument("<folder>")
  .action(async (folder: string) => (await import("./check.js")).check(await config(), folder));

program
  .command("rules")
  .description("show what the engine enforces of a monster, a spell or another entry, or list them")
  .argument("[name...]")
  .option("--json", "print each entry's figures as one line of JSON")
  .option("--campaign <folder>", "include this campaign's own entries")
  .addHelpText("after", examples("tavernkeep rules owlbear", "tavernkeep rules bog warden --campaign ./my-campaign"))
  .action(async (name: string[], options) =>
    (await import("./rules.js")).rules(await config(), name.join(" "), options),
  );

program
  .command("sheet")
  .description("show a character's file as it would be imported, and what would not be used")
  .argument("<file>")
  .option("--json", "print the character as one line of JSON")
  .option("--campaign <folder>", "read it under this campaign's rules")
  .option("--system <name>", "read it under this system, and not its own")
  .option("--name <name>", "read this one of a file's several characters")
  .addHelpText("after", examples("tavernkeep sheet wren.pdf", "tavernkeep sheet wren.json --campaign ./my-campaign"))
  .action(async (file: string, options) => (await import("./sheet.js")).sheet(await config(), file, options));

program
  .command("eval")
  .description("try the configured model on scripted situations, or on a skill's trial lines")
  .argument("[skill]", "a skill's name or folder")
  .option("--campaign <folder>", "the campaign to try it in")
  .option("--trials <file>", "the trial lines, if not the skill's own")
  .action(async (skill: string | undefined, options) =>
    (await import("./eval.js")).evaluate(await config(), skill, options),
  );

program
  .command("chronicle")
  .description("write a campaign's story as one page")
  .argument("<folder>")
  .option("--format <format>", "html, markdown or jsonl")
  .option("-o, --output <file>", "where to write it")
  .addHelpText(
    "after",
    examples("tavernkeep chronicle ./my-campaign", "tavernkeep chronicle ./my-campaign -o story.md"),
  )
  .action(async (folder: string, options) => (await import("./chronicle.js")).chronicle(folder, options));

program
  .command("setup")
  .description("connect Discord and Claude, step by step")
  .action(async () => (await import("./setup.js")).setup());

program
  .command("doctor")
  .description("check the setup, and name each fix")
  .action(async () => (await import("./doctor.js")).doctor());

program
  .command("backup")
  .description("copy every campaign, also while the bot runs")
  .argument("<destination>", "a new folder")
  .action(async (destination: string) => (await import("./backup.js")).backup(await config(), destination));

program
  .command("restore")
  .description("bring campaigns back from a backup, also while the bot runs")
  .argument("<backup>", "a folder that backup made")
  .option("--channel <id>", "only this channel's campaign")
  .action(async (source: string, options) => (await import("./restore.js")).restore(await config(), source, options));

try {
  if (process.argv.length > 2) await program.parseAsync();
  else {
    keepHeapSmall();
    await (await import("./first-run.js")).firstRun(await config());
  }
} catch (error) {
  console.error(messageOf(error));
  process.exit(exitCodeFor(error));
}
