import { requireSheet } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import type { Patch } from "../../game/patch.js";
import { type Sheet, type SheetId, subjectOf } from "../../game/sheet.js";
import { sheetById } from "../../game/state.js";
import type { SheetDetails, SheetView } from "../../game/view.js";
import { characterText } from "../../text/character.js";
import type { Text } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { tableText } from "../../text/table.js";
import { sheetAskedFor, whoseOption } from "../books.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { MAX_FIELD_LENGTH } from "../front-end.js";
import { characterJson, formValues, PARTS, replacingLists, typedPatch, withStoredNames } from "./typed-patch.js";

/** A GM's edit applies at once, and a player's goes through consent. */
export function performEdit(ctx: CommandContext, batch: Batch, sheet: Sheet, patch: Patch, reason: Text): void {
  const input = {
    ...withStoredNames(patch, sheet, ctx.table.wording),
    who: sheet.name,
    reason: reason[ctx.table.locale],
  };
  if (ctx.isGm) batch.performAgreed("edit", input);
  else batch.perform("edit", input);
}

async function edit(ctx: CommandContext, id: SheetId | undefined, patchFor: (sheet: Sheet) => Patch): Promise<void> {
  const changed = await ctx.commitActions((batch) => {
    const sheet = sheetById(batch.context.state, id) ?? requireSheet(batch.context, ctx.string("name") ?? "me");
    const reason = (ctx.isGm ? characterText.byGm : characterText.byPlayer)(ctx.person.name);
    performEdit(ctx, batch, sheet, patchFor(sheet), reason);
    return undefined;
  });
  if (!changed) await ctx.say(characterText.unchanged);
}

function characterAskedFor(ctx: CommandContext): SheetView & SheetDetails {
  const sheet = sheetAskedFor(ctx);
  return sheet.details && sheet.kind === "character"
    ? { ...sheet, ...sheet.details }
    : refuse(characterText.charactersOnly);
}

async function openForm(ctx: CommandContext): Promise<void> {
  const sheet = characterAskedFor(ctx);
  if (!ctx.isGm && ctx.actor.me !== sheet.id) refuse(sheetText.notYours(sheet.name));
  const values = formValues(sheet, ctx.table.wording);
  const fields = (Object.keys(values) as (keyof typeof values)[]).map((name) => ({
    name,
    label: ctx.t(characterText.form[name]),
    value: values[name] || undefined,
    long: name !== "name",
    optional: name !== "name",
  }));
  if (fields.some(({ value = "" }) => value.length > MAX_FIELD_LENGTH)) refuse(characterText.tooBigForForm);
  await ctx.caller.ask({
    title: ctx.t(characterText.editCommand),
    control: "character-form",
    subject: sheet.id,
    fields,
  });
}

function submitForm(ctx: CommandContext, id: SheetId): Promise<void> {
  if (!sheetById(ctx.table.ledger.state, id)) refuse(tableText.lapsed);
  const typed = Object.keys(characterText.form).map((part) => typedPatch(part, ctx.string(part) ?? ""));
  return edit(ctx, id, (sheet) =>
    replacingLists(withStoredNames(Object.assign({}, ...typed), sheet, ctx.table.wording), sheet),
  );
}

async function exportFile(ctx: CommandContext): Promise<void> {
  const sheet = characterAskedFor(ctx);
  const { currency, system } = ctx.table.rules;
  const data = Buffer.from(
    JSON.stringify({ ...characterJson(sheet, currency), ...system.exportKeys?.(sheet) }, null, 2),
  );
  await ctx.caller.tell({ cards: [{ lines: [sheet.name] }], files: [{ name: "character.json", data }] });
}

async function finishDraft(ctx: CommandContext): Promise<void> {
  const changed = await ctx.commitActions((batch) => {
    const sheet = requireSheet(batch.context, "me");
    if (sheet.draft) batch.add([{ type: "draftEnded", ...subjectOf(sheet) }]);
    return undefined;
  });
  if (!changed) await ctx.say(characterText.unchanged);
}

export const characters: Feature = {
  commands: [
    {
      name: "character edit",
      description: characterText.editCommand,
      options: [whoseOption],
      catchUp: "never",
      run: openForm,
    },
    {
      name: "character set",
      description: characterText.setCommand,
      options: [
        { name: "part", description: characterText.partOption, required: true, choices: PARTS },
        { name: "value", description: characterText.valueOption, required: true },
        whoseOption,
      ],
      run: (ctx) => edit(ctx, undefined, () => typedPatch(ctx.string("part") ?? "", ctx.string("value") ?? "")),
    },
    { name: "character export", description: characterText.exportCommand, options: [whoseOption], run: exportFile },
    { name: "character done", description: characterText.doneCommand, run: finishDraft },
  ],
  controls: [{ name: "character-form", run: submitForm }],
};
