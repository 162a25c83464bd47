import { oneLine } from "../base/strings.js";
import { chronicleText as say } from "../text/chronicle.js";
import { journalText } from "../text/journal.js";
import type { Locale } from "../text/language.js";
import { plain } from "../text/rich.js";
import { chapterCaption, chapterHeading } from "./chapters.js";
import type { Chronicle, Passage, StyledText } from "./chronicle.js";
import { mapLines } from "./map.js";

/** GitHub's Markdown would turn a bare address into a link at these characters. */
const BARE_ADDRESS = /:(?=\/\/)|(?<=www)\./gi;

/** Escapes text into one line that any Markdown reader shows as it was typed. */
function escapeLine(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_~[\]<>&|#$]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(BARE_ADDRESS, "\\$&");
}

/** Keeps emphasis and lists, but escapes HTML, links, images, headings and fences, which might never close. */
function escapeProse(prose: string): string {
  return prose
    .replace(/\\[!-/:-@[-`{-~]|[<[`#]|~(?=~~)/g, (found) => (found.length > 1 ? found : `\\${found}`))
    .replace(/\\?(:(?=\/\/)|(?<=www\\?)\.)/gi, "\\$1");
}

function wordsInMarkdown(words: StyledText): string {
  return words
    .map((span) => {
      const text = typeof span === "string" ? span : span.text;
      const mark = typeof span === "string" ? "" : { bold: "**", strike: "~~", code: "" }[span.style];
      return text.replace(/\S(?:.*\S)?/s, (inner) => mark + escapeLine(inner) + mark).replace(/\s+/g, " ");
    })
    .join("");
}

function passageInMarkdown(passage: Passage, locale: Locale): string {
  switch (passage.type) {
    case "line": {
      const lines = passage.text.split("\n").map(escapeLine).filter(Boolean);
      return `**${escapeLine(passage.who)}**: ${lines.join("  \n")}`;
    }
    case "event":
      return `> ${wordsInMarkdown(passage.words)}`;
    // Unlike a fence, an indented block cannot be closed by anything in it.
    case "map":
      return mapLines(passage.map, locale)
        .map((line) => `    ${line}`)
        .join("\n");
    case "narration":
      return escapeProse(passage.text);
  }
}

export function renderMarkdown({ title, locale, chapters, journal, party }: Chronicle): string {
  const story = chapters.flatMap((chapter) => [
    `## ${escapeLine(chapterHeading(chapter, locale))}`,
    `*${chapterCaption(chapter, locale)}*`,
    ...chapter.turns.flatMap(({ number, passages }) => [
      `### ${say.turns(number, number)[locale]}`,
      ...passages.map((passage) => passageInMarkdown(passage, locale)),
    ]),
  ]);
  const list = (heading: string, lines: StyledText[]): string[] => [
    `### ${escapeLine(heading)}`,
    lines.map((words) => `- ${wordsInMarkdown(words)}`).join("\n"),
  ];
  const sections = journal.flatMap(({ title, items }) =>
    list(
      title,
      items.map(({ words }) => words),
    ),
  );
  if (sections.length) story.push(`## ${journalText.title[locale]}`, ...sections);
  const sheets = party.flatMap(({ name, sheet }) => list(name, sheet));
  return `${[`# ${escapeLine(title)}`, ...story, `## ${say.party[locale]}`, ...sheets].join("\n\n")}\n`;
}

export function renderJsonLines({ chapters, journal, locale }: Chronicle): string {
  const records = chapters.flatMap(({ number: chapter, turns }) =>
    turns.flatMap(({ number: turn, passages }) =>
      passages.map(({ at, ...passage }) => ({
        chapter,
        turn,
        at: new Date(at).toISOString(),
        ...(passage.type === "event"
          ? { type: "event", event: passage.event, text: plain(passage.words) }
          : passage.type === "map"
            ? { type: "map", text: mapLines(passage.map, locale).join("\n") }
            : passage),
      })),
    ),
  );
  const items = journal.flatMap(({ items }) =>
    items.map(({ since: turn, words, ...item }) => ({ turn, type: "journal", ...item, text: plain(words) })),
  );
  return [...records, ...items].map((record) => `${JSON.stringify(record)}\n`).join("");
}
