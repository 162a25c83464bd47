import type { MapView } from "../game/board/board.js";
import { squareName } from "../game/board/board.js";
import { optionsOf, pathTo, turnKeyOf } from "../game/combat/options.js";
import type { Wait } from "../game/combat/run.js";
import type { Question } from "../game/combat/schema.js";
import { localised, showCondition, suffix } from "../game/describe-change.js";
import { describeHealth } from "../game/describe-sheet.js";
import { sideOf } from "../game/fight.js";
import { sheetById } from "../game/state.js";
import type { ActionContext, TurnOption } from "../game/system.js";
import type { FightView } from "../game/view.js";
import { withoutSecrets } from "../game/view.js";
import { combatText } from "../text/combat.js";
import { fightText } from "../text/fights.js";
import type { Locale, Text } from "../text/language.js";
import type { Line } from "../text/rich.js";
import { bold, code } from "../text/rich.js";
import type { CardContext } from "./event-posts.js";
import { marksOf } from "./map/marks.js";
import type { Button, Post } from "./post.js";
import { notice } from "./post.js";

const BAR_LENGTH = 8;

/** The tracker lists the order beside the marks that the map has for each creature. */
export function trackerPost(
  title: Text,
  fight: Pick<FightView, "order"> & Partial<FightView>,
  map: MapView | undefined,
  { state, wording }: CardContext,
): Post {
  const { order, current, ready = [] } = fight;
  const marks = marksOf(map?.tokens ?? []);
  const lines = order.flatMap(({ sheetId, initiative }): Line[] => {
    const sheet = sheetById(state, sheetId);
    if (!sheet) return [];
    const mark = marks[map?.tokens.findIndex(({ name }) => name === sheet.name) ?? -1];
    const share = sheet.details ? sheet.details.hp / sheet.details.maxHp : sheet.health / 4;
    const bar = "█".repeat(Math.ceil(share * BAR_LENGTH)).padEnd(BAR_LENGTH, "░");
    const notes = suffix(
      describeHealth(sheet, wording.locale),
      ...sheet.conditions.map((one) => showCondition(one, wording)),
    );
    const sign = sheetId === current ? "▶️" : ready.includes(sheetId) ? "⏳" : "▫️";
    return [[`${sign} ${bar} `, ...(mark ? [code(mark), " "] : []), bold(sheet.name), ` (${initiative})${notes}`]];
  });
  const places = [...(map?.features ?? []), ...(map?.areas ?? [])].flatMap(({ name, squares }) => {
    const middle = squares[squares.length >> 1];
    return middle ? `${localised(name, wording)} ${squareName(middle)}` : [];
  });
  return {
    cards: [
      { title: title[wording.locale], lines: [...lines, ...(places.length ? [`📍 ${places.join(" · ")}`] : [])] },
    ],
    map,
  };
}

export function optionButtons(options: TurnOption[], above: string, locale: Locale): Button[] {
  return options.map((option) => ({
    label: option.label[locale],
    control: "turn",
    subject: pathTo(option, above),
    style: option.primary ? "primary" : undefined,
    list: option.list?.[locale],
  }));
}

function questionPost(
  { id, prompt, options, unanswered, refusal }: Question,
  who: string,
  seconds: number | undefined,
  locale: Locale,
): Post {
  const button = (label: Text, answer: string): Button => ({
    label: label[locale],
    control: "react",
    subject: `${id} ${answer}`,
  });
  const otherwise = options.find(({ name }) => name === unanswered)?.label ?? combatText.no;
  const lines = [prompt[locale], ...(seconds ? [combatText.seconds(seconds, otherwise)[locale]] : [])];
  return {
    cards: [{ title: `⚡ ${who}`, lines, tone: "notice" }],
    buttons: [
      ...options.map(({ label }, place): Button => ({ ...button(label, `${place}`), style: "primary" })),
      button(refusal ?? combatText.no, "no"),
      ...options.map(({ label }, place) => button(combatText.always(label), `${place} always`)),
      button(refusal ? combatText.always(refusal) : combatText.never, "no always"),
    ],
  };
}

/** Draws what a fight waits for. The whole table sees it, so the options come from the books as the table knows them. */
export function promptPost({ sheet, question }: Wait, context: ActionContext, locale: Locale, seconds?: number): Post {
  const open = withoutSecrets(context);
  const [{ fight }, known] = [open.state, sheetById(open.state, sheet?.id)];
  if (!fight || !known) return notice(combatText.nobodyHere[locale]);
  if (question) return questionPost(question, known.name, seconds, locale);
  const title = fightText.turnOf(known.name, fight.round)[locale];
  if (sideOf(known) === "foes") {
    const buttons = [{ label: combatText.showOptions[locale], control: "turn", subject: turnKeyOf(fight) }];
    return { cards: [{ title, lines: [combatText.gmPlays[locale]], tone: "notice" }], buttons };
  }
  const left = open.rules.system.combat.describeTurn?.(open, known) ?? combatText.orWords;
  return {
    cards: [{ title, lines: [left[locale]], tone: "notice" }],
    buttons: optionButtons(optionsOf(open, known), turnKeyOf(fight), locale),
  };
}
