import type { FIELD_STRINGS } from "../../strings/field.ts";
import type { Translation } from "../../strings/translate.ts";

export const field: Translation<typeof FIELD_STRINGS> = {
  "field.camera": "Foto aufnehmen",
  "field.preparing": "Wird vorbereitet",
  "field.device": "Auf diesem Gerät vorbereitet",
  "field.server": "Auf dem Server vorbereitet",
  "field.result": "Bereit zum Senden",
  "field.held": "Das Formular wird gesendet, sobald die Datei fertig ist.",
  "field.tooFew": {
    one: "Bitte mindestens {count} Datei hinzufügen.",
    other: "Bitte mindestens {count} Dateien hinzufügen.",
  },
  "field.tooMany": {
    one: "Nur {count} Datei ist erlaubt. Bitte die übrigen entfernen.",
    other: "Nur {count} Dateien sind erlaubt. Bitte die übrigen entfernen.",
  },
  "field.notAccepted": "Diese Art von Datei wird hier nicht angenommen. Möglich sind: {accepted}.",
  "field.unusable": "Diese Art von Datei lässt sich hier nicht verwenden. Bitte eine andere wählen.",
  "field.overLimit": "Diese Datei ist größer als die Grenze von {size}. Bitte eine kleinere wählen.",
  "field.gone": "Die zuvor hinzugefügte Datei ist nicht mehr gespeichert. Bitte entfernen und erneut hinzufügen.",
  "field.notStored": "Die Datei konnte nicht gespeichert werden.",
  "field.crop": "{name} zuschneiden",
  "field.cropHelp": "Den Rahmen oder seine Ecken ziehen. Die Pfeiltasten verschieben ihn, + und - ändern die Größe.",
  "field.cropSize": "Größe des Rahmens",
  "field.cropDone": "Ausschnitt verwenden",
  "field.up": "{name} nach oben",
  "field.down": "{name} nach unten",
  "field.moved": "{name} ist jetzt Nummer {position} von {total}",
};
