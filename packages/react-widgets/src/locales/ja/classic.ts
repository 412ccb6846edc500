import type { CLASSIC_STRINGS } from "../../strings/classic.ts";
import type { Translation } from "../../strings/translate.ts";

export const classic: Translation<typeof CLASSIC_STRINGS> = {
  "classic.target": "変換先の形式",
  "classic.choose": "形式を選択",
  "classic.detected": "検出された種類：{type}",
  "classic.convert": "ファイルを変換",
  "classic.converting": "変換中...",
  "classic.wait": "変換中です。お待ちください...",
  "classic.success": "変換が完了しました。ダウンロードボタンを押して保存してください。",
  "classic.download": "変換したファイルをダウンロード",
  "classic.incomplete": "ファイルと変換先の形式を選択してください",
  "counter.text": "これまでに{files}個、合計{size} TBのファイルを変換しました",
};
