import type { FIELD_STRINGS } from "../../strings/field.ts";
import type { Translation } from "../../strings/translate.ts";

export const field: Translation<typeof FIELD_STRINGS> = {
  "field.camera": "Prendre une photo",
  "field.preparing": "Préparation",
  "field.device": "Préparé sur cet appareil",
  "field.server": "Préparé sur le serveur",
  "field.result": "Prêt à envoyer",
  "field.held": "Le formulaire sera envoyé dès que le fichier sera prêt.",
  "field.tooFew": { one: "Ajoutez au moins {count} fichier.", other: "Ajoutez au moins {count} fichiers." },
  "field.tooMany": {
    one: "{count} seul fichier est autorisé. Retirez les autres.",
    other: "Seuls {count} fichiers sont autorisés. Retirez les autres.",
  },
  "field.notAccepted": "Ce type de fichier n’est pas accepté ici. Choisissez parmi : {accepted}.",
  "field.unusable": "Ce type de fichier ne peut pas être utilisé ici. Choisissez-en un autre.",
  "field.overLimit": "Ce fichier dépasse la limite de {size}. Choisissez-en un plus petit.",
  "field.gone": "Le fichier ajouté précédemment n’est plus conservé. Retirez-le, puis ajoutez-le à nouveau.",
  "field.notStored": "Le fichier n’a pas pu être enregistré.",
  "field.crop": "Recadrer {name}",
  "field.cropHelp": "Faites glisser le cadre ou ses coins. Les flèches le déplacent, + et - changent sa taille.",
  "field.cropSize": "Taille du cadre",
  "field.cropDone": "Utiliser cette partie",
  "field.up": "Monter {name}",
  "field.down": "Descendre {name}",
  "field.moved": "{name} est maintenant en position {position} sur {total}",
};
