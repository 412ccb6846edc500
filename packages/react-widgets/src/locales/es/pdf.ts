import type { PDF_STRINGS } from "../../strings/pdf.ts";
import type { Translation } from "../../strings/translate.ts";

export const pdf: Translation<typeof PDF_STRINGS> = {
  "pdf.notPdf": "Este archivo no es un PDF. Conviértelo primero a PDF.",
  "pdf.signed": "Este PDF tiene una firma digital. No será válida en la copia modificada.",
  "pdf.notOpen": "«{name}» aún no está abierto.",
  "pdf.editAgain": "Volver a editar",
  "pdf.startOver": "Empezar de nuevo",
  "pdf.undo": "Deshacer",
  "pdf.redo": "Rehacer",
  "pdf.undone": "Deshecho",
  "pdf.redone": "Rehecho",
  "pdf.boxHelp": "Las flechas lo mueven. Con Mayús, cambian su tamaño.",
  "pdf.boxPlace": "A {left} de la izquierda y {top} de arriba, {width} de ancho, {height} de alto",
  "pdf.boxRemove": "Quitar: {name}",
};
