import { clip } from "../base/strings.js";
import { chronicleText as say } from "../text/chronicle.js";
import { journalText } from "../text/journal.js";
import type { Text } from "../text/language.js";
import { colorClassOf, familyList, journalCard, luckCard, sheetCard } from "./appendix.js";
import { chapterCaption, chapterHeading, chapterOpening, datesOf } from "./chapters.js";
import type { Chapter, Chronicle, Passage } from "./chronicle.js";
import { mapFigure } from "./map.js";
import { html, Markup, styled } from "./markup.js";
import { renderProse } from "./prose.js";
import { STYLE } from "./style.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const OPENING_LENGTH = 120;

const EMBLEM = html`<svg class="emblem" viewBox="-50 -50 100 100" aria-hidden="true">
  <path d="M0-46 40-23V23L0 46-40 23V-23ZM0-27 25 16H-25ZM0-46V-27L40-23 25 16 0 46-25 16-40-23 0-27M40 23 25 16M-40 23-25 16"/>
</svg>`;

interface Part {
  id: string;
  title: Text;
  content: Markup;
}

function passageMarkup(passage: Passage, { party, locale }: Chronicle): Markup {
  switch (passage.type) {
    case "line":
      return html`<p class="line ${colorClassOf(passage.who, party)}"><bdi>${passage.who}</bdi> ${passage.text}</p>`;
    case "event":
      return html`<p class="event">${styled(passage.words)}</p>`;
    case "map":
      return mapFigure(passage.map, locale);
    case "narration":
      return html`<div class="prose">${renderProse(passage.text, locale)}</div>`;
  }
}

function chapterMarkup(chapter: Chapter, chronicle: Chronicle): Markup {
  const { locale } = chronicle;
  const turns = chapter.turns.map(
    ({ number, passages }) => html`<div class="turn" id="turn-${number}">
      <a href="#turn-${number}">${number}</a>${passages.map((passage) => passageMarkup(passage, chronicle))}
    </div>`,
  );
  return html`<section class="chapter" id="chapter-${chapter.number}">
    <header><h2>${chapterHeading(chapter, locale)}</h2><p>${chapterCaption(chapter, locale)}</p></header>
    ${turns}
    <a class="back" href="#contents">${say.contents[locale]}</a>
  </section>`;
}

function appendixOf(chronicle: Chronicle): Part[] {
  const { journal, party, luck, family, locale } = chronicle;
  const parts = [
    journal.length > 0 && { id: "journal", title: journalText.title, content: html`${journal.map(journalCard)}` },
    party.length > 0 && {
      id: "party",
      title: say.party,
      content: html`${party.map((one) => sheetCard(one, chronicle))}`,
    },
    luck.length > 0 && {
      id: "luck",
      title: say.luck,
      content: html`<p class="method">${say.luckMethod[locale]}</p>${luck.map((one) => luckCard(one, chronicle))}`,
    },
    family?.children[0] && { id: "branches", title: say.branches, content: familyList([family], locale) },
  ];
  return parts.flatMap((part) => part || []);
}

function titlePage({ title, chapters, party, luck, lastTurn, locale }: Chronicle, appendix: Part[]): Markup {
  const [first, last] = [chapters[0]?.first, chapters.at(-1)?.last];
  const dice = luck.reduce((sum, one) => sum + one.dice, 0);
  return html`<header class="cover">
    ${EMBLEM}
    <p class="kicker">${say.chronicle[locale]}</p>
    <h1>${title}</h1>
    <p class="cast">${party.map(({ name }) => html`<bdi class="${colorClassOf(name, party)}">${name}</bdi> `)}</p>
    <p>${first && last && datesOf(first, last, locale)}</p>
    <p>${say.turnCount(lastTurn)[locale]} · ${say.diceCount(dice)[locale]}</p>
    <nav>${[{ id: "chapter-1", title: say.story }, ...appendix].map((part) => html`<a href="#${part.id}">${part.title[locale]}</a> `)}</nav>
  </header>`;
}

function contents({ chapters, locale }: Chronicle): Markup {
  const items = chapters.map((chapter) => {
    const { number, first, last, turns } = chapter;
    return html`<li><a href="#chapter-${number}">
      <b>${chapterHeading(chapter, locale)}</b> <span>${clip(chapterOpening(turns), OPENING_LENGTH)}</span> <small>${say.turns(first.number, last.number)[locale]}</small>
    </a></li>`;
  });
  return html`<nav id="contents"><h2>${say.contents[locale]}</h2><ol>${items}</ol></nav>`;
}

/** Renders one self-contained file with no scripts. */
export function renderPage(chronicle: Chronicle): string {
  const { title, locale, chapters } = chronicle;
  const appendix = appendixOf(chronicle);
  return html`<!doctype html>
  <html lang="${locale}">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <meta name="format-detection" content="telephone=no">
      <title>${title} · ${say.chronicle[locale]}</title>
      <style>${new Markup(STYLE)}</style>
    </head>
    <body>
      ${titlePage(chronicle, appendix)}
      ${contents(chronicle)}
      <main>
        ${chapters.map((chapter) => chapterMarkup(chapter, chronicle))}
        ${appendix.map((part) => html`<section id="${part.id}"><header><h2>${part.title[locale]}</h2></header>${part.content}</section>`)}
      </main>
      <footer>${EMBLEM}<p>${say.colophon[locale]}</p></footer>
    </body>
  </html>`.source;
}
