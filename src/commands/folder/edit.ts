import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { applyFileChanges, contentsOf, digestOf, removeFiles } from "../../archive/file-changes.js";
import { listFiles, segmentsOf } from "../../archive/paths.js";
import { INSTRUCTIONS_FILE } from "../../archive/upload.js";
import { clip, plainKey } from "../../base/strings.js";
import { AGENTS_FILES } from "../../campaign/documents.js";
import { PARTY_FILE } from "../../campaign/material.js";
import { decodeText } from "../../campaign/text-file.js";
import { notice, trouble } from "../../delivery/post.js";
import { explainError } from "../../table/explain.js";
import { archiveText } from "../../text/archive.js";
import { authoringText } from "../../text/authoring.js";
import { refuse } from "../../text/refusal.js";
import { type Feature, type Suggestion, suggestionsOf } from "../command.js";
import type { CommandContext } from "../context.js";
import { consentButtons } from "./consent.js";
import { FORM_LENGTH, joinFields, MAX_FIELDS, type SplitText, splitIntoFields } from "./form-parts.js";
import { noticeCards, pathsLine, problemCards, reportRevision, undoZip } from "./report.js";

const FIELDS = Array.from({ length: MAX_FIELDS }, (_, index) => `part${index + 1}`);

/** Finds the path that was typed, with either kind of slash and in any letter case. */
function pathAmong(known: string[], typed: string): string | undefined {
  const path = segmentsOf(typed).join("/");
  return known.find((one) => one === path) ?? known.find((one) => plainKey(one) === plainKey(path));
}

function pathSuggestions(paths: string[]): Suggestion[] {
  // Discord refuses a whole list for one long value.
  return suggestionsOf(paths.filter((path) => path.length <= 100));
}

/** Finds the file that holds a campaign's instructions, since a new CLAUDE.md would hide an AGENTS.md. */
export function instructionsFile(folder: string): string {
  const own = [...listFiles(folder).sizes.keys()];
  const spelt = (path: string): string => pathAmong(own, path) ?? path;
  const places = [INSTRUCTIONS_FILE, `.claude/${INSTRUCTIONS_FILE}`, ...AGENTS_FILES];
  return places.map(spelt).find((path) => existsSync(join(folder, path))) ?? INSTRUCTIONS_FILE;
}

function editable(folder: string): string[] {
  const texts = [...listFiles(folder).sizes.keys()].filter((path) => /\.(md|txt|m?js|json|ya?ml|[ct]sv)$/i.test(path));
  return [...new Set([instructionsFile(folder), ...texts])];
}

function partsOf(path: string, data: Buffer | undefined): SplitText | undefined {
  try {
    return splitIntoFields(decodeText(data ?? Buffer.alloc(0)));
  } catch {
    return refuse(authoringText.notText(path));
  }
}

async function openForm(ctx: CommandContext): Promise<void> {
  const { table, caller } = ctx;
  const wanted = ctx.string("file") ?? instructionsFile(table.folder);
  const path = pathAmong(editable(table.folder), wanted) ?? refuse(authoringText.noSuchFile(clip(wanted, 100)));
  const data = contentsOf(table.folder, path);
  const split = partsOf(path, data);
  if (!split) {
    const files = data && data.length <= caller.fileLimit ? [{ name: posix.basename(path), data }] : [];
    return caller.tell({ ...notice(ctx.t(authoringText.tooLongToEdit(FORM_LENGTH))), files });
  }
  const { parts } = split;
  await caller.ask({
    title: path,
    control: "folder-edit",
    // The form remembers which file it showed and in what state, so it outlives a restart.
    subject: `${digestOf(path)}:${digestOf(data)}`,
    fields: FIELDS.slice(0, parts.length + 1).map((name, index) => ({
      name,
      label: ctx.t(index && index === parts.length ? authoringText.more : authoringText.part(index + 1)),
      value: parts[index]?.text,
      long: true,
      optional: index > 0,
    })),
  });
}

async function save(ctx: CommandContext, subject: string, fields: string[]): Promise<void> {
  const { table } = ctx;
  const [pathDigest, seen = ""] = subject.split(":");
  const path = editable(table.folder).find((one) => digestOf(one) === pathDigest) ?? refuse(authoringText.fileGone);
  const before = contentsOf(table.folder, path);
  const split = (digestOf(before) === seen && partsOf(path, before)) || refuse(archiveText.changed(path));
  const text = joinFields(split, fields);
  const after = Buffer.from(before?.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  const revision = await applyFileChanges(table, new Map([[path, after]]), new Map([[path, seen]]));
  await reportRevision(ctx, revision, pathsLine(path === PARTY_FILE ? [path] : [], authoringText.onlyAtStart));
}

async function submit(ctx: CommandContext, subject: string): Promise<void> {
  const fields = FIELDS.map((name) => ctx.string(name) ?? "");
  await ctx.caller.working();
  try {
    await save(ctx, subject, fields);
  } catch (error) {
    // The form has closed, and this is the only copy of their work.
    const data = Buffer.from(`${fields.filter(Boolean).join("\n\n")}\n`);
    const why = `${ctx.t(explainError(error))}\n${ctx.t(authoringText.yourText)}`;
    await ctx.caller.tell({ ...trouble(why), files: [{ name: "unsaved.md", data }] });
  }
}

export const editing: Feature = {
  commands: [
    {
      name: "campaign edit",
      description: authoringText.editCommand,
      access: "gm",
      options: [
        {
          name: "file",
          description: authoringText.editFileOption,
          suggest: ({ table }) => pathSuggestions(editable(table.folder)),
        },
      ],
      catchUp: "never",
      run: openForm,
    },
  ],
  controls: [{ name: "folder-edit", access: "gm", run: submit }],
};

/** Lists every file, after each folder that holds it. */
function removable(folder: string): string[] {
  const withFolders = (path: string): string[] => path.split("/").map((_, i, all) => all.slice(0, i + 1).join("/"));
  return [...new Set([...listFiles(folder).sizes.keys()].flatMap(withFolders))];
}

function askToRemove(ctx: CommandContext): Promise<void> {
  const typed = ctx.string("path") ?? "";
  const path = pathAmong(removable(ctx.table.folder), typed) ?? refuse(authoringText.nothingToRemove(clip(typed, 100)));
  const remove = async (pressed: CommandContext): Promise<void> => {
    await pressed.caller.working();
    const files = await removeFiles(pressed.table, path);
    await pressed.caller.tell({
      cards: [...noticeCards(pressed, [authoringText.removed(path)]), ...problemCards(pressed, pressed.table.campaign)],
      files: await undoZip(pressed, files),
    });
  };
  return ctx.say(authoringText.removeQuestion(path), consentButtons(ctx, authoringText.removeButton, remove));
}

export const removing: Feature = {
  commands: [
    {
      name: "campaign remove",
      description: authoringText.removeCommand,
      access: "gm",
      options: [
        {
          name: "path",
          description: authoringText.removePathOption,
          required: true,
          suggest: ({ table }) => pathSuggestions(removable(table.folder)),
        },
      ],
      run: askToRemove,
    },
  ],
};
