import { newId } from "../../base/ids.js";
import { clip, nameKey } from "../../base/strings.js";
import type { Upload } from "../../base/upload.js";
import { type Reading, readFound, unusedIn } from "../../campaign/sheets/reading.js";
import { type Answer, type Button, notice } from "../../delivery/post.js";
import { requireSheet } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import { describeSheet } from "../../game/describe-sheet.js";
import type { Patch } from "../../game/patch.js";
import { isDraft, newCharacter, type Sheet, type SheetId } from "../../game/sheet.js";
import { holderOf, sheetById } from "../../game/state.js";
import { viewSheet } from "../../game/view.js";
import { makeCharacter } from "../../table/new-character.js";
import { freeCharacters, nameForNewCharacter } from "../../table/seating.js";
import { campaignText } from "../../text/campaign.js";
import { characterText } from "../../text/character.js";
import { importText } from "../../text/importing.js";
import { sentences, type Text, verbatim } from "../../text/language.js";
import { refusalOf, refuse } from "../../text/refusal.js";
import { bold } from "../../text/rich.js";
import { sheetText } from "../../text/sheets.js";
import { tableText } from "../../text/table.js";
import { whoseOption } from "../books.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { keepWaiting, takeWaiting } from "../folder/consent.js";
import { requestDraft } from "../folder/drafter.js";
import { assertMayJoin, sitDown } from "../seats.js";
import { type ReadSheet, readByModel, readSheetFile, Several, type SheetReader } from "../sheet-reader.js";
import { performEdit } from "./character.js";
import { replacingLists } from "./typed-patch.js";

/** A message has room for these, and for Cancel. */
const MAX_OFFERED = 24;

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

/** What an earlier import told the DM of one character is not true of another. */
function withoutOldNotes({ patch, found }: ReadSheet, { name, extra }: Sheet): Patch {
  const isAnother = found.system && patch.name && nameKey(patch.name) !== nameKey(name);
  const old = Object.keys(extra).filter((key) => isAnother && key !== "notes" && Object.hasOwn(importText.parts, key));
  return old.length
    ? { ...patch, extra: { ...Object.fromEntries(old.map((key) => [key, null])), ...patch.extra } }
    : patch;
}

function layOver(ctx: CommandContext, batch: Batch, id: SheetId, read: ReadSheet): undefined {
  const sheet = sheetById(batch.context.state, id) ?? refuse(tableText.lapsed);
  const patch = replacingLists(withoutOldNotes(read, sheet), sheet);
  performEdit(ctx, batch, sheet, patch, importText.reason(ctx.person.name));
  return undefined;
}

/** Someone with no seat takes one by importing, under this name if they give one, and else the file's. */
interface Newcomer {
  joinsAs: string | undefined;
}

/** Someone whose character is still a draft may name it by importing. */
interface Naming {
  draftId: SheetId;
  as: string;
}

/** An import goes to a character on the books, for a GM to a new one, or to the one that a newcomer joins as. */
type Target = SheetId | Sheet | Newcomer | Naming;

interface Destination {
  sheet: Sheet;
  /** The importer takes a seat as this character. */
  joins?: boolean;
  /** This overrules the file's name. */
  name?: string;
  /** Puts the character on the books if it is not there, and gives its id. */
  book(pressed: CommandContext): Promise<SheetId>;
}

function seatFor(ctx: CommandContext, wanted: string | undefined): Destination {
  const { table, person } = ctx;
  const name = wanted ?? nameForNewCharacter(table, person);
  const existing = holderOf(table.ledger.state, name);
  if (existing && !freeCharacters(table).some(({ id }) => id === existing.id))
    refuse(importText.nameTaken(existing.name));
  return {
    sheet: existing ?? newCharacter(table.campaign.settings.defaultSheet, newId(), name, table.ledger.lastTurn),
    joins: true,
    name: existing?.name ?? name,
    async book(pressed) {
      const seated = pressed.table.seats.player(person.id);
      if (!seated || nameKey(seated.character) !== nameKey(name)) await sitDown(pressed, name);
      return (await pressed.player()).sheetId;
    },
  };
}

function destinationOf(ctx: CommandContext, target: Target, reading: Reading): Destination {
  if (typeof target === "string")
    return { sheet: sheetById(ctx.table.ledger.state, target) ?? refuse(tableText.lapsed), book: async () => target };
  if ("joinsAs" in target) return seatFor(ctx, target.joinsAs ?? reading.patch.name);
  if ("draftId" in target) return { ...destinationOf(ctx, target.draftId, reading), name: target.as };
  const book: Destination["book"] = ({ table, person }) =>
    table.commit({
      write: (writer) =>
        holderOf(table.ledger.state, target.name)
          ? refuse(tableText.lapsed)
          : makeCharacter(writer, person, target.name, true).id,
    });
  return { sheet: target, book };
}

