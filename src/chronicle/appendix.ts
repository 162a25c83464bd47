import { booksText } from "../text/books.js";
import { chronicleText as say } from "../text/chronicle.js";
import type { Locale, Text } from "../text/language.js";
import { facesChart, historyChart } from "./charts.js";
import type { BranchNode, Character, Chronicle, JournalSection, Luck, Point } from "./chronicle.js";
import { html, type Markup, styled } from "./markup.js";

const COLOUR_COUNT = 6;

/** Returns the CSS class for a character's colour, under any name that they have had. */
export function colorClassOf(who: string, party: Character[]): string {
  const index = party.findIndex(({ name, aliases }) => name === who || aliases.includes(who));
  return index < 0 ? "ink" : `ink${index % COLOUR_COUNT}`;
}

export function sheetCard(character: Character, { party, lastTurn, locale }: Chronicle): Markup {
  const { name, sheet, hp, maxHp, coins, mostCoins } = character;
  const historyFigure = (title: Text, note: Text, points: Point[], minTop: number): Markup => {
    const top = points.reduce((high, { value }) => Math.max(high, value), minTop);
    return html`<figure>
      <figcaption><b>${title[locale]}</b> <span>${note[locale]}</span></figcaption>
      ${historyChart(`${name}: ${title[locale]}, ${note[locale]}`, points, top, lastTurn)}
      <p class="axis"><span>${say.start[locale]}</span> <span>${say.turns(lastTurn, lastTurn)[locale]}</span></p>
    </figure>`;
  };
  const lowest = hp.reduce((low, { value }) => Math.min(low, value), maxHp);
  return html`<article class="card ${colorClassOf(name, party)}">
    <h3>${name}</h3>
    <ul class="sheet">${sheet.map((words) => html`<li>${styled(words)}</li>`)}</ul>
    <div class="pair">
      ${historyFigure(say.hpOverTime, say.lowest(`${lowest}/${maxHp}`), hp, maxHp)}
      ${historyFigure(booksText.coins, say.most(mostCoins), coins, 0)}
    </div>
  </article>`;
}

export function journalCard({ title, items }: JournalSection): Markup {
  return html`<article class="card ink">
    <h3>${title}</h3>
    <ul class="sheet">${items.map(({ words }) => html`<li>${styled(words)}</li>`)}</ul>
  </article>`;
}

function verdict(percentile: number | undefined): Text {
  if (percentile === undefined) return say.tooFewDice;
  const percent = Math.min(99, Math.max(1, Math.round(percentile * 100)));
  return percent >= 50 ? say.luckier(percent) : say.unluckier(100 - percent);
}

export function luckCard({ who, dice, height, d20, percentile }: Luck, chronicle: Chronicle): Markup {
  const { locale, party } = chronicle;
  const rolls = d20.reduce((sum, count) => sum + count, 0);
  const mean = d20.reduce((sum, count, i) => sum + count * (i + 1), 0) / rolls;
  const figure = (value: number): string => value.toLocaleString(locale, { maximumFractionDigits: 1 });
  const row = (name: Text, fell: number, odds: number): Markup =>
    html`<tr><th scope="row">${name[locale]}</th><td>${figure(fell)}</td><td>${figure(odds)}</td></tr>`;
  const d20Rows = [
    row(say.meanD20, mean, 10.5),
    [20, 1].map((face) => row(say.naturals(face), d20[face - 1] ?? 0, rolls / 20)),
  ];
  const faces = html`<figure>
    <figcaption><b>d20</b> <span>×${rolls}</span></figcaption>
    ${facesChart(`${who}: d20`, d20, rolls / 20)}
    <p class="axis"><span>1</span> <span>20</span></p>
  </figure>`;
  return html`<article class="card ${colorClassOf(who, party)}">
    <h3>${who}</h3>
    <p class="verdict">${verdict(percentile)[locale]} · ${say.diceCount(dice)[locale]}</p>
    <div class="pair">
      <table>
        <tr><td></td><th scope="col">${say.fell[locale]}</th><th scope="col">${say.odds[locale]}</th></tr>
        ${row(say.meanDie, height * 100, 50)}${rolls > 0 && d20Rows}
      </table>
      ${rolls > 0 && faces}
    </div>
  </article>`;
}

export function familyList(branches: BranchNode[], locale: Locale, root = true): Markup {
  const items = branches.map(
    ({ name, turn, here, children }) => html`<li>
      <bdi>${here ? html`<b>${name}</b>` : name}</bdi>
      ${!root && html` <small>${say.branchedAt(turn)[locale]}</small>`}
      ${here && html` <mark>${say.thisBranch[locale]}</mark>`}
      ${children.length > 0 && familyList(children, locale, false)}
    </li>`,
  );
  return html`<ul class="tree">${items}</ul>`;
}
