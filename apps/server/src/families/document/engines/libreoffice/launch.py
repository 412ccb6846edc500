"""Starts a private LibreOffice and runs the worker inside it, so that UNO calls need no round trip."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import uno
from com.sun.star.connection import NoConnectException

# After an upgrade, and so in each new profile, LibreOffice tests its graphics. That takes half of its start.
NO_UPGRADE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>999.0</value></prop></item>
</oor:items>"""


def start_office() -> Any:
    """Returns LibreOffice's service manager. LibreOffice shares this process's standard input and output."""
    profile = Path(tempfile.mkdtemp())
    (profile / "user").mkdir()
    (profile / "user/registrymodifications.xcu").write_text(NO_UPGRADE)
    address = f"pipe,name={profile.name};urp;"
    flags = ["--headless", "--norestore", "--nologo", "--nodefault", "--nolockcheck", f"--accept={address}"]
    process = subprocess.Popen(["soffice", f"-env:UserInstallation={profile.as_uri()}", *flags])
    resolver = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while process.poll() is None:
        try:
            return resolver.resolve(f"uno:{address}StarOffice.ServiceManager")
        except NoConnectException:
            time.sleep(0.02)
    raise RuntimeError("LibreOffice ended while starting.")


if __name__ == "__main__":
    worker = f"vnd.openoffice.pymodule:{Path(__file__).with_name('convert').as_uri()}"
    # This call blocks while the worker runs. If LibreOffice crashes, it raises, and the job is retried.
    start_office().createInstance("com.sun.star.loader.Python").activate("", "", worker, None)
