import { clip, oneLine } from "../base/strings.js";
import { familyTree } from "../hosting/family.js";
import type { Branch } from "../store/properties.js";
import { entryByRef } from "../store/queries.js";
import { refuse } from "../text/refusal.js";
import type { Line } from "../text/rich.js";
import { tableText } from "../text/table.js";
import { timeText } from "../text/time.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";
import { makeBranch } from "./fork.js";
import { turnOption, validTurn } from "./turn-option.js";

const MAX_CHILDREN = 50;
const MAX_GENERATIONS = 20;

async function branch(ctx: CommandContext, name: string, turn: number | undefined): Promise<void> {
  const { table, server, caller, person, locale } = ctx;
  const { ancestors = [], children = [] } = table.properties.get("lineage") ?? {};
  const existing = children.filter(({ channel }) => server.folders.of(channel));
  if (existing.length >= MAX_CHILDREN || ancestors.length >= MAX_GENERATIONS)
    refuse(timeText.tooManyBranches(MAX_CHILDREN, MAX_GENERATIONS));
  if (caller.obstacle) refuse(caller.obstacle);
  const origin = { from: table.channel, fromName: caller.channelName, lastTurn: table.ledger.lastTurn };
  const plan = { ...origin, name, turn, by: { id: person.id, name: person.name }, locale, at: server.host.now() };
  await makeBranch(server, table, plan, caller);
}

function branchByName(ctx: CommandContext): Promise<void> {
  const turn = ctx.number("turn");
  const name = clip(oneLine(ctx.string("name") ?? refuse(timeText.needsName)), 100);
  return branch(ctx, name, turn === undefined ? turn : validTurn(ctx, turn));
}

function branchAtMessage(ctx: CommandContext): Promise<void> {
  const { ledger, sender } = ctx.table;
  const id = ctx.string("message") ?? "";
  const posted = sender.outbox.message(id);
  // A post older than its turn's first entry belongs to a version of that turn that was rewound.
  const isLive = posted && posted.at >= Math.min(...ledger.turns(posted.turn).map(({ at }) => at));
  const turn = (isLive ? posted.turn : entryByRef(ledger, id)?.turn) ?? refuse(timeText.notInStory);
  const name = ctx.t(timeText.branchName(clip(ctx.caller.channelName, 70), Math.min(turn, ledger.lastTurn)));
  // What was said or rolled since the last turn belongs to one that is not finished.
  return branch(ctx, name, turn > ledger.lastTurn ? undefined : turn);
}

async function branches(ctx: CommandContext): Promise<void> {
  const here = ctx.table.channel;
  const draw = ({ channel, turn, children }: Branch, indent: string, prefix: string): Line[] => {
    const childIndent = indent + (prefix && (prefix.startsWith("├") ? "│\u2003" : "\u2800\u2003"));
    return [
      [indent + prefix, { channel }, prefix ? ` · ${ctx.t(tableText.turn(turn))}` : "", channel === here ? " ◀" : ""],
      ...children.flatMap((child, i) => draw(child, childIndent, i < children.length - 1 ? "├ " : "└ ")),
    ];
  };
  await ctx.showCard(ctx.t(timeText.branchesTitle), draw(await familyTree(ctx.server, here), "", ""));
}

export const branching: Feature = {
  commands: [
    {
      name: "branch",
      description: timeText.branchCommand,
      access: "gm",
      options: [
        { name: "name", description: timeText.branchNameOption, required: true },
        turnOption(timeText.branchTurnOption),
      ],
      run: branchByName,
    },
    { name: "branches", description: timeText.branchesCommand, run: branches },
  ],
  messageCommands: [
    { name: timeText.branchFromHere.en, description: timeText.branchFromHere, access: "gm", run: branchAtMessage },
  ],
};
