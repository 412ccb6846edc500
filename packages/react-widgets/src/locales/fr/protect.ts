import type { PROTECT_STRINGS, REPAIR_STRINGS } from "../../strings/protect.ts";
import type { Translation } from "../../strings/translate.ts";

export const protect: Translation<typeof PROTECT_STRINGS & typeof REPAIR_STRINGS> = {
  "protect.password": "Nouveau mot de passe",
  "protect.repeat": "Répétez le mot de passe",
  "protect.mismatch": "Les mots de passe ne correspondent pas.",
  "protect.show": "Afficher les mots de passe",
  "protect.keep": "Conservez-le bien. Personne ne peut retrouver un mot de passe perdu.",
  "protect.capsLock": "Le verrouillage des majuscules est activé.",
  "protect.spaces": "Le mot de passe commence ou finit par une espace.",
  "protect.needed": "Saisissez un mot de passe, ou limitez ce que les lecteurs peuvent faire.",
  "protect.viewers":
    "La plupart des lecteurs respectent ces restrictions, mais seul le mot de passe garde le contenu secret.",
  "repair.offer": "Réparer ce PDF",
  "repair.running": "Réparation en cours",
  "repair.continue": "Utiliser le fichier réparé",
  "repair.download": "Télécharger le fichier réparé",
};
