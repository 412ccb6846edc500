import type { PREVIEW_STRINGS } from "../../strings/preview.ts";
import type { Translation } from "../../strings/translate.ts";

export const preview: Translation<typeof PREVIEW_STRINGS> = {
  "preview.page": "Seite",
  "preview.pageNumber": "Seite {page}",
  "preview.ofPages": "von {count}",
  "preview.zoomIn": "Vergrößern",
  "preview.zoomOut": "Verkleinern",
  "preview.previous": "Vorherige Datei",
  "preview.next": "Nächste Datei",
  "preview.none": "Für diese Art von Datei gibt es keine Vorschau.",
  "preview.gone": "Diese Datei ist abgelaufen oder wurde gelöscht.",
  "preview.unplayable": "Dieser Browser kann diese Datei nicht anzeigen oder abspielen.",
  "preview.excerpt": "Diese Vorschau spielt nur den Anfang ab ({length}).",
};
