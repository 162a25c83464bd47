import { type Entry, type Speaker, startsTurn } from "../../store/entries.js";

const LINK = /<?(?:https?:\/\/|\bwww\.)[^\s，。！？、]+/gi;
const EMOJI =
  /:\w+:|[:;=]['-]?[()DPpOo3]+(?!\w)|\^[_.-]?\^|<3+|[\d#*]\uFE0F?\u20E3|[\p{Extended_Pictographic}\p{Regional_Indicator}]|\p{Emoji_Modifier}/gu;
const LAUGH =
  /^(?:a?(?:h+[aei]+){2,}h*|(?:bw|mw)a(?:ha)+h*|(?:ja){2,}|h[ae]h|ha|te+he+|l+[ou]+l[lou]*z?|lmf?ao+|rot?fl(?:mao)?|x+d+|kek+w?|w{2,}|23{2,}|h{3,})$/i;
const CHINESE_LAUGH = /[哇啊噗]?[哈呵嘻嘿]{2,}|哈|笑死我?了?|[ㄏㄎ]{2,}|噗|草(?![\p{L}])/gu;
/** A command to PluralKit or Tupperbox is no part of the story either. */
const OUT_OF_CHARACTER = /^\s*(\(\(|\/\/|pk;|pk![a-z]|tul!)/i;
const DM = String.raw`@?(?:[dg]m\b|dungeon master\b|地下?城領?主|主持人)`;
const CALLS_THE_DM = new RegExp(String.raw`^\s*(?:(?:hey|ok)[,\s]+)?${DM}|,\s*${DM}[\s?!.。]*$`, "i");

export function isOutOfCharacter(text: string): boolean {
  return OUT_OF_CHARACTER.test(text.normalize("NFKC"));
}

/** Says whether a message holds only emoji, laughter or links, and so needs no answer. */
export function isChatter(text: string): boolean {
  // Emoji are also removed before normalising, which would turn some of them into letters.
  const rest = text
    .replace(LINK, " ")
    .replace(EMOJI, " ")
    .normalize("NFKC")
    .replace(EMOJI, " ")
    .replace(CHINESE_LAUGH, " ");
  const words = rest.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length ? words.every((word) => word.length < 60 && LAUGH.test(word)) : rest !== text.normalize("NFKC");
}

/** Lists who acted in these entries. Chatter does not count, so a laugh never lets the DM act for someone. */
export function speakersOf(entries: Entry[]): Speaker[] {
  const speakers = entries.flatMap(({ body }) => {
    if (body.type !== "message" && body.type !== "skillUse") return [];
    return startsTurn(body) || (body.text && !isChatter(body.text)) ? [body] : [];
  });
  return [...new Map(speakers.map(({ user, sheetId, who }) => [sheetId, { user, sheetId, who }])).values()];
}

export function callsTheDm(text: string): boolean {
  return CALLS_THE_DM.test(text.normalize("NFKC"));
}
