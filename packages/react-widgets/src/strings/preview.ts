import type { Messages } from "./translate.ts";

export const PREVIEW_STRINGS = {
  "preview.page": "Page",
  "preview.pageNumber": "Page {page}",
  "preview.ofPages": "of {count}",
  "preview.zoomIn": "Zoom in",
  "preview.zoomOut": "Zoom out",
  "preview.previous": "Previous file",
  "preview.next": "Next file",
  "preview.none": "There is no preview for this kind of file.",
  "preview.gone": "This file has expired or was deleted.",
  "preview.unplayable": "This browser cannot show or play this file.",
  "preview.excerpt": "This preview plays only the start ({length}).",
} satisfies Messages;
