import type { FIELD_STRINGS } from "../../strings/field.ts";
import type { Translation } from "../../strings/translate.ts";

export const field: Translation<typeof FIELD_STRINGS> = {
  "field.camera": "التقاط صورة",
  "field.preparing": "جارٍ التحضير",
  "field.device": "يُجهَّز على هذا الجهاز",
  "field.server": "يُجهَّز على الخادم",
  "field.result": "جاهز للإرسال",
  "field.held": "سيُرسل النموذج عندما يصبح الملف جاهزًا.",
  "field.tooFew": "أقل عدد مطلوب من الملفات هو {count}. أضف المزيد.",
  "field.tooMany": "أكبر عدد مسموح من الملفات هو {count}. أزل الباقي.",
  "field.notAccepted": "هذا النوع من الملفات غير مقبول هنا. اختر من: {accepted}.",
  "field.unusable": "لا يمكن استخدام هذا النوع من الملفات هنا. اختر ملفًا آخر.",
  "field.overLimit": "هذا الملف أكبر من الحد البالغ {size}. اختر ملفًا أصغر.",
  "field.gone": "الملف الذي أضفته سابقًا لم يعد محفوظًا. أزله ثم أضفه من جديد.",
  "field.notStored": "تعذّر حفظ الملف.",
  "field.crop": "قص {name}",
  "field.cropHelp": "اسحب الإطار أو زواياه. تحرّكه مفاتيح الأسهم، ويغيّر + و - حجمه.",
  "field.cropSize": "حجم الإطار",
  "field.cropDone": "استخدام هذا الجزء",
  "field.up": "نقل {name} لأعلى",
  "field.down": "نقل {name} لأسفل",
  "field.moved": "أصبح {name} رقم {position} من {total}",
};
