import type { Messages } from "../../strings/translate.ts";

export const where = {
  "where.never": "Ne jamais envoyer mes fichiers",
  "status.reading": "Lecture",
  "where.device": "Sur cet appareil",
  "where.server": "Envoyé au serveur",
  "where.later": "Sera envoyé au serveur",
  "error.upload_declined": "Il faut le serveur pour cela, et vous avez choisi de ne jamais envoyer vos fichiers.",
  "error.unsupported_conversion.device": "Cela n’est pas possible sur cet appareil. Il faut un serveur.",
  "error.limit_exceeded.device":
    "C’est trop volumineux pour cet appareil. Essayez un fichier plus petit, ou moins de fichiers.",
  "error.conversion_failed.device":
    "Cela n’a pas fonctionné sur cet appareil. Vérifiez la connexion, rechargez la page et réessayez.",
  "error.invalid_request.unreadable": "Ce fichier est illisible. Il a peut-être été déplacé. Ajoutez-le de nouveau.",
} satisfies Messages;
