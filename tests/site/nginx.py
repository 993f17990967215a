"""The site on nginx, with the table of file types that it comes with."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

SETTINGS = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log off;
    {scratch}
    server {{
        listen 127.0.0.1:{port};
        location /ir/ {{ alias {folder}/; }}
    }}
}}
"""
SCRATCH = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"]


@pytest.fixture(scope="module")
def nginx_url(site_folder, tmp_path_factory):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (nginx and Path("/etc/nginx/mime.types").exists()):
        pytest.skip("needs nginx, with its table of types in /etc/nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    home = tmp_path_factory.mktemp("nginx")
    scratch = " ".join(f"{name}_temp_path {name};" for name in SCRATCH)
    (home / "nginx.conf").write_text(
        SETTINGS.format(port=port, folder=site_folder, scratch=scratch)
    )
    with subprocess.Popen([nginx, "-p", home, "-c", "nginx.conf", "-e", "stderr"]) as server:
        while not (home / "nginx.pid").exists():  # written once it listens
            assert server.poll() is None, "nginx did not start"
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/ir/"
        server.terminate()