/** Shows the sheet as the import would leave it, by deciding the import and committing nothing. */
export function preview(ctx: CommandContext, target: Target, file: Upload, read: ReadSheet, post?: string): Answer {
  const { sheet: before, joins, name, book } = destinationOf(ctx, target, read);
  const { id } = before;
  const batch = ctx.table.batch(joins ? { ...ctx.actor, me: id, speakers: [id] } : ctx.actor);
  if (!sheetById(batch.context.state, id)) batch.add([{ type: "created", sheet: before }]);
  const named = (one: ReadSheet): ReadSheet => (name ? { ...one, patch: { ...one.patch, name } } : one);
  layOver(ctx, batch, id, named(read));
  const after = viewSheet(sheetById(batch.context.state, id) ?? before, "table");
  const waits = batch.events.some(({ type }) => type === "requested");
  const importing =
    (reading: () => ReadSheet): Handler =>
    async (pressed) => {
      const booked = await book(pressed);
      if (!(await pressed.commitActions((batch) => layOver(pressed, batch, booked, named(reading())))))
        await pressed.say(characterText.unchanged);
    };
  const { question, partlyRead, remark, madeUp } = read;
  const options: [Text, Handler][] = [[question?.likely ?? importText.importButton, importing(() => read)]];
  if (question)
    options.push([question.literal, importing(() => ({ ...read, ...readFound(read.found, read.rules, true) }))]);
  if (partlyRead)
    options.push([
      importText.rereadButton,
      (pressed) =>
        showReading(pressed, target, file, (reader) =>
          readByModel(file, partlyRead, { ...reader, wanted: read.patch.name }),
        ),
    ]);
  const unused = unusedIn(read).map(([heading, list]) => [bold(ctx.t(heading)), ` · ${ctx.t(list)}`]);
  const remarks = [
    ...(read.byModel ? [importText.byModel] : unused.length ? [] : [importText.allRead]),
    ...[remark, madeUp, question?.text].filter((one) => one !== undefined),
    sentences(
      joins ? importText.seats(before.name) : importText.replaces(before.name),
      ...(waits ? [importText.needsGm] : []),
    ),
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

type Read = (reader: SheetReader) => Promise<ReadSheet>;

/** Gives a button for each of a file's characters. */
export function askWhich(ctx: CommandContext, target: Target, file: Upload, several: Several, post?: string): Answer {
  const options = several.names
    .slice(0, MAX_OFFERED)
    .map((wanted): [Text, Handler] => [
      verbatim(wanted),
      (pressed) => showReading(pressed, target, file, (reader) => readSheetFile(file, { ...reader, wanted })),
    ]);
  const buttons = choices(ctx, options, post).map((button) => ({ ...button, style: undefined }));
  return notice(ctx.t(sentences(several.text, importText.orChoose)), buttons);
}

async function showReading(ctx: CommandContext, target: Target, file: Upload, read: Read): Promise<void> {
  await ctx.caller.working();
  try {
    await ctx.caller.tell(preview(ctx, target, file, await read(readerFor(ctx))));
  } catch (error) {
    if (!(error instanceof Several)) throw error;
    await ctx.caller.tell(askWhich(ctx, target, file, error));
  }
}

function targetOf(ctx: CommandContext): Target {
  const name = ctx.string("name");
  const context = ctx.actionContext;
  const own = sheetById(context.state, ctx.actor.me);
  const isNew = name !== undefined && refusalOf(() => requireSheet(context, name)) !== undefined;
  if (!ctx.actor.me && (!ctx.isGm || !name || isNew)) {
    assertMayJoin(ctx);
    return { joinsAs: name };
  }
  if (isNew && own && isDraft(own, context.turn)) return { draftId: own.id, as: name };
  const sheet = requireSheet(context, name ?? "me");
  return ctx.isGm || ctx.actor.me === sheet.id ? sheet.id : refuse(sheetText.notYours(sheet.name));
}

export const importFile = (ctx: CommandContext, file: Upload): Promise<void> =>
  showReading(ctx, targetOf(ctx), file, (reader) => readSheetFile(file, reader));

export const importing: Feature = {
  commands: [
    {
      name: "character import",
      description: characterText.importCommand,
      options: [
        { name: "file", description: characterText.fileOption, type: "file", required: true },
        { ...whoseOption, description: characterText.importNameOption },
      ],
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
