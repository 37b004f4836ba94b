import shutil
import threading

import pytest

from sigaudit.review.server import ReviewServer
from sigaudit.review.session import Session


@pytest.fixture
def folder(demo_extraction, tmp_path):
    return shutil.copytree(demo_extraction, tmp_path / "audit")


@pytest.fixture
def serve():
    """Start a review server on a folder; it stops with the test."""
    servers = []

    def start(folder):
        servers.append(ReviewServer(Session(folder)))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
