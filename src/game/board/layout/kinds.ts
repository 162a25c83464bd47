import { recogniser } from "../../recognise.js";
import type { TERRAIN } from "../board.js";

export type Terrain = keyof typeof TERRAIN;

type Known = { words: string };

export interface FeatureKind extends Known {
  terrain: Terrain;
  /** A thing is one square unless it says otherwise. A patch is ragged, and a band crosses the board. */
  extent?: [width: number, height: number] | "patch" | "band";
  /** A thing stands anywhere, unless it belongs at the foes' end, in two facing rows, or against the edge. */
  spot?: "end" | "rows" | "edge";
}

// biome-ignore format: A table reads best with one row to a line.
const features = {
  altar: { terrain: "low", extent: [1, 2], spot: "end", words: "altar shrine lectern pulpit 祭坛 祭台 神坛 神龛 供桌 供台 圣坛" },
  throne: { terrain: "low", spot: "end", words: "throne 王座 宝座" },
  statue: { terrain: "wall", spot: "rows", words: "statue idol effigy totem 雕像 石像 神像 佛像 塑像 图腾" },
  pillar: { terrain: "wall", spot: "rows", words: "pillar column post obelisk monolith 柱 方尖碑" },
  mast: { terrain: "wall", spot: "rows", words: "mast 桅" },
  wall: { terrain: "wall", extent: [3, 1], words: "wall ruin partition 墙 壁 废墟" },
  hut: { terrain: "wall", extent: [2, 2], spot: "edge", words: "hut house cabin shed cottage tower 屋 房 塔" },
  tent: { terrain: "wall", extent: [2, 2], words: "tent pavilion 帐" },
  tree: { terrain: "wall", words: "tree oak pine willow trunk 树 松 竹" },
  boulder: { terrain: "wall", words: "boulder rock stone outcrop 石 岩" },
  stalagmite: { terrain: "wall", words: "stalagmite stalactite 石笋 钟乳石 钟乳" },
  crystal: { terrain: "wall", words: "crystal 水晶 晶" },
  shelf: { terrain: "wall", extent: [2, 1], spot: "edge", words: "shelf bookshelf bookcase cabinet wardrobe rack 架 柜 橱" },
  coffin: { terrain: "low", extent: [2, 1], spot: "rows", words: "coffin sarcophagus sarcophagi casket tomb bier 棺 灵柩" },
  grave: { terrain: "low", words: "grave gravestone tombstone headstone 墓 坟 碑" },
  table: { terrain: "low", words: "table desk workbench 桌 案" },
  counter: { terrain: "low", extent: [3, 1], spot: "edge", words: "bar counter 吧台 柜台" },
  bench: { terrain: "low", extent: [2, 1], spot: "rows", words: "bench pew chair stool 椅 凳" },
  bed: { terrain: "low", extent: [2, 1], spot: "edge", words: "bed cot bunk 床" },
  barrel: { terrain: "low", spot: "edge", words: "barrel cask keg urn vat 桶 缸 瓮 酒坛" },
  crate: { terrain: "low", words: "crate box cargo sack bale 箱 货 袋" },
  chest: { terrain: "low", spot: "edge", words: "chest coffer treasure hoard 宝箱 宝藏 财宝" },
  cart: { terrain: "low", extent: [2, 1], words: "cart wagon carriage coach wheelbarrow 车" },
  boat: { terrain: "low", extent: [2, 1], spot: "edge", words: "boat rowboat raft canoe 船 舟 筏" },
  stall: { terrain: "low", extent: [2, 1], spot: "edge", words: "stall booth 摊" },
  fence: { terrain: "low", extent: [3, 1], words: "fence barricade railing rail palisade parapet 栏 栅 篱 路障 矮墙" },
  log: { terrain: "low", extent: [2, 1], words: "log stump woodpile 原木 圆木 倒木 木头 树桩 树干" },
  well: { terrain: "low", words: "well 井" },
  fountain: { terrain: "low", extent: [2, 2], words: "fountain font 泉 喷水池" },
  fire: { terrain: "low", words: "fire campfire bonfire firepit pyre 火" },
  brazier: { terrain: "low", spot: "rows", words: "brazier torch lamp lantern candle 火盆 火把 火炬 灯 烛" },
  hearth: { terrain: "low", spot: "edge", words: "hearth fireplace forge furnace oven stove anvil 炉 灶 砧" },
  cauldron: { terrain: "low", words: "cauldron pot 锅 鼎 釜" },
  cage: { terrain: "low", spot: "edge", words: "cage cell 笼" },
  mushroom: { terrain: "low", words: "mushroom fungus fungi toadstool 菇 菌 蕈" },
  door: { terrain: "open", spot: "edge", words: "door doorway gate portcullis entrance exit archway arch 门 入口 出口 洞口" },
  window: { terrain: "open", spot: "edge", words: "window 窗" },
  stairs: { terrain: "open", spot: "edge", words: "stair staircase stairway step ladder trapdoor hatch balcony dais 梯 阶 舱口" },
  circle: { terrain: "open", extent: [2, 2], words: "circle rune glyph sigil portal pentagram 阵 符文 传送门" },
  chandelier: { terrain: "open", words: "chandelier 吊灯" },
  bridge: { terrain: "open", extent: [2, 1], words: "bridge plank walkway 桥" },
  bones: { terrain: "rough", words: "bone skull skeleton corpse body remains 骨 骸 尸 骷髅" },
  rubble: { terrain: "rough", extent: "patch", words: "rubble debris scree wreckage gravel ice snow sand 碎石 瓦砾 乱石 残骸 冰 雪 沙" },
  bush: { terrain: "rough", extent: "patch", words: "bush shrub undergrowth underbrush brush thicket bramble thorn hedge grass reed vine root fern 灌木 丛 草 荆棘 藤 芦苇 树根" },
  web: { terrain: "rough", extent: "patch", words: "web cobweb webbing spiderweb 网 蛛丝" },
  mud: { terrain: "rough", extent: "patch", words: "mud bog mire quicksand slime 泥 沼 流沙" },
  pool: { terrain: "water", extent: "patch", words: "pool pond puddle water lake 池 潭 塘 湖 水 水坑" },
  stream: { terrain: "water", extent: "band", words: "stream river brook creek canal ditch 溪 河 渠 沟" },
  pit: { terrain: "gap", extent: [2, 2], words: "pit hole shaft sinkhole 坑 洞 陷阱" },
  lava: { terrain: "gap", extent: "patch", words: "lava magma 岩浆 熔岩" },
  chasm: { terrain: "gap", extent: "band", words: "chasm ravine crevasse fissure abyss cliff gorge 裂 渊 崖 峡" },
  thing: { terrain: "low", words: "" },
} satisfies Record<string, FeatureKind>;

