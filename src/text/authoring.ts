import { pattern, type Text, text } from "./language.js";

export const authoringText = {
  editCommand: text(
    "Edit CLAUDE.md, or another of the campaign's files",
    "編輯 CLAUDE.md 或戰役的其他檔案",
    "编辑 CLAUDE.md 或战役的其他文件",
  ),
  editFileOption: text(
    "Which file, if not CLAUDE.md",
    "要編輯的檔案，預設是 CLAUDE.md",
    "要编辑的文件，默认是 CLAUDE.md",
  ),
  part: (n: number) => text(`Part ${n}`, `第 ${n} 部分`, `第 ${n} 部分`),
  more: text("More (added at the end)", "更多內容（加在結尾）", "更多内容（加在结尾）"),
  noSuchFile: (path: string) =>
    text(
      `This campaign has no file "${path}". /campaign upload adds one.`,
      `這場戰役沒有「${path}」。可用 /campaign upload 新增。`,
      `这场战役没有“${path}”。可用 /campaign upload 添加。`,
    ),
  tooLongToEdit: (most: number) =>
    text(
      `A form holds at most ${most} characters, and this file does not fit. Change it on your own device, and send it with /campaign upload.`,
      `表單最多容納 ${most} 個字元，放不下這個檔案。請在自己的裝置上修改，再用 /campaign upload 上傳。`,
      `表单最多容纳 ${most} 个字符，放不下这个文件。请在自己的设备上修改，再用 /campaign upload 上传。`,
    ),
  notText: (path: string) =>
    text(
      `${path} is not UTF-8 text, so a form cannot show it.`,
      `${path} 不是 UTF-8 文字檔，表單無法顯示。`,
      `${path} 不是 UTF-8 文本文件，表单无法显示。`,
    ),
  fileGone: text("That file is no longer there.", "那個檔案已經不在了。", "那个文件已经不在了。"),
  yourText: text("What you typed is attached.", "你輸入的內容在附件裡。", "你输入的内容在附件里。"),

  uploadCommand: text(
    "Add or replace files, or add a skill",
    "新增或取代檔案，或加入技能",
    "添加或替换文件，或加入技能",
  ),
  uploadFileOption: text("A file or a zipped folder", "一個檔案或壓縮的資料夾", "一个文件或压缩的文件夹"),
  uploadPathOption: text(
    "Where it goes in the campaign, such as lore/world.md",
    "放在戰役裡的位置，例如 lore/world.md",
    "放在战役里的位置，例如 lore/world.md",
  ),
  needsFile: text("Attach a file.", "請附上檔案。", "请附上文件。"),
  saved: (paths: string) =>
    text(
      `Saved, and in play from the next turn: ${paths}`,
      `已儲存，下一回合起生效：${paths}`,
      `已保存，下一回合起生效：${paths}`,
    ),
  unchanged: text("Nothing differs from what is already there.", "內容和現有的完全相同。", "内容和现有的完全相同。"),
  kept: (paths: string) =>
    text(
      `A copy is kept of what was replaced: ${paths}`,
      `被取代的檔案已保留副本：${paths}`,
      `被替换的文件已保留副本：${paths}`,
    ),
  leftOut: (paths: string) =>
    text(
      `Left out (links, secrets, databases and the like never travel): ${paths}`,
      `未包含（連結、金鑰、資料庫等不會傳送）：${paths}`,
      `未包含（链接、密钥、数据库等不会传送）：${paths}`,
    ),
  onlyAtStart: (paths: string) =>
    text(
      `Only /campaign start reads these, so the sheets and the story are as they were: ${paths}`,
      `這些檔案只在 /campaign start 時讀取，角色卡和故事維持原樣：${paths}`,
      `这些文件只在 /campaign start 时读取，角色卡和故事保持原样：${paths}`,
    ),
  problemsTitle: text("Problems", "問題", "问题"),

  removeCommand: text(
    "Take a file, a folder or a skill out of the campaign",
    "從戰役移除檔案、資料夾或技能",
    "从战役中移除文件、文件夹或技能",
  ),
  removePathOption: text("Such as .claude/skills/stew", "例如 .claude/skills/stew", "例如 .claude/skills/stew"),
  nothingToRemove: (path: string) =>
    text(
      `This campaign has no file or folder "${path}".`,
      `這場戰役沒有「${path}」這個檔案或資料夾。`,
      `这场战役没有“${path}”这个文件或文件夹。`,
    ),
  removeQuestion: (path: string) =>
    text(
      `Take ${path} out of the campaign? A copy is kept.`,
      `要從戰役移除 ${path} 嗎？會保留一份副本。`,
      `要从战役中移除 ${path} 吗？会保留一份副本。`,
    ),
  removeButton: text("Remove it", "移除", "移除"),
  removed: (path: string) =>
    text(`Removed, from the next turn: ${path}`, `已移除，下一回合起生效：${path}`, `已移除，下一回合起生效：${path}`),

  exportCommand: text(
    "Get this campaign as a zip, with its history",
    "把這場戰役連同歷史紀錄匯出成 zip",
    "把这场战役连同历史记录导出为 zip",
  ),
  exportHistoryOption: text("False: only the files", "選「否」則只匯出檔案", "选“否”则只导出文件"),
  exported: text(
    "Give this zip to /campaign start to play on elsewhere. It holds the DM's secrets, and nobody's whispers.",
    "把這個 zip 交給 /campaign start，就能在別處繼續。裡面有地城主的秘密，但沒有任何人的悄悄話。",
    "把这个 zip 交给 /campaign start，就能在别处继续。里面有地下城主的秘密，但没有任何人的悄悄话。",
  ),
  exportTooBig: (size: string, most: string) =>
    text(
      `The zip has ${size} MB, and at most ${most} MB can be sent here. Try history: False, or ask the host to copy the campaign's folder.`,
      `這個 zip 有 ${size} MB，這裡最多只能傳送 ${most} MB。可以試試不含歷史紀錄，或請架設者複製戰役資料夾。`,
      `这个 zip 有 ${size} MB，这里最多只能发送 ${most} MB。可以试试不含历史记录，或请架设者复制战役文件夹。`,
    ),

  initCommand: text(
    "Draft a CLAUDE.md from a one-line premise",
    "用一句話描述構想，起草 CLAUDE.md",
    "用一句话描述构想，起草 CLAUDE.md",
  ),
  premiseOption: text("Such as: smugglers on a frozen canal", "例如：冰封運河上的走私客", "例如：冰封运河上的走私客"),
  createSkillCommand: text("Draft a skill from a sentence", "用一句話起草一個技能", "用一句话起草一个技能"),
  ideaOption: text(
    "Such as: a bath costs 3 cp and heals 1 HP",
    "例如：洗澡花 3 銅幣，恢復 1 HP",
    "例如：洗澡花 3 铜币，恢复 1 HP",
  ),
  needsIdea: (most: number) =>
    text(
      `Say what you have in mind, in at most ${most} characters.`,
      `請說出你的構想，最多 ${most} 個字元。`,
      `请说出你的构想，最多 ${most} 个字符。`,
    ),
  draftFailed: pattern<[Text | ""]>(
    "The model gave no usable draft. Try again, or in other words.\n{0}",
    "模型沒有寫出可用的草稿。請再試一次，或換個說法。\n{0}",
    "模型没有写出可用的草稿。请再试一次，或换个说法。\n{0}",
  ),
  missingSection: (name: string) =>
    text(`The reply has no <${name}> section.`, `回覆裡沒有 <${name}> 段落。`, `回复里没有 <${name}> 段落。`),
  draftStarts: text(
    "Nothing is written yet. Accepting starts a campaign here from this draft.",
    "還沒有寫入任何東西。接受後會用這份草稿在這裡開始戰役。",
    "还没有写入任何东西。接受后会用这份草稿在这里开始战役。",
  ),
  draftAdmitted: text(
    "This draft was charged to this server's daily budget, so the server may play from now on, even if you cancel.",
    "這份草稿已計入本伺服器的每日預算，因此即使取消，本伺服器今後也可以開團。",
    "这份草稿已计入本服务器的每日预算，因此即使取消，本服务器今后也可以开团。",
  ),
  draftAdds: text(
    "Nothing is written yet. Accepting adds this draft to the campaign.",
    "還沒有寫入任何東西。接受後會把這份草稿加入戰役。",
    "还没有写入任何东西。接受后会把这份草稿加入战役。",
  ),
  draftReplaces: (name: string) =>
    text(
      `Nothing is written yet. Accepting replaces ${name} with this draft.`,
      `還沒有寫入任何東西。接受後會用這份草稿取代 ${name}。`,
      `还没有写入任何东西。接受后会用这份草稿替换 ${name}。`,
    ),
  acceptButton: text("Accept the draft", "接受草稿", "接受草稿"),
};
