"""Maps a PDF's font names to the families that office programs know."""

import re

STYLE_SUFFIX = re.compile(r"(?:[-,].*|PSMT|PS|MT|Bold|Italic|Regular)+$")
UNNAMED = re.compile(r"$|Type3|Unnamed|FormEntry|CIDFont|F\d")
SUBSTITUTES = {
    r"Helvetica|Liberation ?Sans|Nimbus ?San|Arimo|CMSS|LMSans": "Arial",
    r"Times|Liberation ?Serif|Nimbus ?Rom|Tinos|CM[RBT][IX\d]|LMRoman|SF[RB][MX]": "Times New Roman",
    r"Courier|Liberation ?Mono|Nimbus ?Mon|CMTT|LMMono": "Courier New",
    r"Carlito": "Calibri",
    r"Caladea": "Cambria",
    r"DejaVu ?Sans$": "DejaVu Sans",
    r"DejaVu ?Serif$": "DejaVu Serif",
    r"SimSun": "SimSun",
    UNNAMED.pattern: "Arial",
}


def family_of(font: str) -> str:
    name = STYLE_SUFFIX.sub("", font.rpartition("+")[2])
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return next((family for pattern, family in SUBSTITUTES.items() if re.match(pattern, name)), spaced)
