import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileText } from "../text/folder.js";
import { FileRefusal } from "./problem.js";

export function assertText(bytes: Uint8Array, name = ""): void {
  if (!isUtf8(bytes) || bytes.includes(0)) throw new FileRefusal(name, fileText.notText);
}

/** Decodes UTF-8, drops any BOM and normalises line ends. Any other encoding is refused. */
export function decodeText(bytes: Uint8Array, name = ""): string {
  assertText(bytes, name);
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** Reads one of the host's own files. A campaign's must go through `readCampaignFile`, which confines the path. */
export function readText(path: string): string {
  return decodeText(readFileSync(path), basename(path));
}
