import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {
  "header.home": "{name} のホーム",
  "header.navigation": "メイン",
  "header.tools": "ツール",
  "header.darkMode": "ダークモード",
  "header.help": "ヘルプ",
  "header.helpTitle": "ファイルの変換方法",
  "header.stepFile": "ファイルを選択するか、ドラッグします。",
  "header.stepFormat": "形式を選びます。",
  "header.stepConvert": "「変換」をクリックします。",
  "header.helpDashboard": "クレジットと利用履歴はダッシュボードで確認できます。",
  "header.helpAccount": "アカウントや請求については、「アカウント」または「請求」をご覧ください。",
  "header.account": "アカウント",
  "header.billing": "請求",
  "header.support": "サポートに問い合わせる",
  "header.docs": "ドキュメントを読む",
};
