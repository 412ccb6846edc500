import type { PREVIEW_STRINGS } from "../../strings/preview.ts";
import type { Translation } from "../../strings/translate.ts";

export const preview: Translation<typeof PREVIEW_STRINGS> = {
  "preview.page": "Página",
  "preview.pageNumber": "Página {page}",
  "preview.ofPages": "de {count}",
  "preview.zoomIn": "Ampliar",
  "preview.zoomOut": "Reduzir",
  "preview.previous": "Arquivo anterior",
  "preview.next": "Próximo arquivo",
  "preview.none": "Não há pré-visualização para este tipo de arquivo.",
  "preview.gone": "Este arquivo expirou ou foi excluído.",
  "preview.unplayable": "Este navegador não consegue mostrar nem reproduzir este arquivo.",
  "preview.excerpt": "Esta pré-visualização reproduz apenas o início ({length}).",
};
