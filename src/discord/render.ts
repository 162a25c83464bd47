import { createHash } from "node:crypto";
import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIEmbed,
  type APIMessage,
  type APIStringSelectComponent,
  ButtonStyle,
  ComponentType,
  MessageFlags,
} from "discord.js";
import { clip } from "../base/strings.js";
import { controlId } from "../commands/dispatch.js";
import { pictureName } from "../delivery/map/picture.js";
import type { Button, Card, Post } from "../delivery/post.js";
import { type Line, type Span, spansOf } from "../text/rich.js";
import { splitText } from "./split.js";

/** This leaves room for a caption within Discord's 2,000 characters. */
const PROSE_LIMIT = 1900;
const CARD_LIMIT = 4000;
const COLOURS = { books: 0xc8963e, notice: 0x6b7a8f, trouble: 0xc0504d };
const STYLES = { consent: ButtonStyle.Success, primary: ButtonStyle.Primary, danger: ButtonStyle.Danger } as const;
const MARKS = { bold: "**", strike: "~~" };

/** Every field is always sent, because an edit keeps what it leaves out and forgets who may be pinged. */
export interface Payload {
  content: string;
  embeds: APIEmbed[];
  components: APIActionRowComponent<APIButtonComponentWithCustomId | APIStringSelectComponent>[];
  allowed_mentions: { parse: []; users: string[] };
  flags: number;
}

/** discord.js's escapeMarkdown lets mentions, quotes and small print through. A lone `_` inside a word does nothing. */
function escapeMarkup(text: string): string {
  return text.replace(/[\\*~`|<]|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(|(?<=^\s*)(?:[#>]|-(?=[ #]))/gm, "\\$&");
}

function renderSpan(span: Span): string {
  if (typeof span === "string") return escapeMarkup(span);
  if ("channel" in span) return `<#${span.channel}>`;
  if ("time" in span) return `<t:${Math.floor(span.time / 1000)}:f>`;
  if ("user" in span) return `<@${span.user}>`;
  if (span.style === "code") return `\`${span.text.replaceAll("`", "ˋ")}\``;
  return `${MARKS[span.style]}${escapeMarkup(span.text)}${MARKS[span.style]}`;
}

const renderLine = (line: Line): string => spansOf(line).map(renderSpan).join("");

function embedsFor({ title, lines, tone = "books" }: Card): APIEmbed[] {
  const [first, ...more] = splitText(lines.map(renderLine).join("\n"), CARD_LIMIT);
  const color = COLOURS[tone];
  return [
    { title: title && clip(escapeMarkup(title), 256), description: first, color },
    ...more.map((description) => ({ description, color })),
  ];
}

function buttonFor(button: Button): APIButtonComponentWithCustomId {
  const style = button.style ? STYLES[button.style] : ButtonStyle.Secondary;
  return { type: ComponentType.Button, label: clip(button.label, 80), custom_id: controlId(button), style };
}

/** An entry's value is the id that it would have as a button. */
function listFor(name: string, place: number, buttons: Button[]): APIStringSelectComponent {
  const options = buttons
    .filter(({ list }) => list === name)
    .map((one) => ({ label: clip(one.label, 100), value: controlId(one) }));
  return {
    type: ComponentType.StringSelect,
    custom_id: `list:${place}`,
    placeholder: clip(name, 100),
    options: options.slice(0, 25),
  };
}

/** A message has five rows, each of five buttons or one list. */
function rowsFor(buttons: Button[]): Payload["components"] {
  const lists = [...new Set(buttons.flatMap(({ list }) => list ?? []))].map((name, place) => [
    listFor(name, place, buttons),
  ]);
  const drawn = buttons
    .filter(({ list }) => !list)
    .slice(0, 5 * (5 - lists.length))
    .map(buttonFor);
  const rows = Array.from({ length: Math.ceil(drawn.length / 5) }, (_, row) => drawn.slice(row * 5, row * 5 + 5));
  return [...rows, ...lists].map((components) => ({ type: ComponentType.ActionRow, components }));
}

const sizeOf = (embeds: APIEmbed[]): number =>
  embeds.reduce((sum, { title = "", description = "" }) => sum + title.length + description.length, 0);

/** Renders cards and then prose, in as many messages as they need. Buttons go on the last. */
export function renderPost({ prose = "", caption, cards = [], map, buttons = [], ping = [] }: Post): Payload[] {
  const pages: Payload[] = [];
  const blank = (): Payload => ({
    content: "",
    embeds: [],
    components: [],
    allowed_mentions: { parse: [], users: [] },
    flags: 0,
  });
  for (const embed of cards.flatMap(embedsFor)) {
    const page = pages.at(-1);
    if (page && page.embeds.length < 10 && sizeOf([...page.embeds, embed]) <= 6000) page.embeds.push(embed);
    else pages.push({ ...blank(), embeds: [embed] });
  }
  const lastCard = pages.at(-1)?.embeds.at(-1);
  if (map && lastCard) lastCard.image = { url: `attachment://${pictureName(map)}` };
  const [first] = pages;
  if (first && ping.length) {
    first.content = ping.map((user) => `<@${user}>`).join(" ");
    first.allowed_mentions.users = ping;
  }
  // A link's preview would look like a card, and a masked link hides where it leads.
  for (const content of splitText(prose.toWellFormed().replaceAll("](", "]\\("), PROSE_LIMIT))
    pages.push({ ...blank(), content, flags: MessageFlags.SuppressEmbeds });
  const last = pages.at(-1);
  if (last && caption) last.content += `\n-# ${clip(escapeMarkup(caption), 90)}`;
  if (last) last.components = rowsFor(buttons);
  return pages;
}

/** Returns the same value for a payload and for the message that Discord made of it, with or without its map. */
export function fingerprint({ content, embeds, components = [] }: Payload | APIMessage): string {
  const buttons = components.flatMap((row) =>
    "components" in row
      ? row.components.map((part) =>
          "options" in part ? part.options.map(({ value }) => value) : "custom_id" in part && part.custom_id,
        )
      : [],
  );
  const words = [content, ...embeds.flatMap((embed) => [embed.title, embed.description]), ...buttons]
    .join("")
    .replace(/\s/g, "");
  return createHash("sha256").update(words).digest("base64url").slice(0, 16);
}
