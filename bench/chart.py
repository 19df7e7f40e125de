"""Draws speed ratios as bars, in SVG."""

from html import escape

from report import Outcome

WIDTH, LABEL_WIDTH, BAR_WIDTH = 920, 450, 300
TOP, ROW_HEIGHT, MARGIN = 48, 26, 16


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words.replace("`", ""))}</text>'


def draw(outcomes: list[Outcome]) -> str:
    bars = [(outcome.row, outcome.row.peer, outcome.ratio() or 0) for outcome in outcomes]
    unit = BAR_WIDTH / max(1, *(ratio for _, _, ratio in bars))
    bottom = TOP + ROW_HEIGHT * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 2 * MARGIN}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(
            MARGIN, 28, "The speed of recut, as a multiple of its peer's", 'font-size="16" font-weight="bold"'
        ),
    ]
    for place, (row, peer, ratio) in enumerate(bars):
        y = TOP + ROW_HEIGHT * place
        parts += [
            _text(LABEL_WIDTH - 8, y + 17, f"{row.ours.label} {row.input}", 'text-anchor="end"'),
            f'<rect x="{LABEL_WIDTH}" y="{y + 4}" width="{ratio * unit:.1f}" height="18" fill="#3572b0"/>',
            _text(
                LABEL_WIDTH + max(ratio, 1) * unit + 8, y + 17, f"{ratio:.1f}× {peer.label if peer else ''}"
            ),
        ]
    parts += [
        f'<path d="M{LABEL_WIDTH + unit:.1f} {TOP}V{bottom + 4}" stroke="#222" stroke-dasharray="3 3"/>',
        _text(LABEL_WIDTH + unit, bottom + 18, "as fast as the peer", 'text-anchor="middle"'),
        "</svg>\n",
    ]
    return "\n".join(parts)
