import type { Messages } from "../../strings/translate.ts";

export const where = {
  "where.never": "ファイルをアップロードしない",
  "status.reading": "読み込み中",
  "where.device": "この端末内",
  "where.server": "アップロード済み",
  "where.later": "アップロードされます",
  "error.upload_declined": "この処理にはサーバーが必要ですが、アップロードしない設定になっています。",
  "error.unsupported_conversion.device": "この端末では処理できません。サーバーが必要です。",
  "error.limit_exceeded.device": "この端末で処理するには大きすぎます。小さいファイルにするか、数を減らしてください。",
  "error.conversion_failed.device":
    "この端末で処理できませんでした。接続を確認し、ページを再読み込みしてもう一度お試しください。",
  "error.invalid_request.unreadable":
    "このファイルを読み込めません。移動された可能性があります。もう一度追加してください。",
} satisfies Messages;
