import { gameOf, usualRules } from "../../../src/campaign/sheets/reading.js";
import { readSheetFile } from "../../../src/commands/sheet-reader.js";
import { DEFAULT_CURRENCY, worth } from "../../../src/game/coins.js";
import { describeSheet } from "../../../src/game/describe-sheet.js";
import { viewSheet } from "../../../src/game/view.js";
import { SYSTEMS } from "../../../src/systems/index.js";
import { listOf } from "../../../src/text/language.js";
import { plain } from "../../../src/text/rich.js";

export const rulesOf = (system = SYSTEMS[0]) => usualRules(system, { currency: DEFAULT_CURRENCY, gainLimit: 0 });
export const systemNamed = (wanted) => SYSTEMS.find(({ name }) => name === wanted);

export const bytesOf = (content) =>
  Buffer.isBuffer(content) ? content : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));

/** Reads a file under its own game's rules, or a named system's. The model, if there is one, gives `reply`. */
export async function imported(content, { name = "sheet.json", system, reply, wanted } = {}) {
  const bytes = bytesOf(content);
  const requests = [];
  const ask = (request) => {
    requests.push(request);
    return request.read(JSON.stringify(reply));
  };
  const read = await readSheetFile(
    { name, size: bytes.length, read: async () => bytes },
    { rulesFor: (found) => rulesOf(systemNamed(system) ?? gameOf(found, rulesOf())), ask: reply && ask, wanted },
  );
  const { sheet, rules } = read;
  const byName = (list, value) => Object.fromEntries(list.map((one) => [one.name, value(one)]));
  return {
    ...read,
    ...sheet,
    ...rules.system.exportKeys?.(sheet),
    requests,
    defense: rules.system.numberOf(sheet, "defense", rules),
    coins: worth(sheet.purse),
    stats: byName(sheet.stats, ({ value }) => value),
    items: byName(sheet.items, ({ count }) => count),
    page: describeSheet(viewSheet(sheet, "player"), { currency: rules.currency, locale: "en", rules })
      .map(plain)
      .join("\n"),
    unread: listOf(read.unread).en,
    leftOut: listOf(read.leftOut).en,
  };
}

export const scoresOf = (...values) =>
  Object.fromEntries(["str", "dex", "con", "int", "wis", "cha"].map((name, i) => [name, values[i]]));
