import type { Revision } from "../../archive/file-changes.js";
import type { Files } from "../../archive/paths.js";
import { problemLines } from "../../archive/validate.js";
import { zip } from "../../archive/zip.js";
import { clip } from "../../base/strings.js";
import type { Campaign } from "../../campaign/campaign.js";
import type { Problem } from "../../campaign/problem.js";
import { type Card, notice } from "../../delivery/post.js";
import { authoringText } from "../../text/authoring.js";
import type { Text } from "../../text/language.js";
import type { CommandContext } from "../context.js";

const MAX_PATHS_SHOWN = 12;

/** Returns a line that lists the paths, unless there are none. */
export function pathsLine(paths: string[], line: (listed: string) => Text): Text[] {
  const shown = paths.slice(0, MAX_PATHS_SHOWN).map((path) => clip(path, 100));
  if (paths.length > shown.length) shown.push(`… +${paths.length - shown.length}`);
  return paths.length ? [line(shown.join(", "))] : [];
}

export const showProgress =
  (ctx: CommandContext) =>
  (progress: Text): void =>
    ctx.caller.progress?.(notice(ctx.t(progress)));

export function noticeCards(ctx: CommandContext, lines: Text[]): Card[] {
  return lines.length ? [{ lines: lines.map(ctx.t), tone: "notice" }] : [];
}

export function problemCards(ctx: CommandContext, campaign: Pick<Campaign, "problems">): Card[] {
  const lines = problemLines(campaign.problems).map(ctx.t);
  return lines.length ? [{ title: ctx.t(authoringText.problemsTitle), lines, tone: "trouble" }] : [];
}

/** Zips what was replaced, so that a GM with no shell can upload it to undo the change, if it fits. */
export async function undoZip(ctx: CommandContext, replaced: Files): Promise<{ name: string; data: Buffer }[]> {
  const data = replaced.size ? await zip(replaced) : undefined;
  return data && data.length <= ctx.caller.fileLimit ? [{ name: "replaced.zip", data }] : [];
}

export async function reportRevision(
  ctx: CommandContext,
  { written, replaced, validated }: Revision,
  notes: Text[] = [],
  problems: Problem[] = [],
): Promise<void> {
  const lines = written.length ? pathsLine(written, authoringText.saved) : [authoringText.unchanged];
  await ctx.caller.tell({
    cards: [
      ...noticeCards(ctx, [...lines, ...pathsLine([...replaced.keys()], authoringText.kept), ...notes]),
      ...problemCards(ctx, { problems: [...problems, ...validated.problems] }),
    ],
    files: await undoZip(ctx, replaced),
  });
}
