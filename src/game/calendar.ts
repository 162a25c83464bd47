import { clip, nameKey } from "../base/strings.js";
import { calendarText } from "../text/calendar.js";
import type { Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { Rules } from "./system.js";

// The books count minutes since the story began, so a campaign can move its start and lose no time that has passed.

export const DAY = 1440;
const DEFAULT_START = 8 * 60;
const MOMENT =
  /^(?:(?:day ?|第 ?)(?<day>[1-9]\d{0,5})(?!\d)(?: ?[天日])?[, ]*(?:at )?)?(?:(?<hour>\d\d?)(?::(?<minute>[0-5]\d))? ?(?<half>[ap]m)?)?$/;

type Calendar = Pick<Rules, "start">;

/** Reads "18:00", "6 pm", "day 3 06:30" or "第3天 06:30" as minutes after the first midnight. A day alone is its morning. */
export function parseMoment(words: string): { minutes: number; hasDay: boolean } {
  const { day, hour, minute, half } = MOMENT.exec(nameKey(words))?.groups ?? {};
  const hours = Number(hour);
  const isValid = hour ? (half ? hours >= 1 && hours <= 12 : minute && hours <= 24) : day;
  if (!isValid) refuse(calendarText.badMoment(clip(words, 60)));
  const ofDay = (half ? (hours % 12) + (half === "pm" ? 12 : 0) : hours) * 60 + Number(minute ?? 0);
  return { minutes: (Number(day ?? 1) - 1) * DAY + (hour ? ofDay : DEFAULT_START), hasDay: Boolean(day) };
}

/** Counts the minutes until a moment that is still to come. An hour with no day is the next such hour. */
export function minutesUntil(words: string, clock: number, rules: Calendar): number {
  const { minutes, hasDay } = parseMoment(words);
  const ahead = minutes - (rules.start ?? DEFAULT_START) - clock;
  if (!hasDay) return ((ahead % DAY) + DAY) % DAY || DAY;
  return ahead > 0 ? ahead : refuse(calendarText.alreadyPast(showMoment(clock, rules)));
}

export function showMoment(clock: number, { start = DEFAULT_START }: Calendar = {}): Text {
  const minutes = start + clock;
  const time = [Math.floor(minutes / 60) % 24, minutes % 60].map((part) => String(part).padStart(2, "0"));
  return calendarText.moment(Math.floor(minutes / DAY) + 1, time.join(":"));
}
