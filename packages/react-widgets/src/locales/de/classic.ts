import type { CLASSIC_STRINGS } from "../../strings/classic.ts";
import type { Translation } from "../../strings/translate.ts";

export const classic: Translation<typeof CLASSIC_STRINGS> = {
  "classic.target": "Zielformat",
  "classic.choose": "Format auswählen",
  "classic.detected": "Erkannter Typ: {type}",
  "classic.convert": "Datei umwandeln",
  "classic.converting": "Wird umgewandelt...",
  "classic.wait": "Wird umgewandelt, bitte warten...",
  "classic.success": "Datei umgewandelt! Sie kann jetzt heruntergeladen werden.",
  "classic.download": "Umgewandelte Datei herunterladen",
  "classic.incomplete": "Bitte eine Datei und ein Zielformat auswählen",
  "counter.text": "Wir haben schon {files} Dateien mit insgesamt {size} TB umgewandelt",
};
