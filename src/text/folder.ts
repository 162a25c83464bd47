import { pattern, type Text, text, type Words } from "./language.js";

/** Each message says why a file cannot be used, and what to do about it. */
export const fileText = {
  missing: {
    cause: text("There is no such file.", "找不到這個檔案。", "找不到这个文件。"),
    fix: text("Check its name and its folder.", "請檢查檔名與所在的資料夾。", "请检查文件名与所在的文件夹。"),
  },
  outside: {
    cause: text("It lies outside this folder.", "它在這個資料夾之外。", "它在这个文件夹之外。"),
    fix: text("Only a copy inside the folder can be used.", "請把它複製到資料夾裡。", "请把它复制到文件夹里。"),
  },
  private: {
    cause: text(
      "Databases, keys, hidden files and other campaigns are never read.",
      "資料庫、金鑰、隱藏檔和其他戰役一律不會讀取。",
      "数据库、密钥、隐藏文件和其他战役一律不会读取。",
    ),
    fix: text("Use an ordinary text file.", "請改用一般的文字檔。", "请改用普通的文本文件。"),
  },
  notFile: {
    cause: text("It is not a file.", "這不是檔案。", "这不是文件。"),
    fix: text("Name a text file.", "請指定一個文字檔。", "请指定一个文本文件。"),
  },
  notText: {
    cause: text(
      "It is not UTF-8 text: it may be UTF-16, Big5, GBK, ANSI or not text at all.",
      "它不是 UTF-8 文字，可能是 UTF-16、Big5、GBK、ANSI，或根本不是文字檔。",
      "它不是 UTF-8 文本，可能是 UTF-16、GBK、Big5、ANSI，或根本不是文本文件。",
    ),
    fix: text("Save it with the encoding UTF-8.", "請以 UTF-8 編碼另存。", "请以 UTF-8 编码另存。"),
  },
  tooLarge: (kilobytes: number) => ({
    cause: text(`It is larger than ${kilobytes} KB.`, `它超過 ${kilobytes} KB。`, `它超过 ${kilobytes} KB。`),
    fix: text("Split it into smaller files.", "請拆成幾個較小的檔案。", "请拆成几个较小的文件。"),
  }),
  unreadable: (code: string) => ({
    cause: text(
      `The system would not open it (${code}).`,
      `系統無法開啟它（${code}）。`,
      `系统无法打开它（${code}）。`,
    ),
    fix: text("Check its permissions and any link to it.", "請檢查它的權限與連結。", "请检查它的权限与链接。"),
  }),
};

export const mechanicsText = {
  needs: pattern<[Text, Words]>("/{0} needs: {1}", "/{0} 需要：{1}", "/{0} 需要：{1}"),
  broken: pattern<[string, Text]>(
    "/{0} failed, and nothing changed. Its author can mend it: {1}",
    "/{0} 執行失敗，一切維持原狀。請作者修正：{1}",
    "/{0} 执行失败，一切保持原状。请作者修正：{1}",
  ),
};
