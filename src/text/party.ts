import { pattern, type Text, text } from "./language.js";

export const partyText = {
  nameless: text("Adventurer", "冒險者", "冒险者"),
  notJson: pattern<[Text]>("It is not valid JSON: {0}", "這不是有效的 JSON：{0}", "这不是有效的 JSON：{0}"),
  notACharacter: (found: string) =>
    text(
      `A character is an object such as {"name": "Mira", "hp": 12}, not ${found}.`,
      `角色要寫成 {"名字": "艾玲", "生命值": 12} 這樣的物件，而不是 ${found}。`,
      `角色要写成 {"名字": "艾玲", "生命值": 12} 这样的对象，而不是 ${found}。`,
    ),
  unknownWrapper: (key: string) =>
    text(
      `There is HP under "${key}", and I cannot tell whose. Put the characters under "party".`,
      `「${key}」底下有 HP，但看不出是誰的。請把角色放在 "party" 底下。`,
      `“${key}”下面有 HP，但看不出是谁的。请把角色放在 "party" 下面。`,
    ),
  notACount: (key: string, found: string) =>
    text(
      `"${key}" must be a whole number, 0 or more, not ${found}.`,
      `「${key}」必須是 0 以上的整數，而不是 ${found}。`,
      `“${key}”必须是 0 以上的整数，而不是 ${found}。`,
    ),
  givenTwice: (first: string, second: string) =>
    text(
      `"${first}" and "${second}" give the same thing twice. Keep one.`,
      `「${first}」和「${second}」重複了，請只留一個。`,
      `“${first}”和“${second}”重复了，请只留一个。`,
    ),
  tooManyKeys: (most: number) =>
    text(`An object may have at most ${most} keys.`, `一個物件最多 ${most} 個欄位。`, `一个对象最多 ${most} 个字段。`),
  needsMaximum: text('"max_hp" must be 1 or more.', "生命值上限至少要是 1。", "生命值上限至少要是 1。"),
  sameName: (name: string) =>
    text(`Two characters are named "${name}".`, `有兩個角色都叫「${name}」。`, `有两个角色都叫“${name}”。`),
  tooMany: (most: number) =>
    text(`A party has at most ${most} characters.`, `隊伍最多 ${most} 個角色。`, `队伍最多 ${most} 个角色。`),
  inCharacter: (place: number, why: Text) =>
    text(`Character ${place}: ${why.en}`, `第 ${place} 個角色：${why["zh-TW"]}`, `第 ${place} 个角色：${why["zh-CN"]}`),
};
