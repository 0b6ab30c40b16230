"""Validating an uploaded LMF file."""

import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated

import anyio
from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import UploadFile

from ... import limits, lmf
from ...errors import BadInput
from ...lmf.validation import LISTED_PER_CODE
from ..body_limit import allow_upload
from ..exchange import json

router = APIRouter(tags=["validation"])

_FILE = {"type": "string", "format": "binary"}
_BODY = {
    "required": True,
    "content": {
        "application/xml": {"schema": _FILE},
        "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE}}},
    },
}

# A large file takes a core and a gigabyte, so further ones wait their turn.
_turns = anyio.CapacityLimiter(1)


@router.post("/v1/validate", response_model=lmf.Report, openapi_extra={"requestBody": _BODY})
async def validate(
    request: Request,
    name: Annotated[
        str,
        Query(max_length=255, description="The file's name; an ending such as .gz says how it is packed."),
    ] = "",
    limit: Annotated[
        int, Query(ge=1, le=limits.PAGE.value, description="The most findings to list for each code.")
    ] = LISTED_PER_CODE,
) -> Response:
    """Check an LMF file, sent as the body or as the one file of a form. An invalid file is still a 200."""
    allow_upload(request)
    with tempfile.TemporaryDirectory(prefix="indonet-") as folder:
        if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            async with request.form(max_files=1, max_fields=10) as form:
                upload = next((part for part in form.values() if isinstance(part, UploadFile)), None)
                if upload is None:
                    raise BadInput("the form holds no file")
                name = name or upload.filename or ""
                path = await _save(_chunks(upload), Path(folder), name)
        else:
            path = await _save(request.stream(), Path(folder), name)
        report = await anyio.to_thread.run_sync(
            lambda: lmf.validate(path, listed_per_code=limit, label=name or "the upload"), limiter=_turns
        )
    return json(report)


async def _chunks(upload: UploadFile) -> AsyncIterator[bytes]:
    while chunk := await upload.read(limits.MIB):
        yield chunk


async def _save(chunks: AsyncIterator[bytes], folder: Path, name: str) -> Path:
    """Only the endings of the client's name are used, and only plain ones."""
    endings = [ending for ending in name.split(".")[1:][-2:] if ending.isalnum() and len(ending) < 5]
    path = folder / ".".join(["upload", *endings])
    async with await anyio.open_file(path, "wb") as file:
        async for chunk in chunks:
            await file.write(chunk)
    return path
