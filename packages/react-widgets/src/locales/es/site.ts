import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {
  "header.home": "Inicio de {name}",
  "header.navigation": "Principal",
  "header.tools": "Herramientas",
  "header.darkMode": "Modo oscuro",
  "header.help": "Ayuda",
  "header.helpTitle": "Cómo convertir un archivo",
  "header.stepFile": "Selecciona o arrastra un archivo.",
  "header.stepFormat": "Elige un formato.",
  "header.stepConvert": "Haz clic en Convertir.",
  "header.helpDashboard": "El panel muestra tus créditos y tu actividad.",
  "header.helpAccount": "Para cuestiones de cuenta y facturación, ve a la sección Cuenta o Facturación.",
  "header.account": "Cuenta",
  "header.billing": "Facturación",
  "header.support": "Contactar con soporte",
  "header.docs": "Leer la documentación",
};
