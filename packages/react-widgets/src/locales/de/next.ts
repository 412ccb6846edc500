import type { NEXT_STRINGS } from "../../strings/next.ts";
import type { Translation } from "../../strings/translate.ts";

export const next: Translation<typeof NEXT_STRINGS> = {
  "next.which": "Weiterzugebende Dateien",
  "next.all": "Alle Dateien",
  "next.none": "Kein anderes Werkzeug hier nimmt das an.",
};
