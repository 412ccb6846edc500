import type { Messages } from "../../strings/translate.ts";

export const where = {
  "where.never": "No subir nunca mis archivos",
  "status.reading": "Leyendo",
  "where.device": "En este dispositivo",
  "where.server": "Subido",
  "where.later": "Se subirá",
  "error.upload_declined": "Esto necesita el servidor, y has elegido no subir nunca tus archivos.",
  "error.unsupported_conversion.device": "Esto no se puede hacer en este dispositivo. Necesita un servidor.",
  "error.limit_exceeded.device":
    "Es demasiado grande para este dispositivo. Prueba con un archivo más pequeño o con menos archivos.",
  "error.conversion_failed.device":
    "No se pudo hacer en este dispositivo. Comprueba la conexión, recarga la página e inténtalo de nuevo.",
  "error.invalid_request.unreadable": "No se puede leer este archivo. Puede que se haya movido. Añádelo de nuevo.",
} satisfies Messages;
