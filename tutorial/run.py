"""Run the chapters, and write them out with fresh output and figures.

python tutorial/run.py                               redraw the tutorial in place
python tutorial/run.py --picture FILE --output DIR   repeat it on your own picture
"""

import argparse
import io
import os
import re
from contextlib import redirect_stdout
from pathlib import Path

import matplotlib.pyplot as plt
from PIL import Image

HERE = Path(__file__).parent
CHAPTERS = sorted(HERE.glob("[0-9]-*.md"))
CELL = re.compile(
    r"```python\n(?P<code>.*?)```\n"
    r"(?:\n```text\n.*?```\n)?"
    r"(?P<link>\n!\[[^\]]*\]\((?P<figure>[^)]*)\)\n)?",
    re.DOTALL,
)


def save(path: Path, namespace: dict) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".gif":
        namespace["animation"].save(path, writer="pillow", dpi=80)
    else:
        plt.savefig(drawn := io.BytesIO(), dpi=96)
        Image.open(drawn).convert("RGB").save(path, optimize=True)


def executed(chapter: Path, folder: Path | None = None) -> str:
    """The chapter's text with what each cell prints. Figures go to the folder, if there is one."""
    namespace: dict = {}
    plt.switch_backend("agg")

    def run(cell: re.Match) -> str:
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(cell["code"], chapter.name, "exec"), namespace)
        if len(plt.get_fignums()) != bool(cell["figure"]):
            raise ValueError(f"{chapter.name}: a cell's figures and links differ:\n{cell['code']}")
        if cell["figure"] and folder:
            save(folder / cell["figure"], namespace)
        elif cell["figure"]:
            plt.gcf().canvas.draw()
        plt.close("all")
        output = f"\n```text\n{printed.getvalue()}```\n" if printed.getvalue() else ""
        return f"```python\n{cell['code']}```\n{output}{cell['link'] or ''}"

    return CELL.sub(run, chapter.read_text(encoding="utf-8"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("chapters", nargs="*", metavar="N", help="chapter numbers (default all)")
    parser.add_argument("--picture", help="in place of the sample camera; best at about 256 by 256")
    parser.add_argument("--output", type=Path, metavar="DIR", help="needed with --picture")
    args = parser.parse_args()
    if args.picture and not args.output:
        parser.error("--picture needs --output, so that the tutorial itself stays as it is")
    os.environ["MRFSEG_PICTURE"] = args.picture or "camera"
    folder = args.output or HERE
    for chapter in CHAPTERS:
        if not args.chapters or chapter.name[0] in args.chapters:
            try:
                text = executed(chapter, folder)
            except (OSError, ValueError) as error:
                parser.exit(2, f"{error}\n")
            folder.mkdir(parents=True, exist_ok=True)
            (folder / chapter.name).write_text(text, encoding="utf-8", newline="\n")
            print(folder / chapter.name)
