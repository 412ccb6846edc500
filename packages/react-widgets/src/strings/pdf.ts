import type { Messages } from "./translate.ts";

export const PDF_STRINGS = {
  "pdf.notPdf": "This file is not a PDF. Convert it to PDF first.",
  "pdf.signed": "This PDF has a digital signature. It will not be valid in the changed copy.",
  "pdf.notOpen": "“{name}” is not open yet.",
  "pdf.editAgain": "Back to editing",
  "pdf.startOver": "Start over",
  "pdf.undo": "Undo",
  "pdf.redo": "Redo",
  "pdf.undone": "Undone",
  "pdf.redone": "Redone",
  "pdf.boxHelp": "Arrow keys move it. With Shift, they change its size.",
  "pdf.boxPlace": "{left} from the left, {top} from the top, {width} wide, {height} high",
  "pdf.boxRemove": "Remove: {name}",
} satisfies Messages;
