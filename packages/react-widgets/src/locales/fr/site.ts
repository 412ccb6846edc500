import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {
  "header.home": "Accueil de {name}",
  "header.navigation": "Principale",
  "header.tools": "Outils",
  "header.darkMode": "Mode sombre",
  "header.help": "Aide",
  "header.helpTitle": "Comment convertir un fichier",
  "header.stepFile": "Sélectionnez ou déposez un fichier.",
  "header.stepFormat": "Choisissez un format.",
  "header.stepConvert": "Cliquez sur Convertir.",
  "header.helpDashboard": "Le tableau de bord suit vos crédits et votre activité.",
  "header.helpAccount": "Pour les questions de compte et de facturation, ouvrez la section Compte ou Facturation.",
  "header.account": "Compte",
  "header.billing": "Facturation",
  "header.support": "Contacter l’assistance",
  "header.docs": "Lire la documentation",
};
