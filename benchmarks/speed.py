"""Our time and memory: beside the peers', for every command, and as the input grows."""

import shutil
from pathlib import Path
from random import Random
from statistics import median

from measure import ours, peer, spread, table, timings

import scratch_eigen as se
from scratch_eigen.faces import textbook
from scratch_eigen.images.netpbm import encode
from scratch_eigen.images.resample import resize
from scratch_eigen.linalg.matrices import symmetrized


def random_rows(rows, columns):
    random = Random(0)
    return [[random.gauss(0, 1) for _ in range(columns)] for _ in range(rows)]


def saved_rows(path, rows):
    path.write_text("\n".join(",".join(map(repr, row)) for row in rows))
    return path


def few_faces(att, scratch):
    if not (small := scratch / "small").exists():
        faces = se.load_faces(att).faces
        se.save_faces([face for i, face in enumerate(faces[:50]) if i % 10 < 4], small)
    return small


def beside_peers(att, scratch, runs):
    import mpmath

    small, query, a = few_faces(att, scratch), att / "s1/1.pgm", symmetrized(random_rows(120, 120))
    model, theirs = scratch / "att.model", scratch / "att.yml"
    ours("train", att, "-o", model)()
    peer("opencv_train", att, theirs)()
    plain = {
        "scikit-learn": peer("sklearn", att),
        "OpenCV": peer("opencv", att),
        "numpy": peer("numpy", att),
    }
    eigsy = {"mpmath": lambda: mpmath.fp.eigsy(mpmath.fp.matrix(a))}
    contests = {
        "`evaluate` AT&T, k = 100": (ours("evaluate", att), plain),
        "the same, `--folds 10`": (
            ours("evaluate", att, "--folds", 10),
            {
                "scikit-learn": peer("sklearn", att, 10),
                "OpenCV": peer("opencv", att, 10),
                "numpy": peer("numpy", att, 10),
            },
        ),
        "`evaluate`, 5 people × 4": (ours("evaluate", small), {"numpy": peer("numpy", small)}),
        "`identify`, saved model": (
            ours("identify", model, query),
            {"OpenCV": peer("opencv_identify", theirs, query)},
        ),
        "`train` AT&T": (
            ours("train", att, "-o", model, "--force"),
            {"scikit-learn's `evaluate`": plain["scikit-learn"]},
        ),
        "`train --robust`": (
            ours("train", att, "-o", model, "--force", "--robust"),
            {"scikit-learn's `evaluate`": plain["scikit-learn"]},
        ),
        "all pairs, n = 120": (lambda: se.eigen(a), eigsy),
        "the same, Jacobi": (lambda: se.eigen(a, solver="jacobi"), eigsy),
    }

    def rows():
        for work, (job, others) in contests.items():
            own, *rest = timings([job, *others.values()], runs)
            for name, seconds in zip(others, rest):
                yield (
                    work,
                    spread(own),
                    name,
                    spread(seconds),
                    f"{median(own) / median(seconds):.2g}",
                )

    table(["Work", "Ours", "Peer", "Theirs", "Ratio"], rows())
    peaks = {name: job.memory() for name, job in {"ours": ours("evaluate", att), **plain}.items()}
    table(
        ["Memory, `evaluate` AT&T", "Largest process", "Ours ÷ this", "Sum", "Ours ÷ this"],
        [
            (
                name,
                *(
                    cell
                    for mb, own in zip(peak, peaks["ours"])
                    for cell in (f"{mb:.0f} MB", f"{own / mb:.2f}")
                ),
            )
            for name, peak in peaks.items()
        ],
    )


