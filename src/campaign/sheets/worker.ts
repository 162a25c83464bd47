import { isPdf, type Pdf, readPdf } from "../../base/pdf.js";
import { workerTask } from "../../base/workers.js";
import { importText } from "../../text/importing.js";
import { Refusal, refuse } from "../../text/refusal.js";
import { decodeText } from "../text-file.js";
import { charactersIn, convert } from "./find.js";
import { MAX_MB, type Opened, type SheetJob } from "./open.js";
import { isAboutPerson, withoutAddresses, withoutPeople, wordsWithoutPeople } from "./people.js";

const MAX_PAGES = 30;
const ROW_HEIGHT = 6;
const LINK = /^\s*(?:\[InternetShortcut\]\s*URL=)?https?:\/\/\S+\s*$|^\s*<(?:!doctype )?html/i;

/** A printed form has all its labels first and its values last, so only their places say which belong together. */
async function rowsOn(pdf: Pdf, number: number): Promise<string> {
  const { items } = await (await pdf.getPage(number)).getTextContent();
  const placed = items.flatMap((item) =>
    "str" in item && item.str.trim()
      ? { words: item.str, x: item.transform[4], row: Math.round(item.transform[5] / ROW_HEIGHT) }
      : [],
  );
  placed.sort((a, b) => b.row - a.row || a.x - b.x);
  return placed.map(({ words, row }, i) => (row === placed[i - 1]?.row ? " | " : "\n") + words).join("");
}

async function openPdf(pdf: Pdf): Promise<Opened> {
  const fields: [string, string][] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    // D&D Beyond's fields belong to no form, so only the pages know of them.
    for (const { fieldName, fieldValue } of await page.getAnnotations())
      if (fieldName && !isAboutPerson(fieldName))
        fields.push([fieldName, fieldValue === "Off" ? "" : String(fieldValue ?? "")]);
  }
  const found = convert({ fields });
  if (found) return { found: [found] };
  const pages: string[] = [];
  for (let number = 1; number <= pdf.numPages; number++) pages.push(await rowsOn(pdf, number));
  const filled = fields.filter(([, value]) => value.trim()).map(([name, value]) => `${name}: ${value}`);
  const words = wordsWithoutPeople([...filled, ...pages].join("\n")).trim();
  return words ? { found: [], words } : refuse(importText.scan);
}

/** Tools pad their exports with empty values and pages of rules, which the model would be paid to read. */
function abridged(text: string): string {
  const shorten = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? withoutAddresses(value).slice(0, 300) || undefined : (value ?? undefined);
  return JSON.stringify(withoutPeople(JSON.parse(text)), shorten) ?? "";
}

function openText(name: string, text: string): Opened {
  if (LINK.test(text)) refuse(importText.howToGet);
  const isJson = /\.json$/i.test(name) || /^\s*(?:\{\s*["'“]|\[\s*\{)/.test(text);
  try {
    const found = isJson ? charactersIn(text) : [convert({ text }) ?? []].flat();
    if (found.some(({ system }) => system) || !text.trim()) return { found };
    return { found, words: isJson ? abridged(text) : wordsWithoutPeople(text) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { found: [], words: text.slice(0, 10_000), fault: error.text };
  }
}

workerTask<SheetJob, Opened>(({ name, bytes }) =>
  isPdf(bytes) || /\.pdf$/i.test(name)
    ? readPdf(bytes, { maxMb: MAX_MB, maxPages: MAX_PAGES }, openPdf)
    : openText(name, decodeText(bytes, name)),
);
