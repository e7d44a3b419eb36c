"""The firearms, in millimetres from the middle of the grip."""

from .fittings import bore, grip, notch_sight, post_sight, rail, slots
from .parts import Assembly


def pistol(gun: Assembly) -> None:
    grip(gun, "tan")
    frame = [(-58, 50), (-30, 44), (95, 44), (100, 40), (158, 40), (164, 58), (-46, 58)]
    gun.slab("tan", 29, frame, 2)
    slide = [(-42, 59, 82, 27, 5), (-37, 59, 89, 30, 6), (158, 59, 89, 30, 6), (170, 62, 87, 26, 7)]
    gun.beam("steel", slide, 1.1)
    gun.block("recess", 26, (-40, 160), (57, 60))
    slots(gun, 30.4, range(-31, 4, 7), 2.6, (66, 82), 4)
    slots(gun, 30.4, range(118, 146, 7), 2.6, (66, 82), 4)
    gun.block("recess", 22, (34, 78), (74, 89.2), x=-4.3)
    gun.block("bright", 18, (38, 75), (76, 89.8), 1, x=-5)
    gun.block("polymer", 7, (84, 148), (88, 89.6))
    gun.block("polymer", 30.4, (26, 104), (68, 72))
    gun.turned("bright", [(165, 8), (178, 8), (180, 6.8)], (0, 76, 0))
    bore(gun, 180, 76, 5)
    gun.slab("steel", 7, [(-38, 60), (-38, 76), (-50, 82), (-55, 76), (-46, 69), (-46, 58)], 0.8)
    gun.slab("steel", 34, [(12, 51), (48, 50), (48, 56), (24, 56), (14, 60)], 0.8)
    gun.block("steel", 36, (-36, -14), (53, 58), 1)
    gun.pin("bright", 31, 70, 51)
    gun.block("polymer", 26, (98, 156), (18, 41), 4)
    gun.turned("steel", [(140, 10), (162, 11.5), (166, 10)], (0, 28, 0))
    gun.turned("lens", [(165, 8), (166.4, 8)], (0, 28, 0))
    notch_sight(gun, -33, 89)
    post_sight(gun, 146, (88, 96))


def _reflex_sight(gun: Assembly, z: float, y: float) -> None:
    gun.block("polymer", 30, (z, z + 62), (y, y + 13), 2)
    hood = [(-19, 10), (-19, 38), (-12, 46), (12, 46), (19, 38), (19, 10)]
    hood += [(x * 0.84, 10 + (up - 10) * 0.92) for x, up in hood[::-1]]
    gun.loft("steel", [[(x, y + up, z + end) for x, up in hood] for end in (30, 58)], 0.7)
    gun.block("dot", 1.6, (z + 50, z + 51), (y + 27, y + 28.6))
    gun.pin("worn", 36, z + 16, y + 6, 4.5)


def rifle(gun: Assembly) -> None:
    grip(gun, "polymer")
    gun.slab("steel", 32, [(-50, 46), (94, 46), (94, 16), (168, 24), (172, 68), (-50, 68)])
    gun.beam("steel", [(-54, 68, 96, 30, 8), (-44, 67, 102, 36, 8), (182, 67, 102, 36, 8)], 1.2)
    magazine = [(99, 30), (103, -40), (124, -112), (184, -92), (166, -30), (162, 30)]
    gun.slab("tan", 24, magazine, 3)
    for z in (116, 140):
        gun.slab(
            "polymer", 24.6, [(z, 8), (z + 4, -40), (z + 20, -92), (z + 9, -39), (z + 5, 8)], 0
        )
    gun.beam("tan", [(180, 54, 103, 46, 12), (400, 56, 103, 44, 12), (418, 66, 103, 38, 11)], 2)
    slots(gun, 46.2, range(200, 380, 38), 25, (75, 84), 4)
    rail(gun, (-36, 170), 102)
    rail(gun, (330, 410), 103)
    barrel = [(410, 9), (490, 9), (492, 13), (536, 13), (540, 10)]
    gun.turned("steel", barrel, (0, 82, 0))
    slots(gun, 25.6, range(502, 530, 11), 5, (78.5, 85.5))
    bore(gun, 540, 82, 5)
    gun.turned("polymer", [(-190, 14), (-64, 14), (-64, 17), (-50, 17)], (0, 80, 0))
    gun.beam("tan", [(-255, 58, 99, 40, 12), (-165, 58, 99, 40, 12), (-150, 62, 97, 33, 10)], 1.5)
    gun.slab("tan", 16, [(-160, 62), (-255, -5), (-255, 14), (-186, 62)], 0)
    slots(gun, 40.4, range(-240, -170, 24), 15, (75, 82), 3)
    gun.block("polymer", 40, (-270, -253), (-10, 100), 4)
    gun.block("polymer", 52, (-58, -46), (92, 99), 1.5)
    gun.block("recess", 36.4, (40, 140), (80, 88))
    gun.block("bright", 16, (118, 130), (80.5, 87.5), 1.5, x=24)
    gun.slab("worn", 36, [(-14, 54), (12, 55), (12, 59), (-14, 62)], 0)
    gun.block("red", 32.4, (18, 22), (56, 60))
    for z, y in ((-38, 57), (62, 56), (158, 58)):
        gun.pin("worn", 34, z, y)
    _reflex_sight(gun, 10, 108)
    post_sight(gun, 392, (108, 134))


