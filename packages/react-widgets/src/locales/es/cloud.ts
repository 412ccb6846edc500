import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {
  "url.open": "Añadir archivo por URL",
  "url.label": "URL del archivo",
  "url.add": "Añadir archivo",
  "url.added": "¡Archivo añadido desde la URL!",
  "url.invalid": "Escribe una dirección que empiece por http:// o https://.",
  "url.status": "La dirección respondió con el estado {status}.",
  "url.fetchFailed": "No se pudo obtener el archivo de la URL",
  "url.downloadFailed": "No se pudo descargar el archivo de la URL",
  "cloud.authFailed": "No se pudo iniciar sesión con {name}.",
  "cloud.notLoaded": "El SDK de {name} no está cargado.",
  "cloud.exportTo": "Exportar a {name}",
  "cloud.exporting": "Exportando...",
  "cloud.exported": "¡Exportado a {name}!",
  "cloud.export.failed": "No se pudo exportar a {name}.",
  "cloud.export.cancelled": "Exportación cancelada.",
  "cloud.importFrom": "Importar de {name}",
  "cloud.imported": "¡Añadido desde {name}!",
  "cloud.import.failed": "No se pudo importar de {name}.",
  "cloud.import.cancelled": "Importación cancelada.",
  "cloud.back": "Atrás",
  "cloud.empty": "Esta carpeta está vacía.",
  "cloud.connect": "Conectar con {name}",
  "cloud.soon": "La integración real llegará pronto",
  "cloud.demo": "{name} no está configurado en este sitio. Esta demostración ofrece archivos de ejemplo.",
};
