import type { PROTECT_STRINGS, REPAIR_STRINGS } from "../../strings/protect.ts";
import type { Translation } from "../../strings/translate.ts";

export const protect: Translation<typeof PROTECT_STRINGS & typeof REPAIR_STRINGS> = {
  "protect.password": "كلمة المرور الجديدة",
  "protect.repeat": "أعد كتابة كلمة المرور",
  "protect.mismatch": "كلمتا المرور غير متطابقتين.",
  "protect.show": "إظهار كلمات المرور",
  "protect.keep": "احفظها جيدًا. لا أحد يستطيع استعادة كلمة مرور ضائعة.",
  "protect.capsLock": "مفتاح Caps Lock مفعّل.",
  "protect.spaces": "تبدأ كلمة المرور أو تنتهي بمسافة.",
  "protect.needed": "أدخل كلمة مرور، أو قيّد ما يجوز للقرّاء فعله.",
  "protect.viewers": "تلتزم معظم البرامج بهذه القيود، لكن كلمة المرور وحدها تحفظ سرية المحتوى.",
  "repair.offer": "إصلاح هذا الملف",
  "repair.running": "جارٍ الإصلاح",
  "repair.continue": "استخدام الملف المُصلَح",
  "repair.download": "تنزيل الملف المُصلَح",
};