def shotgun(gun: Assembly) -> None:
    grip(gun, "wood")
    receiver = [(-52, 48, 78, 30, 7), (-18, 44, 102, 40, 9), (170, 42, 102, 40, 9)]
    gun.beam("steel", receiver, 1.4)
    gun.turned("steel", [(168, 14), (565, 13), (567, 16), (597, 16), (600, 14)], (0, 86, 0))
    bore(gun, 600, 86, 10.5)
    gun.turned("steel", [(168, 12), (520, 12), (520, 14), (542, 14), (548, 8)], (0, 55, 0))
    gun.beam("polymer", [(492, 39, 103, 33, 10), (512, 39, 103, 33, 10)], 1.5)
    gun.beam("worn", [(182, 78, 104, 34, 9), (470, 78, 104, 34, 9)], 1)
    slots(gun, 34.4, range(196, 450, 38), 22, (88, 94), 3)
    gun.block("polymer", 8, (-10, 470), (101, 106))
    ribs = [(z + step, r) for z in range(262, 410, 30) for step, r in ((0, 26), (20, 26), (25, 22))]
    gun.turned(
        "wood", [(240, 17), (246, 25), *ribs, (414, 26), (432, 25), (440, 17)], (0, 52, 0), 10
    )
    gun.block("polymer", 8, (36, 140), (54, 90), 1.5, x=22)
    for z in range(62, 120, 25):
        gun.turned("red", [(36, 10), (86, 10)], (32, 0, z), 10, "y")
        gun.turned("brass", [(85, 10.3), (98, 10.8)], (32, 0, z), 10, "y")
        gun.turned("worn", [(97, 3), (98.4, 3)], (32, 0, z), 6, "y")
    gun.block("polymer", 20, (48, 126), (60, 76), 2, x=34)
    gun.block("bright", 2, (60, 135), (72, 90), x=-19.5)
    stock = [(-48, 48, 80, 30, 8), (-120, 38, 74, 34, 10), (-275, -32, 68, 42, 13)]
    gun.beam("wood", stock)
    gun.beam("polymer", [(-46, 46, 81, 33, 8), (-62, 44, 80.5, 34, 8)])
    gun.beam("polymer", [(-165, 19, 75, 41, 11), (-250, -19, 72, 45, 13)], 1.5)
    gun.beam("polymer", [(-275, -34, 70, 44, 13), (-295, -34, 70, 44, 13)], 3)
    for z in (-4, 22):
        gun.pin("bright", 41.5, z, 61)
    notch_sight(gun, -12, 105)
    post_sight(gun, 574, (100, 113))


def _scope(gun: Assembly, y: float) -> None:
    tube = [(-66, 18), (-74, 19), (-74, 22), (-26, 22), (-6, 15), (150, 15), (200, 28), (262, 28)]
    gun.turned("polymer", [*tube, (262, 25), (252, 24)], (0, y, 0), 14)
    gun.turned("lens", [(-70, 6), (-67, 18.5)], (0, y, 0), 14)
    gun.turned("lens", [(253, 24.5), (257, 8)], (0, y, 0), 14)
    gun.turned("worn", [(-36, 23.2), (-26, 23.2)], (0, y, 0), 14)
    for axis in "yx":
        gun.turned(
            "steel", [(0, 16), (21, 14), (22, 15.5), (33, 15.5), (35, 13)], (0, y, 70), 10, axis
        )
    for z in (12, 112):
        gun.beam("steel", [(z, 102, y + 19, 38, 11), (z + 16, 102, y + 19, 38, 11)], 1)
        gun.pin("bright", 44, z + 8, 115, 4)


