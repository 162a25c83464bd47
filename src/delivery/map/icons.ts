import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { FeatureName } from "../../game/board/layout/kinds.js";
import { recogniser } from "../../game/recognise.js";

/** Each row is an icon from game-icons.net, and the words for the creatures that look like it. */
export const CREATURES = `
barbarian: barbarian berserker 野蛮人 蛮族 狂战士
lyre: bard 吟游诗人
holy-grail: cleric priest acolyte 牧师 祭司
oak-leaf: druid dryad 德鲁伊
crossed-swords: fighter veteran gladiator mercenary 战士 佣兵
fist: monk 武僧
templar-shield: paladin 圣武士 圣骑士
archer: ranger scout archer hunter 游侠 斥候 弓手 猎人
hood: rogue thief spy assassin 游荡者 盗贼 刺客
fire-spell-cast: sorcerer 术士
warlock-eye: warlock 邪术师
pointy-hat: wizard mage archmage necromancer 法师 巫师
person: humanoid commoner 人
cloak-dagger: bandit thug pirate 匪 强盗 贼
visored-helm: knight armor 骑士
guards: guard soldier warrior 卫 兵
cowled: cultist fanatic 教徒
crown: noble king queen 贵族
dwarf-face: dwarf duergar azer gnome 矮人
woman-elf-face: elf drow 精灵
goblin-head: goblin hobgoblin 哥布林 地精
orc-head: orc bugbear 兽人
horned-reptile: kobold basilisk 狗头人
lizardman: lizardfolk 蜥蜴人
hyena-head: gnoll hyena jackal 豺狼人
troglodyte: grimlock
fish-monster: sahuagin merrow
mermaid: merfolk
werewolf: werewolf 狼人
ogre: ogre ettin 食人魔
oni: oni
troll: troll 巨魔
giant: giant 巨人
dragon-head: dragon wyrmling pseudodragon dracolich 龙
wyvern: wyvern
hydra: hydra
dinosaur-rex: tarrasque rex
triceratops-head: triceratops
plesiosaurus: plesiosaurus
death-skull: skeleton undead 骷髅
raise-zombie: zombie ghoul ghast wight 僵尸 尸
crowned-skull: lich 巫妖
mummy-head: mummy 木乃伊
vampire-dracula: vampire 吸血鬼
floating-ghost: ghost specter wraith shadow 鬼 灵 魂
spark-spirit: wisp
daemon-skull: fiend demon devil 魔
imp: imp quasit mephit homunculus
angel-wings: celestial angel 天使
fairy: fey sprite pixie 妖精
witch-face: hag witch 巫婆 鬼婆
djinn: djinni efreeti
fire-silhouette: fireelemental magmin
tornado: airelemental stalker
big-wave: waterelemental
rock-golem: elemental xorn 元素
golem-head: construct golem 魔像 傀儡
gargoyle: gargoyle 石像鬼
broadsword: sword
red-carpet: rug
mimic-chest: mimic 宝箱怪
slime: ooze pudding jelly slime 泥怪 史莱姆
transparent-slime: cube
carnivorous-plant: plant shrub
evil-tree: treant tree 树人
shambling-mound: mound
mushroom-gills: fungus shrieker
floating-tentacles: aberration roper
gluttonous-smile: mouther
manta-ray: cloaker darkmantle
bestial-fangs: monstrosity 怪
double-face-mask: doppelganger
medusa-head: medusa
minotaur: minotaur 牛头人
centaur: centaur
harpy: harpy
griffin-symbol: griffon hippogriff
greek-sphinx: sphinx androsphinx gynosphinx lamia
unicorn: unicorn
pegasus: pegasus
leeching-worm: worm grick remorhaz
armadillo: bulette
paw-print: beast 兽
wolf-head: wolf worg 狼
hound: dog hound mastiff 犬 狗
bear-head: bear werebear owlbear 熊
boar: boar wereboar 猪
rat: rat wererat weasel 鼠
badger: badger
cat: cat 猫
tiger-head: tiger weretiger panther rakshasa 虎 豹
lion: lion manticore chimera 狮
gorilla: ape baboon 猿
horse-head: horse warhorse pony mule nightmare 马
camel-head: camel
stag-head: deer elk 鹿
goat: goat satyr 羊
bull: gorgon ox 牛
elephant: elephant mammoth
rhinoceros-horn: rhinoceros
evil-bat: bat stirge 蝠
eagle-head: eagle hawk roc 鹰
owl: owl
raven: raven crow bird 鸦 鸟
vulture: vulture vrock
rooster: cockatrice
ostrich: beak
snake: snake serpent naga couatl 蛇
gecko: lizard salamander behir 蜥蜴
croc-jaws: crocodile 鳄
frog: frog toad 蛙
turtle: turtle
masked-spider: spider drider ettercap 蛛
scorpion: scorpion 蝎
centipede: centipede crawler 蜈蚣
scarab-beetle: beetle insect ankheg rustmonster 虫
wasp-sting: wasp 蜂
crab: crab chuul 蟹
octopus: octopus kraken aboleth
shark-jaws: shark
sperm-whale: whale
piranha: quipper fish 鱼
seahorse: seahorse`
  .trim()
  .split("\n")
  .map((row) => row.split(": ") as [string, string]);

