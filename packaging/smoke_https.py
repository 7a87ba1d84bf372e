"""Checks that cera trusts the host's certificates and no others, with a server on loopback."""

import http.server
import ssl
import subprocess
import threading


def is_reached(certificate: str) -> bool:
    paths = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            paths.append(self.path)
            self.send_error(404)

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, "key.pem")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        subprocess.run(["cera", "collect", f"https://localhost:{server.server_port}", "--db", "https.db"])
        server.shutdown()
    return bool(paths)


assert is_reached("trusted.crt")
assert not is_reached("stranger.crt")
