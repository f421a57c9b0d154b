"""A pool's odds in full: its totals, every benchmark, and one more LUC die."""

from tableside.core.model.state import App
from tableside.core.play import forms, words
from tableside.core.play.actions import panel
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools.seat import PoolSeat
from tableside.rules.woin import Pool, PoolResult
from tableside.rules.woin.tables import HIGHEST_TOTAL, MOST_LUCK
from tableside.rules.woin.throws import LUC_MEAN
from tableside.rules.words import percent
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, region

_WIDTH, _TOP, _BASE, _MARGIN = 300, 16, 72, 8
# Totals rarer than this share of the likeliest one would draw no visible bar.
_FAINTEST = 200


@panel
def chart(app: App, form: str) -> Group:
    pool, entry = forms.form_of(app, form, Pool, Adventurer, PoolSeat).setup, forms.shown_roll(app)
    last = entry and words.evaluate(app.games, entry.current)
    rolled = last.result.total if last and isinstance(last.result, PoolResult) else None
    return frame.panel(
        f"Odds for {pool.dice_set}", _totals(pool, rolled), _benchmarks(pool), tall=True
    )


@region
def _totals(pool: Pool, rolled: int | None) -> Element:
    # Exploding dice have no top, but past this the bars are too faint to draw.
    limit = min(4 * pool.size + 6 * pool.luck + 60, HIGHEST_TOTAL)
    weights = pool.totals(limit).weights[:limit]
    peak = max(weights)
    visible = [total for total, weight in enumerate(weights) if weight * _FAINTEST >= peak]
    marks = {"Target": pool.target, "Rolled": rolled}
    marked = {name: total for name, total in marks.items() if total is not None}
    span = [*visible, *marked.values()]
    low, high = min(span), max(span)
    step = (_WIDTH - 2 * _MARGIN) / (high - low + 1)

    def x(total: float) -> float:
        return round(_MARGIN + (total - low + 0.5) * step, 1)

    bars = {"failure": "", "success": ""}
    for total in visible:
        side = "failure" if pool.target and total < pool.ties.needed(pool.target) else "success"
        height = max(weights[total] * (_BASE - _TOP) // peak, 1)
        bars[side] += f"M{x(total - 0.4)} {_BASE}v-{height}H{x(total + 0.4)}v{height}z"
    description = (
        f"Chart of totals. They mostly fall from {visible[0]} to {visible[-1]}, and "
        f"{weights.index(peak)} is the likeliest. "
        + " ".join(f"{name} {total}." for name, total in marked.items())
    )
    return h.svg("#chart", viewBox=f"0 0 {_WIDTH} 100", role="img", aria_label=description)[
        [h.path(class_=side, d=path) for side, path in bars.items() if path],
        [_label(x(total), _BASE + 12, str(total)) for total in {low, weights.index(peak), high}],
        pool.target and h.path(class_="target", d=f"M{x(pool.target)} {_TOP - 3}V{_BASE}"),
        pool.target and _label(x(pool.target), _TOP - 6, f"Target {pool.target}"),
        rolled is not None and h.path(class_="rolled", d=f"M{x(rolled)} {_BASE}l4 7h-8z"),
        rolled is not None and _label(x(rolled), _BASE + 25, f"Rolled {rolled}"),
    ]


def _label(x: float, y: int, words: str) -> Node:
    half = 3 * len(words)
    return h.text(x=str(min(max(x, half), _WIDTH - half)), y=y)[words]


@region
def _benchmarks(pool: Pool) -> Element:
    benchmarks = pool.scale.benchmarks
    chances = [h.li[f"{each} ", h.b[percent(pool.chance(each.number))]] for each in benchmarks]
    return h.div("#benchmarks.stack")[h.p[_one_more_luck(pool)], h.ul(".chances")[chances]]


def _one_more_luck(pool: Pool) -> str:
    if pool.luck == MOST_LUCK:
        return "No more LUC dice can be added."
    if pool.target is None:
        return f"One more LUC die adds {float(LUC_MEAN)} on average."
    now, then = pool.chance(pool.target), pool.but(luck=pool.luck + 1).chance(pool.target)
    return f"One more LUC die takes {percent(now, 1)} to {percent(then, 1)} against {pool.target}."
