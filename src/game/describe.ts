import { type Roll, showRoll } from "../dice/index.js";
import { booksText } from "../text/books.js";
import { consentText } from "../text/consent.js";
import { fightText } from "../text/fights.js";
import { COMMA, inBrackets, inQuotes, listOf, sentences } from "../text/language.js";
import { bold, type Line, type Span, spansOf } from "../text/rich.js";
import { sheetText } from "../text/sheets.js";
import { showMoment } from "./calendar.js";
import { describeChange, localised, localisedDice, suffix, type Wording, wordsFor } from "./describe-change.js";
import { describeDeadline } from "./describe-time.js";
import type { Check, GameEvent } from "./event-schema.js";
import { type Outcome, type RollView, withOutcomes } from "./outcomes.js";
import { traderName } from "./shared-purse.js";
import { type Audience, type ChangeView, type EventView, type RequestView, viewEvents } from "./view.js";

/** Cards, /ledger, the chronicle and the DM all get this one wording of an event. */
export function describeEvent(event: EventView, wording: Wording): Line[] {
  const { locale } = wording;
  switch (event.type) {
    case "change":
      return [describeChange(event.change, wording)];
    case "created":
      return [
        [
          bold(event.who),
          ` ${(event.kind === "monster" && !event.ally ? fightText.appears : booksText.joins)[locale]}`,
        ],
      ];
    case "cameBack":
      return [[bold(event.who), ` ${fightText.appears[locale]}`]];
    case "draftEnded":
      return event.silent ? [] : [["📜 ", bold(event.who), ` ${sheetText.draftEnded[locale]}`]];
    case "noted":
      return event.text ? [event.text[locale]] : [];
    case "advice":
      return [event.text?.[locale] ?? [], event.forDm].flat();
    case "secretRoll":
      return [`🎲 ${booksText.secretRoll[locale]}`];
    case "rolled":
      return describeRoll(event, wording);
    case "timePassed": {
      const passed = `${event.minutes < 0 ? "−" : "+"}${sheetText.duration(Math.abs(event.minutes))[locale]}`;
      return [`🕰️ ${passed}${suffix(showMoment(event.clock, wording.rules)[locale], event.reason)}`];
    }
    case "deadline":
      return [describeDeadline(event, wording)];
    case "rested":
      return [["🛏️ ", bold(event.who), ` ${(wording.rules?.system.sleeps ?? sheetText.rests(event.kind))[locale]}`]];
    case "fightBegan": {
      const order = event.order.map(({ who, initiative }) => who + inBrackets(initiative)[locale]);
      return [`⚔️ ${sentences(fightText.initiative, listOf(order))[locale]}`];
    }
    case "joinedFight":
      return [["⚔️ ", bold(event.combatant.who), ` ${fightText.joins(event.combatant.initiative)[locale]}`]];
    case "left":
      return [["💨 ", bold(event.who), ` ${fightText.leaves[event.how ?? "leave"][locale]}`]];
    case "turnPassed":
      return [`▶️ ${fightText.turnOf(event.who, event.round)[locale]}`];
    case "fightEnded":
      return [`🏁 ${fightText.ended[event.outcome][locale]}`];
    case "requested": {
      const { owner, why } = event.request;
      const waiting = owner ? consentText.waitsForOwner(owner.who) : consentText.waitsForGm;
      return [`⏳ ${sentences(consentText.why[why], waiting)[locale]}`, ...describeProposal(event.request, wording)];
    }
    case "answered":
      return [consentText.answered[event.answer](event.by ?? "")[locale], ...describeProposal(event.request, wording)];
    case "checkAsked":
      return describeAsks([event.check], wording);
    case "checkClosed":
      return [];
  }
}

