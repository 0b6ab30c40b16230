"""What similarity needs to know of the hierarchy, counted inside the database."""

from .connection import Connection


def with_parents(db: Connection, concept: str) -> list[tuple[str, str | None, str | None]]:
    """(its part of speech, a parent, the edge's relation); no row unless this is a concept's own id."""
    statement = """SELECT pos, parent, relation FROM concept
        LEFT JOIN edge ON child = id AND secondary = '' WHERE id = ? ORDER BY place"""
    return db.execute(statement, (concept,)).fetchall()


def subtree_size(db: Connection, concept: str) -> int:
    """The concept and all below it, each counted once."""
    statement = """WITH RECURSIVE below (id) AS (
        SELECT ? UNION SELECT child FROM below JOIN edge ON parent = id AND secondary = ''
    ) SELECT count(*) FROM below"""
    return int(db.value(statement, concept))


def extent(db: Connection, pos: str) -> tuple[int, int]:
    """How many concepts a part of speech has, and the most steps from one of them to a root."""
    size, depth = db.execute("SELECT count(*), max(depth) FROM concept WHERE pos = ?", (pos,)).fetchone()
    return size, depth
