import type { REDACT_STRINGS } from "../../strings/redact.ts";
import type { Messages, Translation } from "../../strings/translate.ts";

export const redact: Translation<typeof REDACT_STRINGS> & Messages = {
  "redact.search": "Mots à supprimer",
  "redact.find": "Chercher",
  "redact.wholeWords": "Mots entiers seulement",
  "redact.help":
    "La recherche peut manquer l’écriture manuscrite et les mauvais scans. Parcourez les pages et tracez un cadre sur le reste.",
  "redact.searching": "Recherche en cours...",
  "redact.searchAgain": "Relancer la recherche",
  "redact.unreviewed": "Les occurrences ne peuvent pas être affichées. Toutes seront supprimées.",
  "redact.none": "Introuvable. Vérifiez l’orthographe ou tracez un cadre.",
  "redact.unread": "Cette écriture ne peut pas être cherchée dans les images. Vérifiez-les vous-même.",
  "redact.cut": "Il y a trop d’occurrences pour la liste. Les autres seront aussi supprimées.",
  "redact.more": "Afficher plus",
  "redact.all": "Supprimer toutes les occurrences de « {text} »",
  "redact.forget": "Retirer « {text} » de la liste",
  "redact.chosen": "{chosen} sur {total}",
  "redact.match": "{place} : {context}",
  "redact.onPage": "Page {page}",
  "redact.inPicture": "Page {page}, dans une image",
  "redact.offPage": "Page {page}, au-delà du bord",
  "redact.elsewhere": "Également supprimé ici : {places}.",
  "redact.in.notes": "notes",
  "redact.in.fields": "champs de formulaire",
  "redact.in.links": "liens",
  "redact.in.bookmarks": "signets",
  "redact.in.destinations": "noms de destinations",
  "redact.in.labels": "libellés de page",
  "redact.in.tags": "textes pour lecteurs d’écran",
  "redact.in.metadata": "propriétés du document",
  "redact.in.scripts": "scripts",
  "redact.in.attachments": "pièces jointes",
  "redact.in.other": "autres données cachées",
  "redact.addArea": "Ajouter un cadre",
  "redact.draw": "Tracer",
  "redact.area": "Cadre {number}",
  "redact.matches": { one: "{count} occurrence", other: "{count} occurrences" },
  "redact.areas": { one: "{count} cadre", other: "{count} cadres" },
  "redact.nothing": "Cherchez des mots ou tracez un cadre.",
  "redact.findFirst": "Appuyez sur « Chercher » pour chercher votre saisie.",
  "redact.apply": "Caviarder",
  "option.redact.whole_words": "Mots entiers seulement",
  "error.conversion_failed.unredacted_pages":
    "Le résultat a été retenu, car une seconde vérification a échoué sur ces pages : {pages}. Couvrez l’endroit d’un cadre.",
  "error.conversion_failed.unredacted":
    "Le résultat a été retenu, car une seconde recherche a encore trouvé quelque chose hors du texte des pages. Imprimez le fichier dans un nouveau PDF et caviardez celui-ci.",
  "loss.redaction_no_match": "Un texte est introuvable",
  "warning.redaction_no_match":
    "Rien n’a été trouvé pour ces numéros de votre liste : {numbers}. Vérifiez l’orthographe.",
  "loss.redaction_pictures_read": "Images fouillées par OCR",
  "warning.redaction_pictures_read":
    "Les images ont été fouillées par OCR, qui manque l’écriture manuscrite et les mauvaises impressions. Regardez ces pages : {pages}.",
  "loss.redaction_script_unread": "Images non fouillées",
  "warning.redaction_script_unread":
    "L’OCR de ce serveur ne lit pas l’écriture de ces numéros de votre liste : {numbers}. Ils peuvent rester dans les images.",
  "loss.redaction_attachments_removed": "Supprime des pièces jointes",
  "warning.redaction_attachments_removed":
    "Les pièces jointes qui contiennent l’un des textes ou qui ne peuvent pas être fouillées ont été supprimées : {count}.",
  "loss.redaction_notes_removed": "Supprime des notes et des champs",
  "warning.redaction_notes_removed":
    "Les notes et les champs qui empiètent sur un cadre ont été entièrement supprimés : {count}.",
};
