"""The application: every module of `routes`, under one set of error and size rules."""

import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from .. import __version__, opening
from . import problems, routes
from .body_limit import BodyLimit
from .quick_lookup import QuickLookup
from .settings import Settings


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    app = FastAPI(
        title="IndoNet",
        summary="A multilingual lexical knowledge base for Indian languages",
        version=__version__,
        # The stock documentation pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        responses=problems.RESPONSES,
        lifespan=_lifespan,
    )
    app.state.settings = settings
    app.state.kb = opening.open(settings.db)
    # Routes are tried in order, and most requests are about words.
    for name in sorted(
        (module.name for module in pkgutil.iter_modules(routes.__path__)), key="lexicon".__ne__
    ):
        app.include_router(importlib.import_module(f"{routes.__name__}.{name}").router)
    problems.install(app)
    app.add_middleware(BodyLimit)
    app.add_middleware(QuickLookup, kb=app.state.kb)
    # Any page may read. No credentials are let across, so no other site can write.
    app.add_middleware(
        CORSMiddleware, allow_origins=["*"], allow_methods=["GET", "POST"], expose_headers=["ETag"]
    )
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with app.state.kb:
        yield
