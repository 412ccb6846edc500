import type { Messages } from "../../strings/translate.ts";

const UNREACHABLE = "Der Dienst ist nicht erreichbar. Bitte die Verbindung prüfen oder später erneut versuchen.";
const NOT_SET_UP = "Diese Seite ist nicht richtig eingerichtet. Bitte den Betreiber der Website informieren.";
const UNAVAILABLE = "Dieses Werkzeug ist hier nicht verfügbar.";

export const errors = {
  "error.invalid_request": "Die Anfrage ist ungültig. {detail}",
  "error.not_found": "Auf dem Server nicht gefunden; vielleicht ist es abgelaufen.",
  "error.unauthorized": "Eine Anmeldung ist nötig. {detail}",
  "error.forbidden": "Das ist nicht erlaubt. {detail}",
  "error.unsupported_conversion":
    "Dieser Dateityp oder diese Umwandlung wird nicht unterstützt. Bitte ein anderes Format versuchen.",
  "error.unsupported_conversion.no_text":
    "Es wurde kein lesbarer Text gefunden. Bitte einen schärferen Scan oder ein schärferes Foto versuchen.",
  "error.unsupported_conversion.recording":
    "Diese Aufnahme enthält keinen geschriebenen Text. Die Transkription schreibt das Gesprochene auf.",
  "error.unsupported_conversion.not_a_page": "Die Adresse führt zu einer Datei, nicht zu einer Webseite.",
  "error.empty_file": "Die Datei ist leer. Bitte eine mit Inhalt wählen.",
  "error.damaged_file": "Die Datei ist beschädigt oder unvollständig. Bitte eine andere Kopie versuchen.",
  "error.damaged_file.repairable":
    "Dieses PDF ist beschädigt oder unvollständig, aber teilweise lesbar. Bitte zuerst reparieren oder eine neue Kopie besorgen.",
  "error.invalid_request.no_bookmarks":
    "Dieses PDF hat keine Lesezeichen zum Teilen. Bitte nach Bereichen oder Seitenzahl teilen.",
  "error.invalid_request.nothing_to_protect":
    "Bitte ein neues Passwort eingeben oder einschränken, was Leser tun dürfen.",
  "error.invalid_request.password_too_long":
    "Das Passwort ist zu lang. Möglich sind 127 lateinische Buchstaben oder 40 einer anderen Schrift.",
  "error.invalid_request.password_characters":
    "Das Passwort enthält unsichtbare Zeichen oder Sonderformen, mit denen manche Programme die Datei nicht öffnen. Bitte gewöhnliche Zeichen verwenden.",
  "error.invalid_request.same_passwords":
    "Das Besitzerpasswort muss sich vom neuen Passwort unterscheiden, sonst gelten die Einschränkungen nicht.",
  "error.password_required": "Die Datei ist geschützt. Bitte das Passwort eingeben.",
  "error.wrong_password": "Dieses Passwort öffnet die Datei nicht.",
  "error.limit_exceeded": "Eine Grenze des Servers ist überschritten. {detail}",
  "error.limit_exceeded.cannot_fit":
    "Das Ergebnis lässt sich nicht ohne zu großen Qualitätsverlust auf {max_size} verkleinern. Bitte weniger oder kleinere Dateien wählen.",
  "error.rate_limited": "Zu viele Anfragen. Bitte kurz warten und erneut versuchen.",
  "error.out_of_credits": "Das heutige Guthaben ist aufgebraucht. Bitte morgen erneut versuchen.",
  "error.out_of_credits.token_quota":
    "Das Limit dieser Seite für Dateien ist erreicht. Bitte die Seite neu laden oder später erneut versuchen.",
  "error.fetch_failed.delivery": "Die Datei konnte nicht gespeichert werden. Bitte gleich erneut versuchen.",
  "error.invalid_request.not_one_file":
    "Hier kann nur eine Datei gespeichert werden, es entstehen aber mehrere. Bitte eine einzelne Datei mit einer Seite wählen.",
  "error.queue_full": "Der Server ist ausgelastet. Bitte gleich erneut versuchen.",
  "error.url_not_allowed":
    "Diese Adresse ist nicht erlaubt. Bitte eine öffentliche http- oder https-Adresse verwenden.",
  "error.fetch_failed": "Der Inhalt der Adresse ließ sich nicht abrufen. {detail}",
  "error.fetch_failed.no_captions": "Dieses Video hat keine Untertitel.",
  "error.fetch_failed.private": "Dieses Video ist privat.",
  "error.fetch_failed.removed": "Dieses Video wurde entfernt oder existiert nicht.",
  "error.fetch_failed.live": "Das ist ein Livestream. Bitte nach seinem Ende erneut versuchen.",
  "error.fetch_failed.bot_check": "Die Website hält diesen Server für einen Bot. Bitte später erneut versuchen.",
  "error.fetch_failed.age_restricted": "Dieses Video ist altersbeschränkt und verlangt eine Anmeldung.",
  "error.fetch_failed.members_only": "Dieses Video ist nur für Mitglieder.",
  "error.fetch_failed.region": "Dieses Video ist im Land des Servers nicht verfügbar.",
  "error.invalid_request.no_language": "In dieser Sprache gibt es keine Untertitel. Verfügbar: {languages}.",
  "error.engine_missing": "Dem Server fehlt ein nötiges Programm. {detail}",
  "error.timeout": "Es dauerte zu lange und wurde abgebrochen. Bitte eine kleinere Datei versuchen.",
  "error.conversion_failed": "Die Umwandlung ist fehlgeschlagen. {detail}",
  "error.offline": "Keine Verbindung. Zum Fortfahren bitte wieder verbinden.",
  "error.connection_lost": "Die Verbindung zum Server ist abgebrochen. Bitte erneut versuchen.",
  "error.file_missing": "„{name}“ muss erneut hinzugefügt werden.",
  "error.expired": "Das Ergebnis ist abgelaufen.",
  "error.incomplete": "Bitte eine Datei und ein Zielformat auswählen",
  "error.download_failed": "Der Download ist fehlgeschlagen. Bitte erneut versuchen.",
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
  "error.invalid_request.required": "„{option}“ braucht einen Wert.",
  "error.invalid_request.whole_range": "„{option}“ muss eine ganze Zahl von {min} bis {max} sein.",
  "error.invalid_request.range": "„{option}“ muss eine Zahl von {min} bis {max} sein.",
  "error.invalid_request.example": "„{option}“ muss so aussehen: {example}",
  "error.invalid_request.value": "Der Wert von „{option}“ ist ungültig.",
  "error.invalid_request.end_before_start": "„Ende bei“ muss später sein als „Beginn bei“.",
  "error.invalid_request.start_past_end": "„{option}“ liegt hinter dem Ende: Die Aufnahme dauert {seconds} Sekunden.",
  "error.invalid_request.unapplied":
    "„{option}“ gilt nicht für diese Umwandlung, das Ergebnis enthielte also die ganze Datei. Bitte das Feld leeren oder ein anderes Format wählen.",
  "error.invalid_request.codec": "Dieses Format kann diesen Codec nicht enthalten. Zur Wahl stehen: {codecs}.",
  "error.invalid_request.field": "Eine Eingabe ist ungültig. Bitte prüfen und erneut versuchen.",
} satisfies Messages;
