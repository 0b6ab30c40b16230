"""Building the store of a load before the load shows, so that a server's SPARQL never has to wait for it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ...errors import IndoNetError
from ...knowledge_base import KnowledgeBase
from . import child
from .stores import State, Stores


@contextmanager
def built_ahead(live: Path, draft: Path, tell: Callable[[str], None]) -> Iterator[None]:
    """The block makes `draft` the content of `live`. Only the base IRIs that are being queried get a store."""
    with KnowledgeBase(live) as kb, ExitStack() as held:
        ready: list[tuple[Stores, Path, State]] = []
        # Failing here, as on a full disk, must not cost the load: the next query tries again, and says why.
        with suppress(IndoNetError, OSError):
            if bases := Stores(kb, "").bases_in_use():
                # A server that misses its store in the last moment waits here, and does not build another.
                held.enter_context(Stores(kb, "").building())
            for base in bases:
                stores = Stores(kb, base)
                with KnowledgeBase(draft) as coming:
                    if stores.usable(coming):
                        continue
                    state = State.of(coming)
                tell("Building the server's SPARQL store")
                with ExitStack() as attempt:
                    path = attempt.enter_context(stores.scratch())
                    if child.succeeds("builder", draft, base, path):
                        held.enter_context(attempt.pop_all())
                        ready.append((stores, path, state))
        yield
        with suppress(IndoNetError, OSError):
            for stores, path, state in ready:
                stores.publish(path, state)
