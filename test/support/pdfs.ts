export interface PdfPage {
  lines?: string[];
  /** A string is a text field, and a boolean a tick box. */
  fields?: [string, string | boolean][];
}

const pdfString = (words: string) => `<feff${Buffer.from(words, "utf16le").swap16().toString("hex")}>`;

/** Writes a small PDF. Its fields are widgets with no form around them, as in D&D Beyond's. */
export function pdfOf(pages: PdfPage[], { locked = false } = {}): Buffer {
  const objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"];
  const add = (body: string) => `${objects.push(body)} 0 R`;
  const kids = pages.map(({ lines = [], fields = [] }) => {
    const shown = lines.map((line) => `(${line.replace(/[\\()]/g, "\\$&")}) '`).join("\n");
    const stream = `BT /F1 10 Tf 12 TL 40 760 Td\n${shown}\nET`;
    const widgets = fields.map(([name, value], i) => {
      const state = value ? "/Yes" : "/Off";
      const field = typeof value === "string" ? `/FT /Tx /V ${pdfString(value)}` : `/FT /Btn /V ${state} /AS ${state}`;
      const box = `[40 ${760 - 4 * i} 200 ${763 - 4 * i}]`;
      return add(`<< /Type /Annot /Subtype /Widget /Rect ${box} /T ${pdfString(name)} ${field} >>`);
    });
    const contents = add(`<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`);
    const parts = `/Resources << /Font << /F1 3 0 R >> >> /Contents ${contents} /Annots [${widgets.join(" ")}]`;
    return add(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] ${parts} >>`);
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;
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
