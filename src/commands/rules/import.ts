import { clip } from "../../base/strings.js";
import type { Upload } from "../../base/upload.js";
import { type Reading, readFound, unusedIn } from "../../campaign/sheets/reading.js";
import type { Answer, Button } from "../../delivery/post.js";
import { requireSheet } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import { describeSheet } from "../../game/describe-sheet.js";
import type { Sheet, SheetId } from "../../game/sheet.js";
import { holderOf, sheetById } from "../../game/state.js";
import { viewSheet } from "../../game/view.js";
import { makeCharacter } from "../../table/new-character.js";
import { campaignText } from "../../text/campaign.js";
import { characterText } from "../../text/character.js";
import { importText } from "../../text/importing.js";
import { sentences, type Text } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { bold } from "../../text/rich.js";
import { sheetText } from "../../text/sheets.js";
import { tableText } from "../../text/table.js";
import { whoseOption } from "../books.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { keepWaiting, takeWaiting } from "../folder/consent.js";
import { requestDraft } from "../folder/drafter.js";
import { type ReadSheet, readByModel, readSheetFile, type SheetReader } from "../sheet-reader.js";
import { performEdit } from "./character.js";
import { replacingLists } from "./typed-patch.js";

type Handler = (ctx: CommandContext) => Promise<void>;

/** Gives buttons of which the caller may press one, once. A public post that has them is taken down when they do. */
export function choices(ctx: CommandContext, options: [Text, Handler][], post?: string): Button[] {
  const cancel: [Text, Handler] = [campaignText.cancelButton, (pressed) => pressed.say(characterText.unchanged)];
  const all = [...options, cancel];
  const subject = keepWaiting(ctx, async (pressed, choice = 0) => {
    try {
      await all[choice]?.[1](pressed);
    } finally {
      if (post) pressed.table.post(null, post);
    }
  });
  return all.map(([label], i) => ({
    label: ctx.t(label),
    control: "import",
    subject: `${subject}:${i}`,
    style: i ? undefined : "consent",
  }));
}

function layOver(ctx: CommandContext, batch: Batch, id: SheetId, { patch }: Reading): undefined {
  const sheet = sheetById(batch.context.state, id) ?? refuse(tableText.lapsed);
  performEdit(ctx, batch, sheet, replacingLists(patch, sheet), importText.reason(ctx.person.name));
  return undefined;
}

/** An import goes to a character on the books, or for a GM to a new one. */
type Target = SheetId | Sheet;

async function idOf(ctx: CommandContext, target: Target): Promise<SheetId> {
  if (typeof target === "string") return target;
  return ctx.table.commit({
    write: (writer) =>
      holderOf(writer.table.ledger.state, target.name)
        ? refuse(tableText.lapsed)
        : makeCharacter(writer, ctx.person, target.name, true).id,
  });
}

/** Shows the sheet as the import would leave it, by deciding the import and committing nothing. */
export function preview(ctx: CommandContext, target: Target, file: Upload, read: ReadSheet, post?: string): Answer {
  const batch = ctx.table.batch(ctx.actor);
  if (typeof target !== "string") batch.add([{ type: "created", sheet: target }]);
  const id = typeof target === "string" ? target : target.id;
  const before = sheetById(batch.context.state, id) ?? refuse(tableText.lapsed);
  layOver(ctx, batch, id, read);
  const after = viewSheet(sheetById(batch.context.state, id) ?? before, "table");
  const waits = batch.events.some(({ type }) => type === "requested");
  const importing =
    (reading: () => Reading): Handler =>
    async (pressed) => {
      const booked = await idOf(pressed, target);
      if (!(await pressed.commitActions((batch) => layOver(pressed, batch, booked, reading()))))
        await pressed.say(characterText.unchanged);
    };
  const { question, partlyRead } = read;
  const options: [Text, Handler][] = [[question?.likely ?? importText.importButton, importing(() => read)]];
  if (question) options.push([question.literal, importing(() => readFound(read.found, read.rules, true))]);
  if (partlyRead)
    options.push([
      importText.rereadButton,
      (pressed) => showReading(pressed, id, file, (reader) => readByModel(file, partlyRead, reader)),
    ]);
  const unused = unusedIn(read).map(([heading, list]) => [bold(ctx.t(heading)), ` · ${ctx.t(list)}`]);
  const remarks = [
    ...(read.byModel ? [importText.byModel] : unused.length ? [] : [importText.allRead]),
    ...(question ? [question.text] : []),
    sentences(importText.replaces(before.name), ...(waits ? [importText.needsGm] : [])),
  ];
  return {
    cards: [
      {
        title: ctx.t(importText.title(after.name, clip(file.name, 100))),
        lines: describeSheet(after, ctx.table.wording),
      },
      { lines: [...unused, ...remarks.map(ctx.t)], tone: "notice" },
    ],
    buttons: choices(ctx, options, post),
  };
}

export function readerFor(ctx: CommandContext): SheetReader {
  const { table, person } = ctx;
  const model = ctx.server.modelFor(ctx.caller.channel);
  return {
    rulesFor: () => table.rules,
    ask:
      model &&
      ((request) => {
        ctx.assertMayCallModel();
        return requestDraft(model, table.dm, person.id, request);
      }),
  };
}

async function showReading(
  ctx: CommandContext,
  id: SheetId,
  file: Upload,
  read: (reader: SheetReader) => Promise<ReadSheet>,
): Promise<void> {
  await ctx.caller.working();
  await ctx.caller.tell(preview(ctx, id, file, await read(readerFor(ctx))));
}

export async function importFile(ctx: CommandContext, file: Upload): Promise<void> {
  const sheet = requireSheet(ctx.actionContext, ctx.string("name") ?? "me");
  if (!ctx.isGm && ctx.actor.me !== sheet.id) refuse(sheetText.notYours(sheet.name));
  await showReading(ctx, sheet.id, file, (reader) => readSheetFile(file, reader));
}

export const importing: Feature = {
  commands: [
    {
      name: "character import",
      description: characterText.importCommand,
      options: [{ name: "file", description: characterText.fileOption, type: "file", required: true }, whoseOption],
      run: (ctx) => importFile(ctx, ctx.upload("file") ?? refuse(importText.howToGet)),
    },
  ],
  controls: [
    {
      name: "import",
      run(ctx, pressed) {
        const [subject = "", choice] = pressed.split(":");
        return takeWaiting(ctx, subject)(ctx, Number(choice));
      },
    },
  ],
};