/** Returns nothing for words that describe no creature in the table. */
export const creatureIcon = recogniser(CREATURES, "");

const [WOOD, STONE, FLAME, LEAF, WATER] = ["#6b4423", "#4c4f57", "#b9480f", "#3d6b35", "#2d6a8f"];

// biome-ignore format: Short rows read best side by side.
export const FEATURE_ICONS: Record<FeatureName, [icon: string, colour: string]> = {
  altar: ["star-altar", STONE], throne: ["stone-throne", STONE], statue: ["stone-bust", STONE],
  pillar: ["ionic-column", STONE], mast: ["sail", WOOD], wall: ["stone-wall", STONE], hut: ["hut", WOOD],
  tent: ["camping-tent", WOOD], tree: ["oak", LEAF], boulder: ["rock", STONE], stalagmite: ["stalagtite", STONE],
  crystal: ["crystal-growth", WATER], shelf: ["bookshelf", WOOD], coffin: ["coffin", STONE],
  grave: ["tombstone", STONE], table: ["desk", WOOD], counter: ["beer-stein", WOOD], bench: ["wooden-chair", WOOD],
  bed: ["bed", WOOD], barrel: ["barrel", WOOD], crate: ["wooden-crate", WOOD], chest: ["chest", WOOD],
  cart: ["old-wagon", WOOD], boat: ["canoe", WOOD], stall: ["shop", WOOD], fence: ["wooden-fence", WOOD],
  log: ["log", WOOD], well: ["well", STONE], fountain: ["water-fountain", WATER], fire: ["campfire", FLAME],
  brazier: ["fire-bowl", FLAME], hearth: ["fireplace", FLAME], cauldron: ["cauldron", STONE], cage: ["cage", STONE],
  mushroom: ["mushrooms", "#7a4a86"], door: ["wooden-door", WOOD], window: ["window", WOOD],
  stairs: ["stairs", STONE], circle: ["pentacle", "#7a4a86"], chandelier: ["lit-candelabra", FLAME],
  bridge: ["rope-bridge", WOOD], bones: ["crossed-bones", "#6d6552"], rubble: ["stone-pile", "#6d6552"],
  bush: ["high-grass", LEAF], web: ["spider-web", STONE], mud: ["bubbles", WOOD], pool: ["waves", WATER],
  stream: ["waves", WATER], pit: ["hole", STONE], lava: ["lava", FLAME], chasm: ["earth-crack", STONE],
  thing: ["perspective-dice-six-faces-random", STONE],
};

/** Each row is an area's icon and colour, and the words that it is known by. */
export const AREAS: [string, string][] = [
  ["flame #f2590d", "fire flame flaming incendiary 火 焰"],
  ["spider-web #f4f4f4", "web 网"],
  ["steam #f4f7fb", "fog cloud mist 雾 云"],
  ["poison-gas #7bb800", "stinkingcloud cloudkill poison acid 毒 臭云"],
  ["eclipse #1d1233", "darkness tentacle 黑暗 触手"],
  ["three-leaves #1f8a3b", "entangle growth thorn spike 纠缠 荆棘 丛生"],
  ["snowflake-1 #39b7f0", "ice sleet frost 冰 雪"],
  ["droplets #a8791a", "grease 油"],
  ["sunbeams #ffd23e", "guardian moonbeam daylight 卫士 光"],
];
export const areaLook = recogniser(AREAS, "sparkles #9b4dff");

let bodies: Record<string, { body: string }> | undefined;

/** Draws an icon centred on a point. The set is 6 MB, so it loads on first use, which is always in a worker thread. */
export function icon(name: string, x: number, y: number, size: number, colour: string): string {
  bodies ??= JSON.parse(
    readFileSync(createRequire(import.meta.url).resolve("@iconify-json/game-icons/icons.json"), "utf8"),
  ).icons;
  const place = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 512})`;
  return `<g transform="${place}" color="${colour}">${bodies?.[name]?.body ?? ""}</g>`;
}
