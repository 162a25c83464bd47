import { isPdf, type Pdf, readPdf } from "../../base/pdf.js";
import { workerTask } from "../../base/workers.js";
import type { SheetFile } from "../../game/importer.js";
import { importText } from "../../text/importing.js";
import { Refusal, refuse, unlessRefused } from "../../text/refusal.js";
import { readWordBook } from "../books/word.js";
import { decodeText } from "../text-file.js";
import { charactersIn, convert, type Found } from "./find.js";
import { MAX_MB, type Opened, type SheetJob } from "./open.js";
import { isAboutPerson, withoutAddresses, withoutPeople, wordsWithoutPeople } from "./people.js";

const MAX_PAGES = 30;
const ROW_HEIGHT = 6;
/** Tools that join PDFs add this to keep the fields of each apart. */
const MERGE_MARK = /^\d+\.|[#+]\d+$/g;
/** People keep sheets in these, and being told to save one as UTF-8 would not help them. */
const UNKNOWN_KIND = /\.(?:xls[xm]?|od[st]|doc|pages|numbers|hei[cf]|avif|bmp|tiff?|zip|rar|7z)$/i;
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

type Fields = NonNullable<SheetFile["fields"]>;

/** D&D Beyond's fields belong to no form, so only the pages know of them. */
async function fieldsOn(pdf: Pdf, number: number): Promise<Fields> {
  const widgets = await (await pdf.getPage(number)).getAnnotations();
  return widgets.flatMap(({ fieldName = "", fieldValue }): Fields => {
    const name = fieldName.replace(MERGE_MARK, "");
    return name && !isAboutPerson(name) ? [[name, fieldValue === "Off" ? "" : String(fieldValue ?? "")]] : [];
  });
}

/** Each page that is a sheet by itself begins another character. */
function formsIn(pages: Fields[]): Found[] {
  const starts = pages.flatMap((fields, i) => (unlessRefused(() => convert({ fields })) ? i : []));
  const forms = starts.length > 1 ? starts.map((start, i) => pages.slice(start, starts[i + 1])) : [pages];
  return forms.flatMap((form) => convert({ fields: form.flat() }) ?? []);
}

async function openPdf(pdf: Pdf): Promise<Opened> {
  const fields: Fields[] = [];
  for (let number = 1; number <= pdf.numPages; number++) fields.push(await fieldsOn(pdf, number));
  const found = formsIn(fields);
  if (found.length) return { found };
  const pages: string[] = [];
  for (let number = 1; number <= pdf.numPages; number++) pages.push(await rowsOn(pdf, number));
  const filled = fields
    .flat()
    .filter(([, value]) => value.trim())
    .map(([name, value]) => `${name}: ${value}`);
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

workerTask<SheetJob, Opened>(async ({ name, bytes }) => {
  if (isPdf(bytes) || /\.pdf$/i.test(name)) return readPdf(bytes, { maxMb: MAX_MB, maxPages: MAX_PAGES }, openPdf);
  if (UNKNOWN_KIND.test(name)) refuse(importText.unknownKind);
  return openText(name, /\.docx$/i.test(name) ? (await readWordBook(bytes)).text : decodeText(bytes, name));
});
