import type { PROTECT_STRINGS, REPAIR_STRINGS } from "../../strings/protect.ts";
import type { Translation } from "../../strings/translate.ts";

export const protect: Translation<typeof PROTECT_STRINGS & typeof REPAIR_STRINGS> = {
  "protect.password": "Neues Passwort",
  "protect.repeat": "Passwort wiederholen",
  "protect.mismatch": "Die Passwörter stimmen nicht überein.",
  "protect.show": "Passwörter anzeigen",
  "protect.keep": "Gut aufbewahren. Ein verlorenes Passwort kann niemand wiederherstellen.",
  "protect.capsLock": "Die Feststelltaste ist an.",
  "protect.spaces": "Das Passwort beginnt oder endet mit einem Leerzeichen.",
  "protect.needed": "Bitte ein Passwort eingeben oder einschränken, was Leser tun dürfen.",
  "protect.viewers":
    "Die meisten Programme halten sich an diese Einschränkungen. Geheim bleibt der Inhalt aber nur durch das Passwort.",
  "repair.offer": "Dieses PDF reparieren",
  "repair.running": "Wird repariert",
  "repair.continue": "Reparierte Datei verwenden",
  "repair.download": "Reparierte Datei herunterladen",
};
