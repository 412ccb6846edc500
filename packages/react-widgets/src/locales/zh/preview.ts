import type { PREVIEW_STRINGS } from "../../strings/preview.ts";
import type { Translation } from "../../strings/translate.ts";

export const preview: Translation<typeof PREVIEW_STRINGS> = {
  "preview.page": "页码",
  "preview.pageNumber": "第 {page} 页",
  "preview.ofPages": "/ {count}",
  "preview.zoomIn": "放大",
  "preview.zoomOut": "缩小",
  "preview.previous": "上一个文件",
  "preview.next": "下一个文件",
  "preview.none": "此类文件无法预览。",
  "preview.gone": "此文件已过期或已被删除。",
  "preview.unplayable": "此浏览器无法显示或播放此文件。",
  "preview.excerpt": "此预览只播放开头部分（{length}）。",
};
