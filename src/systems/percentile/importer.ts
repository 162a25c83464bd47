import { abilitiesIn, areScores } from "../../game/abilities.js";
import type { Importer } from "../../game/importer.js";
import type { Patch } from "../../game/patch.js";
import type { Rules } from "../../game/system.js";
import { importText } from "../../text/importing.js";
import { percentileText } from "../../text/percentile.js";
import { refusalOf, refuse } from "../../text/refusal.js";
import { patchOf, readSt } from "./st.js";
import { storedName, traitNamed } from "./traits.js";

const MAX_LINE_LENGTH = 4000;
/** No d20 game has these. */
const OWN_TRAITS = ["SIZ", "POW", "EDU", "APP", "SAN"];
const ST = /^\s*[.。!/]st/i;
/** Some dice bots store dice under a name, as in "&revolver=1d10". */
const FORMULA = /&([^\s&=]{1,40})=[^\s&]+/g;

/** Words with no `.st` before them are such a line only if they read as one, and mostly of known traits. */
function isBareLine(text: string): boolean {
  if (/^\s*[[{]/.test(text) || refusalOf(() => readSt(text))) return false;
  const names = readSt(text).entries.map(({ name }) => name);
  return OWN_TRAITS.some((own) => names.includes(own)) && names.filter(traitNamed).length > names.length * 0.75;
}

function recognises({ stats, extra, resources }: Patch): boolean {
  const names = Object.keys({ ...stats, ...extra, ...resources }).map(storedName);
  return OWN_TRAITS.filter((own) => names.includes(own)).length > 1 || ST.test(String(extra?.st));
}

export const importer: Importer<Rules> = {
  convert({ text }) {
    if (!text || text.length > MAX_LINE_LENGTH) return undefined;
    const lines = text.split("\n").filter((line) => ST.test(line));
    if (!lines.length && !isBareLine(text)) return undefined;
    const line = ST.test(text) || !lines.length ? text : lines.join(" ");
    const st = line.replace(/(?<=\s)[.。!/]st/gi, " ").replace(FORMULA, " ");
    const formulas = [...line.matchAll(FORMULA)]
      .map(([, name = ""]) => name)
      .filter((name) => storedName(name) !== "DB");
    const { name } = patchOf(readSt(st)) ?? refuse(percentileText.stUsage);
    // A whole line has more traits than a sheet has room for, until those at their base are left out.
    return { character: { name, st }, leftOut: formulas };
  },
  recognises,
  fit(patch, { sheetFrom }) {
    const abilities = abilitiesIn(patch.stats);
    if (abilities.length > 2 && areScores(abilities) && !recognises(patch)) refuse(importText.notPercentile);
    // A whole investigator replaces the sheet's traits, even where the file has none under "stats".
    const isWhole = sheetFrom(patch).stats.some(({ name }) => name === "POW");
    return { patch: isWhole ? { ...patch, stats: { ...patch.stats } } : patch };
  },
};
