import type { NEXT_STRINGS } from "../../strings/next.ts";
import type { Translation } from "../../strings/translate.ts";

export const next: Translation<typeof NEXT_STRINGS> = {
  "next.which": "Fichiers à envoyer",
  "next.all": "Tous les fichiers",
  "next.none": "Aucun autre outil ici ne l’accepte.",
};
