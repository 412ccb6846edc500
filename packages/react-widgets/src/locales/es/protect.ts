import type { PROTECT_STRINGS, REPAIR_STRINGS } from "../../strings/protect.ts";
import type { Translation } from "../../strings/translate.ts";

export const protect: Translation<typeof PROTECT_STRINGS & typeof REPAIR_STRINGS> = {
  "protect.password": "Contraseña nueva",
  "protect.repeat": "Repite la contraseña",
  "protect.mismatch": "Las contraseñas no coinciden.",
  "protect.show": "Mostrar contraseñas",
  "protect.keep": "Guárdala bien. Nadie puede recuperar una contraseña perdida.",
  "protect.capsLock": "Bloq Mayús está activado.",
  "protect.spaces": "La contraseña empieza o termina con un espacio.",
  "protect.needed": "Escribe una contraseña o restringe lo que pueden hacer los lectores.",
  "protect.viewers":
    "La mayoría de los visores respeta estas restricciones, pero solo la contraseña mantiene el contenido en secreto.",
  "repair.offer": "Reparar este PDF",
  "repair.running": "Reparando",
  "repair.continue": "Usar el archivo reparado",
  "repair.download": "Descargar el archivo reparado",
};
