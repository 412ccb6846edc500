import type { PDF_STRINGS } from "../../strings/pdf.ts";
import type { Translation } from "../../strings/translate.ts";

export const pdf: Translation<typeof PDF_STRINGS> = {
  "pdf.notPdf": "Este arquivo não é um PDF. Converta-o primeiro em PDF.",
  "pdf.signed": "Este PDF tem uma assinatura digital. Ela não será válida na cópia alterada.",
  "pdf.notOpen": "“{name}” ainda não está aberto.",
  "pdf.editAgain": "Voltar à edição",
  "pdf.startOver": "Recomeçar",
  "pdf.undo": "Desfazer",
  "pdf.redo": "Refazer",
  "pdf.undone": "Desfeito",
  "pdf.redone": "Refeito",
  "pdf.boxHelp": "As setas o movem. Com Shift, mudam o tamanho.",
  "pdf.boxPlace": "A {left} da esquerda e {top} do topo, {width} de largura, {height} de altura",
  "pdf.boxRemove": "Remover: {name}",
};
