import { pattern, text } from "./language.js";

export const pdfText = {
  locked: text(
    "This PDF is locked with a password. Open it, print it to a new PDF, and send that.",
    "這個 PDF 有密碼保護。請開啟後列印成新的 PDF，再傳那一份。",
    "这个 PDF 有密码保护。请打开后打印成新的 PDF，再发送那一份。",
  ),
  broken: text(
    "This PDF is damaged or incomplete, or is no PDF. Download or save it again.",
    "這個 PDF 已損壞、不完整，或根本不是 PDF。請重新下載或儲存。",
    "这个 PDF 已损坏、不完整，或根本不是 PDF。请重新下载或保存。",
  ),
  tooBig: pattern<[number]>(
    "A PDF may have at most {0} MB here.",
    "這裡的 PDF 最大 {0} MB。",
    "这里的 PDF 最大 {0} MB。",
  ),
  tooLong: pattern<[number, number]>(
    "This PDF has {0} pages, and may have at most {1} here. Save the pages that matter as a new PDF.",
    "這個 PDF 有 {0} 頁，這裡最多 {1} 頁。請把需要的頁面另存成新的 PDF。",
    "这个 PDF 有 {0} 页，这里最多 {1} 页。请把需要的页面另存为新的 PDF。",
  ),
};
