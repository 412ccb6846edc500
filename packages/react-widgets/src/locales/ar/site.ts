import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {
  "header.home": "الصفحة الرئيسية لـ {name}",
  "header.navigation": "القائمة الرئيسية",
  "header.tools": "الأدوات",
  "header.darkMode": "الوضع الداكن",
  "header.help": "المساعدة",
  "header.helpTitle": "كيفية تحويل ملف",
  "header.stepFile": "اختر ملفًا أو اسحبه.",
  "header.stepFormat": "اختر صيغة.",
  "header.stepConvert": "انقر على «تحويل».",
  "header.helpDashboard": "تعرض لوحة التحكم رصيدك ونشاطك.",
  "header.helpAccount": "لمشكلات الحساب والفوترة، انتقل إلى قسم الحساب أو الفوترة.",
  "header.account": "الحساب",
  "header.billing": "الفوترة",
  "header.support": "اتصل بالدعم",
  "header.docs": "اقرأ التوثيق",
};
