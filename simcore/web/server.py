"""The site over HTTP, on the loopback address."""

import socket
from collections.abc import Callable
from contextlib import suppress
from secrets import token_urlsafe
from threading import Lock
from urllib.parse import parse_qsl

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from simcore.errors import InputError
from simcore.web.guard import Guard
from simcore.web.offer import Form
from simcore.web.site import Site

LOOPBACK = "127.0.0.1"
LARGEST_FORM = 10_000  # bytes


def application(site: Site, token: str, port: int) -> ASGIApp:
    one_at_a_time = Lock()

    def answer(name: str, form: Form) -> Response:
        with one_at_a_time:
            try:
                if name in site.pages:
                    return HTMLResponse(site.pages[name](form))
                site.actions[name](form)
                return RedirectResponse("./", 303)
            except (InputError, OSError) as error:
                if name in ("start", "load"):
                    with suppress(InputError):  # what was filled in stays, if it can be shown
                        return HTMLResponse(site.new_page(form, str(error)), 400)
                return HTMLResponse(site.game_page({}, str(error)), 400)

    async def respond(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > LARGEST_FORM:
                return PlainTextResponse("No form is that large.", 413)
        fields = body.decode(errors="replace") if request.method == "POST" else request.url.query
        return await run_in_threadpool(answer, request.url.path.rpartition("/")[2], dict(parse_qsl(fields)))

    routes = [
        *(Route(f"/{name}", respond, methods=["GET"]) for name in site.pages),
        *(Route(f"/{name}", respond, methods=["POST"]) for name in site.actions),
        Mount("/static", StaticFiles(packages=[("simcore.web", "static")])),
    ]
    return Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token, port)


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