def sniper_rifle(gun: Assembly) -> None:
    grip(gun, "polymer")
    chassis = [(-56, 46, 80, 38, 6), (190, 42, 82, 46, 8), (450, 56, 84, 40, 9)]
    gun.beam("olive", chassis, 2)
    slots(gun, 44.6, range(236, 340, 40), 26, (64, 72), 4)
    gun.turned("steel", [(-72, 8), (-50, 12), (-46, 18), (186, 18), (196, 14)], (0, 84, 0))
    gun.block("polymer", 20, (-20, 170), (98, 105))
    gun.turned("steel", [(190, 14), (730, 10)], (0, 84, 0))
    gun.beam("steel", [(722, 73, 95, 24, 6), (734, 71, 97, 40, 6), (800, 71, 97, 40, 6)], 1.2)
    slots(gun, 40.4, range(742, 790, 19), 11, (78, 90))
    bore(gun, 800, 84, 5)
    bolt = [(-66, 4), (-62, 9), (-53, 9), (-47, 4), (0, 4)]
    gun.turned("bright", bolt, (0, 88, -28), 8, "x")
    gun.slab("steel", 28, [(96, 46), (98, -6), (176, 4), (178, 46)])
    stock = [(-54, 80), (-54, 48), (-170, 40), (-215, -12), (-290, -18), (-290, 80)]
    gun.slab("olive", 34, stock, 5)
    gun.beam("polymer", [(-250, 70, 102, 40, 10), (-130, 70, 100, 40, 10)], 3)
    gun.block("polymer", 38, (-308, -288), (-24, 86), 4)
    for x in (-16, 16):
        gun.turned("polymer", [(425, 7), (540, 7), (540, 4.5), (600, 4.5)], (x, 48, 0), 6)
    for z in (-30, 60, 190):
        gun.pin("worn", 47 if z > 0 else 41, z, 62, 3)
    _scope(gun, 138)


def cutter(gun: Assembly) -> None:
    grip(gun, "polymer")
    housing = [(-58, 56, 100, 42, 10), (-36, 46, 116, 58, 13), (112, 46, 116, 58, 13)]
    gun.beam("yellow", [*housing, (134, 54, 108, 48, 12)], 1.4)
    gun.beam("polymer", [(-62, 64, 94, 32, 5), (-56, 64, 94, 32, 5)])
    for y in (70, 77, 84):
        gun.block("plasma", 20, (-62.5, -60), (y, y + 4))
    slots(gun, 58.4, range(-26, 20, 16), 8, (62, 100), 14)
    gun.block("polymer", 61, (42, 106), (68, 94), 2)
    gun.block("plasma", 61.6, (48, 100), (78, 84))
    gun.block("steel", 26, (-24, 100), (114, 121), 1.5)
    for z in range(-14, 90, 18):
        gun.block("recess", 18, (z, z + 8), (120, 121.3))
    gun.turned("plasma", [(130, 17), (186, 17)], (0, 81, 0))
    for z in (140, 154, 168):
        gun.turned("copper", [(z, 22), (z + 2, 25), (z + 6, 25), (z + 8, 22)], (0, 81, 0))
    gun.slab("steel", 38, [(182, 40), (200, 6), (222, 6), (222, 156), (200, 156), (182, 122)], 1.5)
    for way in (-1, 1):
        jaw = [(176, 58), (192, 84), (262, 84), (296, 62), (290, 54), (226, 54)]
        gun.slab("yellow", 46, [(z, 81 + way * y) for z, y in jaw], 1.5)
        gun.pin("bright", 50, 212, 81 + way * 69, 5)
        gun.block("plasma", 46.6, (232, 270), (79 + way * 64, 83 + way * 64))
    gun.block("plasma", 6, (220, 250), (26, 136))
    for x in (-11, 11):
        gun.block("polymer", 9, (220, 236), (26, 136), 1.5, x)
    gun.turned("steel", [(96, 9), (100, 14), (172, 14), (186, 8)], (0, 32, 0), 10)
