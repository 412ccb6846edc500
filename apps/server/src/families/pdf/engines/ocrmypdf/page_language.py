"""Finds a page's language from its script and from the text of a first reading."""

import json
import re
import subprocess
import threading
from functools import cache
from pathlib import Path
from typing import Any

from page_reading import CONFIDENT, DOUBTFUL, UNREADABLE, Reading, read, survey_letters

# A guess from a few words may lead to a second reading, but it is too weak for a warning.
MIN_LETTERS_TO_WARN = 150
LIKELY, CERTAIN = 0.7, 0.999
# Tesseract's names of scripts, each with the language to try first. The text that it gives may then name a better one.
LANGUAGE_OF_SCRIPT = {
    "Arabic": "ar",
    "Cyrillic": "ru",
    "Devanagari": "hi",
    "Greek": "el",
    "Han": "zh",
    "Hangul": "ko",
    "Hebrew": "he",
    "Japanese": "ja",
    "Korean": "ko",
    "Latin": "en",
    "Thai": "th",
}
# The script is often mistaken in a short text, so these are tried on a page that is still unreadable.
LAST_RESORTS = ("ja", "zh", "ru")
# The English model is sure of "fiir" and "etre", so the text's own language wins a close result.
OWN_LANGUAGE_BONUS = 2
# Pages are read in threads.
LOCK = threading.Lock()


@cache
def _identifier() -> "subprocess.Popen[str]":
    script = Path(__file__).with_name("identify_language.py")
    return subprocess.Popen(["python3", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _language_of_text(reading: Reading, probability: float, min_letters: int = 1) -> str | None:
    # Capitals and codes mislead the identifier.
    text = " ".join(word.lower() for word in reading.words if not re.search(r"[\d@/]", word))
    if len(text) < min_letters:
        return None
    with LOCK:
        identifier = _identifier()
        assert identifier.stdin and identifier.stdout
        print(json.dumps(text), file=identifier.stdin, flush=True)
        code, found = json.loads(identifier.stdout.readline())
    return str(code) if found >= probability else None


def language_of_script(picture: Path, reading: Reading) -> str | None:
    """Only looked for if the reading is poor."""
    if not reading.words or reading.confidence >= DOUBTFUL:
        return None
    return LANGUAGE_OF_SCRIPT.get(survey_letters(picture, 5).get("Script", ""))


def read_in_own_language(picture: Path, options: Any, first: Reading, script: str | None) -> Reading:
    installed: dict[str, str] = options.installed_languages
    best, tried = first, [first.languages]

    def attempt(*codes: str | None, bonus: float = 0) -> Reading:
        languages = [installed[code] for code in codes if code in installed]
        if len(languages) < len(codes) or languages in tried or languages == best.languages[:1]:
            return best
        tried.append(languages)
        other = read(picture, languages, options)
        return other if other.confidence + bonus > best.confidence else best

    best = attempt(script)
    for code in LAST_RESORTS:
        if best.has_text and (best.confidence < UNREADABLE or (script in ("ja", "zh") and best.confidence < CONFIDENT)):
            best = attempt(code)
    own = _language_of_text(best, LIKELY)
    best = attempt(own, bonus=OWN_LANGUAGE_BONUS)
    # Texts in other scripts contain Latin names, codes and addresses.
    if best.unsure and own != "en" and own in LANGUAGE_OF_SCRIPT.values():
        best = attempt(own, "en", bonus=-OWN_LANGUAGE_BONUS / 2)
    return best


def other_language(reading: Reading, script: str | None, installed: dict[str, str]) -> str | None:
    """The page's language, if it was read in another one and that has probably cost letters."""
    if reading.confidence < DOUBTFUL and script not in (None, "en") and installed.get(script) not in reading.languages:
        return script
    code = _language_of_text(reading, CERTAIN, MIN_LETTERS_TO_WARN) if reading.confidence >= UNREADABLE else None
    # Every Latin model has the letters of English and of Latin.
    is_harmless = code in ("en", "la") and reading.confidence >= CONFIDENT
    return None if code is None or is_harmless or installed.get(code) in reading.languages else code
