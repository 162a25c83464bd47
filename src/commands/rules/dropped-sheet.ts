import { clip } from "../../base/strings.js";
import type { Upload } from "../../base/upload.js";
import { openSheetFile } from "../../campaign/sheets/open.js";
import { type Answer, notice, trouble } from "../../delivery/post.js";
import type { ServerDirectory } from "../../hosting/registry.js";
import { isPictureName } from "../../table/messages/pictures.js";
import type { IncomingMessage } from "../../table/messages/receive.js";
import type { Table } from "../../table/table.js";
import { importText } from "../../text/importing.js";
import { Refusal } from "../../text/refusal.js";
import { bold } from "../../text/rich.js";
import { CommandContext } from "../context.js";
import type { Person } from "../front-end.js";
import { readKnown, Several, sheetWordsIn } from "../sheet-reader.js";
import { callerAt } from "../typed.js";
import { askWhich, choices, importFile, preview, readerFor } from "./import.js";

const SHEET_FILE = /\.(?:json|pdf|docx|txt|md|markdown|ya?ml|st)$/i;
const CALLED_A_SHEET = /character.?sheet|\bmy (?:sheet|character)\b|\bimport\b|[角人][色物]卡|[匯导導]入/i;
/** A dropped file with fewer of a sheet's words is something else, and is left alone. */
const ENOUGH_SHEET_WORDS = 3;

/** Answers a file if it is a character. No model reads it until its player asks for that. */
async function answerTo(ctx: CommandContext, file: Upload, said: string, key: string): Promise<Answer | undefined> {
  const isPicture = isPictureName(file.name);
  const isCalledOne = CALLED_A_SHEET.test(`${said} ${file.name}`);
  if (
    !(isPicture ? isCalledOne : SHEET_FILE.test(file.name)) ||
    !ctx.server.rateLimit.allows(`file ${ctx.person.id}`, ctx.table.env.now())
  )
    return undefined;
  const reader = readerFor(ctx);
  let isMeant = isCalledOne;
  try {
    const opened = isPicture ? { found: [] } : await openSheetFile(file);
    const words = "words" in opened ? opened.words : undefined;
    isMeant ||=
      opened.found.some(({ system }) => system) || sheetWordsIn(words) >= ("fault" in opened ? 1 : ENOUGH_SHEET_WORDS);
    const read = readKnown(opened, reader);
    isMeant ||= Boolean(read);
    const player = isMeant ? await ctx.playerIfAny() : undefined;
    if (!player) return undefined;
    if (read) return preview(ctx, player.sheetId, file, read, key);
    if (!reader.ask) return undefined;
    const buttons = choices(ctx, [[importText.readButton, (pressed) => importFile(pressed, file)]], key);
    return notice(ctx.t(importText.offer(clip(file.name, 100), player.character)), buttons);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const player = error instanceof Several && (await ctx.playerIfAny());
    if (player) return askWhich(ctx, player.sheetId, file, error, key);
    return isMeant ? trouble([bold(clip(file.name, 100)), ` · ${ctx.t(error.text)}`]) : undefined;
  }
}

/** Offers to import the first character among a message's files, and gives the message without that file. */
export async function receiveSheet(
  servers: ServerDirectory,
  table: Table,
  message: IncomingMessage,
  personOf: () => Person,
): Promise<IncomingMessage> {
  const { attached, ref, text } = message;
  if (!attached || message.narrates || table.paused || table.ledger.hasRef(ref)) return message;
  const ctx = new CommandContext(servers, callerAt(table, personOf()), {});
  const key = `import:${ref}`;
  try {
    for (const file of attached.files ?? []) {
      const answer = await answerTo(ctx, file, text, key);
      if (!answer) continue;
      table.post(answer, key);
      return { ...message, attached: { ...attached, unseen: attached.unseen.filter((name) => name !== file.name) } };
    }
    return message;
  } finally {
    ctx.end();
  }
}