export type FeatureName = keyof typeof features;
export const FEATURES: Record<FeatureName, FeatureKind> = features;

export interface PlaceKind extends Known {
  /** The outline is a rectangle unless it says otherwise. */
  outline?: "chamber" | "cavern" | "passage" | "banks" | "hull";
  /** A place may be longer or shallower than most, by this many squares. */
  stretch?: [width: number, height: number];
  /** This many of each thing stand on a hundred squares. No two share a terrain, so a square tells which it holds. */
  scenery: Partial<Record<FeatureName, number>>;
}

// biome-ignore format: A table reads best with one row to a line.
const places = {
  room: { outline: "chamber", stretch: [-1, 0], scenery: { crate: 3, rubble: 1 }, words: "room chamber cellar basement dungeon cell prison vault storeroom warehouse tower laboratory armory barrack 室 房 间 窖 牢 地下城 仓库 塔" },
  hall: { outline: "chamber", stretch: [1, 0], scenery: { pillar: 5 }, words: "hall throne castle keep palace fort fortress library ballroom arena 厅 堂 殿 宫 堡 王座 图书馆 竞技场" },
  corridor: { outline: "passage", stretch: [1, -2], scenery: { rubble: 2 }, words: "corridor hallway passage passageway tunnel stair stairway sewer 廊 通道 隧道 甬道 地道 密道 墓道 下水道 楼梯" },
  crypt: { outline: "chamber", scenery: { pillar: 4, coffin: 2, bones: 2 }, words: "crypt tomb catacomb mausoleum barrow ossuary 墓 陵 墓穴 墓室" },
  temple: { outline: "chamber", stretch: [1, 0], scenery: { pillar: 5, brazier: 2 }, words: "temple shrine chapel church cathedral sanctum sanctuary monastery 庙 寺 祠 神殿 圣殿 教堂 圣所 修道院" },
  tavern: { scenery: { table: 8 }, words: "tavern inn taproom pub bar alehouse saloon kitchen house cabin hut cottage shop barn mill 酒馆 酒吧 酒楼 客栈 旅馆 茶馆 店 屋 厨房 谷仓 磨坊" },
  cave: { outline: "cavern", stretch: [1, 2], scenery: { stalagmite: 3, rubble: 2 }, words: "cave cavern grotto mine lair den burrow warren underdark 洞 穴 窟 矿 巢" },
  forest: { scenery: { tree: 11, bush: 3, log: 1 }, words: "forest wood woodland grove jungle glade clearing thicket orchard tree 林 树" },
  road: { stretch: [1, 0], scenery: { tree: 5, bush: 2 }, words: "road trail path track highway crossroad roadside 路 道 径" },
  field: { scenery: { boulder: 2, bush: 2 }, words: "field meadow plain grassland farm hill hillside camp campsite garden moor riverbank outdoors 野 原 田 草 丘 坡 营 园 河边 河岸" },
  graveyard: { scenery: { grave: 7, tree: 2 }, words: "graveyard cemetery churchyard 墓地 墓园 坟 乱葬岗" },
  ruins: { scenery: { pillar: 4, rubble: 4 }, words: "ruin 废墟 遗迹" },
  swamp: { scenery: { pool: 6, tree: 4, bush: 2 }, words: "swamp marsh bog fen mire wetland 沼 泽 湿地" },
  desert: { scenery: { boulder: 3, rubble: 2 }, words: "desert dune beach shore wasteland canyon badland quarry mountain pass cliff 沙 漠 滩 海岸 峡谷 戈壁 山 崖" },
  snow: { scenery: { tree: 4, rubble: 2 }, words: "snow snowfield tundra glacier ice 雪 冰 雪原 冰原 雪山" },
  bridge: { outline: "banks", stretch: [1, 0], scenery: { tree: 3, bush: 1 }, words: "bridge drawbridge causeway 桥" },
  ship: { outline: "hull", stretch: [3, 0], scenery: { mast: 1, barrel: 3 }, words: "ship deck boat galleon barge vessel ferry dock pier wharf 船 舰 甲板 码头" },
  street: { outline: "passage", stretch: [1, 0], scenery: { barrel: 3 }, words: "street alley alleyway lane square market marketplace plaza town city village courtyard yard gate 街 巷 广场 市 镇 村 城 院" },
  ground: { scenery: { boulder: 1, rubble: 2 }, words: "" },
} satisfies Record<string, PlaceKind>;

export type PlaceName = keyof typeof places;
export const PLACES: Record<PlaceName, PlaceKind> = places;

const wordsOf = (kinds: Record<string, Known>): [string, string][] =>
  Object.entries(kinds).map(([name, { words }]) => [name, words]);

export const placeNamed = recogniser(wordsOf(PLACES), "ground") as (words: string) => PlaceName;
export const featureNamed = recogniser(wordsOf(FEATURES), "thing") as (words: string) => FeatureName;
