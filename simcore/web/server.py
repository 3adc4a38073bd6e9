"""The site over HTTP on the loopback address, who may talk to it, and what its pages may load."""

import socket
from collections.abc import Callable
from secrets import compare_digest, token_urlsafe
from threading import Lock
from urllib.parse import parse_qsl

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from simcore.errors import InputError
from simcore.web.site import ACTIONS, PAGES, Site
from simcore.web.table_form import Form

LOOPBACK = "127.0.0.1"
LARGEST_FORM = 10_000  # bytes
HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def application(site: Site, token: str, port: int) -> ASGIApp:
    """The token is the first part of every path. In a cookie, it would go to every other port of this machine too."""
    hosts = {f"{host}:{port}".removesuffix(":80") for host in (LOOPBACK, "localhost")}
    one_at_a_time = Lock()

    async def guard(request: Request, call_next: RequestResponseEndpoint) -> Response:
        given = request.scope["path"][1:].partition("/")[0].encode(errors="replace")
        is_allowed = request.headers.get("host") in hosts and compare_digest(given, token.encode())
        refusal = PlainTextResponse("Open the address that `simcore play` printed.", 403)
        response = await call_next(request) if is_allowed else refusal
        response.headers.update(HEADERS)
        return response

    def answer(name: str, form: Form) -> Response:
        with one_at_a_time:
            try:
                if name in PAGES:
                    return HTMLResponse(getattr(site, PAGES[name])(form))
                return RedirectResponse(getattr(site, name)(form) or "./", 303)
            except (InputError, OSError) as error:
                return HTMLResponse(site.error_page(name, form, str(error)), 400)

    async def respond(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > LARGEST_FORM:
                return PlainTextResponse("No form is that large.", 413)
        fields = body.decode(errors="replace") if request.method == "POST" else request.url.query
        return await run_in_threadpool(answer, request.url.path.rpartition("/")[2], dict(parse_qsl(fields)))

    routes = [
        *(Route(f"/{name}", respond, methods=["GET"]) for name in PAGES),
        *(Route(f"/{name}", respond, methods=["POST"]) for name in ACTIONS),
        Mount("/static", StaticFiles(packages=[("simcore.web", "static")])),
    ]
    return BaseHTTPMiddleware(Starlette(routes=[Mount(f"/{token}", routes=routes)]), guard)


def serve(site: Site, port: int, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C. Port 0 is any free one. `announce` is given the page's address."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on port {port}: {error}. Choose another --port, or leave it out.") from None
    with listener:
        token, port = token_urlsafe(24), listener.getsockname()[1]
        app = application(site, token, port)
        config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=1)
        announce(f"http://{LOOPBACK}:{port}/{token}/")
        uvicorn.Server(config).run([listener])
