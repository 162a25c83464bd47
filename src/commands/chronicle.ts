import { branchNodeOf } from "../chronicle/family.js";
import { FORMATS, parseFormat } from "../chronicle/formats.js";
import { writeChronicleInWorker } from "../chronicle/in-worker.js";
import { chronicleTitle } from "../chronicle/title.js";
import { notice } from "../delivery/post.js";
import { familyTree } from "../hosting/family.js";
import { chronicleText } from "../text/chronicle.js";
import { refuse } from "../text/refusal.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";
import { catchUpJournal } from "./journal.js";

/** Each user may wait for one chronicle at a time, so that nobody can fill the queue. */
const waiting = new Set<string>();

async function send(ctx: CommandContext): Promise<void> {
  const { table, caller, person, locale } = ctx;
  const { folder, channel } = table;
  const format = parseFormat(ctx.string("format"));
  if (waiting.has(person.id)) refuse(chronicleText.alreadyWriting);
  waiting.add(person.id);
  try {
    await caller.working();
    await catchUpJournal(ctx);
    const family = branchNodeOf(await familyTree(ctx.server, channel), channel);
    const options = { locale, family, title: chronicleTitle(table.campaign, folder, table.properties) };
    const layers = { ...table.campaign.layers, campaign: folder };
    const file = await writeChronicleInWorker({ layers, options, format, maxBytes: caller.fileLimit });
    await caller.tell({ ...notice(ctx.t(chronicleText.ready)), files: [file] });
  } finally {
    waiting.delete(person.id);
  }
}

export const chronicle: Feature = {
  commands: [
    {
      name: "chronicle",
      description: chronicleText.command,
      options: [{ name: "format", description: chronicleText.formatOption, choices: FORMATS }],
      run: send,
    },
  ],
};
