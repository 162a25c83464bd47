import { searchReferences, searchRulebook } from "../dm/memory/references.js";
import { memoryText } from "../text/memory.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

async function lookUp(ctx: CommandContext): Promise<void> {
  await ctx.table.filesRead();
  const { campaign } = ctx.table;
  const query = ctx.string("query") ?? "";
  const { rules } = campaign.settings;
  const [{ passages, unread }, { entries, related }] = await Promise.all([
    searchReferences(campaign, query, { isDm: false }),
    searchRulebook(rules, query, { locale: ctx.locale, isDm: false }),
  ]);
  const cards = [
    ...entries.map(({ title, lines }) => ({ title, lines })),
    ...passages.map(({ path, heading, text }) => ({
      title: [path, heading].filter(Boolean).join(" › "),
      lines: text.split("\n"),
    })),
  ];
  const { rulebook } = rules.system;
  const nothing = rulebook || rules.system.lookUp ? memoryText.nothingInRules : memoryText.nothingFound;
  const remarks = [
    ...(related.length ? [memoryText.related(related)] : cards.length ? [] : [nothing]),
    ...unread,
    ...(rulebook && entries.some(({ isOwn }) => !isOwn) ? [rulebook.credit] : []),
  ].map(ctx.t);
  await ctx.caller.tell({ cards: remarks.length ? [...cards, { lines: remarks, tone: "notice" }] : cards });
}

export const lookup: Feature = {
  commands: [
    {
      name: "lookup",
      description: memoryText.lookupCommand,
      options: [{ name: "query", description: memoryText.queryOption, required: true }],
      run: lookUp,
    },
  ],
};
