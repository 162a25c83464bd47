import { clip } from "../../base/strings.js";
import { orRefusal } from "../../campaign/file-root.js";
import { readCampaignFile } from "../../campaign/files.js";
import { linkTo, parseLink } from "../../campaign/links.js";
import { nodeOf, outlineOf } from "../../campaign/outline.js";
import { findSections, isHomebrewery, sectionsOf, trailOf, withoutLayout } from "../../campaign/sections.js";
import { lastPlace } from "../../store/queries.js";
import { escapeText, tag } from "../markup.js";
import type { TurnContext } from "../turn-context.js";
import { shrinkToFit, sizeOf } from "./fit.js";

const PART_BYTES = 2400;
/** Reading a one-shot room by room costs a call for each, which is more than keeping all of it in the cache. */
const WHOLE_BYTES = 16_000;
const WHOLE_NOTE = "[That is the whole file, so read none of it.]";
const WITHIN_BYTES = 300;
const OUTLINE_NOTE =
  "The adventure's outline; it is all your secret. Read a part as file#heading#subheading, and all its headings as file#. Whenever the party comes to another part, read it with here: true, and it stays before you.";

export const outlineTag = (outline: string): string =>
  tag("adventure", {}, `\n${OUTLINE_NOTE}\n${escapeText(outline)}\n`);

/** Ends at a line break if one is near, so that no sentence or row is given by half. */
function startOf(text: string, cap: number): string {
  const lineEnd = text.lastIndexOf("\n", cap);
  return lineEnd > cap / 2 ? text.slice(0, lineEnd).trimEnd() : clip(text, cap);
}

/** Gives the part where the party is, as the file has it now: the one that the DM last named, or else the opening. */
export function partTag({ campaign, ledger, turn }: TurnContext, room: number): string | undefined {
  const place = lastPlace(ledger, turn) ?? campaign.settings.opening;
  const { note, trail } = parseLink(place ?? "");
  const text = place && orRefusal(() => readCampaignFile(campaign, note));
  if (!text || typeof text !== "string") return undefined;
  const bare = (written: string): string => escapeText(isHomebrewery(text) ? withoutLayout(written) : written).trim();
  if (note === campaign.settings.opening && Buffer.byteLength(text) <= WHOLE_BYTES) {
    const whole = tag("here", { part: note }, `\n${bare(text)}\n${WHOLE_NOTE}\n`);
    if (sizeOf(whole) <= room) return whole;
  }
  const sections = sectionsOf(text);
  const [section] = findSections(sections, trail);
  if (!section) return undefined;
  const written = text.slice(section.start, Math.min(section.end, section.start + PART_BYTES * 4));
  const part = bare(written);
  const next = section.parent && sections.find(({ start }) => start === section.end);
  const within = section.children.length ? ` It holds: ${escapeText(outlineOf(nodeOf(section), WITHIN_BYTES))}` : "";
  const link = linkTo(note, trailOf(section));
  const more = `[This is only its start. For the rest, call read with path "${escapeText(link)}".${within}]`;
  const render = (cap: number): string => {
    const isWhole = part.length <= cap && section.start + written.length === section.end;
    return tag("here", { part: link, next: next?.title }, `\n${isWhole ? part : `${startOf(part, cap)}\n${more}`}\n`);
  };
  return shrinkToFit(Math.min(room, PART_BYTES + WITHIN_BYTES), render);
}
