"""Builds content/models/weapons/dart.glb, with its origin where the needle meets the skin."""

from pathlib import Path

from build_truck import Solids

if __name__ == "__main__":
    dart = Solids()
    dart.turned("chrome", (0, 0, 0), 2, [(-0.012, 0.0015), (0.02, 0.0015), (0.028, 0.0003)])
    dart.turned("drum", (0, 0, 0), 2, [(-0.085, 0.006), (-0.018, 0.006), (-0.01, 0.002)])
    dart.turned("tail_lamp", (0, 0, 0), 2, [(-0.125, 0.014), (-0.085, 0.004)])
    dart.save(Path(__file__).resolve().parent.parent / "models" / "weapons" / "dart.glb")
