import { z } from "zod";
import { oneLine } from "../base/strings.js";
import { describeItem, SECTION_NAMES, type SectionName, sectionItems } from "../chronicle/journal.js";
import type { Button } from "../delivery/post.js";
import { JOURNAL_KINDS } from "../store/entries.js";
import {
  isOpen,
  isThread,
  type JournalItem,
  type JournalKind,
  journalItem,
  journalReadThrough,
  keyOfName,
  MAX_JOURNAL_NAME_LENGTH,
  MAX_JOURNAL_TEXT_LENGTH,
} from "../store/journal.js";
import { updateJournal, updateMemory } from "../table/memory.js";
import type { Table } from "../table/table.js";
import { journalText } from "../text/journal.js";
import { sentences, type Text } from "../text/language.js";
import { memoryText } from "../text/memory.js";
import { paceText } from "../text/pace.js";
import { refuse } from "../text/refusal.js";
import { bold, type Line, type Span } from "../text/rich.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

/** Each item has a button, as do each section, adding and the model, and a message holds 25. */
const PER_PAGE = 19;
const doneSchema = z.stringbool({
  truthy: ["yes", "y", "done", "finished", "是"],
  falsy: ["no", "n", "open", "否", "不是", ""],
});

/** Has the archivist read what is new, if anything is and a model may be called. */
export async function catchUpJournal(ctx: CommandContext, isCalled = false): Promise<void> {
  const { table } = ctx;
  if (!isBehind(table) || !ctx.mayAskCheapModel(isCalled)) return;
  await ctx.caller.working();
  // Nothing else writes a human DM's summaries.
  if (isCalled) updateMemory(table, true);
  await updateJournal(table);
}

const isBehind = ({ ledger }: Table): boolean => journalReadThrough(ledger) < ledger.lastTurn;

function whyBehind({ env, paused, hasHumanDm }: Table): Text {
  if (!env.model) return journalText.noModel;
  return paused ? paceText.paused : hasHumanDm ? journalText.onlyWhenAsked : journalText.tryLater;
}

async function showJournal(ctx: CommandContext, isCalled = false): Promise<void> {
  await catchUpJournal(ctx, isCalled);
  await showPage(ctx, SECTION_NAMES, 0);
}

function itemLine({ table, locale }: CommandContext, item: JournalItem): Span[] {
  return describeItem(item, locale, item.correctedBy && table.seats.player(item.correctedBy)?.name);
}

/** Shows these sections from an item on. They share the page evenly, once the open threads have their place. */
function showPage(ctx: CommandContext, sections: SectionName[], start: number): Promise<void> {
  const { table } = ctx;
  const lists = sections.map((section) => ({
    section,
    items: sectionItems(table.ledger, section, start + 2 * PER_PAGE).slice(start),
  }));
  const ranked = lists.flatMap(({ items }) =>
    items.map((item, i) => ({ item, rank: isOpen(item) ? i / PER_PAGE : i })),
  );
  const chosen = ranked.sort((a, b) => a.rank - b.rank).slice(0, PER_PAGE);
  const lines: Line[] = [];
  const [corrections, more]: [Button[], Button[]] = [[], []];
  for (const { section, items } of lists) {
    const title = ctx.t(journalText.sections[section]);
    const shown = items.filter((item) => chosen.some((one) => one.item === item));
    if (shown.length) lines.push([bold(title)]);
    for (const item of shown) {
      const number = corrections.length + 1;
      lines.push([`${number}. `, ...itemLine(ctx, item)]);
      corrections.push({ label: ctx.t(memoryText.correctButton(number)), control: "journal-form", subject: item.key });
    }
    const subject = `${section}:${start + shown.length}`;
    if (items.length > shown.length)
      more.push({ label: ctx.t(journalText.moreOf(title)), control: "journal-page", subject, style: "primary" });
  }
  const add = { label: ctx.t(journalText.addButton), control: "journal-add" };
  const buttons = ctx.may("player") ? [...corrections, ...more, add] : more;
  if (!lines.length) lines.push(ctx.t(journalText.empty));
  if (isBehind(table)) {
    lines.push(ctx.t(sentences(journalText.behind(journalReadThrough(table.ledger) + 1), whyBehind(table))));
    buttons.push(...ctx.modelButton("journal-model"));
  }
  return ctx.showCard(ctx.t(journalText.title), lines, buttons);
}

