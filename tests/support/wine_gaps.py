"""Steps around gaps in Wine 8. .ci/test-windows installs this as `sitecustomize`."""

import _winapi
import os

del _winapi.CopyFile2  # Wine aborts on it; without it, shutil copies by itself.


def _refuse_link(target, link, *arguments, **options):
    """Wine makes no link and says nothing. Answer as Windows does to an ordinary account."""
    raise OSError(0, "A required privilege is not held by the client", link, 1314)


os.symlink = _refuse_link


_INTERNAL_ERROR = 1359


def _create_process(*arguments, create=_winapi.CreateProcess):
    """Now and then Wine loses a new process before the program starts. Try once more."""
    try:
        return create(*arguments)
    except OSError as error:
        if error.winerror != _INTERNAL_ERROR:
            raise
        return create(*arguments)


_winapi.CreateProcess = _create_process
