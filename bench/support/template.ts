import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../../src/base/package-path.js";

/** Gives a bundled campaign's files, for `world.place`. */
export function templateFiles(name) {
  const folder = packagePath(`campaigns/${name}`);
  return Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(`${folder}/${file}`, "utf8")]));
}
