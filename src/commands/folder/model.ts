import { EFFORTS } from "../../base/effort.js";
import { clip, nameKey } from "../../base/strings.js";
import { campaignText } from "../../text/campaign.js";
import { commandWord } from "../../text/command-names.js";
import { listOf } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { type Feature, suggestionsOf } from "../command.js";
import type { CommandContext } from "../context.js";

/** Finds the choice of that name, or the only one that contains it, so "opus" is enough. */
function matchChoice<Choice extends string>(choices: readonly Choice[], given: string | undefined): Choice | undefined {
  if (!given) return undefined;
  const [near, ...others] = choices.filter((choice) => nameKey(choice).includes(nameKey(given)));
  return (
    choices.find((choice) => nameKey(choice) === nameKey(given)) ??
    (others.length ? undefined : near) ??
    refuse(campaignText.notAChoice(clip(given, 100), listOf(choices)))
  );
}

async function choose(ctx: CommandContext): Promise<void> {
  const { table } = ctx;
  const { models } = ctx.server.host;
  const before = table.properties.get("model");
  const [name, effort] = [matchChoice(models, ctx.string("name")), matchChoice(EFFORTS, ctx.string("effort"))];
  if (name || effort) table.properties.set("model", { name: name ?? before?.name, effort: effort ?? before?.effort });
  await ctx.showCard(ctx.t(campaignText.model(table.dm.name, commandWord(table.dm.effort))), [
    ctx.t(campaignText.models(listOf(models))),
  ]);
}

export const modelChoice: Feature = {
  commands: [
    {
      name: "model",
      description: campaignText.modelCommand,
      access: "gm",
      options: [
        {
          name: "name",
          description: campaignText.modelOption,
          suggest: (ctx) => suggestionsOf(ctx.server.host.models),
        },
        { name: "effort", description: campaignText.effortOption, choices: EFFORTS },
      ],
      run: choose,
    },
  ],
};
