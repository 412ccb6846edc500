import type { NEXT_STRINGS } from "../../strings/next.ts";
import type { Translation } from "../../strings/translate.ts";

export const next: Translation<typeof NEXT_STRINGS> = {
  "next.which": "Archivos que se envían",
  "next.all": "Todos los archivos",
  "next.none": "Ninguna otra herramienta de aquí acepta esto.",
};
