"""What every request passes through: its visitor's limits, failures as JSON, and safe headers."""

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from boxnight.core.errors import BoxnightError, BusyError, IllegalError, NotFoundError, StoreError
from boxnight.rooms import bugs
from boxnight.store.log import DamagedError
from .callers import Callers
from .metrics import Meter
from .rates import Visitor, Visitors

_UNCOUNTED = ("/healthz", "/static/")  # cheap, and a page asks for dozens of files
_STATUS = {
    NotFoundError: 404,
    IllegalError: 409,
    DamagedError: 410,
    BusyError: 429,
    bugs.BugError: 500,
    StoreError: 503,
}
_STATUS_BY_CODE = {"foreign_origin": 403, "too_slow": 408, "record_too_big": 413}
_CODE_BY_STATUS = {404: "no_such_route", 405: "wrong_method", 413: "request_too_big"}  # aiohttp's
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, callers: Callers, visitors: Visitors, meter: Meter) -> None:
        self._callers = callers
        self._visitors = visitors
        self._meter = meter

    def visitor(self, request: web.Request) -> Visitor:
        return self._visitors.at(self._callers.address(request))

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if not request.path.startswith(_UNCOUNTED):
                self.visitor(request).requests.take()
            if request.method == hdrs.METH_POST:
                self._callers.check_origin(request)
            return await handler(request)
        except web.HTTPClientError as error:
            code = _CODE_BY_STATUS.get(error.status, "bad_request")
            refusal = BoxnightError.of(code, detail=" ".join((error.text or error.reason).split()))
            return web.json_response(refusal.fields(), status=error.status)
        except ConnectionError:
            return web.Response(status=400)  # nobody is there to read it
        except Exception as error:
            return self._refusal(bugs.for_a_player(error, "A request"))

    def _refusal(self, error: BoxnightError) -> web.Response:
        self._meter.refused(error)
        response = web.json_response(error.fields(), status=status_of(error))
        if error.code == "too_fast":
            response.headers[hdrs.RETRY_AFTER] = str(error.values["seconds"])
        return response


def status_of(error: BoxnightError) -> int:
    by_kind = (status for kind, status in _STATUS.items() if isinstance(error, kind))
    return next(by_kind, _STATUS_BY_CODE.get(error.code, 400))


async def add_safe_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers[hdrs.SERVER] = "Boxnight"
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
