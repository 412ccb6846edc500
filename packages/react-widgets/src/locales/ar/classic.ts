import type { CLASSIC_STRINGS } from "../../strings/classic.ts";
import type { Translation } from "../../strings/translate.ts";

export const classic: Translation<typeof CLASSIC_STRINGS> = {
  "classic.target": "الصيغة المطلوبة",
  "classic.choose": "اختر صيغة",
  "classic.detected": "النوع المكتشف: {type}",
  "classic.convert": "تحويل الملف",
  "classic.converting": "جارٍ التحويل...",
  "classic.wait": "جارٍ التحويل، يرجى الانتظار...",
  "classic.success": "تم تحويل الملف! اضغط زر التنزيل للحصول عليه.",
  "classic.download": "تنزيل الملف المحوَّل",
  "classic.incomplete": "يرجى اختيار ملف وصيغة للتحويل",
  "counter.text": "عدد الملفات التي حوّلناها {files}، بحجم إجمالي {size} تيرابايت",
};
