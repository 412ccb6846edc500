"""Sets LibreOffice up and opens documents in it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.beans import PropertyValue
from com.sun.star.io import IOException
from com.sun.star.lang import IllegalArgumentException

Result = TypeVar("Result")

NEVER_RUN_MACROS = NEVER_UPDATE_LINKS = 0

SETTINGS: dict[str, dict[str, object]] = {
    "Office.Common/Security/Scripting": {"DisableMacrosExecution": True, "BlockUntrustedRefererLinks": True},
    "Office.Common/History": {"PickListSize": 0},
    "Office.Common/Undo": {"Steps": 0},
    "Office.Common/Misc": {"UseLocking": False},
    "Office.Common/Save/Document": {"GenerateThumbnail": False},
    "Office.Common/Filter/HTML/Export": {"Encoding": 76},
    "Office.Linguistic/SpellChecking": {"IsSpellAuto": False},
    "Office.Writer/AutoFunction/Completion": {"Enable": False, "CollectWords": False},
    "Office.Calc/Filter/Import/VBA": {"Load": False, "Save": False},
    "Office.Writer/Filter/Import/VBA": {"Load": False, "Save": False},
}


def properties(**values: object) -> tuple[PropertyValue, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items() if value is not None)


def nested_properties(**values: object) -> object:
    return uno.Any("[]com.sun.star.beans.PropertyValue", properties(**values))


class Task(unohelper.Base, XCallback):
    def __init__(self, work: Callable[[], Any]) -> None:
        self._work = work
        self.future: Future[Any] = Future()

    def notify(self, _data: object) -> None:
        try:
            self.future.set_result(self._work())
        except Exception as error:
            self.future.set_exception(error)


class Office:
    def __init__(self, services: Any) -> None:
        self._create = services.createInstance
        self._desktop = self._create("com.sun.star.frame.Desktop")
        self._files = self._create("com.sun.star.ucb.SimpleFileAccess")
        self._callbacks = self._create("com.sun.star.awt.AsyncCallback")
        self._configure()
        # An open document keeps Writer's fonts and caches loaded between jobs.
        self.new_document("swriter")
        self._frame: Any = None
        self._used: Any = None
        self._tidying = self._begin(self._tidy)

    def _configure(self) -> None:
        provider = self._create("com.sun.star.configuration.ConfigurationProvider")
        for path, values in SETTINGS.items():
            node = provider.createInstanceWithArguments(
                "com.sun.star.configuration.ConfigurationUpdateAccess", properties(nodepath=f"/org.openoffice.{path}")
            )
            for name, value in values.items():
                node.setPropertyValue(name, value)
            node.commitChanges()

    def _begin(self, work: Callable[[], Result]) -> Future[Result]:
        task = Task(work)
        self._callbacks.addCallback(task, None)
        return task.future

    def _tidy(self) -> None:
        """Closes the last document, and creates the frame for the next."""
        if self._used:
            self._used.close(True)
        self._used, self._frame = None, self._frame or self._desktop.findFrame("_blank", 0)

    def on_main_thread(self, work: Callable[[], Result]) -> Result:
        """Runs `work` on the main thread. On other threads, each UNO call waits for LibreOffice's idle tasks."""
        self._tidying.result()
        try:
            return self._begin(work).result()
        finally:
            # The reply need not wait for this.
            self._tidying = self._begin(self._tidy)

    def new_document(self, application: str) -> Any:
        return self._desktop.loadComponentFromURL(
            f"private:factory/{application}", "_blank", 0, properties(Hidden=True)
        )

    def end(self) -> None:
        self._tidying.result()
        self._desktop.terminate()

    @contextmanager
    def opened(self, path: Path, shown_as: str, **arguments: object) -> Iterator[Any]:
        """Yields the document, or None if LibreOffice cannot read it.

        The document's URL is made from `shown_as`, so that fields and links never show the server's folders.
        """
        if shown_as.endswith(".dbf"):
            # The dBASE driver cannot read from a stream.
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
        self._tidy()
        frame, self._frame = self._frame, None
        try:
            document = frame.loadComponentFromURL(url, "_self", 0, settings)
        except (IllegalArgumentException, IOException):
            document = None
        try:
            yield document
        finally:
            self._used = document or frame
