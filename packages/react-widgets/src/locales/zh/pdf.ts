import type { PDF_STRINGS } from "../../strings/pdf.ts";
import type { Translation } from "../../strings/translate.ts";

export const pdf: Translation<typeof PDF_STRINGS> = {
  "pdf.notPdf": "此文件不是 PDF。请先将其转换为 PDF。",
  "pdf.signed": "此 PDF 带有数字签名。签名在修改后的副本中将失效。",
  "pdf.notOpen": "“{name}”尚未打开。",
  "pdf.editAgain": "返回编辑",
  "pdf.startOver": "重新开始",
  "pdf.undo": "撤销",
  "pdf.redo": "重做",
  "pdf.undone": "已撤销",
  "pdf.redone": "已重做",
  "pdf.boxHelp": "用方向键移动，按住 Shift 可调整大小。",
  "pdf.boxPlace": "距左侧 {left}，距顶部 {top}，宽 {width}，高 {height}",
  "pdf.boxRemove": "移除：{name}",
};
