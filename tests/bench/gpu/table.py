"""Turns samples into medians, spreads, ratios and verdicts."""

from __future__ import annotations

from collections.abc import Container
from statistics import median, quantiles

from rows import Row

NATIVE = "native"
CUSLEUTH = "cusleuth"

# Seconds for one operation, by tool. The samples of one turn have the same index.
Samples = dict[str, list[float]]


def duration(seconds: float) -> str:
    unit, scale = ("us", 1e6) if seconds < 1e-3 else ("ms", 1e3)
    value = seconds * scale
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {unit}"


def spread(values: list[float]) -> float:
    """Half the distance between the quartiles, as a share of the median."""
    if len(values) < 2:
        return 0
    lower, middle, upper = quantiles(values, method="inclusive")
    return (upper - lower) / 2 / middle


def ratio(samples: Samples, tool: str) -> float:
    """Turn by turn, so that a drift of the machine cancels."""
    return median(ours / native for ours, native in zip(samples[tool], samples[NATIVE]))


def added(samples: Samples, tool: str) -> float:
    return median(ours - native for ours, native in zip(samples[tool], samples[NATIVE]))


def holds(row: Row, samples: Samples) -> bool:
    if CUSLEUTH not in samples:
        return True
    if row.most_added is not None:
        return added(samples, CUSLEUTH) <= row.most_added
    return row.most_ratio is None or ratio(samples, CUSLEUTH) <= row.most_ratio


def cell(row: Row, samples: Samples, tool: str) -> str:
    text = f"{duration(median(samples[tool]))} ±{spread(samples[tool]):.0%}"
    if tool == NATIVE:
        return text
    if row.most_added is not None:
        return f"{text} {added(samples, tool) * 1e3:+.0f} ms"
    times = ratio(samples, tool)
    return f"{text} {times:.{3 if times < 1.1 else 2 if times < 10 else 0}f}x"


def verdict(row: Row, samples: Samples, is_doubted: bool) -> str:
    if CUSLEUTH not in samples or (row.most_added is None and row.most_ratio is None):
        return ""
    limit = f"{row.most_ratio:.2f}x" if row.most_added is None else f"+{row.most_added * 1e3:.0f} ms"
    return f"{limit} {'UNPROVEN' if is_doubted else 'holds' if holds(row, samples) else 'MISSED'}"


def render(results: dict[tuple[Row, str], Samples], tools: list[str], doubted: Container[Row] = ()) -> str:
    lines = [["row", "cudart", *tools, "limit"]]
    for (row, linkage), samples in results.items():
        cells = [cell(row, samples, tool) if samples.get(tool) else "" for tool in tools]
        lines.append([row.name, linkage, *cells, verdict(row, samples, row in doubted)])
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
