"""Charts as files: SVG, PDF, and the data behind them as CSV."""

import re
import warnings
from pathlib import Path

from sigaudit.corpus.user_csv import write_csv
from sigaudit.reports.blocks import Section, Spot
from sigaudit.reports.figures.style import LinkedFigure, house_style

# No dates, so that the same chart gives the same bytes.
_METADATA = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
_NOT_XML = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def save_charts(section: Section, folder: Path) -> dict[str, tuple[Spot, ...]]:
    """Write every chart of a section, and return its spots, by name. With no charts, no folder is made."""
    spots = {}
    with house_style(), warnings.catch_warnings():
        # A label from a paper may be in any script; the CSV has it even when the font does not.
        warnings.filterwarnings("ignore", message="Glyph .* missing from")
        for chart in section.charts():
            folder.mkdir(parents=True, exist_ok=True)
            figure = chart.draw()
            # Left in place, the engine would draw the figure once more for each file.
            if engine := figure.get_layout_engine():
                engine.execute(figure)
                figure.set_layout_engine(None)
            for kind, metadata in _METADATA.items():
                figure.savefig(folder / f"{chart.name}.{kind}", metadata=metadata, dpi=200)
            # Matplotlib copies each label into a comment, even the characters that XML forbids.
            svg = folder / f"{chart.name}.svg"
            svg.write_bytes(_NOT_XML.sub(b"?", svg.read_bytes()))
            write_csv(chart.data, folder / f"{chart.name}.csv")
            spots[chart.name] = figure.spots() if isinstance(figure, LinkedFigure) else ()
    return spots
