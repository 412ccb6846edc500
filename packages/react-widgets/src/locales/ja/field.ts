import type { FIELD_STRINGS } from "../../strings/field.ts";
import type { Translation } from "../../strings/translate.ts";

export const field: Translation<typeof FIELD_STRINGS> = {
  "field.camera": "写真を撮る",
  "field.preparing": "準備中",
  "field.device": "この端末で準備",
  "field.server": "サーバーで準備",
  "field.result": "送信できます",
  "field.held": "ファイルの準備ができ次第、フォームを送信します。",
  "field.tooFew": "ファイルを{count}件以上追加してください。",
  "field.tooMany": "ファイルは{count}件までです。残りを削除してください。",
  "field.notAccepted": "この種類のファイルは受け付けていません。使用できる種類: {accepted}。",
  "field.unusable": "この種類のファイルはここでは使えません。別のファイルを選んでください。",
  "field.overLimit": "このファイルは上限の {size} を超えています。小さいものを選んでください。",
  "field.gone": "以前に追加したファイルは保存されていません。削除して、もう一度追加してください。",
  "field.notStored": "ファイルを保存できませんでした。",
  "field.crop": "{name} を切り抜く",
  "field.cropHelp": "枠または角をドラッグします。矢印キーで移動し、+ と - で大きさを変えられます。",
  "field.cropSize": "枠の大きさ",
  "field.cropDone": "この範囲を使う",
  "field.up": "{name} を上へ",
  "field.down": "{name} を下へ",
  "field.moved": "{name} は{total}件中{position}番目になりました",
};
