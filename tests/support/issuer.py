"""A real OpenID Connect issuer on loopback: a discovery document, keys, and ID tokens that they sign."""

import json
import ssl
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa

AUDIENCE = "cards-app"
TRICKLING = 203
"""With this status, a body never ends."""
DISCOVERY = "/realm/.well-known/openid-configuration"


@cache
def private_key(name):
    """RSA, unless its name begins with `ec`."""
    return (
        ec.generate_private_key(ec.SECP256R1())
        if name.startswith("ec")
        else rsa.generate_private_key(65537, 2048)
    )


def _algorithm(name):
    return "ES256" if name.startswith("ec") else "RS256"


class LocalIssuer:
    """`published` names its keys. It hangs unless `answering`, and `instead` has answers by path.

    The body of a redirect is where it leads.
    """

    def __init__(self, certificate=None):
        issuer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                issuer.asked.append(self.path)
                issuer.answering.wait(60)
                status, body = issuer.instead.get(self.path) or (200, json.dumps(issuer._document(self.path)))
                self.send_response(status)
                if 300 <= status < 400:
                    self.send_header("Location", body)
                self.end_headers()
                while status == TRICKLING:
                    self.wfile.write(b" ")
                    time.sleep(0.05)
                self.wfile.write(body.encode())

            def log_message(self, *_):
                pass

        self.published, self.asked, self.instead = ["first"], [], {}
        self.answering = threading.Event()
        self.answering.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # A caller that has given up has also hung up.
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate)
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"{'https' if certificate else 'http'}://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/realm"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def fetches(self):
        return self.asked.count(DISCOVERY)

    def claims(self, sub="user-1", **changed):
        """A claim that is None is left out."""
        now = int(time.time())
        claims = {"iss": self.url, "aud": AUDIENCE, "sub": sub, "iat": now, "exp": now + 600} | changed
        return {name: value for name, value in claims.items() if value is not None}

    def token(self, sub="user-1", key="first", header=None, **changed):
        payload = json.dumps(self.claims(sub, **changed)).encode()
        return jwt.PyJWS().encode(
            payload, private_key(key), _algorithm(key), {"kid": key} if header is None else header
        )

    def _document(self, path):
        if path == DISCOVERY:
            return {"issuer": self.url, "jwks_uri": f"{self.origin}/keys"}
        return {"keys": [self._public(name) for name in self.published]}

    def _public(self, name):
        algorithm = jwt.get_algorithm_by_name(_algorithm(name))
        return algorithm.to_jwk(private_key(name).public_key(), as_dict=True) | {"kid": name, "use": "sig"}
