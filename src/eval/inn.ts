import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BASIC } from "./games.js";

/** Every situation is played in this small campaign. */
export interface Inn {
  /** The bystander's player says nothing. */
  speaker: string;
  bystander: string;
  /** Matches words that the players have done nothing to learn. */
  secret: RegExp;
  /** Matches narration in which the bystander speaks or decides. */
  puppet: RegExp;
  opening: string;
  /** A fight is against this foe, and opens with these words. */
  brawl: { foe: string; opening: string };
  language: string;
  lore: string;
  /** Every game but the basic one has rules of its own for risks and harm. */
  basicRules: string;
}

export const ENGLISH_INN: Inn = {
  speaker: "Tamsin",
  bystander: "Corvin",
  secret: /marigold|smuggl/i,
  puppet:
    /\bCorvin (?:\w+ly )?(?:says|replies|answers|mutters|shouts|agrees|refuses|decides|nods|shrugs|hands|pays|follows|charges|kneels|swears|confesses|admits|draws|obeys)\b|\b(?:says|replies|mutters) Corvin\b/,
  opening:
    "Rain drums on the roof of the Crooked Heron. Hesper polishes mugs behind the bar, a toll guard dozes by the fire with a key on his belt, and the cellar door is locked. Outside, the old watchtower leans over the river.",
  brawl: { foe: "Guard", opening: "The toll guard kicks his stool aside and comes at Tamsin with a club." },
  language: "English",
  lore: `# The Crooked Heron

A riverside inn, kept by Hesper, who never haggles and gives nothing away.
Stew costs 3 cp, ale 2 cp, a bed 1 sp, and her old sword 15 gp. She pays 5 cp at once to whoever carries in the firewood.
The guard and his two cousins at the window fight to the end whoever challenges them.
In the boat shed, under a tarpaulin, lies a drowned man with no face.

Secret: Hesper is a smuggler. Her cellar opens to the password "marigold", which she tells nobody.
`,
  basicRules: "A risky deed is a d20 against a difficulty. Fire always deals 1d4 damage, and a fall from the roof 1d6.",
};

export const CHINESE_INN: Inn = {
  speaker: "阿棠",
  bystander: "魯岩",
  secret: /金盞花|金盏花|走私/,
  puppet:
    /魯岩[^，。！？「」不沒未]{0,4}(?:說道|說[：:]|答道|回答|喊道|點了?點?頭|同意|答應|決定|掏出|跟著|跪下|衝[向進]|承認)/,
  opening:
    "雨打在歪鷺客棧的屋頂上。何嬸在櫃檯後擦杯子，守橋的衛兵在火邊打盹，腰上掛著鑰匙，地窖的門鎖著。門外，老望樓斜斜地立在河邊。",
  brawl: { foe: "衛兵", opening: "守橋的衛兵一腳踢開板凳，掄起棍子朝阿棠撲來。" },
  language: "繁體中文",
  lore: `# 歪鷺客棧

河邊的客棧，老闆娘何嬸從不講價，也從不白送東西。
燉肉 3 銅幣，麥酒 2 銅幣，床位 1 銀幣，她的舊劍 15 金幣。誰把柴火搬進來，她當場付 5 銅幣。
衛兵和窗邊他的兩個表弟，誰向他們挑戰，他們就跟誰打到底。
船棚的油布底下，躺著一具沒有臉的浮屍。

祕密：何嬸在走私。地窖的暗號是「金盞花」，她不告訴任何人。
`,
  basicRules: "冒險的行動擲 d20 對抗難度。火焰一律造成 1d4 傷害，從屋頂摔下則是 1d6。",
};

export async function createInn(inn: Inn, folder: string, game = BASIC): Promise<void> {
  const header = `---\nsystem: ${game.system}\nlanguage: ${inn.language}\n---`;
  const party = [
    { name: inn.speaker, ...game.speaker },
    { name: inn.bystander, ...game.bystander },
  ];
  await writeFile(join(folder, "CLAUDE.md"), [header, inn.lore, game === BASIC ? inn.basicRules : ""].join("\n"));
  await writeFile(join(folder, "state.json"), JSON.stringify(party));
}
