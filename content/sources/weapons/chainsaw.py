"""A chainsaw, in millimetres from the middle of its rear handle."""

import numpy as np

from .parts import Assembly

BAR_START, BAR_END = 300, 790  # z of the middle of each rounded end
BAR_MIDDLE, BAR_RADIUS = 10, 36
TOOTH_PITCH = 26


def _bar(saw: Assembly) -> None:
    def outline(radius: float) -> list[tuple[float, float]]:
        turns = np.linspace(-np.pi / 2, np.pi / 2, 7)
        nose = [(BAR_END + radius * np.cos(t), BAR_MIDDLE + radius * np.sin(t)) for t in turns]
        return [(BAR_START, BAR_MIDDLE - radius - 8), *nose, (BAR_START, BAR_MIDDLE + radius + 8)]

    saw.slab("bright", 8, outline(BAR_RADIUS - 6), 0)
    chain = np.array(outline(BAR_RADIUS))
    saw.slab("steel", 5, chain.tolist(), 0)
    lengths = np.r_[0, np.cumsum(np.linalg.norm(np.diff(chain, axis=0), axis=1))]
    for number, start in enumerate(np.arange(20, lengths[-1] - 20, TOOTH_PITCH)):
        back, front = (
            np.array([np.interp(at, lengths, axis) for axis in chain.T])
            for at in (start, start + 15)
        )
        outward = (front - back)[::-1] * (1, -1) * 0.6
        saw.slab("blade", 5, [back, front, front + outward], 0, 2 if number % 2 else -2)
    for z in (400, BAR_END - 4):
        saw.pin("recess", 9, z, BAR_MIDDLE, 7)


def chainsaw(saw: Assembly) -> None:
    _bar(saw)
    saw.slab("polymer", 31, [(-34, -66), (12, -68), (24, 58), (-30, 52)], 6)
    saw.slab("polymer", 34, [(-36, -84), (120, -84), (120, -66), (-36, -64)], 4)
    saw.slab("polymer", 34, [(-32, 50), (120, 62), (120, 90), (-10, 74)], 5)
    saw.slab("red", 7, [(45, 58), (45, 36), (58, 20), (53, 38), (55, 58)], 0)
    housing = [(100, -70, 70, 80, 18), (125, -86, 104, 124, 26), (270, -86, 104, 124, 26)]
    saw.beam("yellow", [*housing, (335, -70, 60, 100, 22)], 1.5)
    saw.block("polymer", 128, (130, 310), (-92, -56), 5)
    saw.block("polymer", 84, (128, 215), (96, 122), 8)
    saw.turned("polymer", [(-70, 40), (-62, 54), (62, 54), (70, 40)], (0, 12, 205), 14, "x")
    saw.turned("worn", [(-73, 14), (73, 14)], (0, 12, 205), 10, "x")
    for z in range(134, 208, 12):
        saw.block("recess", 60, (z, z + 5), (118, 122.5))
    for x in (-82, 82):
        saw.slab("polymer", 18, [(232, -70), (256, -70), (272, 172), (248, 172)], 5, x)
    saw.turned("polymer", [(-91, 14), (91, 14)], (0, 170, 260), 10, "x")
    saw.slab("polymer", 110, [(305, 70), (318, 66), (352, 150), (344, 154)], 2)
    for y in (-56, -36):
        saw.slab("worn", 4, [(330, y - 9), (368, y), (330, y + 9)], 0, 14)
