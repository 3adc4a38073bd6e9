"""Who may talk to the server, and what its pages may load."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Guard:
    """The token is the first part of every path. In a cookie, it would go to every other port of this machine too."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self.app, self.token = app, token.encode()
        self.hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        known = Headers(scope=scope).get("host") in self.hosts
        invited = compare_digest(scope["path"][1:].partition("/")[0].encode(errors="replace"), self.token)
        refusal = PlainTextResponse("Open the address that `simcore play` printed.", 403)
        await (self.app if known and invited else refusal)(scope, receive, send_guarded)
