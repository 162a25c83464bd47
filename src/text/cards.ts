import { text } from "./language.js";

export const cardText = {
  folded: (count: number) => text(`${count} details`, `${count} 項細節`, `${count} 项细节`),
  details: (who: string) => text(`Details: ${who}`, `細節：${who}`, `细节：${who}`),
  appear: text("appear", "登場", "登场"),
};
