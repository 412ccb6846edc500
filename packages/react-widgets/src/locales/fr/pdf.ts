import type { PDF_STRINGS } from "../../strings/pdf.ts";
import type { Translation } from "../../strings/translate.ts";

export const pdf: Translation<typeof PDF_STRINGS> = {
  "pdf.notPdf": "Ce fichier n’est pas un PDF. Convertissez-le d’abord en PDF.",
  "pdf.signed": "Ce PDF porte une signature numérique. Elle ne sera plus valide dans la copie modifiée.",
  "pdf.notOpen": "« {name} » n’est pas encore ouvert.",
  "pdf.editAgain": "Reprendre la modification",
  "pdf.startOver": "Recommencer",
  "pdf.undo": "Annuler la modification",
  "pdf.redo": "Rétablir",
  "pdf.undone": "Modification annulée",
  "pdf.redone": "Modification rétablie",
  "pdf.boxHelp": "Les flèches le déplacent. Avec Maj, elles changent sa taille.",
  "pdf.boxPlace": "À {left} de la gauche et {top} du haut, largeur {width}, hauteur {height}",
  "pdf.boxRemove": "Retirer : {name}",
};
