"""A real nginx on loopback, in front of a test's server, set up as docs/hosting.md says."""

import contextlib
import re
import subprocess
from pathlib import Path

from tests.support.programs import find_program, free_port, wait_for

HOSTING = Path(__file__).parent.parent.parent / "docs/hosting.md"
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextlib.contextmanager
def nginx(folder, server):
    """Gives its port."""
    port, log = free_port(), folder / "nginx.log"
    recipe = re.search(r"```nginx\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)[1]
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {"".join(f"{name}_temp_path {name};" for name in BUFFERS)}
            server {{ listen 127.0.0.1:{port}; {recipe.replace("8420", str(server.port))} }}
        }}"""
    )
    log.touch()
    command = [find_program("nginx", "usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", log]
    with subprocess.Popen(command) as process:
        try:
            wait_for((folder / "nginx.pid").exists, process, log)
            yield port
        finally:
            process.kill()
