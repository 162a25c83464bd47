export interface PdfPage {
  lines?: string[];
  /** Each is drawn at its place, in points from the bottom left. Chinese is set in a system font that is not embedded. */
  runs?: [text: string, x: number, y: number, size?: number, isBold?: boolean][];
  /** These bookmarks lead to the page. */
  bookmarks?: string[];
  /** A string is a text field, and a boolean a tick box. */
  fields?: [string, string | boolean][];
}

const pdfString = (words: string) => `<feff${Buffer.from(words, "utf16le").swap16().toString("hex")}>`;

const literal = (words: string) => `(${words.replace(/[\\()]/g, "\\$&")})`;

const BOLD = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >>";
const CHINESE = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<<
  /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /FontDescriptor << /FontName /STSong-Light /Flags 6 >>
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>] >>`;

function drawn([text, x, y, size = 10, isBold]: NonNullable<PdfPage["runs"]>[number]): string {
  const [font, words] = /\P{ASCII}/u.test(text)
    ? [3, pdfString(text).replace("feff", "")]
    : [isBold ? 2 : 1, literal(text)];
  return `/F${font} ${size} Tf 1 0 0 1 ${x} ${y} Tm ${words} Tj`;
}

/** Writes a small PDF. Its fields are widgets with no form around them, as in D&D Beyond's. */
export function pdfOf(pages: PdfPage[], { locked = false } = {}): Buffer {
  const objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"];
  const add = (body: string) => `${objects.push(body)} 0 R`;
  const fonts = `/F2 ${add(BOLD)} /F3 ${add(CHINESE)}`;
  const kids = pages.map(({ lines = [], runs = [], fields = [] }) => {
    const shown = [...lines.map((line) => `${literal(line)} '`), ...runs.map(drawn)].join("\n");
    const stream = `BT /F1 10 Tf 12 TL 40 760 Td\n${shown}\nET`;
    const widgets = fields.map(([name, value], i) => {
      const state = value ? "/Yes" : "/Off";
      const field = typeof value === "string" ? `/FT /Tx /V ${pdfString(value)}` : `/FT /Btn /V ${state} /AS ${state}`;
      const box = `[40 ${760 - 4 * i} 200 ${763 - 4 * i}]`;
      return add(`<< /Type /Annot /Subtype /Widget /Rect ${box} /T ${pdfString(name)} ${field} >>`);
    });
    const contents = add(`<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`);
    const parts = `/Resources << /Font << /F1 3 0 R ${runs.length ? fonts : ""} >> >> /Contents ${contents} /Annots [${widgets.join(" ")}]`;
    return add(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] ${parts} >>`);
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;
  const marks = pages.flatMap(({ bookmarks = [] }, i) => bookmarks.map((title) => ({ title, page: kids[i] })));
  if (marks.length) {
    const outline = add(`<< /Type /Outlines /First ${objects.length + 2} 0 R >>`);
    objects[0] = `<< /Type /Catalog /Pages 2 0 R /Outlines ${outline} >>`;
    for (const [i, { title, page }] of marks.entries()) {
      const next = marks[i + 1] ? `/Next ${objects.length + 2} 0 R` : "";
      add(`<< /Title ${pdfString(title)} /Parent ${outline} /Dest [${page} /Fit] ${next} >>`);
    }
  }
  const key = `<${"ab".repeat(32)}>`;
  const lock = locked
    ? `/Encrypt ${add(`<< /Filter /Standard /V 1 /R 2 /O ${key} /U ${key} /P -4 >>`)} /ID [${key} ${key}]`
    : "";
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${body}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}
