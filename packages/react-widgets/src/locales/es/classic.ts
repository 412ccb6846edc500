import type { CLASSIC_STRINGS } from "../../strings/classic.ts";
import type { Translation } from "../../strings/translate.ts";

export const classic: Translation<typeof CLASSIC_STRINGS> = {
  "classic.target": "Formato de destino",
  "classic.choose": "Elige un formato",
  "classic.detected": "Tipo detectado: {type}",
  "classic.convert": "Convertir archivo",
  "classic.converting": "Convirtiendo...",
  "classic.wait": "Convirtiendo, espera un momento...",
  "classic.success": "¡Archivo convertido! Pulsa el botón de descarga para obtenerlo.",
  "classic.download": "Descargar archivo convertido",
  "classic.incomplete": "Elige un archivo y un formato de destino",
  "counter.text": "Ya hemos convertido {files} archivos con un tamaño total de {size} TB",
};
