"""An evaluation as SVG: precision and recall against rank."""

from bisect import bisect_right
from collections.abc import Iterator
from math import log

from .evaluation import Evaluation

_WIDTH, _HEIGHT, _LEFT, _TOP = 560, 300, 56, 44
_POINTS = 400


def plot(evaluation: Evaluation) -> str:
    """Rank is on a logarithmic axis, since the top of a list is what people read."""
    last = max(evaluation.candidates, 2)
    ranks = sorted({min(round(last ** (step / _POINTS)), last) for step in range(_POINTS + 1)})
    title = f"Average precision {evaluation.average_precision:.3f}; {evaluation.gold:,} gold expressions"

    def x(rank: float) -> float:
        return _LEFT + _WIDTH * log(rank) / log(last)

    def curve(name: str, colour: str, dashes: str, place: int, shares: list[float]) -> Iterator[str]:
        points = " ".join(f"{x(rank):.1f},{_y(share):.1f}" for rank, share in zip(ranks, shares, strict=True))
        style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        yield f'<polyline id="{name}" points="{points}" {style}/>'
        yield f'<path d="M{place} 20h24" {style}/><text x="{place + 30}" y="24">{name}</text>'

    right = [bisect_right(evaluation.hits, rank) for rank in ranks]
    size = _LEFT + _WIDTH + 24, _TOP + _HEIGHT + 48
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" role="img" '
        'font-family="sans-serif" font-size="12">',
        f'<title>{title}</title><rect width="100%" height="100%" fill="white"/>',
        f'<text x="{_LEFT}" y="24" font-weight="bold">{title}</text>',
        *(
            f'<path d="M{_LEFT} {_y(share)}h{_WIDTH}" stroke="#ddd"/>'
            f'<text x="{_LEFT - 8}" y="{_y(share) + 4}" text-anchor="end">{share:.0%}</text>'
            for share in (0, 0.25, 0.5, 0.75, 1)
        ),
        *(
            f'<path d="M{x(rank):.1f} {_TOP}v{_HEIGHT}" stroke="#ddd"/>'
            f'<text x="{x(rank):.1f}" y="{_y(0) + 18}" text-anchor="middle">{rank:,}</text>'
            for power in range(len(str(last)))
            for rank in (10**power, 3 * 10**power)
            if rank <= last
        ),
        f'<text x="{_LEFT + _WIDTH / 2}" y="{_y(0) + 38}" text-anchor="middle">rank</text>',
        *curve("precision", "#0072b2", "none", 440, [n / rank for n, rank in zip(right, ranks, strict=True)]),
        *curve("recall", "#d55e00", "6 3", 545, [n / max(evaluation.gold, 1) for n in right]),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _y(share: float) -> float:
    return _TOP + _HEIGHT * (1 - share)
