import type { PROTECT_STRINGS, REPAIR_STRINGS } from "../../strings/protect.ts";
import type { Translation } from "../../strings/translate.ts";

export const protect: Translation<typeof PROTECT_STRINGS & typeof REPAIR_STRINGS> = {
  "protect.password": "新しいパスワード",
  "protect.repeat": "パスワードを再入力",
  "protect.mismatch": "パスワードが一致しません。",
  "protect.show": "パスワードを表示",
  "protect.keep": "大切に保管してください。忘れたパスワードは誰にも復元できません。",
  "protect.capsLock": "Caps Lock がオンです。",
  "protect.spaces": "パスワードの先頭または末尾に空白があります。",
  "protect.needed": "パスワードを入力するか、閲覧者の操作を制限してください。",
  "protect.viewers": "多くのビューアはこの制限に従いますが、内容を秘密にできるのはパスワードだけです。",
  "repair.offer": "この PDF を修復",
  "repair.running": "修復中",
  "repair.continue": "修復したファイルを使う",
  "repair.download": "修復したファイルをダウンロード",
};
