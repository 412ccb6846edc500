import type { NEXT_STRINGS } from "../../strings/next.ts";
import type { Translation } from "../../strings/translate.ts";

export const next: Translation<typeof NEXT_STRINGS> = {
  "next.which": "الملفات المراد إرسالها",
  "next.all": "كل الملفات",
  "next.none": "لا توجد هنا أداة أخرى تقبل هذا.",
};
