import { pattern, text, type Words } from "./language.js";

export const skillText = {
  skillCommand: text("Use any of this campaign's skills", "使用這場戰役的任一技能", "使用这场战役的任一技能"),
  nameOption: text("Which skill", "哪個技能", "哪个技能"),
  argumentsOption: text("Anything to add", "要補充的內容", "要补充的内容"),
  joinIn: pattern<[Words]>("Join in: /{0}", "我也要 {0}", "我也要 {0}"),
  alreadyIn: text("You have already taken part.", "你已經參加過了。", "你已经参加过了。"),
  notHere: (name: string) =>
    text(
      `This campaign has no skill named "${name}". /skill lists its own.`,
      `這場戰役沒有「${name}」技能，可用 /skill 查看。`,
      `这场战役没有“${name}”技能，可用 /skill 查看。`,
    ),
};
