import type { NEXT_STRINGS } from "../../strings/next.ts";
import type { Translation } from "../../strings/translate.ts";

export const next: Translation<typeof NEXT_STRINGS> = {
  "next.which": "送るファイル",
  "next.all": "すべてのファイル",
  "next.none": "これを扱えるツールはほかにありません。",
};
