import type { REDACT_STRINGS } from "../../strings/redact.ts";
import type { Messages, Translation } from "../../strings/translate.ts";

export const redact: Translation<typeof REDACT_STRINGS> & Messages = {
  "redact.search": "Zu entfernende Wörter",
  "redact.find": "Suchen",
  "redact.wholeWords": "Nur ganze Wörter",
  "redact.help":
    "Die Suche kann Handschrift und schlechte Scans übersehen. Sehen Sie die Seiten durch und ziehen Sie einen Rahmen über alles Weitere.",
  "redact.searching": "Suche läuft...",
  "redact.searchAgain": "Erneut suchen",
  "redact.unreviewed": "Die Treffer lassen sich nicht anzeigen. Alle werden entfernt.",
  "redact.none": "Nicht gefunden. Prüfen Sie die Schreibweise oder ziehen Sie einen Rahmen.",
  "redact.unread": "Bilder lassen sich nicht nach dieser Schrift durchsuchen. Prüfen Sie sie selbst.",
  "redact.cut": "Es gibt zu viele Treffer für die Liste. Die übrigen werden ebenfalls entfernt.",
  "redact.more": "Mehr anzeigen",
  "redact.all": "Alle Treffer für „{text}“ entfernen",
  "redact.forget": "„{text}“ von der Liste nehmen",
  "redact.chosen": "{chosen} von {total}",
  "redact.match": "{place}: {context}",
  "redact.onPage": "Seite {page}",
  "redact.inPicture": "Seite {page}, in einem Bild",
  "redact.offPage": "Seite {page}, außerhalb des Rands",
  "redact.elsewhere": "Wird auch hier entfernt: {places}.",
  "redact.in.notes": "Notizen",
  "redact.in.fields": "Formularfelder",
  "redact.in.links": "Links",
  "redact.in.bookmarks": "Lesezeichen",
  "redact.in.destinations": "Namen von Linkzielen",
  "redact.in.labels": "Seitenbezeichnungen",
  "redact.in.tags": "Texte für Screenreader",
  "redact.in.metadata": "Dokumenteigenschaften",
  "redact.in.scripts": "Skripte",
  "redact.in.attachments": "Anhänge",
  "redact.in.other": "andere verborgene Daten",
  "redact.addArea": "Rahmen hinzufügen",
  "redact.draw": "Zeichnen",
  "redact.area": "Rahmen {number}",
  "redact.matches": "{count} Treffer",
  "redact.areas": "{count} Rahmen",
  "redact.nothing": "Suchen Sie Wörter oder ziehen Sie einen Rahmen.",
  "redact.findFirst": "Drücken Sie „Suchen“, um nach Ihrer Eingabe zu suchen.",
  "redact.apply": "Schwärzen",
  "option.redact.whole_words": "Nur ganze Wörter",
  "error.conversion_failed.unredacted_pages":
    "Das Ergebnis wurde zurückgehalten, weil eine zweite Prüfung auf diesen Seiten fehlschlug: {pages}. Decken Sie die Stelle mit einem Rahmen ab.",
  "error.conversion_failed.unredacted":
    "Das Ergebnis wurde zurückgehalten, weil eine zweite Suche noch etwas außerhalb des Seitentexts fand. Drucken Sie die Datei in ein neues PDF und schwärzen Sie dieses.",
  "loss.redaction_no_match": "Ein Text wurde nicht gefunden",
  "warning.redaction_no_match":
    "Für diese Nummern Ihrer Liste wurde nichts gefunden: {numbers}. Prüfen Sie die Schreibweise.",
  "loss.redaction_pictures_read": "Bilder wurden per OCR durchsucht",
  "warning.redaction_pictures_read":
    "Bilder wurden per OCR durchsucht, die Handschrift und schlechten Druck übersieht. Sehen Sie sich diese Seiten an: {pages}.",
  "loss.redaction_script_unread": "Bilder wurden nicht durchsucht",
  "warning.redaction_script_unread":
    "Die OCR dieses Servers kann die Schrift dieser Nummern Ihrer Liste nicht lesen: {numbers}. Sie können noch in Bildern stehen.",
  "loss.redaction_attachments_removed": "Entfernt Anhänge",
  "warning.redaction_attachments_removed":
    "Anhänge, die einen der Texte enthalten oder sich nicht durchsuchen lassen, wurden entfernt: {count}.",
  "loss.redaction_notes_removed": "Entfernt Notizen und Felder",
  "warning.redaction_notes_removed":
    "Notizen und Formularfelder, die in einen Rahmen ragen, wurden ganz entfernt: {count}.",
};
