import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {
  "url.open": "Datei per URL hinzufügen",
  "url.label": "URL der Datei",
  "url.add": "Datei hinzufügen",
  "url.added": "Datei von der URL hinzugefügt!",
  "url.invalid": "Geben Sie eine Adresse ein, die mit http:// oder https:// beginnt.",
  "url.status": "Die Adresse antwortete mit Status {status}.",
  "url.fetchFailed": "Die Datei konnte nicht von der URL abgerufen werden",
  "url.downloadFailed": "Die Datei konnte nicht von der URL heruntergeladen werden",
  "cloud.authFailed": "Die Anmeldung bei {name} ist fehlgeschlagen.",
  "cloud.notLoaded": "Das {name}-SDK ist nicht geladen.",
  "cloud.exportTo": "Nach {name} exportieren",
  "cloud.exporting": "Wird exportiert...",
  "cloud.exported": "Nach {name} exportiert!",
  "cloud.export.failed": "Der Export nach {name} ist fehlgeschlagen.",
  "cloud.export.cancelled": "Export abgebrochen.",
  "cloud.importFrom": "Aus {name} importieren",
  "cloud.imported": "Aus {name} hinzugefügt!",
  "cloud.import.failed": "Der Import aus {name} ist fehlgeschlagen.",
  "cloud.import.cancelled": "Import abgebrochen.",
  "cloud.back": "Zurück",
  "cloud.empty": "Dieser Ordner ist leer.",
  "cloud.connect": "Mit {name} verbinden",
  "cloud.soon": "Die echte Anbindung folgt bald",
  "cloud.demo": "{name} ist auf dieser Website nicht eingerichtet. Diese Demo bietet Beispieldateien.",
};
