import type { PREVIEW_STRINGS } from "../../strings/preview.ts";
import type { Translation } from "../../strings/translate.ts";

export const preview: Translation<typeof PREVIEW_STRINGS> = {
  "preview.page": "ページ",
  "preview.pageNumber": "{page} ページ",
  "preview.ofPages": "/ {count}",
  "preview.zoomIn": "拡大",
  "preview.zoomOut": "縮小",
  "preview.previous": "前のファイル",
  "preview.next": "次のファイル",
  "preview.none": "この種類のファイルはプレビューできません。",
  "preview.gone": "このファイルは期限切れか、削除されています。",
  "preview.unplayable": "このブラウザーではこのファイルを表示または再生できません。",
  "preview.excerpt": "このプレビューでは冒頭のみ再生されます（{length}）。",
};
