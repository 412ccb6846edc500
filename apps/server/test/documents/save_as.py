"""Saves files through LibreOffice's export filters. Reads a JSON list of [source, path, filter, password]."""

import json
import sys
from pathlib import Path

import uno

sys.path.insert(0, str(Path(__file__).parents[2] / "src/engines/libreoffice"))
from office import Office, properties  # noqa: E402

office = Office()
try:
    for source, path, filter_name, password in json.load(sys.stdin):
        document = office.open(Path(source), Path(source).name)
        secret = {"Password": password}
        if password and "2007" in filter_name:
            key = uno.createUnoStruct("com.sun.star.beans.NamedValue", "OOXPassword", password)
            secret = {"EncryptionData": (key,)}
        document.storeToURL(Path(path).as_uri(), properties(FilterName=filter_name, **secret))
        document.close(True)
finally:
    office.desktop.terminate()
