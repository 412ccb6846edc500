import type { Messages } from "../../strings/translate.ts";

const UNREACHABLE = "サービスに接続できません。接続を確認するか、しばらくしてからお試しください。";
const NOT_SET_UP = "このページは正しく設定されていません。サイトの運営者にお知らせください。";
const UNAVAILABLE = "このツールはここでは使えません。";

export const errors = {
  "error.invalid_request": "リクエストが正しくありません。{detail}",
  "error.not_found": "サーバーに見つかりません。期限切れの可能性があります。",
  "error.unauthorized": "認証が必要です。{detail}",
  "error.forbidden": "この操作は許可されていません。{detail}",
  "error.unsupported_conversion": "このファイル形式または変換には対応していません。別の形式をお試しください。",
  "error.unsupported_conversion.no_text":
    "読み取れる文字が見つかりませんでした。より鮮明なスキャンか写真を試してください。",
  "error.unsupported_conversion.recording":
    "この録音には文字が含まれていません。話した内容は文字起こしでテキストにできます。",
  "error.unsupported_conversion.not_a_page": "このURLはウェブページではなくファイルです。",
  "error.empty_file": "ファイルが空です。内容のあるファイルを選んでください。",
  "error.damaged_file": "ファイルが壊れているか不完全です。別のコピーをお試しください。",
  "error.damaged_file.repairable":
    "この PDF は破損しているか途中で切れていますが、一部は読み取れます。先に修復するか、新しいコピーを入手してください。",
  "error.invalid_request.no_bookmarks":
    "この PDF には分割に使えるしおりがありません。範囲またはページ数で分割してください。",
  "error.invalid_request.nothing_to_protect": "新しいパスワードを入力するか、閲覧者の操作を制限してください。",
  "error.invalid_request.password_too_long":
    "パスワードが長すぎます。英数字は 127 文字、その他の文字は 40 文字までです。",
  "error.invalid_request.password_characters":
    "パスワードに不可視文字や全角英数字などの特殊な文字があり、一部のビューアで開けなくなります。通常の文字で入力してください。",
  "error.invalid_request.same_passwords":
    "所有者パスワードは新しいパスワードと別のものにしてください。同じだと制限が働きません。",
  "error.password_required": "ファイルは保護されています。パスワードを入力してください。",
  "error.wrong_password": "そのパスワードではファイルを開けません。",
  "error.limit_exceeded": "サーバーの上限を超えています。{detail}",
  "error.limit_exceeded.cannot_fit":
    "品質を保ったまま {max_size} 以下にすることはできません。ファイルを減らすか、小さいファイルを選んでください。",
  "error.rate_limited": "リクエストが多すぎます。少し待ってから再試行してください。",
  "error.out_of_credits": "本日のクレジットを使い切りました。明日お試しください。",
  "error.out_of_credits.token_quota":
    "このページで扱えるファイル数の上限に達しました。ページを再読み込みするか、後でもう一度お試しください。",
  "error.fetch_failed.delivery": "ファイルを保存できませんでした。しばらくしてからもう一度お試しください。",
  "error.invalid_request.not_one_file":
    "ここに保存できるファイルは 1 つだけです。1 ページのファイルを 1 つ選んでください。",
  "error.queue_full": "サーバーが混み合っています。しばらくしてから再試行してください。",
  "error.url_not_allowed": "このURLは使用できません。公開されているhttpまたはhttpsのURLを指定してください。",
  "error.fetch_failed": "URLの内容を取得できませんでした。{detail}",
  "error.fetch_failed.no_captions": "この動画には字幕がありません。",
  "error.fetch_failed.private": "この動画は非公開です。",
  "error.fetch_failed.removed": "この動画は削除されたか、存在しません。",
  "error.fetch_failed.live": "ライブ配信です。終了後にお試しください。",
  "error.fetch_failed.bot_check": "サイトがこのサーバーをボットと判定しました。後でお試しください。",
  "error.fetch_failed.age_restricted": "この動画は年齢制限があり、ログインが必要です。",
  "error.fetch_failed.members_only": "この動画はメンバー限定です。",
  "error.fetch_failed.region": "この動画はサーバーのある国では視聴できません。",
  "error.invalid_request.no_language": "その言語の字幕はありません。利用できる言語：{languages}。",
  "error.engine_missing": "サーバーに必要なプログラムがありません。{detail}",
  "error.timeout": "時間がかかりすぎたため中止しました。小さいファイルでお試しください。",
  "error.conversion_failed": "変換に失敗しました。{detail}",
  "error.offline": "オフラインです。再接続してください。",
  "error.connection_lost": "サーバーとの接続が切れました。再試行してください。",
  "error.file_missing": "「{name}」をもう一度追加してください。",
  "error.expired": "結果の保存期限が切れました。",
  "error.incomplete": "ファイルと変換先の形式を選択してください",
  "error.download_failed": "ダウンロードに失敗しました。再試行してください。",
  "error.unreachable": UNREACHABLE,
  "error.cors_refused": UNREACHABLE,
  "error.wrong_base_url": UNREACHABLE,
  "error.invalid_request.setup": NOT_SET_UP,
  "error.not_found.setup": NOT_SET_UP,
  "error.unauthorized.key": NOT_SET_UP,
  "error.unauthorized.invalid_key": NOT_SET_UP,
  "error.forbidden.setup": NOT_SET_UP,
  "error.forbidden.key": NOT_SET_UP,
  "error.forbidden.tool_unavailable": UNAVAILABLE,
  "error.engine_missing.tool_unavailable": UNAVAILABLE,
  "error.invalid_request.tool_unavailable": UNAVAILABLE,
  "error.invalid_request.required": "「{option}」を指定してください。",
  "error.invalid_request.whole_range": "「{option}」は {min} から {max} までの整数にしてください。",
  "error.invalid_request.range": "「{option}」は {min} から {max} までの数値にしてください。",
  "error.invalid_request.example": "「{option}」は次の形式で入力してください：{example}",
  "error.invalid_request.value": "「{option}」の値が正しくありません。",
  "error.invalid_request.end_before_start": "「終了位置」は「開始位置」より後にしてください。",
  "error.invalid_request.start_past_end": "「{option}」が末尾を超えています。長さは {seconds} 秒です。",
  "error.invalid_request.unapplied":
    "「{option}」はこの変換には使えず、結果にファイル全体が含まれてしまいます。空にするか、別の形式を選んでください。",
  "error.invalid_request.codec": "この形式ではそのコーデックを使えません。次から選んでください：{codecs}。",
  "error.invalid_request.field": "入力内容に誤りがあります。確認してもう一度お試しください。",
} satisfies Messages;