/** A form's subject is an item's key, or the kind of a new item. */
function itemAt(ctx: CommandContext, subject: string): Partial<JournalItem> & { kind: JournalKind } {
  const kind = JOURNAL_KINDS.find((one) => one === subject);
  return kind ? { kind } : (journalItem(ctx.table.ledger, subject) ?? refuse(journalText.gone));
}

function openForm(ctx: CommandContext, subject: string): Promise<void> {
  const { kind, name, text, done } = itemAt(ctx, subject);
  const finished = ctx.t(done ? journalText.yes : journalText.no);
  return ctx.caller.ask({
    title: ctx.t(journalText.kinds[kind]),
    control: "journal-save",
    subject,
    fields: [
      { name: "name", label: ctx.t(journalText.nameField), value: name },
      { name: "text", label: ctx.t(journalText.textField), value: text, long: true, optional: Boolean(text) },
      ...(isThread(kind)
        ? [{ name: "done", label: ctx.t(journalText.doneField), value: finished, optional: true }]
        : []),
    ],
  });
}

/** Stores only what the person changed, so that the rest goes on following the story and holds none of their words. */
async function save(ctx: CommandContext, subject: string): Promise<void> {
  const { table, person } = ctx;
  const [name = "", text = ""] = ["name", "text"].map((field) => oneLine(ctx.string(field) ?? ""));
  const done = doneSchema.safeParse(ctx.string("done") ?? "").data ?? refuse(journalText.yesOrNo);
  const saved = await table.commit({
    write(writer) {
      const { lastTurn } = table.ledger;
      const old = itemAt(ctx, subject);
      const isTooLong =
        name.length > MAX_JOURNAL_NAME_LENGTH || (text !== old.text && text.length > MAX_JOURNAL_TEXT_LENGTH);
      if (!name || !(text || old.key) || isTooLong)
        refuse(journalText.badLength(MAX_JOURNAL_NAME_LENGTH, MAX_JOURNAL_TEXT_LENGTH));
      const { kind, key = keyOfName(table.ledger, kind, name), turn = lastTurn } = old;
      const correction = { type: "journal", key, kind, user: person.id } as const;
      const words = { ...(name !== old.name && { name }), ...(text !== old.text && { text }) };
      // New words go with those that they put right, so no rewind parts them. Finishing something happens now.
      if (Object.keys(words).length)
        writer.append([{ ...correction, ...words, ...(!old.key && { since: lastTurn }) }], { turn });
      if (journalItem(table.ledger, key)?.done === !done) writer.append([{ ...correction, done }], { turn: lastTurn });
      return journalItem(table.ledger, key);
    },
  });
  await (saved ? ctx.showCard(ctx.t(journalText.title), [itemLine(ctx, saved)]) : ctx.say(journalText.removed));
}

function askForKind(ctx: CommandContext): Promise<void> {
  return ctx.say(
    journalText.whichKind,
    JOURNAL_KINDS.map((subject) => ({ label: ctx.t(journalText.kinds[subject]), control: "journal-form", subject })),
  );
}

export const journal: Feature = {
  commands: [
    {
      name: "journal",
      description: journalText.command,
      run: (ctx) => showJournal(ctx),
    },
  ],
  controls: [
    {
      name: "journal-page",
      run(ctx, subject) {
        const [section, start] = subject.split(":");
        return showPage(
          ctx,
          SECTION_NAMES.filter((one) => one === section),
          Number(start) || 0,
        );
      },
    },
    { name: "journal-model", access: "player", run: (ctx) => showJournal(ctx, true) },
    { name: "journal-add", access: "player", run: askForKind },
    { name: "journal-form", access: "player", catchUp: "never", run: openForm },
    { name: "journal-save", access: "player", run: save },
  ],
};
