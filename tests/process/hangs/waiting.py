"""What the tests of waits share."""

from pathlib import Path

from harness import PROGRAMS

SOURCES = Path(__file__).parent / "programs"
WAITING = PROGRAMS / "hangs/waiting"


def line_of(text, source="waiting.c"):
    (number,) = [number for number, line in enumerate((SOURCES / source).read_text().splitlines(), 1) if text in line]
    return number


def line_at(record):
    return next(frame["line"] for frame in record["stack"] if frame["file"])


def sites_of(finding):
    return [(site["label"], line_at(site)) for site in finding["sites"]]


def records_in(test, kind, name="findings.json"):
    return [record for record in test.findings(f"{name}.totals") if record["record"] == kind]
