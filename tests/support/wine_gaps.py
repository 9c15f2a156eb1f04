"""Steps around gaps in Wine 8. .ci/test-windows installs this as `sitecustomize`."""

import _winapi
import os

del _winapi.CopyFile2  # Wine aborts on it; without it, shutil copies by itself.


def _refuse_link(target, link, *arguments, **options):
    """Wine makes no link and says nothing. Answer as Windows does to an ordinary account."""
    raise OSError(0, "A required privilege is not held by the client", link, 1314)


os.symlink = _refuse_link
