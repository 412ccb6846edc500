import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {
  "header.home": "Startseite von {name}",
  "header.navigation": "Hauptmenü",
  "header.tools": "Werkzeuge",
  "header.darkMode": "Dunkles Design",
  "header.help": "Hilfe",
  "header.helpTitle": "So wandeln Sie eine Datei um",
  "header.stepFile": "Wählen Sie eine Datei aus oder ziehen Sie sie hierher.",
  "header.stepFormat": "Wählen Sie ein Format.",
  "header.stepConvert": "Klicken Sie auf „Umwandeln“.",
  "header.helpDashboard": "Die Übersicht zeigt Ihr Guthaben und Ihre Aktivität.",
  "header.helpAccount": "Bei Fragen zu Konto und Abrechnung öffnen Sie den Bereich Konto oder Abrechnung.",
  "header.account": "Konto",
  "header.billing": "Abrechnung",
  "header.support": "Support kontaktieren",
  "header.docs": "Dokumentation lesen",
};
