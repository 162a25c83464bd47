import { MAX_PROBLEMS_SHOWN } from "../../archive/validate.js";
import { describeProblem, problemsOf } from "../../campaign/describe.js";
import { outlineTag, partTag } from "../../dm/memory/adventure.js";
import { buildPrompt, instructionsFor, requestFor } from "../../dm/request.js";
import { turnContext } from "../../table/turn/play.js";
import { bookText } from "../../text/adventures.js";
import { campaignText } from "../../text/campaign.js";
import { fileLabel } from "../../text/problems.js";
import { bold, code, type Line, type Span } from "../../text/rich.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { problemCards } from "./report.js";

/** No tokeniser works offline. Three bytes are one Chinese character or most of a short English word. */
function tokensIn(value: unknown): number {
  return Math.ceil(Buffer.byteLength(typeof value === "string" ? value : JSON.stringify(value ?? [])) / 3);
}

const row = (name: Span, part: unknown, ...more: Span[]): Line => [name, " ", bold(`≈${tokensIn(part)}`), ...more];

/** Measures the very request that the next turn would start from. */
async function show(ctx: CommandContext, isBuiltIn: (name: string) => boolean): Promise<void> {
  const { table } = ctx;
  await table.filesRead();
  const context = turnContext(table, table.ledger.lastTurn + 1, null);
  const problems = [...problemsOf(context.campaign, isBuiltIn), ...table.adventure.problems];
  const campaign = { ...context.campaign, problems };
  const { tools, system = [], messages } = requestFor(buildPrompt(context), [], 1);
  const sent = typeof system === "string" ? system : system.map(({ text }) => text).join("");
  const total = tokensIn(tools) + tokensIn(sent) + tokensIn(messages);
  const adventure = (context.outline ? outlineTag(context.outline) : "") + (partTag(context, Infinity) ?? "");
  const cut = (text: string): Span[] => (sent.includes(text) ? [] : [" ", ctx.t(campaignText.cutShort)]);
  await ctx.caller.tell({
    cards: [
      {
        title: ctx.t(campaignText.contextTitle(total)),
        lines: [
          row(ctx.t(campaignText.tools), tools),
          row(ctx.t(campaignText.ownInstructions), instructionsFor(campaign.settings.rules.system)),
          ...campaign.documents.map(({ name, text }) => row(code(ctx.t(fileLabel(name))), text, ...cut(text))),
          ...(adventure ? [row(ctx.t(bookText.outline), adventure)] : []),
          row(ctx.t(campaignText.listing), campaign.listing, ...cut(campaign.listing)),
          row(ctx.t(campaignText.story), messages),
        ],
      },
      {
        title: ctx.t(campaignText.skillsTitle),
        lines: campaign.skills.map(({ shown, body, file }) =>
          row(code(ctx.t(shown.name)), body, ` · ${ctx.t(fileLabel(file))}`),
        ),
      },
      ...problemCards(ctx, campaign),
    ],
    files:
      campaign.problems.length > MAX_PROBLEMS_SHOWN
        ? [{ name: "problems.txt", data: Buffer.from(campaign.problems.map(describeProblem).map(ctx.t).join("\n")) }]
        : [],
  });
}

export const context = (isBuiltIn: (name: string) => boolean): Feature => ({
  commands: [
    { name: "context", description: campaignText.contextCommand, access: "gm", run: (ctx) => show(ctx, isBuiltIn) },
  ],
});
