import { text } from "./language.js";

export const cardText = {
  folded: (count: number) => text(`${count} details`, `角色卡已寫入 ${count} 項`, `角色卡已写入 ${count} 项`),
  details: (who: string) => text(`Details: ${who}`, `查看明細：${who}`, `查看明细：${who}`),
  appear: text("appear", "登場", "登场"),
};
