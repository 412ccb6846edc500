import type { FIELD_STRINGS } from "../../strings/field.ts";
import type { Translation } from "../../strings/translate.ts";

export const field: Translation<typeof FIELD_STRINGS> = {
  "field.camera": "Hacer una foto",
  "field.preparing": "Preparando",
  "field.device": "Preparado en este dispositivo",
  "field.server": "Preparado en el servidor",
  "field.result": "Listo para enviar",
  "field.held": "El formulario se enviará cuando el archivo esté listo.",
  "field.tooFew": { one: "Añade al menos {count} archivo.", other: "Añade al menos {count} archivos." },
  "field.tooMany": {
    one: "Solo se permite {count} archivo. Quita los demás.",
    other: "Solo se permiten {count} archivos. Quita los demás.",
  },
  "field.notAccepted": "Aquí no se acepta este tipo de archivo. Elige entre: {accepted}.",
  "field.unusable": "Este tipo de archivo no se puede usar aquí. Elige otro.",
  "field.overLimit": "Este archivo supera el límite de {size}. Elige uno más pequeño.",
  "field.gone": "El archivo añadido antes ya no está guardado. Quítalo y añádelo de nuevo.",
  "field.notStored": "No se pudo guardar el archivo.",
  "field.crop": "Recortar {name}",
  "field.cropHelp": "Arrastra el marco o sus esquinas. Las flechas lo mueven, y + y - cambian su tamaño.",
  "field.cropSize": "Tamaño del marco",
  "field.cropDone": "Usar esta parte",
  "field.up": "Subir {name}",
  "field.down": "Bajar {name}",
  "field.moved": "{name} es ahora el número {position} de {total}",
};
