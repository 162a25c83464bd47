import { pattern, type Text, text } from "./language.js";

export const calendarText = {
  moment: (day: number, time: string) => text(`Day ${day}, ${time}`, `第 ${day} 天 ${time}`, `第 ${day} 天 ${time}`),
  badMoment: (given: string) =>
    text(
      `"${given}" is not a time. Write it like "18:00" or "day 3 06:30".`,
      `「${given}」不是時間。請寫成「18:00」或「第3天 06:30」。`,
      `“${given}”不是时间。请写成“18:00”或“第3天 06:30”。`,
    ),
  alreadyPast: (now: Text) =>
    text(
      `That is not in the future. It is now ${now.en}.`,
      `那不是未來的時間，現在是${now["zh-TW"]}。`,
      `那不是未来的时间，现在是${now["zh-CN"]}。`,
    ),
  needsOneTime: pattern<[Text]>(
    "Give either minutes or {0}.",
    "「分鐘」和「{0}」請擇一填寫。",
    "“分钟”和“{0}”请选填一个。",
  ),
  deadline: {
    set: text("Deadline:", "期限：", "期限："),
    came: text("The time has come:", "期限已到：", "期限已到："),
    cancelled: text("Called off:", "期限取消：", "期限取消："),
  },
  left: (time: string) => text(`in ${time}`, `還有 ${time}`, `还有 ${time}`),
  noSuchDeadline: (name: string) =>
    text(`There is no deadline named "${name}".`, `沒有名為「${name}」的期限。`, `没有名为“${name}”的期限。`),
  tooManyDeadlines: (most: number) =>
    text(
      `There can be at most ${most} deadlines. Cancel one first.`,
      `期限最多 ${most} 個，請先取消一個。`,
      `期限最多 ${most} 个，请先取消一个。`,
    ),
  notInWhisper: text(
    "A deadline belongs to the whole table, so it cannot be changed in a whisper.",
    "期限屬於整桌，不能在悄悄話裡變更。",
    "期限属于整桌，不能在悄悄话里更改。",
  ),
};
