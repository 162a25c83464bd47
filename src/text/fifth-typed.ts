import { text } from "./language.js";

export const fifthTypedText = {
  noListPrice: (item: string) =>
    text(
      `The rules have no price for "${item}" in these coins. Name one.`,
      `規則裡沒有「${item}」以這種貨幣計的價格，請指定價格。`,
      `规则里没有“${item}”以这种货币计的价格，请指定价格。`,
    ),
};
