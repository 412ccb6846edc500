import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {
  "url.open": "Ajouter un fichier par URL",
  "url.label": "URL du fichier",
  "url.add": "Ajouter le fichier",
  "url.added": "Fichier ajouté depuis l’URL !",
  "url.invalid": "Saisissez une adresse commençant par http:// ou https://.",
  "url.status": "L’adresse a répondu avec le statut {status}.",
  "url.fetchFailed": "Impossible de récupérer le fichier depuis l’URL",
  "url.downloadFailed": "Impossible de télécharger le fichier depuis l’URL",
  "cloud.authFailed": "Échec de l’authentification auprès de {name}.",
  "cloud.notLoaded": "Le SDK {name} n’est pas chargé.",
  "cloud.exportTo": "Exporter vers {name}",
  "cloud.exporting": "Exportation...",
  "cloud.exported": "Exporté vers {name} !",
  "cloud.export.failed": "Échec de l’exportation vers {name}.",
  "cloud.export.cancelled": "Exportation annulée.",
  "cloud.importFrom": "Importer depuis {name}",
  "cloud.imported": "Ajouté depuis {name} !",
  "cloud.import.failed": "Échec de l’importation depuis {name}.",
  "cloud.import.cancelled": "Importation annulée.",
  "cloud.back": "Retour",
  "cloud.empty": "Ce dossier est vide.",
  "cloud.connect": "Se connecter à {name}",
  "cloud.soon": "La véritable intégration arrive bientôt",
  "cloud.demo": "{name} n’est pas configuré sur ce site. Cette démo propose des fichiers d’exemple.",
};
