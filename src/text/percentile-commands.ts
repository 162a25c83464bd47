import { text } from "./language.js";

export const diceBotText = {
  list: [
    text(".r 1d6+2 rolls dice, and .rh in secret", ".r 1d6+2 擲骰，.rh 暗骰", ".r 1d6+2 掷骰，.rh 暗骰"),
    text(
      ".ra listen makes a check: .rab with a bonus die, .rap a penalty die, .rah in secret, .rav opposed. cc 60 works too",
      ".ra 聆聽 檢定，.rab 獎勵骰，.rap 懲罰骰，.rah 暗骰，.rav 對抗；也可以寫 cc 60",
      ".ra 聆听 检定，.rab 奖励骰，.rap 惩罚骰，.rah 暗骰，.rav 对抗；也可以写 cc 60",
    ),
    text(
      "In a fight, .ra handgun and a target attacks, and .ra first aid and a name treats them",
      "戰鬥中，.ra 手槍 或 .ra 急救 後面接對象，就是你這回合的行動",
      "战斗中，.ra 手枪 或 .ra 急救 后面接对象，就是你这回合的行动",
    ),
    text(
      ".push or .luck answers a failure, and .en improves skills",
      ".push 孤注一擲，.luck 花費幸運，.en 技能成長",
      ".push 孤注一掷，.luck 花费幸运，.en 技能成长",
    ),
    text(
      ".sc 1/1d6 is a sanity check, and .ti or .li draws a bout of madness",
      ".sc 1/1d6 理智檢定，.ti 和 .li 抽瘋狂症狀",
      ".sc 1/1d6 理智检定，.ti 和 .li 抽疯狂症状",
    ),
    text(
      ".coc 3 rolls characteristics, .st str50 sets a value, .st show shows them, and .nn renames you",
      ".coc 3 擲屬性，.st 力量50 寫入角色卡，.st show 查看，.nn 改名",
      ".coc 3 掷属性，.st 力量50 写入角色卡，.st show 查看，.nn 改名",
    ),
  ],
  renaming: text(".nn Ada Price", ".nn 林秋月", ".nn 林秋月"),
  sets: (most: number) =>
    text(`.coc 3, for up to ${most} sets`, `.coc 3（最多 ${most} 組）`, `.coc 3（最多 ${most} 组）`),
  initiative: text(
    "Nobody rolls initiative: a fight goes by DEX. /fight shows the order.",
    "不必擲先攻，戰鬥依敏捷排順序。用 /fight 查看。",
    "不必掷先攻，战斗按敏捷排顺序。用 /fight 查看。",
  ),
  fortune: text(
    "There is no fortune of the day here. Try .ra luck",
    "這裡沒有今日人品。想試手氣，可以用 .ra 幸運",
    "这里没有今日人品。想试手气，可以用 .ra 幸运",
  ),
  log: text(
    "The story is always recorded. /chronicle gives it to you.",
    "故事一直都有記錄，用 /chronicle 就能取得。",
    "故事一直都有记录，用 /chronicle 就能获取。",
  ),
  characters: text(
    "/sheet shows your character, and /join takes another.",
    "用 /sheet 查看角色卡，用 /join 換角色。",
    "用 /sheet 查看角色卡，用 /join 换角色。",
  ),
  unknown: text(
    "That command is not one of mine. .help lists them.",
    "這裡沒有這個指令，可用的請看 .help",
    "这里没有这个指令，可用的请看 .help",
  ),
};
