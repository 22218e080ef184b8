"""Are we right, and how fast? The method is in docs/benchmarks.md.

python3 benchmarks/run.py                 against stored results; needs only the package
python3 benchmarks/run.py ATT_FACES       also beside the peers; needs the `bench` extra
"""

import argparse
import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PARTS = ("agreement", "recognition", "peers", "waits", "commands", "growth")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("att", nargs="?", help="the AT&T faces, as a folder or a zip")
    parser.add_argument("--only", choices=PARTS, action="append", help="just this part")
    parser.add_argument("--runs", type=int, default=5, help="of each timing (default: 5)")
    parser.add_argument("--yale-b", help="the cropped Extended Yale B, for the largest timings")
    about = "a folder with att_faces, caltech, yale_a_centered and yale_b"
    parser.add_argument("--data", type=lambda text: Path(text).resolve(), help=about)
    args = parser.parse_args()
    parts = args.only or (PARTS if args.att else ["agreement"])
    if not args.att and {"peers", "waits", "commands"} & set(parts):
        parser.error("that part needs the AT&T faces")
    if not args.data and "recognition" in (args.only or []):
        parser.error("that part needs --data")

    sys.path.insert(0, str(ROOT))
    import agreement
    import speed
    import waits

    import scratch_eigen as se

    compileall.compile_dir(ROOT / "scratch_eigen", quiet=1)  # as installing would, like the peers
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        scratch, att = Path(scratch), None
        if args.att:
            try:
                data = se.load_faces(args.att)
            except se.Error as error:
                sys.exit(f"error: {error}")
            att = scratch / "att"  # the peers cannot read a zip, so all get the same folder
            se.save_faces(
                [f._replace(name=f"{f.person}/{Path(f.name).name}") for f in data.faces], att
            )
        agreed = "agreement" not in parts or agreement.check(att)
        if "recognition" in parts and args.data:
            import recognition

            recognition.tables(args.data)
        photos = args.data and args.data / "caltech"
        if "waits" in parts:
            photo = photos and min(photos.glob("*/*.jpg"))
            waits.beside_the_first_release(att, scratch, args.runs, photo)
            waits.leave_one_out(att, args.runs)
        if "peers" in parts:
            speed.beside_peers(att, scratch, args.runs)
        if "commands" in parts:
            speed.every_command(att, scratch, args.runs, args.yale_b, photos)
        if "growth" in parts:
            speed.growth(scratch, args.runs)
    sys.exit(0 if agreed else "error: a result disagrees")


if __name__ == "__main__":
    main()
