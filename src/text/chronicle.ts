import { text } from "./language.js";

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const chronicleText = {
  command: text(
    "Get the story so far as a page to keep",
    "把目前為止的故事整理成冊，留作紀念",
    "把目前为止的故事整理成册，留作纪念",
  ),
  formatOption: text("The kind of file; html by default", "檔案格式，預設是網頁", "文件格式，默认是网页"),
  badFormat: (given: string) =>
    text(
      `"${given}" is not a format. Use html, markdown or jsonl.`,
      `沒有「${given}」這種格式，請用 html、markdown 或 jsonl。`,
      `没有“${given}”这种格式，请用 html、markdown 或 jsonl。`,
    ),
  nothingYet: text(
    "There is no story to tell yet. Play a turn first.",
    "還沒有故事可寫，先玩一回合吧。",
    "还没有故事可写，先玩一回合吧。",
  ),
  alreadyWriting: text("Your chronicle is still being written.", "你的編年史還在撰寫中。", "你的编年史还在撰写中。"),
  ready: text(
    "Here is the chronicle. It leaves out whispers and secret rolls. Open the file to read it.",
    "編年史寫好了，不含悄悄話與暗骰。開啟檔案即可閱讀。",
    "编年史写好了，不含悄悄话与暗骰。打开文件即可阅读。",
  ),
  tooLarge: text(
    "Even zipped, this chronicle is larger than a file may be here. The host can make it with: tavernkeep chronicle",
    "這部編年史壓縮後仍超過這裡的檔案上限。架設者可以用這個指令產生：tavernkeep chronicle",
    "这部编年史压缩后仍超过这里的文件上限。架设者可以用这个命令生成：tavernkeep chronicle",
  ),

  chronicle: text("A chronicle", "編年史", "编年史"),
  contents: text("Contents", "目錄", "目录"),
  story: text("The story", "故事", "故事"),
  party: text("The party", "隊伍", "队伍"),
  luck: text("Luck", "手氣", "手气"),
  branches: text("Branches", "分支", "分支"),
  chapter: (number: number) => text(`Chapter ${number}`, `第 ${number} 章`, `第 ${number} 章`),
  turns: (first: number, last: number) => {
    const range = first === last ? first : `${first}–${last}`;
    return text(`${first === last ? "Turn" : "Turns"} ${range}`, `第 ${range} 回合`, `第 ${range} 回合`);
  },
  turnCount: (count: number) => text(counted(count, "turn"), `${count} 回合`, `${count} 回合`),
  diceCount: (count: number) => text(counted(count, "die", "dice"), `${count} 顆骰子`, `${count} 颗骰子`),
  someone: text("someone", "某人", "某人"),
  channel: text("channel", "頻道", "频道"),
  dm: text("The DM", "地城主", "地下城主"),
  start: text("Start", "開場", "开场"),
  hpOverTime: text("HP", "HP", "HP"),
  lowest: (value: string) => text(`lowest ${value}`, `最低 ${value}`, `最低 ${value}`),
  most: (value: string) => text(`highest ${value}`, `最高 ${value}`, `最高 ${value}`),
  luckMethod: text(
    "Every die rolled in the open counts as it fell, before bonuses, kept or not. The bars are the faces of the d20, and the dashed line is what fair odds would give.",
    "每顆公開擲出的骰子都按擲出的點數計算，不含加值，也不論是否保留。長條是 d20 各點數出現的次數，虛線是期望值。",
    "每颗公开掷出的骰子都按掷出的点数计算，不含加值，也不论是否保留。柱形是 d20 各点数出现的次数，虚线是期望值。",
  ),
  luckier: (percent: number) =>
    text(`Luckier than ${percent} in 100`, `手氣勝過 ${percent}% 的人`, `手气胜过 ${percent}% 的人`),
  unluckier: (percent: number) =>
    text(`Unluckier than ${percent} in 100`, `手氣不如 ${percent}% 的人`, `手气不如 ${percent}% 的人`),
  tooFewDice: text("Too few dice to tell", "骰得太少，還看不出來", "掷得太少，还看不出来"),
  fell: text("Rolled", "實際", "实际"),
  odds: text("The odds", "期望", "期望"),
  meanDie: text("All dice, 0–100", "所有骰子（0–100）", "所有骰子（0–100）"),
  meanD20: text("Average d20", "d20 平均", "d20 平均"),
  naturals: (face: number) => text(`Natural ${face}s`, `擲出 ${face}`, `掷出 ${face}`),
  branchedAt: (turn: number) => text(`from turn ${turn}`, `自第 ${turn} 回合分出`, `自第 ${turn} 回合分出`),
  thisBranch: text("this story", "本篇", "本篇"),
  colophon: text(
    "Told at the table, and kept by Tavernkeep.",
    "故事出自這一桌，由 Tavernkeep 記下。",
    "故事出自这一桌，由 Tavernkeep 记下。",
  ),
};
