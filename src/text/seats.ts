import { text } from "./language.js";

export const seatText = {
  joinCommand: text(
    "Take a free character, or make one",
    "接手現成的角色，或建立新角色",
    "接手现成的角色，或创建新角色",
  ),
  nameOption: text("The character's name", "角色的名字", "角色的名字"),
  seated(person: string, character: string) {
    const chinese = person === character ? `🪑 ${person} 入座了。` : `🪑 ${person} 扮演 ${character}。`;
    return text(`🪑 ${person} plays ${character}.`, chinese, chinese);
  },
  alreadyYou: (character: string) =>
    text(`You already play ${character}.`, `你已經在扮演 ${character}。`, `你已经在扮演 ${character}。`),
  taken: (name: string) =>
    text(
      `${name} is not free. Choose another name.`,
      `${name} 已經有人扮演了，請換個名字。`,
      `${name} 已经有人扮演了，请换个名字。`,
    ),
  badName: (most: number) =>
    text(
      `A name has at most ${most} characters, and cannot be "me".`,
      `名字最多 ${most} 個字，且不能是「me」。`,
      `名字最多 ${most} 个字，且不能是“me”。`,
    ),
  tooMany: (most: number) =>
    text(
      `A campaign holds at most ${most} characters who are neither dead nor retired. Take a free one.`,
      `一場戰役最多 ${most} 個未死亡、未退隱的角色，請選一個還沒人用的。`,
      `一场战役最多 ${most} 个未死亡、未退隐的角色，请选一个还没人用的。`,
    ),
  madeTooMany: (most: number) =>
    text(
      `You have made ${most} characters here. Take a free one, or ask a GM to /seat you as a new one.`,
      `你在這裡已經建立了 ${most} 個角色。請選一個還沒人用的，或請 GM 用 /seat 替你建立。`,
      `你在这里已经创建了 ${most} 个角色。请选一个还没人用的，或请 GM 用 /seat 替你创建。`,
    ),
  startsShort: text(
    "The starting coins and items are given only once; a GM can add more.",
    "起始的錢幣與物品只發一次，GM 可以再補。",
    "起始的钱币与物品只发一次，GM 可以再补。",
  ),
  joinOrWatch: (person: string) =>
    text(
      `${person}, would you like to play or to watch? The DM hears you only once you join.`,
      `${person}，你想加入還是旁觀？加入之後，地城主才會聽見你說的話。`,
      `${person}，你想加入还是旁观？加入之后，地下城主才会听见你说的话。`,
    ),
  notSeated: text(
    "That takes a seat at this table. Use /join.",
    "需要先入座，請用 /join。",
    "需要先入座，请用 /join。",
  ),
  awayCommand: text("Step away from the table, or come back", "暫時離席，或回到桌邊", "暂时离席，或回到桌边"),
  away: (character: string) =>
    text(
      `💤 ${character} is away, and keeps out of harm's way.`,
      `💤 ${character} 暫時離席，不會受到傷害。`,
      `💤 ${character} 暂时离席，不会受到伤害。`,
    ),
  back: (character: string) => text(`🪑 ${character} is back.`, `🪑 ${character} 回來了。`, `🪑 ${character} 回来了。`),
  onlyYourself: text("Only a GM can do that for someone else.", "只有 GM 能替別人這麼做。", "只有 GM 能替别人这么做。"),
  leaveCommand: text(
    "Give up your seat; your character becomes free",
    "離開座位，角色可由別人接手",
    "离开座位，角色可由别人接手",
  ),
  left: (person: string, character: string) =>
    text(
      `${person} has left the table. ${character} is free.`,
      `${person} 退出了，${person === character ? "角色" : `${character} `}可由別人接手。`,
      `${person} 退出了，${person === character ? "角色" : `${character} `}可由别人接手。`,
    ),
  retireCommand: text("Retire your character for good", "讓你的角色永久退隱", "让你的角色永久退隐"),
  retired: (character: string) =>
    text(
      `${character} retires from the story. /join brings in someone new.`,
      `${character} 退隱了。可用 /join 帶新角色加入。`,
      `${character} 退隐了。可用 /join 带新角色加入。`,
    ),
  seatCommand: text(
    "Seat someone as a character, or make them a GM here",
    "安排某人扮演角色，或讓他擔任這裡的 GM",
    "安排某人扮演角色，或让他担任这里的 GM",
  ),
  unseatCommand: text("Remove someone from the table", "把某人請離這一桌", "把某人请离这一桌"),
  playerOption: text("Who", "對象", "对象"),
  gmOption: text("Whether they are a GM of this campaign", "是否擔任這場戰役的 GM", "是否担任这场战役的 GM"),
  needsPlayer: text("Say which player.", "請指定玩家。", "请指定玩家。"),
  gmChanged: (person: string, gm: boolean) =>
    gm
      ? text(`${person} is now a GM here.`, `${person} 現在是這裡的 GM。`, `${person} 现在是这里的 GM。`)
      : text(
          `${person} no longer has a GM's seat here.`,
          `${person} 不再擔任這裡的 GM。`,
          `${person} 不再担任这里的 GM。`,
        ),
  removed: (person: string) =>
    text(`${person} was removed from the table.`, `${person} 已被請離這一桌。`, `${person} 已被请离这一桌。`),
  youWereRemoved: text(
    "A GM removed you from this table, and only a GM can seat you again.",
    "GM 已將你請離這一桌，只有 GM 能讓你重新入座。",
    "GM 已将你请离这一桌，只有 GM 能让你重新入座。",
  ),
  whomToPlay: text("Whom will you play?", "你想扮演誰？", "你想扮演谁？"),
  newCharacterButton: text("A new character", "建立新角色", "创建新角色"),
  joinButton: text("Join the party", "加入隊伍", "加入队伍"),
  watchButton: text("Just watch", "我先旁觀", "我先旁观"),
  watching: text(
    "Enjoy the story. /join whenever you like.",
    "歡迎旁觀，隨時可以用 /join 加入。",
    "欢迎旁观，随时可以用 /join 加入。",
  ),
};
