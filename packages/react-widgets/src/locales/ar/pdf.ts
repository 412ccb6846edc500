import type { PDF_STRINGS } from "../../strings/pdf.ts";
import type { Translation } from "../../strings/translate.ts";

export const pdf: Translation<typeof PDF_STRINGS> = {
  "pdf.notPdf": "هذا الملف ليس بصيغة PDF. حوّله إلى PDF أولًا.",
  "pdf.signed": "يحمل ملف PDF هذا توقيعًا رقميًا، ولن يكون صالحًا في النسخة المعدّلة.",
  "pdf.notOpen": "لم يُفتح «{name}» بعد.",
  "pdf.editAgain": "العودة إلى التحرير",
  "pdf.startOver": "البدء من جديد",
  "pdf.undo": "تراجع",
  "pdf.redo": "إعادة",
  "pdf.undone": "تم التراجع",
  "pdf.redone": "تمت الإعادة",
  "pdf.boxHelp": "تحرّكه مفاتيح الأسهم، ومع Shift تغيّر حجمه.",
  "pdf.boxPlace": "{left} من اليسار، {top} من الأعلى، العرض {width}، الارتفاع {height}",
  "pdf.boxRemove": "إزالة: {name}",
};
