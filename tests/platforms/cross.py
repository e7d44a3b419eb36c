"""What the tests of a cross build share. tests/emulators.py sets the scene for them."""
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "program"))
from harness import GORE, ROOT, named  # noqa: E402
from hosts import HostTest  # noqa: E402

CROSS_BUILD = Path(os.environ["GORE_CROSS_BUILD"])
NATIVE_GORE = ROOT / "build" / CROSS_BUILD.name / "gore"
HAS_CONVERTER = os.environ.get("CONVERTER") != "no"

__all__ = ["CROSS_BUILD", "GORE", "HAS_CONVERTER", "NATIVE_GORE", "ROOT", "HostTest", "named"]
