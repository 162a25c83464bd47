import type { Signs } from "../../game/system.js";

export const SIGNS: Signs = {
  own: [
    /\b(?:Spot Hidden|Library Use|Credit Rating|Cthulhu Mythos|Call of Cthulhu|CoC ?7)|\b(?:POW|EDU|SIZ|Luck|Idea) roll/g,
    /\b(?:SAN|Sanity) (?:roll|loss|check)|\b(?:sc|SC|SAN|san)[\s:：]{0,2}\d(?:[dD]\d+)?\/1?[dD]\d|\b\d\/1[dD]\d+ (?:SAN|[Ss]anity)/g,
    /理智[檢检]定|守[密秘]人|[圖图][書书][館馆]使用|信用[評评][級级]|克[蘇苏][魯鲁](?:神[話话]|的呼[喚唤])|(?:[偵侦]查|[靈灵]感|幸[運运])[檢检]定/g,
  ],
};
