import type { CLASSIC_STRINGS } from "../../strings/classic.ts";
import type { Translation } from "../../strings/translate.ts";

export const classic: Translation<typeof CLASSIC_STRINGS> = {
  "classic.target": "Format cible",
  "classic.choose": "Choisissez un format",
  "classic.detected": "Type détecté : {type}",
  "classic.convert": "Convertir le fichier",
  "classic.converting": "Conversion...",
  "classic.wait": "Conversion en cours, veuillez patienter...",
  "classic.success": "Fichier converti ! Cliquez sur le bouton de téléchargement pour l’obtenir.",
  "classic.download": "Télécharger le fichier converti",
  "classic.incomplete": "Choisissez un fichier et un format cible",
  "counter.text": "Nous avons déjà converti {files} fichiers pour un total de {size} To",
};
