"""A throwaway nginx on loopback, with the site that we ship and a self-signed certificate."""

import random
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.bot.club import Club

SITE = Path(__file__).parent.parent / "deploy" / "nginx.conf"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    def __init__(self, folder):
        # Telegram calls only four ports, so it is the address that sets test runs apart.
        self._folder, self._name = folder, f"127.7.{random.randrange(256)}.{random.randint(1, 254)}"
        self.url, self.plain_url = f"https://{self._name}:8443", f"http://{self._name}:8080"
        self.certificate, self.log = folder / "fullchain.pem", folder / "nginx.log"
        make = "openssl req -x509 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=red7"
        make += f" -addext subjectAltName=IP:{self._name} -keyout privkey.pem -out fullchain.pem"
        subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)

    def client(self, address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.certificate)
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=20)

    @contextmanager
    def before(self, upstream, without=None):
        """Passes requests on to that address. `without` names a line of the site to leave out."""
        lines = SITE.read_text().splitlines()
        site = (
            "\n".join(line for line in lines if not (without and without in line))
            .replace("listen 80;", f"listen {self._name}:8080;")
            .replace("listen 443", f"listen {self._name}:8443")
            .replace("/etc/letsencrypt/live/red7.example", str(self._folder))
            .replace("http://127.0.0.1:8000", upstream)
        )
        paths = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
        (self._folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log nginx.log; error_log nginx.log; {paths}\n{site}\n}}"
        )
        command = ["nginx", "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as process:
            try:
                Club.until(lambda: process.poll() is not None or self._listening())
                assert process.poll() is None
                yield
            finally:
                process.kill()

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((self._name, 8443)) == 0
