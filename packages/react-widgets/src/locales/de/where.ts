import type { Messages } from "../../strings/translate.ts";

export const where = {
  "where.never": "Meine Dateien nie hochladen",
  "status.reading": "Wird gelesen",
  "where.device": "Auf diesem Gerät",
  "where.server": "Hochgeladen",
  "where.later": "Wird dafür hochgeladen",
  "error.upload_declined": "Dafür ist der Server nötig, und Sie haben das Hochladen ausgeschaltet.",
  "error.unsupported_conversion.device": "Das ist auf diesem Gerät nicht möglich. Dafür ist ein Server nötig.",
  "error.limit_exceeded.device":
    "Das ist zu groß für dieses Gerät. Bitte eine kleinere Datei oder weniger Dateien versuchen.",
  "error.conversion_failed.device":
    "Das hat auf diesem Gerät nicht geklappt. Bitte die Verbindung prüfen, die Seite neu laden und erneut versuchen.",
  "error.invalid_request.unreadable":
    "Diese Datei ist nicht lesbar. Vielleicht wurde sie verschoben. Bitte erneut hinzufügen.",
} satisfies Messages;
