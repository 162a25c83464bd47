import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { loadCampaign } from "../campaign/campaign.js";
import { gameOf, unusedIn, usualRules } from "../campaign/sheets/reading.js";
import { requestDraft } from "../commands/folder/drafter.js";
import { characterJson } from "../commands/rules/typed-patch.js";
import { readSheetFile, Several, type SheetReader } from "../commands/sheet-reader.js";
import { DEFAULT_CURRENCY, worth } from "../game/coins.js";
import { describeSheet } from "../game/describe-sheet.js";
import type { Rules } from "../game/system.js";
import { viewSheet } from "../game/view.js";
import { SYSTEMS } from "../systems/index.js";
import { importText } from "../text/importing.js";
import { listOf, sentences, verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { plain } from "../text/rich.js";
import type { Config } from "./config.js";
import { campaignFolder, layersOf } from "./folders.js";

interface Options {
  json?: boolean;
  campaign?: string;
  system?: string;
  name?: string;
}

/** With no campaign and no system named, a character is read under the rules of its own game. */
function rulesFrom(config: Config, { campaign, system }: Options): SheetReader["rulesFor"] {
  const usual = (chosen = SYSTEMS[0]): Rules => usualRules(chosen, { currency: DEFAULT_CURRENCY, gainLimit: 0 });
  if (campaign !== undefined) {
    const { rules } = loadCampaign(layersOf(config.TAVERNKEEP_HOME, campaignFolder(campaign))).settings;
    return () => rules;
  }
  const named = SYSTEMS.find(({ name }) => name === system);
  if (system && !named) refuse(verbatim(`The systems are ${SYSTEMS.map(({ name }) => name).join(", ")}.`));
  return (found) => usual(named ?? gameOf(found, usual()));
}

export async function sheet(config: Config, path: string, options: Options): Promise<void> {
  if (/^https?:\/\//i.test(path)) refuse(importText.howToGet);
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) refuse(verbatim(`There is no file at ${path}.`));
  const model = (await import("./host.js")).createModel(config);
  const choice = { name: config.TAVERNKEEP_MODEL, effort: config.TAVERNKEEP_EFFORT };
  const read = await readSheetFile(
    { name: basename(path), size: stats.size, read: () => readFile(path) },
    {
      rulesFor: rulesFrom(config, options),
      wanted: options.name,
      ask: model && ((request) => requestDraft(model, choice, "", request)),
    },
  ).catch((error: unknown) => {
    if (error instanceof Several) refuse(sentences(error.text, "Or choose one with --name."));
    throw error;
  });
  const { sheet, rules, question, byModel, remark, madeUp } = read;
  const { system, currency, locale = "en" } = rules;
  const view = viewSheet(sheet, "player");
  if (options.json) {
    const figures = {
      ...characterJson({ ...view, ...sheet, draft: false }, currency),
      ...system.exportKeys?.(sheet),
      system: system.name,
      level: sheet.level ?? null,
      defense: system.numberOf(sheet, "defense", rules) ?? null,
      coins: worth(sheet.purse),
      unread: [...read.unread, ...read.leftOut].map((words) => listOf([words])[locale]),
      remarks: [remark, madeUp].flatMap((one) => one?.[locale] ?? []),
      question: question?.text[locale],
    };
    return console.log(JSON.stringify(figures));
  }
  const lines = [
    `${sheet.name} (${system.name})`,
    ...describeSheet(view, { currency, locale, rules }).map(plain),
    "",
    ...unusedIn(read).map(([heading, list]) => `${heading[locale]}: ${list[locale]}`),
    ...[remark, madeUp, question?.text, question?.otherwise, byModel && importText.byModel].flatMap((one) =>
      one ? one[locale] : [],
    ),
  ];
  // Text from a file must not send control codes to the terminal.
  console.log(
    lines
      .map((line) => line.replace(/\p{Cc}+/gu, " "))
      .join("\n")
      .trimEnd(),
  );
}
