import { text } from "./language.js";

export const mapText = {
  party: text("Party: ", "隊伍：", "队伍："),
  foes: text("Foes: ", "敵方：", "敌方："),
  down: text("down", "倒下", "倒下"),
  rough: text("difficult ground", "困難地形", "困难地形"),
  water: text("shallow water", "淺水", "浅水"),
  wall: text("blocks the way and sight", "阻擋通行與視線", "阻挡通行与视线"),
  low: text("cover", "掩護", "掩护"),
  gap: text("a drop or deep water", "深坑或深水", "深坑或深水"),
  scale: text("A square is 5 feet.", "每格 5 呎。", "每格 5 尺。"),
  last: text("The map as the fight ended", "戰鬥結束時的地圖", "战斗结束时的地图"),
};
