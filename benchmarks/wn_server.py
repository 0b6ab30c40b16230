"""`wn` behind FastAPI, answering lookups and translations: the peer of the REST benchmark."""

import argparse
from typing import Annotated

import uvicorn
import wn
from fastapi import FastAPI, Query


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("--port", type=int)
    options = parser.parse_args()
    wn.config.data_directory = options.folder
    wordnets = {lang: wn.Wordnet(lang=lang, expand="") for lang in ("en", "hi")}
    app = FastAPI()

    @app.get("/health")
    async def health() -> str:
        return "ok"

    @app.get("/v1/lookup")
    async def lookup(q: str, lang: str):
        synsets = wordnets[lang].synsets(q)
        return {
            "results": [
                {"id": s.id, "pos": s.pos, "lemmas": s.lemmas(), "gloss": s.definition()} for s in synsets
            ]
        }

    @app.get("/v1/translate")
    async def translate(q: str, to: str, source: Annotated[str, Query(alias="from")]):
        found = [other for synset in wordnets[source].synsets(q) for other in synset.translate(lang=to)]
        return {"results": [{"id": s.id, "lemmas": s.lemmas()} for s in found]}

    uvicorn.run(app, port=options.port, log_level="warning")


if __name__ == "__main__":
    main()
