import { booksText } from "../text/books.js";
import { calendarText } from "../text/calendar.js";
import { bold, type Line } from "../text/rich.js";
import { sheetText } from "../text/sheets.js";
import { showMoment } from "./calendar.js";
import { suffix, type Wording } from "./describe-change.js";
import type { EventOf } from "./event-schema.js";
import type { StateView } from "./view.js";

/** With the clock, it also says how long is left. */
export function describeDeadline(
  { step, deadline: { name, at, secret } }: Omit<EventOf<"deadline">, "type">,
  { locale, rules }: Wording,
  clock = at,
): Line {
  const left = at > clock && calendarText.left(sheetText.duration(at - clock)[locale])[locale];
  const notes = suffix(showMoment(at, rules)[locale], left, secret && booksText.secret[locale]);
  return [`⏰ ${calendarText.deadline[step][locale]} `, bold(name), notes];
}

/** Gives the day and the hour, and then each deadline that the view has. */
export function describeTime({ clock, deadlines }: StateView, wording: Wording): Line[] {
  const { locale, rules } = wording;
  const elapsed = clock > 0 && sheetText.clock(sheetText.duration(clock)[locale])[locale];
  return [
    ["🕰️ ", bold(showMoment(clock, rules)[locale]), suffix(elapsed)],
    ...deadlines.map((deadline) => describeDeadline({ step: "set", deadline }, wording, clock)),
  ];
}
