import type { REDACT_STRINGS } from "../../strings/redact.ts";
import type { Messages, Translation } from "../../strings/translate.ts";

export const redact: Translation<typeof REDACT_STRINGS> & Messages = {
  "redact.search": "Palabras que eliminar",
  "redact.find": "Buscar",
  "redact.wholeWords": "Solo palabras completas",
  "redact.help":
    "La búsqueda puede pasar por alto texto manuscrito y escaneos deficientes. Revisa las páginas y dibuja un recuadro sobre lo demás.",
  "redact.searching": "Buscando...",
  "redact.searchAgain": "Buscar de nuevo",
  "redact.unreviewed": "No se pueden mostrar las coincidencias. Se eliminarán todas.",
  "redact.none": "No se encontró. Revisa la ortografía o dibuja un recuadro.",
  "redact.unread": "No se puede buscar esta escritura en las imágenes. Revísalas tú.",
  "redact.cut": "Hay demasiadas coincidencias para la lista. Las demás también se eliminarán.",
  "redact.more": "Mostrar más",
  "redact.all": "Eliminar todas las coincidencias de «{text}»",
  "redact.forget": "Quitar «{text}» de la lista",
  "redact.chosen": "{chosen} de {total}",
  "redact.match": "{place}: {context}",
  "redact.onPage": "Página {page}",
  "redact.inPicture": "Página {page}, en una imagen",
  "redact.offPage": "Página {page}, fuera del borde",
  "redact.elsewhere": "También se elimina de: {places}.",
  "redact.in.notes": "notas",
  "redact.in.fields": "campos de formulario",
  "redact.in.links": "enlaces",
  "redact.in.bookmarks": "marcadores",
  "redact.in.destinations": "nombres de destinos",
  "redact.in.labels": "etiquetas de página",
  "redact.in.tags": "textos para lectores de pantalla",
  "redact.in.metadata": "propiedades del documento",
  "redact.in.scripts": "scripts",
  "redact.in.attachments": "archivos adjuntos",
  "redact.in.other": "otros datos ocultos",
  "redact.addArea": "Añadir recuadro",
  "redact.draw": "Dibujar",
  "redact.area": "Recuadro {number}",
  "redact.matches": { one: "{count} coincidencia", other: "{count} coincidencias" },
  "redact.areas": { one: "{count} recuadro", other: "{count} recuadros" },
  "redact.nothing": "Busca palabras o dibuja un recuadro.",
  "redact.findFirst": "Pulsa «Buscar» para buscar lo que escribiste.",
  "redact.apply": "Censurar",
  "option.redact.whole_words": "Solo palabras completas",
  "error.conversion_failed.unredacted_pages":
    "Se retuvo el resultado porque una segunda comprobación falló en estas páginas: {pages}. Cubre el lugar con un recuadro.",
  "error.conversion_failed.unredacted":
    "Se retuvo el resultado porque una segunda búsqueda aún encontró algo fuera del texto de las páginas. Imprime el archivo en un PDF nuevo y censura ese.",
  "loss.redaction_no_match": "No se encontró un texto",
  "warning.redaction_no_match": "No se encontró nada para estos números de tu lista: {numbers}. Revisa la ortografía.",
  "loss.redaction_pictures_read": "Se buscó en las imágenes con OCR",
  "warning.redaction_pictures_read":
    "Se buscó en las imágenes con OCR, que pasa por alto el texto manuscrito y la mala impresión. Revisa estas páginas: {pages}.",
  "loss.redaction_script_unread": "No se buscó en las imágenes",
  "warning.redaction_script_unread":
    "El OCR de este servidor no lee la escritura de estos números de tu lista: {numbers}. Pueden seguir en las imágenes.",
  "loss.redaction_attachments_removed": "Elimina archivos adjuntos",
  "warning.redaction_attachments_removed":
    "Se eliminaron los adjuntos que contienen alguno de los textos o en los que no se puede buscar: {count}.",
  "loss.redaction_notes_removed": "Elimina notas y campos",
  "warning.redaction_notes_removed":
    "Se eliminaron por completo las notas y los campos que entran en un recuadro: {count}.",
};
