import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {
  "url.open": "URL からファイルを追加",
  "url.label": "ファイルの URL",
  "url.add": "ファイルを追加",
  "url.added": "URL からファイルを追加しました。",
  "url.invalid": "http:// または https:// で始まるアドレスを入力してください。",
  "url.status": "アドレスからステータス {status} が返されました。",
  "url.fetchFailed": "URL からファイルを取得できませんでした",
  "url.downloadFailed": "URL からファイルをダウンロードできませんでした",
  "cloud.authFailed": "{name} での認証に失敗しました。",
  "cloud.notLoaded": "{name} SDK が読み込まれていません。",
  "cloud.exportTo": "{name} にエクスポート",
  "cloud.exporting": "エクスポート中…",
  "cloud.exported": "{name} にエクスポートしました。",
  "cloud.export.failed": "{name} へのエクスポートに失敗しました。",
  "cloud.export.cancelled": "エクスポートをキャンセルしました。",
  "cloud.importFrom": "{name} からインポート",
  "cloud.imported": "{name} から追加しました。",
  "cloud.import.failed": "{name} からのインポートに失敗しました。",
  "cloud.import.cancelled": "インポートをキャンセルしました。",
  "cloud.back": "戻る",
  "cloud.empty": "このフォルダは空です。",
  "cloud.connect": "{name} に接続",
  "cloud.soon": "正式な連携は近日公開予定です",
  "cloud.demo": "このサイトでは {name} が設定されていません。このデモではサンプルファイルを使えます。",
};