def commands(data, out, size):
    """Each command, with its Python counterpart. `size` is 0 for small inputs and 1 for large."""
    out.mkdir()
    query, model, changed = data / "s1/1.pgm", out / "model", out / "changed"
    face, load = se.read_image(query), lambda: se.load_faces(data)
    se.save_model(se.train(load()), model)
    matrix = saved_rows(out / "matrix", symmetrized(random_rows(*[(10, 10), (300, 300)][size])))
    rows = saved_rows(out / "table", random_rows(*[(150, 4), (10_000, 50)][size]))
    (photo := out / "photo.pgm").write_bytes(
        encode(resize(face, *[(240, 320), (3000, 4000)][size]))
    )
    big = resize(face, *[(92, 112), (920, 1120)][size])
    (plain := out / "plain.pgm").write_text(
        f"P2 {big.width} {big.height} 255 " + " ".join(map(str, big.pixels))
    )

    def on_a_copy(*words):
        return lambda: shutil.copy(model, changed) and ours(*words)()

    def after_removing(*words):
        return lambda: shutil.rmtree(out / "faces", ignore_errors=True) or ours(*words)()

    def scores():
        table = se.read_table(rows).rows
        return se.pca(table).project(table)

    yield "`inspect`", ours("inspect", data), load
    yield "`inspect`, plain PGM", ours("inspect", plain), lambda: se.read_raster(plain)
    yield "`evaluate`", ours("evaluate", data), lambda: se.evaluate(load())
    yield (
        "`evaluate --robust`",
        ours("evaluate", data, "--robust"),
        lambda: se.evaluate(load(), None, se.ROBUST),
    )
    yield (
        "`evaluate --leave-one-out`",
        ours("evaluate", data, "--leave-one-out"),
        lambda: se.evaluate(load(), se.leave_one_out()),
    )
    yield (
        "`eigenfaces --save`",
        after_removing("eigenfaces", model, "--save", out / "faces"),
        lambda: se.load_model(model).eigenfaces(),
    )
    yield (
        "`reconstruct`",
        ours("reconstruct", model, query),
        lambda: se.load_model(model).reconstruct(query),
    )
    yield (
        "`evaluate --neighbours 3 --threshold 2500`",
        ours("evaluate", data, "--neighbours", 3, "--threshold", 2500),
        lambda: se.evaluate(load(), None, se.Options(neighbours=3, threshold=2500)),
    )
    yield (
        "`train`",
        ours("train", data, "-o", changed, "--force"),
        lambda: se.save_model(se.train(load()), changed),
    )
    yield "`identify`", ours("identify", model, query), lambda: se.load_model(model).identify(query)
    yield (
        "`enroll`",
        on_a_copy("enroll", changed, "new", query),
        lambda: se.load_model(model).enroll("new", [query]),
    )
    yield "`forget`", on_a_copy("forget", changed, "s1"), lambda: se.load_model(model).forget("s1")
    yield "`locate`", ours("locate", photo), lambda: se.locate(se.read_image(photo))
    yield "`eig`", ours("eig", matrix), lambda: se.eigen(se.parse_matrix(matrix.read_text()))
    yield "`pca`", ours("pca", rows), scores
    yield "`report`", ours("report", data, "-o", out / "page.html"), lambda: se.report(load())


def every_command(att, scratch, runs, yale_b, photos):
    def rows():
        small = commands(few_faces(att, scratch), scratch / "s", 0)
        large = commands(att, scratch / "l", 1)
        for (name, *first), (_, *second) in zip(small, large):
            yield name, *map(spread, timings(first + second, runs))
        for name, *jobs in unscaled(scratch):
            cells = [spread(seconds) for seconds in timings(jobs, runs)]
            yield name, *cells, *[""] * (4 - len(cells))
        for name, *jobs in on_photos(photos, scratch) if photos else []:
            yield name, "", "", *map(spread, timings(jobs, runs))
        for name, words in largest(yale_b) if yale_b else []:
            yield name, "", "", spread(*timings([ours("evaluate", *words)], runs)), ""

    table(["Command", "Small", "in Python", "Large", "in Python"], rows())


def unscaled(scratch):
    from scratch_eigen.testing import check_solver

    (solver := scratch / "solver.py").write_text("from scratch_eigen import eigen")
    yield (
        "`demo`",
        ours("demo"),
        lambda: textbook.train([f.image for f in se.draw_faces().faces], 20),
    )
    yield "`check`", ours("check", f"{solver}:eigen"), lambda: list(check_solver(se.eigen))
    ours("lab", scratch / "lab", "--solutions")()
    yield "`lab`, all solved", ours("lab", scratch / "lab")


def on_photos(photos, scratch):
    model, photo = scratch / "photos.model", min(photos.glob("*/*.jpg"))
    yield (
        "`train`, Caltech",
        ours("train", photos, "-o", model, "--force"),
        lambda: se.train(se.load_faces(photos)),
    )
    yield (
        "`identify`, a photo",
        ours("identify", model, photo),
        lambda: se.load_model(model).identify(photo),
    )
    yield (
        "`identify --every-face`",
        ours("identify", model, photo, "--every-face"),
        lambda: se.load_model(model).identify_every_face(photo),
    )


def largest(yale_b):
    folder = Path(yale_b).resolve()
    yield "`evaluate`, Yale B", [folder, "--exclude", "*Ambient*"]
    yield "`evaluate --robust`, Yale B", [folder, "--exclude", "*Ambient*", "--robust"]


def growth(scratch, runs):
    def rows():
        for i, (people, size) in enumerate([(10, (92, 112)), (100, (92, 112)), (10, (291, 354))]):
            faces = [
                f._replace(image=resize(f.image, *size)) for f in se.draw_faces(people, 10).faces
            ]
            se.save_faces(faces, folder := scratch / f"growth{i}")
            job = ours("evaluate", folder, "--size", "native")
            yield (
                f"{len(faces):,}",
                f"{size[0] * size[1]:,}",
                spread(*timings([job], runs)),
                *(f"{mb:.0f} MB" for mb in job.memory()),
            )

    table(["`evaluate`: images", "Pixels", "Time", "Largest process", "Sum"], rows())
