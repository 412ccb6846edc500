import type { Messages } from "../../strings/translate.ts";

const UNREACHABLE = "No se puede conectar con el servicio. Comprueba tu conexión o inténtalo más tarde.";
const NOT_SET_UP = "Esta página no está bien configurada. Avisa al responsable del sitio.";
const UNAVAILABLE = "Esta herramienta no está disponible aquí.";

export const errors = {
  "error.invalid_request": "La solicitud no es válida. {detail}",
  "error.not_found": "El servidor no lo tiene; puede que haya caducado.",
  "error.unauthorized": "Hace falta identificarse. {detail}",
  "error.forbidden": "No está permitido. {detail}",
  "error.unsupported_conversion": "Este tipo de archivo o conversión no se admite. Prueba con otro formato.",
  "error.unsupported_conversion.no_text": "No se encontró texto legible. Prueba con un escaneo o una foto más nítidos.",
  "error.unsupported_conversion.recording":
    "Esta grabación no contiene texto escrito. Usa la transcripción para pasar a texto lo que se dice.",
  "error.unsupported_conversion.not_a_page": "La dirección lleva a un archivo, no a una página web.",
  "error.empty_file": "El archivo está vacío. Elige uno con contenido.",
  "error.damaged_file": "El archivo está dañado o incompleto. Prueba con otra copia.",
  "error.damaged_file.repairable":
    "Este PDF está dañado o cortado, pero se puede leer en parte. Repáralo primero o consigue otra copia.",
  "error.invalid_request.no_bookmarks":
    "Este PDF no tiene marcadores por los que dividir. Divídelo por rangos o por número de páginas.",
  "error.invalid_request.nothing_to_protect":
    "Escribe una contraseña nueva o restringe lo que pueden hacer los lectores.",
  "error.invalid_request.password_too_long":
    "La contraseña es demasiado larga. Usa como máximo 127 letras latinas o 40 de otra escritura.",
  "error.invalid_request.password_characters":
    "La contraseña tiene caracteres invisibles o con formas especiales, con los que algunos visores no abrirían el archivo. Usa caracteres normales.",
  "error.invalid_request.same_passwords":
    "La contraseña del propietario debe ser distinta de la nueva, o las restricciones no se aplicarían.",
  "error.password_required": "El archivo está protegido. Escribe su contraseña.",
  "error.wrong_password": "Esa contraseña no abre el archivo.",
  "error.limit_exceeded": "Se ha superado un límite del servidor. {detail}",
  "error.limit_exceeded.cannot_fit":
    "El resultado no se puede reducir a {max_size} sin perder demasiada calidad. Elige menos archivos o archivos más pequeños.",
  "error.rate_limited": "Demasiadas solicitudes. Espera un momento y reinténtalo.",
  "error.out_of_credits": "Se han agotado los créditos de hoy. Vuelve a intentarlo mañana.",
  "error.out_of_credits.token_quota":
    "Has alcanzado el límite de archivos de esta página. Recárgala o inténtalo más tarde.",
  "error.fetch_failed.delivery": "No se pudo guardar el archivo. Inténtalo de nuevo en un momento.",
  "error.invalid_request.not_one_file":
    "Aquí solo se puede guardar un archivo, y el resultado son varios. Elige un solo archivo de una página.",
  "error.queue_full": "El servidor está ocupado. Reinténtalo en un momento.",
  "error.url_not_allowed": "Esta dirección no está permitida. Usa una dirección http o https pública.",
  "error.fetch_failed": "No se pudo obtener el contenido de la dirección. {detail}",
  "error.fetch_failed.no_captions": "Este vídeo no tiene subtítulos.",
  "error.fetch_failed.private": "Este vídeo es privado.",
  "error.fetch_failed.removed": "Este vídeo se ha eliminado o no existe.",
  "error.fetch_failed.live": "Es una emisión en directo. Reinténtalo cuando termine.",
  "error.fetch_failed.bot_check": "El sitio tomó a este servidor por un robot. Reinténtalo más tarde.",
  "error.fetch_failed.age_restricted": "Este vídeo tiene restricción de edad y exige iniciar sesión.",
  "error.fetch_failed.members_only": "Este vídeo es solo para miembros.",
  "error.fetch_failed.region": "Este vídeo no está disponible en el país del servidor.",
  "error.invalid_request.no_language": "No hay subtítulos en ese idioma. Disponibles: {languages}.",
  "error.engine_missing": "Al servidor le falta un programa necesario. {detail}",
  "error.timeout": "Tardó demasiado y se detuvo. Prueba con un archivo más pequeño.",
  "error.conversion_failed": "La conversión falló. {detail}",
  "error.offline": "No hay conexión. Reconéctate para continuar.",
  "error.connection_lost": "Se cortó la conexión con el servidor. Reinténtalo.",
  "error.file_missing": "Hay que añadir «{name}» de nuevo.",
  "error.expired": "El resultado ha caducado.",
  "error.incomplete": "Elige un archivo y un formato de destino",
  "error.download_failed": "Error al descargar el archivo. Reinténtalo.",
  "error.unreachable": UNREACHABLE,
  "error.cors_refused": UNREACHABLE,
  "error.wrong_base_url": UNREACHABLE,
  "error.invalid_request.setup": NOT_SET_UP,
  "error.not_found.setup": NOT_SET_UP,
  "error.unauthorized.key": NOT_SET_UP,
  "error.unauthorized.invalid_key": NOT_SET_UP,
  "error.forbidden.setup": NOT_SET_UP,
  "error.forbidden.key": NOT_SET_UP,
  "error.forbidden.tool_unavailable": UNAVAILABLE,
  "error.engine_missing.tool_unavailable": UNAVAILABLE,
  "error.invalid_request.tool_unavailable": UNAVAILABLE,
  "error.invalid_request.required": "«{option}» necesita un valor.",
  "error.invalid_request.whole_range": "«{option}» debe ser un número entero de {min} a {max}.",
  "error.invalid_request.range": "«{option}» debe ser un número de {min} a {max}.",
  "error.invalid_request.example": "«{option}» debe tener esta forma: {example}",
  "error.invalid_request.value": "El valor de «{option}» no es válido.",
  "error.invalid_request.end_before_start": "«Terminar en» debe ser posterior a «Empezar en».",
  "error.invalid_request.start_past_end": "«{option}» queda después del final: la grabación dura {seconds} segundos.",
  "error.invalid_request.unapplied":
    "«{option}» no se aplica a esta conversión, así que el resultado tendría el archivo entero. Vacía el campo o elige otro formato.",
  "error.invalid_request.codec": "Este formato no admite ese códec. Elige entre: {codecs}.",
  "error.invalid_request.field": "Alguno de los datos no es válido. Revísalos e inténtalo de nuevo.",
} satisfies Messages;
