"""Names that both the library and the command's help need."""

from pathlib import Path

ENGINES = "vectorized", "reference"
STAGES = {"start": "start", "relaxed": "relaxed", "result": "labels"}  # and their attributes
SAMPLES = {path.stem: path for path in sorted(Path(__file__).with_name("samples").glob("*.png"))}
