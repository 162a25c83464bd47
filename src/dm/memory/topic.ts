import { foldCase } from "../../store/terms.js";

const ENGLISH = `actually also answer anyone anything around ask away back before come came cool dm down else even ever
  everyone feel find first get give gm go goes going gonna good got guess guy hey im keep know kp last like little lol
  look made make maybe more much need never next off ok okay one only other out over please put quick really right roll
  said say see seem someone something sorry start stop sure take tell thank thing think through time told too took try
  turn two use very wait walk wanna want way well yeah yes`;
const CHINESE = `自己 刚才 刚刚 现在 今天 然后 之后 之前 已经 还是 还有 可以 可是 但是 不然 如果 因为 所以 到底 直接 顺便 一下
  一起 一个 一把 一点 一眼 看看 看一 知道 觉得 好像 应该 是不是 有没有 没有 东西 时候 地方 大家 过去 过来 起来 出去 出来 下去 回头
  继续 开始 准备 试试 回合 成功 失败 主持人 守密人 不好意思 谢谢`;

const anyOf = (words: string): string => words.trim().split(/\s+/).join("|");
/** A campaign is too short to show that these are common, so each would be taken for what a line is about. */
const EVERYDAY = new RegExp(`(?<![a-z])(?:${anyOf(ENGLISH)})(?:s|ed|ing)?(?![a-z])|${anyOf(CHINESE)}`, "g");

/** Leaves what a line is about, by taking out everyday words and these names, which are in most turns. */
export function topicOf(text: string, names: string[]): string {
  const isWord = (letter = ""): boolean => /[a-z]/.test(letter);
  const without = (rest: string, name: string): string =>
    rest.replaceAll(name, (_, at: number) => (isWord(rest[at - 1]) || isWord(rest[at + name.length]) ? name : ","));
  return names.map(foldCase).filter(Boolean).reduce(without, foldCase(text)).replace(EVERYDAY, ",");
}
