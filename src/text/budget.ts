import { text } from "./language.js";

const dollars = (amount: number): string => `$${amount.toFixed(amount && amount < 0.1 ? 4 : 2)}`;

export const budgetText = {
  spent: text(
    "This server's budget for today is spent. Your lines are kept, and dice and sheets still work. The host can /top-up; otherwise it resets at",
    "這個伺服器今天的預算已用完。發言都還在，擲骰和角色卡仍可使用。架設者可用 /top-up 加值，否則要等預算重設：",
    "这个服务器今天的预算已用完。发言都还在，掷骰和角色卡仍可使用。架设者可用 /top-up 充值，否则要等预算重置：",
  ),
  warning: (spent: number, allowance: number) => {
    const [used, all] = [dollars(spent), dollars(allowance)];
    return text(
      `💰 GMs: this server has used 80% or more of today's budget (${used} of ${all}).`,
      `💰 GM 請注意：本伺服器今天的預算已用掉 80% 以上（${used}／${all}）。`,
      `💰 GM 请注意：本服务器今天的预算已用掉 80% 以上（${used}／${all}）。`,
    );
  },
  usageCommand: text("Show what the DM has cost, by campaign", "查看各戰役的花費", "查看各战役的花费"),
  today: (spent: number, allowance: number) => {
    const [used, all] = [dollars(spent), dollars(allowance)];
    return text(`Today: ${used} of ${all}`, `今天：${used}／${all}`, `今天：${used}／${all}`);
  },
  resets: text("Resets at", "重設時間：", "重置时间："),
  lastDays: (days: number) => text(`Last ${days} days`, `最近 ${days} 天`, `最近 ${days} 天`),
  row: (amount: number, calls: number, cached: number) =>
    text(
      `${dollars(amount)} · ${calls} calls · ${cached}% from cache`,
      `${dollars(amount)} · ${calls} 次呼叫 · ${cached}% 來自快取`,
      `${dollars(amount)} · ${calls} 次调用 · ${cached}% 来自缓存`,
    ),
  topUpCommand: text("Add to this server's budget for today", "為本伺服器今天的預算加值", "为本服务器今天的预算充值"),
  dollarsOption: text("US dollars", "美元", "美元"),
  badTopUp: (most: number) =>
    text(`Give an amount above 0, up to ${most}.`, `金額須大於 0，最多 ${most}。`, `金额须大于 0，最多 ${most}。`),
};