/** Those who are asked for the same roll share a line. */
export function describeAsks(checks: Check[], wording: Wording): Span[][] {
  const { locale } = wording;
  const names = new Map<string, Span[]>();
  for (const { who, dice, dc, reason, words: own } of checks) {
    const asked = own ?? consentText.asked(localisedDice(localised(dice, wording), wording), dc);
    const words = asked[locale] + suffix(reason);
    names.set(words, [...(names.get(words) ?? []), COMMA[locale], bold(who)]);
  }
  return [...names].map(([words, listed]) => ["🎯 ", ...listed.slice(1), words]);
}

export function describeEvents(events: GameEvent[], audience: Audience, wording: Wording): Line[] {
  return withOutcomes(viewEvents(events, audience)).flatMap((one) =>
    one.type === "outcome" ? [describeOutcome(one, wording)] : describeEvent(one, wording),
  );
}

export function describeOutcome({ roll, amounts, effects }: Outcome, wording: Wording): Line {
  const { locale } = wording;
  const subject = roll.attack?.targetId ?? roll.sheetId;
  const dice = amounts.flatMap((amount) => [
    " · ",
    ...rollLines(amount.roll, wording, true).flatMap(spansOf),
    amount.sources?.[locale] ? ` ${amount.sources[locale]}` : "",
  ]);
  const isOutdated = (change: ChangeView, place: number): boolean =>
    change.type === "health" && effects.slice(place + 1).some(({ sheetId }) => sheetId === change.sheetId);
  const changes = effects.flatMap((change, place) => {
    if (isOutdated(change, place)) return [];
    const [icon, ...what] = wordsFor(change, wording);
    const isSaid = roll.attack ? change.reason.endsWith(roll.reason) : change.reason === roll.reason;
    const who = change.sheetId === subject ? [] : [bold(traderName(change.who)[wording.locale]), " "];
    return [` · ${icon} `, ...who, ...what, suffix(!isSaid && localised(change.reason, wording))];
  });
  const brief = Boolean(roll.attack) || effects.length > 0;
  return [...describeRoll(roll, wording, brief).flatMap(spansOf), ...dice, ...changes];
}

function describeRoll(event: RollView, wording: Wording, brief = false): Line[] {
  const { who, roll, dc, verdict, attack, reason } = event;
  const { locale } = wording;
  const outcome = attack
    ? fightText.attack[attack.outcome](attack.target)
    : verdict?.level
      ? undefined
      : verdict && booksText.against(dc, verdict.success);
  // The comment is quoted, so that what the roller typed cannot pass for the engine's verdict.
  const words = roll.comment
    ? inQuotes(roll.comment.replace(/[“”「」]/g, '"'))[locale]
    : reason !== "roll" && localised(reason, wording);
  const tail = suffix(
    verdict?.level?.[locale],
    outcome?.[locale],
    words,
    event.sources?.[locale],
    !roll.dice.some(({ faces }) => faces.length) && booksText.noDice[locale],
    event.secret && booksText.secret[locale],
    event.unasked && consentText.unasked[locale],
  );
  const roller: Span[] = who ? [bold(who), " "] : [];
  // A comparison comes to 1 or 0, which would read as the roll. Its verdict says the same.
  const isTotal = (span: Span, place: number, spans: Span[]): boolean => span === " = " || spans[place - 1] === " = ";
  const spansIn = (line: Line): Span[] =>
    spansOf(line).filter((...at) => roll.passed === undefined || !verdict || !isTotal(...at));
  return rollLines(roll, wording, brief).map((line) => ["🎲 ", ...roller, ...spansIn(line), tail]);
}

const rollLines = (roll: Roll, wording: Wording, brief: boolean): Line[] =>
  showRoll({ ...roll, notation: localisedDice(roll.notation, wording) }, wording.locale, brief);

function describeProposal({ changes, passes = [] }: RequestView, wording: Wording): Line[] {
  return [
    ...passes.map((deadline) => describeDeadline({ step: "set", deadline }, wording)),
    ...changes.map((change) => describeChange(change, wording, true)),
  ];
}
