import type { PREVIEW_STRINGS } from "../../strings/preview.ts";
import type { Translation } from "../../strings/translate.ts";

export const preview: Translation<typeof PREVIEW_STRINGS> = {
  "preview.page": "الصفحة",
  "preview.pageNumber": "الصفحة {page}",
  "preview.ofPages": "من {count}",
  "preview.zoomIn": "تكبير",
  "preview.zoomOut": "تصغير",
  "preview.previous": "الملف السابق",
  "preview.next": "الملف التالي",
  "preview.none": "لا تتوفر معاينة لهذا النوع من الملفات.",
  "preview.gone": "انتهت صلاحية هذا الملف أو تم حذفه.",
  "preview.unplayable": "لا يستطيع هذا المتصفح عرض هذا الملف أو تشغيله.",
  "preview.excerpt": "تشغّل هذه المعاينة البداية فقط ({length}).",
};
