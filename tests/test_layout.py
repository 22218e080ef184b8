import re
import subprocess
import sys

from helpers import ROOT


def test_the_main_job_needs_only_the_standard_library(folder):
    script = f"""if True:
        import sys
        before = set(sys.modules)
        import scratch_eigen as se
        from scratch_eigen.cli.main import main
        [getattr(se, name) for name in se.__all__]
        assert main(["demo"]) == main(["evaluate", {str(folder)!r}]) == 0
        ours = sys.stdlib_module_names | {{"scratch_eigen", "__mp_main__"}}
        sys.exit(str({{name.split(".")[0] for name in set(sys.modules) - before}} - ours))"""
    assert (
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT
        ).stderr
        == "set()\n"
    )


def test_imports_point_only_down():
    layers = [
        "cli",
        "lab",
        "show",
        "testing",
        "faces",
        "datasets",
        "locator",
        "tables",
        "images",
        "stats",
        "linalg",
    ]
    barred = {
        "testing": {"faces", "datasets", "locator", "tables", "images"},
        "images": {"stats", "linalg"},
    }
    for i, layer in enumerate(layers):
        text = "".join(
            path.read_text("utf-8") for path in (ROOT / "scratch_eigen" / layer).rglob("*.py")
        )
        assert not set(re.findall(r"from scratch_eigen\.(\w+)", text)) & {
            *layers[:i],
            *barred.get(layer, ()),
        }


def imported_by(folder):
    paths = (ROOT / "scratch_eigen" / folder).rglob("*.py")
    return "".join(
        re.findall(r"from scratch_eigen\S* import .*", "".join(p.read_text("utf-8") for p in paths))
    )


def test_the_maths_knows_nothing_of_processes_and_show_trains_nothing():
    assert "work" not in imported_by("linalg") + imported_by("stats")
    assert not re.search(r"\b(train|Trainer|calibrate|evaluate|hold_out)\b", imported_by("show"))
