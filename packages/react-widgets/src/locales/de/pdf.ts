import type { PDF_STRINGS } from "../../strings/pdf.ts";
import type { Translation } from "../../strings/translate.ts";

export const pdf: Translation<typeof PDF_STRINGS> = {
  "pdf.notPdf": "Diese Datei ist kein PDF. Wandeln Sie sie zuerst in ein PDF um.",
  "pdf.signed": "Dieses PDF hat eine digitale Signatur. In der geänderten Kopie ist sie nicht mehr gültig.",
  "pdf.notOpen": "„{name}“ ist noch nicht geöffnet.",
  "pdf.editAgain": "Zurück zum Bearbeiten",
  "pdf.startOver": "Neu beginnen",
  "pdf.undo": "Rückgängig",
  "pdf.redo": "Wiederholen",
  "pdf.undone": "Rückgängig gemacht",
  "pdf.redone": "Wiederholt",
  "pdf.boxHelp": "Die Pfeiltasten verschieben das Element. Mit der Umschalttaste ändern sie seine Größe.",
  "pdf.boxPlace": "{left} von links, {top} von oben, {width} breit, {height} hoch",
  "pdf.boxRemove": "Entfernen: {name}",
};
