"""Starts a private LibreOffice and opens documents in it."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

NEVER_RUN_MACROS = NEVER_UPDATE_LINKS = 0

SETTINGS: dict[str, dict[str, object]] = {
    "Office.Common/Security/Scripting": {"DisableMacrosExecution": True, "BlockUntrustedRefererLinks": True},
    "Office.Common/History": {"PickListSize": 0},
    "Office.Common/Misc": {"UseLocking": False},
    "Office.Common/Save/Document": {"GenerateThumbnail": False},
    "Office.Common/Filter/HTML/Export": {"Encoding": 76},
    "Office.Linguistic/SpellChecking": {"IsSpellAuto": False},
    "Office.Calc/Filter/Import/VBA": {"Load": False, "Save": False},
    "Office.Writer/Filter/Import/VBA": {"Load": False, "Save": False},
}


def properties(**values: object) -> tuple[PropertyValue, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items() if value is not None)


def nested_properties(**values: object) -> object:
    return uno.Any("[]com.sun.star.beans.PropertyValue", properties(**values))


class Office:
    def __init__(self) -> None:
        profile = Path(tempfile.mkdtemp())
        address = f"pipe,name={profile.name};urp;"
        flags = ["--headless", "--norestore", "--nologo", "--nodefault", "--nolockcheck", f"--accept={address}"]
        self.process = subprocess.Popen(
            ["soffice", f"-env:UserInstallation={profile.as_uri()}", *flags], stdin=subprocess.DEVNULL
        )
        self._create = connect(address, self.process).ServiceManager.createInstance
        self.desktop = self._create("com.sun.star.frame.Desktop")
        self._files = self._create("com.sun.star.ucb.SimpleFileAccess")
        self._configure()
        # An open document keeps Writer's fonts and caches loaded between jobs.
        self.desktop.loadComponentFromURL("private:factory/swriter", "_blank", 0, properties(Hidden=True))

    def _configure(self) -> None:
        provider = self._create("com.sun.star.configuration.ConfigurationProvider")
        for path, values in SETTINGS.items():
            node = provider.createInstanceWithArguments(
                "com.sun.star.configuration.ConfigurationUpdateAccess", properties(nodepath=f"/org.openoffice.{path}")
            )
            for name, value in values.items():
                node.setPropertyValue(name, value)
            node.commitChanges()

    def open(self, path: Path, shown_as: str, **arguments: object) -> Any:
        """The document takes `shown_as` for its name and place, so that fields and links never show our folders."""
        if shown_as.endswith(".dbf"):
            # Its database driver reads from the disk only.
            url, stream = path.rename(shown_as).resolve().as_uri(), None
        else:
            url, stream = Path("/", shown_as).as_uri(), self._files.openFileRead(path.resolve().as_uri())
        settings = properties(
            InputStream=stream,
            Hidden=True,
            AsTemplate=False,
            MacroExecutionMode=NEVER_RUN_MACROS,
            UpdateDocMode=NEVER_UPDATE_LINKS,
            **arguments,
        )
        return self.desktop.loadComponentFromURL(url, "_blank", 0, settings)


def connect(address: str, process: "subprocess.Popen[bytes]") -> Any:
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while process.poll() is None:
        try:
            return resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.02)
    raise RuntimeError("LibreOffice ended while starting.")
