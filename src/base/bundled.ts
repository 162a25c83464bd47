import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { packagePath } from "./package-path.js";

// What ships with the program never changes while it runs, so even pure code may read it.

export const bundledText = (path: string): string => readFileSync(packagePath(path), "utf8");

/** Loads a dependency's JSON file when it is first needed, which an import cannot do without waiting. */
export const packagedJson = (specifier: string): unknown => createRequire(import.meta.url)(specifier);
