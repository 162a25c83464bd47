import { z } from "zod";
import { inSlices } from "../../base/steps.js";
import { kindOf, listCampaignFiles, plainPath, readCampaignFile, resolveSkillPath } from "../../campaign/files.js";
import { parseLink } from "../../campaign/links.js";
import { isBook, textPathOf } from "../../campaign/material.js";
import { contentsOf, findNote, notesIn, partOf, withLinksResolved } from "../../campaign/read-link.js";
import { listingLine } from "../../campaign/skills/listing.js";
import { reportState } from "../../game/report.js";
import { verbatim } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { readPersonal } from "../memory/personal-files.js";
import { skillsInUse } from "../memory/skills-in-use.js";
import { defineTool, type ToolContext } from "./tool.js";

const PAGE_BYTES = 24_000;

/** Reads a file, a part of one, or a note by its name. `link` names exactly what was read. */
async function readLink({ context }: ToolContext, asked: string): Promise<{ text: string; link?: string }> {
  const { campaign } = context;
  const root = campaign.layers.campaign;
  const inUse = skillsInUse(context).map(({ name }) => name);
  const meant = (path: string): string => resolveSkillPath(campaign, isBook(path) ? textPathOf(path) : path, inUse);
  const kind = kindOf(campaign, meant(asked));
  if (kind === "folder")
    return { text: listCampaignFiles(campaign, meant(asked)).join("\n") || "The folder is empty." };
  const { note, trail } = kind === "file" ? { note: asked, trail: [] } : parseLink(asked);
  const isPath = !root || kindOf(campaign, meant(note)) === "file" || /^([\\/~]|\.\.)/.test(note);
  let notes = isPath ? undefined : await notesIn(root);
  const path = (notes && (await findNote(notes, note))) ?? meant(note);
  const whole = readCampaignFile(campaign, path);
  if (/#$/.test(asked)) return { text: contentsOf(whole) || "It has no headings." };
  const { text, link } = partOf(whole, { note: plainPath(path), trail });
  if (root && text.includes("[[")) notes ??= await notesIn(root);
  return { link, text: notes ? await inSlices(withLinksResolved(notes, plainPath(path), text)) : text };
}

function builtIn({ context, batch }: ToolContext, path: string): string | undefined {
  const { campaign } = context;
  const plain = plainPath(path).toLowerCase();
  if (plain === "state.json")
    return `The live sheets. Only your tools change them.\n${reportState(batch.context.state, batch.context.rules, batch.context.turn)}`;
  if (plain !== "skills") return readPersonal(context, path);
  const skills = campaign.skills.filter((skill) => skill.modelInvocable).map(listingLine);
  return [...skills, ...listCampaignFiles(campaign, path)].join("\n");
}

/** Offsets count characters. A page ends at a line break if one is near. */
function pageOf(text: string, offset: number): string {
  if (offset >= text.length) refuse(verbatim(`offset must be below ${text.length}.`));
  const rest = text.slice(offset);
  const { read: fits } = new TextEncoder().encodeInto(rest, new Uint8Array(PAGE_BYTES));
  if (fits === rest.length) return rest.toWellFormed();
  const lineEnd = rest.lastIndexOf("\n", fits - 1) + 1;
  const length = lineEnd > fits / 2 ? lineEnd : fits;
  return `${rest.slice(0, length).toWellFormed()}\n[More: read again with offset ${offset + length} of ${text.length}.]`;
}

export const readTool = defineTool({
  name: "read",
  lookup: "file",
  description: "Read a file or folder, file#heading, a [[link]], state.json or skills/<name>/<file>.",
  input: z.object({ path: z.string(), offset: z.int().min(0).optional(), here: z.boolean().optional() }),
  async run(work, { path, offset = 0, here }) {
    const own = builtIn(work, path);
    const { text, link } = own === undefined ? await readLink(work, path) : { text: own, link: undefined };
    const page = pageOf(text || "The file is empty.", offset);
    if (here && !work.context.whisper) work.call.place = link;
    return page;
  },
});
