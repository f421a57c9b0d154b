"""Each character's luck, in a chart and a sentence for each size of die."""

from tableside.core.history import findings
from tableside.core.history.fairness import ENOUGH_DICE, Sample, Thrower
from tableside.core.model.screens import Log
from tableside.core.model.state import App
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import hint, row
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part
from tableside.ui.history import log_parts

# A chart's size in its own units, and the room for the counts above and the faces below.
_WIDTH, _HEIGHT, _MARGIN = 300, 84, 14
_MOST_BARS = 20
_MOST_THROWERS = 30
_KEY = (
    "The dashed line is what fair dice give in the long run. Every die counts once, even if it "
    "was undone. About 1 chart in 20 looks unusual by chance alone. None foretells the next die."
)


def screen(app: App) -> Group:
    log, found = app.on_screen(Log), findings.so_far(app)
    throwers = found.answer[:_MOST_THROWERS]
    left_out = len(found.answer) > len(throwers)
    top = frame.section(
        "finding",
        "",
        row(log_parts.character_filter(app)),
        not log.is_answered and log_parts.progress("Counting, newest first", found),
        log_parts.gap(found),
    )
    ending = frame.section(
        "luck-key",
        "",
        left_out and hint(f"These are the first {_MOST_THROWERS}. Choose a character for others."),
        hint(_KEY) if throwers else log.is_answered and hint("No dice have been thrown yet."),
    )
    sections = (_section(number, each) for number, each in enumerate(throwers))
    return frame.page(app, "Luck", top, *sections, ending, back=log_parts.address(log))


def _section(number: int, thrower: Thrower) -> Part:
    name = thrower.name or log_parts.NO_NAME
    # A few throws of a d4 or a d20 would bury the dice that the game is played with.
    most = max(each.size for each in thrower.samples)
    rare = [each for each in thrower.samples if each.size < min(most, ENOUGH_DICE)]
    return frame.section(
        f"luck-{number}",
        name,
        [_figure(each) for each in thrower.samples if each not in rare],
        bool(rare) and h.details[h.summary["Dice thrown less often"], map(_figure, rare)],
    )


def _figure(sample: Sample) -> Element:
    dice = f"{sample.size:,} d{sample.sides} {'entered' if sample.entered else 'rolled'}."
    return h.figure(".luck-chart")[
        sample.sides <= _MOST_BARS and _chart(sample), h.figcaption[h.b[dice], f" {sample}"]
    ]


def _chart(sample: Sample) -> Node:
    counts = {face: sample.counts.get(face, 0) for face in range(1, sample.sides + 1)}
    floor, step = _HEIGHT - _MARGIN, _WIDTH / sample.sides
    scale = (floor - _MARGIN) / max(counts.values())
    bars, labels = [], []
    for face, count in counts.items():
        middle, height = round((face - 0.5) * step), count * scale
        bars.append(f"M{middle - 0.35 * step:.1f} {floor}v-{height:.1f}h{0.7 * step:.1f}V{floor}z")
        labels.append(h.text(x=middle, y=_HEIGHT - 2)[face])
        if count:
            labels.append(h.text(".count", x=middle, y=round(floor - height - 3))[count])
    fair = floor - scale * sample.size / sample.sides
    spoken = ", ".join(f"{face}: {count}" for face, count in counts.items())
    return h.svg(
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=f"Times each face came. {spoken}"
    )[h.path(".bars", d="".join(bars)), h.path(".fair", d=f"M0 {fair:.1f}H{_WIDTH}"), labels]
