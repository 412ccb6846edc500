import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {
  "url.open": "إضافة ملف عبر رابط",
  "url.label": "رابط الملف",
  "url.add": "إضافة الملف",
  "url.added": "تمت إضافة الملف من الرابط!",
  "url.invalid": "أدخل عنوانًا يبدأ بـ http:// أو https://.",
  "url.status": "ردّ العنوان بالحالة {status}.",
  "url.fetchFailed": "تعذّر جلب الملف من الرابط",
  "url.downloadFailed": "تعذّر تنزيل الملف من الرابط",
  "cloud.authFailed": "تعذّرت المصادقة مع {name}.",
  "cloud.notLoaded": "لم يتم تحميل حزمة {name} البرمجية.",
  "cloud.exportTo": "تصدير إلى {name}",
  "cloud.exporting": "جارٍ التصدير...",
  "cloud.exported": "تم التصدير إلى {name}!",
  "cloud.export.failed": "تعذّر التصدير إلى {name}.",
  "cloud.export.cancelled": "تم إلغاء التصدير.",
  "cloud.importFrom": "استيراد من {name}",
  "cloud.imported": "تمت الإضافة من {name}!",
  "cloud.import.failed": "تعذّر الاستيراد من {name}.",
  "cloud.import.cancelled": "تم إلغاء الاستيراد.",
  "cloud.back": "رجوع",
  "cloud.empty": "هذا المجلد فارغ.",
  "cloud.connect": "الاتصال بـ {name}",
  "cloud.soon": "التكامل الفعلي قادم قريبًا",
  "cloud.demo": "لم يتم إعداد {name} على هذا الموقع. يوفّر هذا العرض ملفات تجريبية.",
};
