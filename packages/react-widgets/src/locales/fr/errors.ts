import type { Messages } from "../../strings/translate.ts";

const UNREACHABLE = "Le service est injoignable. Vérifiez votre connexion ou réessayez plus tard.";
const NOT_SET_UP = "Cette page n’est pas configurée correctement. Prévenez le responsable du site.";
const UNAVAILABLE = "Cet outil n’est pas disponible ici.";

export const errors = {
  "error.invalid_request": "La demande n’est pas valide. {detail}",
  "error.not_found": "Le serveur ne l’a pas ; il a peut-être expiré.",
  "error.unauthorized": "Une identification est nécessaire. {detail}",
  "error.forbidden": "Ce n’est pas autorisé. {detail}",
  "error.unsupported_conversion":
    "Ce type de fichier ou cette conversion n’est pas pris en charge. Essayez un autre format.",
  "error.unsupported_conversion.no_text":
    "Aucun texte lisible n’a été trouvé. Essayez une numérisation ou une photo plus nette.",
  "error.unsupported_conversion.recording":
    "Cet enregistrement ne contient pas de texte écrit. Utilisez la transcription pour en écrire les paroles.",
  "error.unsupported_conversion.not_a_page": "L’adresse mène à un fichier, pas à une page web.",
  "error.empty_file": "Le fichier est vide. Choisissez-en un avec du contenu.",
  "error.damaged_file": "Le fichier est endommagé ou incomplet. Essayez une autre copie.",
  "error.damaged_file.repairable":
    "Ce PDF est endommagé ou tronqué, mais en partie lisible. Réparez-le d’abord, ou obtenez une nouvelle copie.",
  "error.invalid_request.no_bookmarks":
    "Ce PDF n’a pas de signets où couper. Divisez-le par plages ou par nombre de pages.",
  "error.invalid_request.nothing_to_protect":
    "Saisissez un nouveau mot de passe, ou limitez ce que les lecteurs peuvent faire.",
  "error.invalid_request.password_too_long":
    "Le mot de passe est trop long. Utilisez au plus 127 lettres latines, ou 40 d’une autre écriture.",
  "error.invalid_request.password_characters":
    "Le mot de passe contient des caractères invisibles ou de forme spéciale, avec lesquels certains lecteurs n’ouvriraient pas le fichier. Utilisez des caractères ordinaires.",
  "error.invalid_request.same_passwords":
    "Le mot de passe du propriétaire doit différer du nouveau, sinon les restrictions ne s’appliqueraient pas.",
  "error.password_required": "Le fichier est protégé. Saisissez son mot de passe.",
  "error.wrong_password": "Ce mot de passe n’ouvre pas le fichier.",
  "error.limit_exceeded": "Une limite du serveur est dépassée. {detail}",
  "error.limit_exceeded.cannot_fit":
    "Le résultat ne peut pas être réduit à {max_size} sans perdre trop de qualité. Choisissez moins de fichiers ou des fichiers plus petits.",
  "error.rate_limited": "Trop de demandes. Patientez un instant, puis réessayez.",
  "error.out_of_credits": "Les crédits du jour sont épuisés. Réessayez demain.",
  "error.out_of_credits.token_quota":
    "Vous avez atteint la limite de fichiers de cette page. Rechargez-la ou réessayez plus tard.",
  "error.fetch_failed.delivery": "Le fichier n’a pas pu être enregistré. Réessayez dans un instant.",
  "error.invalid_request.not_one_file":
    "Un seul fichier peut être enregistré ici, et le résultat en compte plusieurs. Choisissez un seul fichier d’une page.",
  "error.queue_full": "Le serveur est occupé. Réessayez dans un instant.",
  "error.url_not_allowed": "Cette adresse n’est pas autorisée. Utilisez une adresse http ou https publique.",
  "error.fetch_failed": "Le contenu de l’adresse n’a pas pu être récupéré. {detail}",
  "error.fetch_failed.no_captions": "Cette vidéo n’a pas de sous-titres.",
  "error.fetch_failed.private": "Cette vidéo est privée.",
  "error.fetch_failed.removed": "Cette vidéo a été supprimée ou n’existe pas.",
  "error.fetch_failed.live": "C’est un direct. Réessayez quand il sera terminé.",
  "error.fetch_failed.bot_check": "Le site a pris ce serveur pour un robot. Réessayez plus tard.",
  "error.fetch_failed.age_restricted": "Cette vidéo est soumise à une limite d’âge et exige une connexion.",
  "error.fetch_failed.members_only": "Cette vidéo est réservée aux membres.",
  "error.fetch_failed.region": "Cette vidéo n’est pas disponible dans le pays du serveur.",
  "error.invalid_request.no_language": "Il n’y a pas de sous-titres dans cette langue. Disponibles : {languages}.",
  "error.engine_missing": "Il manque au serveur un programme nécessaire. {detail}",
  "error.timeout": "Le traitement a pris trop de temps et a été arrêté. Essayez un fichier plus petit.",
  "error.conversion_failed": "La conversion a échoué. {detail}",
  "error.offline": "Vous êtes hors ligne. Reconnectez-vous pour continuer.",
  "error.connection_lost": "La connexion au serveur a été coupée. Réessayez.",
  "error.file_missing": "« {name} » doit être ajouté à nouveau.",
  "error.expired": "Le résultat a expiré.",
  "error.incomplete": "Choisissez un fichier et un format cible",
  "error.download_failed": "Le téléchargement a échoué. Réessayez.",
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
  "error.invalid_request.required": "« {option} » doit avoir une valeur.",
  "error.invalid_request.whole_range": "« {option} » doit être un nombre entier de {min} à {max}.",
  "error.invalid_request.range": "« {option} » doit être un nombre de {min} à {max}.",
  "error.invalid_request.example": "« {option} » doit avoir cette forme : {example}",
  "error.invalid_request.value": "La valeur de « {option} » n’est pas valide.",
  "error.invalid_request.end_before_start": "« Fin à » doit venir après « Début à ».",
  "error.invalid_request.start_past_end": "« {option} » dépasse la fin : l’enregistrement dure {seconds} secondes.",
  "error.invalid_request.unapplied":
    "« {option} » ne s’applique pas à cette conversion : le résultat contiendrait tout le fichier. Videz ce champ ou choisissez un autre format.",
  "error.invalid_request.codec": "Ce format n’accepte pas ce codec. Choisissez parmi : {codecs}.",
  "error.invalid_request.field": "Une saisie n’est pas valide. Vérifiez-la et réessayez.",
} satisfies Messages;
