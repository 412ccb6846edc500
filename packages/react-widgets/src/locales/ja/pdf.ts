import type { PDF_STRINGS } from "../../strings/pdf.ts";
import type { Translation } from "../../strings/translate.ts";

export const pdf: Translation<typeof PDF_STRINGS> = {
  "pdf.notPdf": "このファイルは PDF ではありません。先に PDF に変換してください。",
  "pdf.signed": "この PDF にはデジタル署名があります。変更後のコピーでは署名が無効になります。",
  "pdf.notOpen": "「{name}」はまだ開かれていません。",
  "pdf.editAgain": "編集に戻る",
  "pdf.startOver": "最初からやり直す",
  "pdf.undo": "元に戻す",
  "pdf.redo": "やり直す",
  "pdf.undone": "元に戻しました",
  "pdf.redone": "やり直しました",
  "pdf.boxHelp": "矢印キーで移動します。Shift キーを押しながらだとサイズが変わります。",
  "pdf.boxPlace": "左から {left}、上から {top}、幅 {width}、高さ {height}",
  "pdf.boxRemove": "削除: {name}",
};
