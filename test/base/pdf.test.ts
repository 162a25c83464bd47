import { expect, it } from "vitest";
import { isPdf, readPdf } from "../../src/base/pdf.js";
import { pdfOf } from "../support/pdfs.js";

const pagesOf = (bytes: Buffer, maxMb = 1) => readPdf(bytes, { maxMb, maxPages: 2 }, async (pdf) => pdf.numPages);

it("opens a PDF and leaves its bytes whole", async () => {
  const bytes = pdfOf([{ lines: ["One"] }, {}]);
  expect(await pagesOf(bytes)).toBe(2);
  expect(isPdf(bytes)).toBe(true);
});

it("says why a PDF cannot be opened", async () => {
  await expect(pagesOf(pdfOf([{}], { locked: true }))).rejects.toThrow(/password/);
  await expect(pagesOf(pdfOf([{}]).subarray(0, 60))).rejects.toThrow(/damaged/);
  await expect(pagesOf(pdfOf([{}, {}, {}]))).rejects.toThrow(/3 pages/);
  await expect(pagesOf(Buffer.alloc(1_000_001))).rejects.toThrow(/1 MB/);
});
