import { pattern, type Text, text } from "./language.js";

export const archiveText = {
  uploadTooBig: (mb: number) =>
    text(`An upload may have at most ${mb} MB.`, `上傳的檔案最大 ${mb} MB。`, `上传的文件最大 ${mb} MB。`),
  tooBig: (mb: number) =>
    text(
      `A campaign's files may have at most ${mb} MB, unpacked.`,
      `戰役的檔案解壓後最多 ${mb} MB。`,
      `战役的文件解压后最多 ${mb} MB。`,
    ),
  tooMany: (most: number) =>
    text(
      `A campaign may have at most ${most} files.`,
      `一場戰役最多 ${most} 個檔案。`,
      `一场战役最多 ${most} 个文件。`,
    ),
  tooManyEntries: (most: number) =>
    text(
      `That zip has more than ${most} entries. Zip it again without .git and node_modules.`,
      `這個 zip 超過 ${most} 個項目。請去掉 .git 和 node_modules 再壓縮。`,
      `这个 zip 超过 ${most} 个项目。请去掉 .git 和 node_modules 再压缩。`,
    ),
  tooDeep: (path: string, depth: number, length: number) =>
    text(
      `"${path}" is too long or too deep. A path may have ${depth} levels and ${length} bytes.`,
      `「${path}」太長或太深。路徑最多 ${depth} 層、${length} 個位元組。`,
      `“${path}”太长或太深。路径最多 ${depth} 层、${length} 个字节。`,
    ),
  outside: (path: string) =>
    text(
      `"${path}" leads outside the campaign's folder.`,
      `「${path}」指向戰役資料夾之外。`,
      `“${path}”指向战役文件夹之外。`,
    ),
  badName: (path: string) =>
    text(
      `Windows cannot store "${path}". Avoid < > : " | ? *, a dot or space at the end, and names such as CON or NUL.`,
      `Windows 無法儲存「${path}」。請避免 < > : " | ? *、結尾的句點或空格，以及 CON、NUL 之類的名稱。`,
      `Windows 无法保存“${path}”。请避免 < > : " | ? *、结尾的句点或空格，以及 CON、NUL 之类的名称。`,
    ),
  reserved: (path: string) =>
    text(
      `"${path}" is the host's or the engine's own, and cannot be written from here.`,
      `「${path}」是架設者或系統專用的，不能從這裡寫入。`,
      `“${path}”是架设者或系统专用的，不能从这里写入。`,
    ),
  clash: (path: string) =>
    text(
      `"${path}" clashes with another file or folder of that name. Letter case does not count.`,
      `「${path}」和同名的檔案或資料夾衝突（不分大小寫）。`,
      `“${path}”和同名的文件或文件夹冲突（不分大小写）。`,
    ),
  badZip: pattern<[Text]>("That zip cannot be read: {0}", "無法讀取這個 zip：{0}", "无法读取这个 zip：{0}"),
  locked: text(
    "That zip has a password. Zip it again without one.",
    "這個 zip 有密碼。請不設密碼重新壓縮。",
    "这个 zip 有密码。请不设密码重新压缩。",
  ),
  notZip: text(
    "Only zip archives can be unpacked. Pack it again as a .zip.",
    "只能解開 zip 壓縮檔。請重新壓縮成 .zip。",
    "只能解开 zip 压缩包。请重新压缩成 .zip。",
  ),
  legacyNames: text(
    "The file names in that zip are not UTF-8. Zip it again with UTF-8 names (in 7-Zip, the parameter cu).",
    "這個 zip 裡的檔名不是 UTF-8。請改用 UTF-8 檔名重新壓縮（7-Zip 的參數是 cu）。",
    "这个 zip 里的文件名不是 UTF-8。请改用 UTF-8 文件名重新压缩（7-Zip 的参数是 cu）。",
  ),
  garbledName: pattern<[string]>(
    'The file names in that zip look garbled, such as "{0}". Zip the originals again with UTF-8 names (in 7-Zip, the parameter cu).',
    "這個 zip 裡的檔名像是亂碼，例如「{0}」。請用原始檔案，改以 UTF-8 檔名重新壓縮（7-Zip 的參數是 cu）。",
    "这个 zip 里的文件名像是乱码，例如“{0}”。请用原始文件，改以 UTF-8 文件名重新压缩（7-Zip 的参数是 cu）。",
  ),
  empty: text(
    "There is nothing in that upload that a campaign can use.",
    "上傳的內容裡沒有戰役能用的檔案。",
    "上传的内容里没有战役能用的文件。",
  ),
  unnamedSkill: text(
    "This skill has no name. Add name: to its header, or upload it in a zipped folder.",
    "這個技能沒有名稱。請在檔頭加上 name:，或連同資料夾壓縮後上傳。",
    "这个技能没有名称。请在文件头加上 name:，或连同文件夹压缩后上传。",
  ),
  noInstructions: text(
    "A campaign starts from a CLAUDE.md, an adventure (PDF, .docx or Markdown), or a zipped folder of those or of skills.",
    "戰役要從 CLAUDE.md、一份冒險（PDF、.docx 或 .md），或裝有這些檔案或技能的 zip 開始。",
    "战役要从 CLAUDE.md、一份冒险（PDF、.docx 或 .md），或装有这些文件或技能的 zip 开始。",
  ),
  rejected: pattern<[Text]>(
    "Nothing was changed, because:\n{0}",
    "沒有更動任何檔案，因為：\n{0}",
    "没有改动任何文件，因为：\n{0}",
  ),
  changed: (path: string) =>
    text(
      `${path} has changed meanwhile, so it was left as it is.`,
      `${path} 在這段期間被改過了，所以沒有覆寫。`,
      `${path} 在这段时间被改过了，所以没有覆盖。`,
    ),
  badHistory: pattern<[number, Text]>(
    "Line {0} of the history cannot be used: {1}",
    "無法使用歷史紀錄的第 {0} 行：{1}",
    "无法使用历史记录的第 {0} 行：{1}",
  ),
  historyTooLong: text(
    "This history is too long to travel in a zip. The host can copy the campaign's folder instead.",
    "這份歷史紀錄太長，無法放進 zip。架設者可以直接複製戰役資料夾。",
    "这份历史记录太长，无法放进 zip。架设者可以直接复制战役文件夹。",
  ),
};
