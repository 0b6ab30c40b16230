"""Running the application under uvicorn."""

import multiprocessing
import os
import signal
import socket
import sys
import threading

import uvicorn
from fastapi import FastAPI

from ..errors import Unavailable
from .app import create_app
from .settings import Settings

# Worker processes are started afresh, so the settings reach them through the environment.
_HANDOVER = "INDONET_SERVER_SETTINGS"


def run(settings: Settings, host: str, port: int, workers: int, access_log: bool) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            port = trial.getsockname()[1]
    except OSError as error:
        message = (
            f"cannot listen on {host}, port {port}: {error.strerror}; choose another with --host or --port"
        )
        raise Unavailable(message, code="cannot-listen") from error
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}/"
    os.environ[_HANDOVER] = settings.model_copy(
        update={"base_iri": settings.base_iri or address}
    ).model_dump_json()
    print(f"IndoNet answers from {settings.db} at {address}", file=sys.stderr, flush=True)
    uvicorn.run(
        f"{__name__}:handed_over_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        access_log=access_log,
        timeout_graceful_shutdown=5,
    )


def handed_over_app() -> FastAPI:
    if supervisor := multiprocessing.parent_process():
        # uvicorn's workers would outlive a supervisor that is killed, and keep the port.
        def follow() -> None:
            supervisor.join()
            signal.raise_signal(signal.SIGTERM)

        threading.Thread(target=follow, daemon=True).start()
    return create_app(Settings.model_validate_json(os.environ[_HANDOVER]))
