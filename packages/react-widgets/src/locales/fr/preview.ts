import type { PREVIEW_STRINGS } from "../../strings/preview.ts";
import type { Translation } from "../../strings/translate.ts";

export const preview: Translation<typeof PREVIEW_STRINGS> = {
  "preview.page": "Page",
  "preview.pageNumber": "Page {page}",
  "preview.ofPages": "sur {count}",
  "preview.zoomIn": "Agrandir",
  "preview.zoomOut": "Réduire",
  "preview.previous": "Fichier précédent",
  "preview.next": "Fichier suivant",
  "preview.none": "Il n’y a pas d’aperçu pour ce type de fichier.",
  "preview.gone": "Ce fichier a expiré ou a été supprimé.",
  "preview.unplayable": "Ce navigateur ne peut ni afficher ni lire ce fichier.",
  "preview.excerpt": "Cet aperçu ne lit que le début ({length}).",
};
