"""The cache of packages, filled from a mirror that the test serves."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.packages import PYTHON, Registry

from webgal_py.diagnostics import GameError
from webgal_py.tools.build import downloads
from webgal_py.tools.build.downloads import PackageCache

pytestmark = pytest.mark.slow


@pytest.fixture
def registry(tmp_path, monkeypatch):
    registry, over = Registry(tmp_path / "mirror"), threading.Event()

    class Mirror(SimpleHTTPRequestHandler):
        def do_GET(self):
            if "silent" in self.path:
                over.wait()
            else:
                super().do_GET()

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, directory=registry.folder))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    for name, value in {
        "WEBGAL_PY_CACHE": tmp_path / "cache",
        "CONDA_CHANNEL_ALIAS": f"http://127.0.0.1:{server.server_port}",
        "NO_PROXY": "127.0.0.1",
        "PIP_NO_INDEX": 1,
        "PIP_FIND_LINKS": registry.folder.as_uri(),
    }.items():
        monkeypatch.setenv(name, str(value))
    yield registry
    over.set()
    server.shutdown()
    server.server_close()


@pytest.fixture(params=["conda", "wheel"])
def package(request, registry):
    platform = "win-64" if request.param == "conda" else "win_amd64"
    return getattr(registry, request.param)("fruit", platform, {"a.py": b""})


def fetch(package):
    shown = []
    PackageCache().fetch([package], PYTHON, lambda *step: shown.append(step))
    return shown


def test_a_package_is_downloaded_once_and_again_only_if_it_is_damaged(registry, package):
    kept, published = PackageCache().path(package), registry.paths[package]
    assert fetch(package)[-1] == ("Downloading", package.size, package.size)
    kept.write_bytes(b"damaged")
    fetch(package)
    assert kept.read_bytes() == published.read_bytes()
    published.unlink()
    assert fetch(package) == []


@pytest.mark.parametrize("is_changed", [True, False], ids=["changed", "missing"])
def test_a_package_that_is_not_the_pinned_one_is_refused(registry, package, is_changed):
    published = registry.paths[package]
    if is_changed:
        published.write_bytes(published.read_bytes() + b"\0")
    else:
        published.unlink()
    with pytest.raises(GameError, match=r"download-failed.*fruit 1\.0"):
        fetch(package)
    assert list(PackageCache().folder.iterdir()) == []


def test_a_server_that_never_answers_is_given_up(registry, monkeypatch):
    monkeypatch.setattr(downloads, "_SILENCE_SECONDS", 0.1)
    with pytest.raises(GameError, match="does not answer"):
        fetch(registry.conda("silent", "win-64", {}))
