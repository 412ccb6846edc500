import type { Messages } from "../../strings/translate.ts";

export const where = {
  "where.never": "لا ترفع ملفاتي أبدًا",
  "status.reading": "جارٍ القراءة",
  "where.device": "على هذا الجهاز",
  "where.server": "تم رفعه",
  "where.later": "سيتم رفعه",
  "error.upload_declined": "يحتاج هذا إلى الخادم، وقد اخترت عدم رفع ملفاتك أبدًا.",
  "error.unsupported_conversion.device": "لا يمكن إجراء هذا على هذا الجهاز. إنه يحتاج إلى خادم.",
  "error.limit_exceeded.device": "هذا أكبر من طاقة هذا الجهاز. جرّب ملفًا أصغر أو ملفات أقل.",
  "error.conversion_failed.device": "تعذّر إجراء هذا على هذا الجهاز. تحقّق من الاتصال، وأعد تحميل الصفحة، ثم حاول مجددًا.",
  "error.invalid_request.unreadable": "تتعذّر قراءة هذا الملف. ربما نُقل. أضِفه من جديد.",
} satisfies Messages;
