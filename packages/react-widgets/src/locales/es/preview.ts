import type { PREVIEW_STRINGS } from "../../strings/preview.ts";
import type { Translation } from "../../strings/translate.ts";

export const preview: Translation<typeof PREVIEW_STRINGS> = {
  "preview.page": "Página",
  "preview.pageNumber": "Página {page}",
  "preview.ofPages": "de {count}",
  "preview.zoomIn": "Ampliar",
  "preview.zoomOut": "Reducir",
  "preview.previous": "Archivo anterior",
  "preview.next": "Archivo siguiente",
  "preview.none": "No hay vista previa para este tipo de archivo.",
  "preview.gone": "Este archivo ha caducado o se ha eliminado.",
  "preview.unplayable": "Este navegador no puede mostrar ni reproducir este archivo.",
  "preview.excerpt": "Esta vista previa solo reproduce el principio ({length}).",
};
