import { pattern, type Text, text } from "./language.js";

export const storeText = {
  newerFormat: text(
    "This campaign was saved by a newer Tavernkeep. The host needs to upgrade; nothing was changed.",
    "這場戰役是由較新版的 Tavernkeep 儲存的。請架設者升級；檔案未被更動。",
    "这场战役是由较新版的 Tavernkeep 保存的。请架设者升级；文件未被改动。",
  ),
  damaged: text(
    "This campaign's database is damaged, and has been left as it is. The host can restore it from a backup.",
    "這場戰役的資料庫已損壞，檔案保持原樣。架設者可以從備份還原。",
    "这场战役的数据库已损坏，文件保持原样。架设者可以从备份还原。",
  ),
  diskFull: text(
    "The host's disk is full or cannot be written, so that was not recorded. Nothing earlier is lost.",
    "主機的磁碟已滿或無法寫入，這一步沒有記下。先前的內容都還在。",
    "主机的磁盘已满或无法写入，这一步没有记下。先前的内容都还在。",
  ),
  inUse: text(
    "This campaign is open in another Tavernkeep process. Close that one first.",
    "這場戰役正由另一個 Tavernkeep 程式使用，請先關閉它。",
    "这场战役正由另一个 Tavernkeep 进程使用，请先关闭它。",
  ),
  badParty: pattern<[Text]>(
    "The starting party in state.json cannot be used: {0}",
    "無法使用 state.json 裡的初始隊伍：{0}",
    "无法使用 state.json 里的初始队伍：{0}",
  ),
};
