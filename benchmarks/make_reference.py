"""Write reference.json with numpy: python3 benchmarks/make_reference.py"""

import json
import sys
from pathlib import Path

import numpy as np
import peers

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))


def main():
    from agreement import DRAWN_K, MATRICES, REFERENCE

    import scratch_eigen as se

    faces = se.draw_faces().faces
    x = np.array([list(face.image.pixels) for face in faces], dtype=float)
    y = np.array([int(face.person[1:]) for face in faces])
    test = np.array([face.name.endswith("/6.pgm") for face in faces])
    stored = {
        "made_with": f"numpy {np.__version__}",
        "eigenvalues": peers.eigenfaces(x, DRAWN_K)[1].tolist(),
        "matches": peers.nearest(x, y, test, DRAWN_K),
        "spectra": {name: np.linalg.eigvalsh(a)[::-1].tolist() for name, a in MATRICES.items()},
    }
    REFERENCE.write_text(json.dumps(stored) + "\n")


if __name__ == "__main__":
    main()
