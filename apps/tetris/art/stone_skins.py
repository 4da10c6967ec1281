"""The stone skins, as text art.

A sheet draws the 7-pixel cell, then the 6-pixel one. Left of a bar is the shaded drawing, and
right of it the line art for two shades. Several drawings are shared out from the lightest stone
to the darkest: O, S, L, I, T, Z, J.

    .  clear    0  white    #  black    o  the stone's own shade    x  what stands out on that
    *  shine    +  lit      -  shaded   =  edge
"""

from typing import NamedTuple

from device import Text, _

from .palettes import DEEP, FIRM, FULL, PALE, RICH, Palette


class StoneSkin(NamedTuple):
    name: Text
    sheet: str
    palette: Palette = FULL


_BEVEL = """
    ------= ------= ------= ------= | ######. ######. ######. ######. ######. ######. ######.
    -****+= -****+= -****+= -****+= | #0000#. #000##. #0000#. #0000#. ######. ##000#. ######.
    -*oooo= -*oooo= -*oooo= -*oooo= | #0##0#. #00###. ######. #0####. ##00##. ###00#. ######.
    -*o==o= -*oooo= -*o**o= -*oooo= | #0##0#. #0####. ######. #0####. ##00##. ####0#. ######.
    -*o==o= -*oooo= -*o**o= -*oooo= | #0000#. ######. #0000#. #0####. ######. ######. ######.
    -+oooo= -+oooo= -+oooo= -+oooo= | ######. ######. ######. ######. ######. ######. ######.
    ======= ======= ======= ======= | ....... ....... ....... ....... ....... ....... .......

    -----= -----= -----= -----= | #####. #####. #####. #####. #####. #####. #####.
    -***+= -***+= -***+= -***+= | #000#. #00##. #000#. #000#. #####. ##00#. #####.
    -*ooo= -*ooo= -*ooo= -*ooo= | #0#0#. #0###. #####. #0###. ##0##. ###0#. #####.
    -*o=o= -*ooo= -*o*o= -*ooo= | #000#. #####. #000#. #0###. #####. #####. #####.
    -+ooo= -+ooo= -+ooo= -+ooo= | #####. #####. #####. #####. #####. #####. #####.
    ====== ====== ====== ====== | ...... ...... ...... ...... ...... ...... ......
"""
_FLAT = """
    oooooo. oooooo. oooooo. oooooo. oooooo. oooooo. oooooo.
    oooooo. oooooo. oooooo. oooooo. oooooo. oooooo. oooooo.
    oooooo. oo**oo. oooooo. oo**oo. oooooo. oo**oo. oooooo.
    oooooo. oo**oo. oooooo. oo**oo. oooooo. oo**oo. oooooo.
    oooooo. oooooo. oooooo. oooooo. oooooo. oooooo. oooooo.
    oooooo. oooooo. oooooo. oooooo. oooooo. oooooo. oooooo.
    ....... ....... ....... ....... ....... ....... .......

    ooooo. ooooo. ooooo. ooooo. ooooo. ooooo. ooooo.
    ooooo. ooooo. ooooo. ooooo. ooooo. ooooo. ooooo.
    ooooo. oo*oo. ooooo. oo*oo. ooooo. oo*oo. ooooo.
    ooooo. ooooo. ooooo. ooooo. ooooo. ooooo. ooooo.
    ooooo. ooooo. ooooo. ooooo. ooooo. ooooo. ooooo.
    ...... ...... ...... ...... ...... ...... ......
"""
_MARBLES = """
    ..-==.. | ..###.. ..###.. ..###..
    .-++o=. | .#000#. .#00##. .#####.
    -+0*oo= | #00000# #0000## ##00###
    =+*ooo= | #00000# #0000## ##0####
    =oooo-= | #0000## ##00### #######
    .=o--=. | .#00##. .#####. .#####.
    ..===.. | ..###.. ..###.. ..###..

    .-===. | .####. .####. .####.
    -+++o= | #0000# #000## ##0###
    =+0oo= | #0000# #000## #00###
    =+oo-= | #0000# #00### ######
    =oo--= | #000## ###### ######
    .====. | .####. .####. .####.
"""
_RINGS = """
    ..ooo.. ..ooo.. ..ooo.. ..ooo.. ..ooo.. ..ooo.. ..ooo..
    .ooooo. .o000o. .ooooo. .o000o. .ooooo. .o000o. .ooooo.
    oo000oo o00o00o oo000oo o0ooo0o oo000oo o00o00o oo000oo
    oo000oo o0ooo0o oo0o0oo o0o0o0o oo000oo o0ooo0o oo0o0oo
    oo000oo o00o00o oo000oo o0ooo0o oo000oo o00o00o oo000oo
    .ooooo. .o000o. .ooooo. .o000o. .ooooo. .o000o. .ooooo.
    ..ooo.. ..ooo.. ..ooo.. ..ooo.. ..ooo.. ..ooo.. ..ooo..

    .ooo.. .ooo.. .ooo.. .ooo.. .ooo.. .ooo.. .ooo..
    o000o. oo0oo. o000o. ooooo. o000o. oo0oo. ooooo.
    o000o. o000o. o0o0o. oo0oo. o000o. o000o. oo0oo.
    o000o. oo0oo. o000o. ooooo. o000o. oo0oo. ooooo.
    .ooo.. .ooo.. .ooo.. .ooo.. .ooo.. .ooo.. .ooo..
    ...... ...... ...... ...... ...... ...... ......
"""
_GEMS = """
    .-----. | .#####. .#####.
    -*000+= | ##000## ##000##
    -**0+o= | #0#0#0# #0#0###
    -**+oo= | #00#00# #00####
    -*o--o= | #0###0# #0#####
    -o----= | ####### #######
    .=====. | .#####. .#####.

    .----. | .####. .####.
    -*00+= | #0000# #000##
    -**+o= | #000## #00###
    -*o-o= | #00### #0####
    -o---= | #0#### ######
    .====. | .####. .####.
"""
_STUDS = """
    oooooo- | ####### ######0
    oo**oo= | #00000# ##00##0
    o*oo=o= | #00#00# #0##0#0
    o*oo=o= | #0#0#0# #0##0#0
    oo==-o= | #00#00# ##00##0
    oooooo= | #00000# ######0
    -====== | ####### 0000000

    ooooo- | ###### #####0
    oo*oo= | #0000# ##0##0
    o*o=o= | #0##0# #0#0#0
    oo=-o= | #0##0# ##0##0
    ooooo= | #0000# #####0
    -===== | ###### 000000
"""
_BRICKS = """
    oooooo= | ######0
    oooooo= | ######0
    oooooo= | ######0
    ======= | 0000000
    ooo=ooo | ###0###
    ooo=ooo | ###0###
    ======= | 0000000

    ooooo= | #####0
    ooooo= | #####0
    ====== | 000000
    oo=ooo | ##0###
    oo=ooo | ##0###
    ====== | 000000
"""
_FABRIC = """
    ======= ======= ======= ======= ======= ======= =======
    =ooooo= =ooxoo= =ooooo= =oxoxo= =xoxox= =xooxo= =ooooo=
    =oxoxo= =oxoox= =xxxxx= =oxoxo= =oxoxo= =oxoox= =oxoxo=
    =ooooo= =xooxo= =ooooo= =oxoxo= =xoxox= =ooxoo= =ooxoo=
    =oxoxo= =ooxoo= =xxxxx= =oxoxo= =oxoxo= =xooxo= =oxoxo=
    =ooooo= =oxoox= =ooooo= =oxoxo= =xoxox= =oxoox= =ooooo=
    ======= ======= ======= ======= ======= ======= =======

    ====== ====== ====== ====== ====== ====== ======
    =oooo= =ooxo= =oooo= =xoxo= =xoxo= =oxoo= =oooo=
    =oxoo= =oxoo= =xxxx= =xoxo= =oxox= =ooxo= =oxxo=
    =ooxo= =xoox= =oooo= =xoxo= =xoxo= =xoox= =oxxo=
    =oooo= =ooxo= =xxxx= =xoxo= =oxox= =oxoo= =oooo=
    ====== ====== ====== ====== ====== ====== ======
"""
_DICE = """
    .-----. .-----. .-----. .-----. .-----. .-----. .-----.
    -ooooo= -ooooo= -ooooo= -ooooo= -ooooo= -ooooo= -#####=
    -ooooo= -ooo#o= -ooo#o= -o#o#o= -o#o#o= -o#o#o= -#####=
    -oo#oo= -ooooo= -oo#oo= -ooooo= -oo#oo= -o#o#o= -##0##=
    -ooooo= -o#ooo= -o#ooo= -o#o#o= -o#o#o= -o#o#o= -#####=
    -ooooo= -ooooo= -ooooo= -ooooo= -ooooo= -ooooo= -#####=
    .=====. .=====. .=====. .=====. .=====. .=====. .=====.

    =====. =====. =====. =====. =====. =====. =====.
    =====. ===0=. ===0=. =0=0=. =0=0=. =0=0=. =0=0=.
    ==0==. =====. ==0==. =====. ==0==. =0=0=. =000=.
    =====. =0===. =0===. =0=0=. =0=0=. =0=0=. =0=0=.
    =====. =====. =====. =====. =====. =====. =====.
    ...... ...... ...... ...... ...... ...... ......
"""
_FACES = """
    .oooo.. o....o. .oooo.. oooooo. .oooo.. o.oo.o. .oooo..
    o0oo0o. oooooo. o0oo0o. o0oo0o. oooooo. oooooo. oooooo.
    oooooo. o0oo0o. oooooo. oooooo. o0o0oo. o0oo0o. o0oo0o.
    o0oo0o. oooooo. oo00oo. o0000o. o0o0oo. oooooo. oooooo.
    oo00oo. oo00oo. oo00oo. oooooo. oooooo. o0000o. .oooo..
    .oooo.. .oooo.. .oooo.. oooooo. o.oo.o. .oooo.. .o..o..
    ....... ....... ....... ....... ....... ....... .......

    .ooo.. o...o. .ooo.. ooooo. .ooo.. o.o.o. ooooo.
    o0o0o. ooooo. o0o0o. o0o0o. o0o0o. ooooo. o0o0o.
    ooooo. o0o0o. ooooo. ooooo. o0o0o. o0o0o. ooooo.
    o000o. ooooo. oo0oo. o000o. ooooo. ooooo. .ooo..
    .ooo.. .o0o.. .ooo.. ooooo. o.o.o. .ooo.. .o.o..
    ...... ...... ...... ...... ...... ...... ......
"""
_CHARMS = """
    oooooo= oooooo= oooooo= oooooo= oooooo= oooooo= oooooo=
    oo000o= ooo0oo= oo0o0o= o0o0o0= ooo0oo= ooo0oo= oo000o=
    o0ooo0= oo000o= o00000= o00000= ooo0oo= oo000o= o00ooo=
    o0ooo0= o00000= o00000= o00000= o00000= o00000= o00ooo=
    o0ooo0= oo000o= oo000o= oooooo= ooo0oo= ooo0oo= o00ooo=
    oo000o= ooo0oo= ooo0oo= o00000= ooo0oo= oo000o= oo000o=
    ======= ======= ======= ======= ======= ======= =======

    ooooo= ooooo= ooooo= ooooo= ooooo= ooooo= ooooo=
    oo00o= oo00o= o0oo0= o0oo0= ooo0o= oo00o= oo000=
    o0oo0= o0000= o0000= o0000= oo00o= o0000= o00oo=
    o0oo0= o0000= o0000= ooooo= oo00o= oo00o= o00oo=
    oo00o= oo00o= oo00o= o0000= oo0oo= o0000= oo000=
    ====== ====== ====== ====== ====== ====== ======
"""
_LETTERS = """
    ------= ------= ------= ------= ------= ------= ------=
    -oxxxo= -ooxxo= -oxooo= -oxxxo= -oxxxo= -oxxxo= -oooxo=
    -oxoxo= -oxooo= -oxooo= -ooxoo= -ooxoo= -oooxo= -oooxo=
    -oxoxo= -ooxoo= -oxooo= -ooxoo= -ooxoo= -ooxoo= -oooxo=
    -oxoxo= -oooxo= -oxooo= -ooxoo= -ooxoo= -oxooo= -oxoxo=
    -oxxxo= -oxxoo= -oxxxo= -oxxxo= -ooxoo= -oxxxo= -ooxoo=
    ======= ======= ======= ======= ======= ======= =======

    -----= -----= -----= -----= -----= -----= -----=
    -oxxo= -oxxo= -oxoo= -oxxo= -xxxo= -xxxx= -ooxo=
    -xoox= -oxoo= -oxoo= -oxxo= -oxoo= -ooxo= -ooxo=
    -xoox= -ooxo= -oxoo= -oxxo= -oxoo= -oxoo= -xoxo=
    -oxxo= -oxxo= -oxxx= -oxxo= -oxoo= -xxxx= -oxoo=
    ====== ====== ====== ====== ====== ====== ======
"""

STONE_SKINS = {
    "bevel": StoneSkin(_("Bevel"), _BEVEL, RICH),
    "flat": StoneSkin(_("Flat"), _FLAT, DEEP),
    "marbles": StoneSkin(_("Marbles"), _MARBLES),
    "rings": StoneSkin(_("Rings"), _RINGS, DEEP),
    "gems": StoneSkin(_("Gems"), _GEMS),
    "studs": StoneSkin(_("Studs"), _STUDS, FIRM),
    "bricks": StoneSkin(_("Bricks"), _BRICKS, FIRM),
    "fabric": StoneSkin(_("Fabric"), _FABRIC, PALE),
    "dice": StoneSkin(_("Dice"), _DICE, PALE),
    "faces": StoneSkin(_("Faces"), _FACES, DEEP),
    "charms": StoneSkin(_("Charms"), _CHARMS, DEEP),
    "letters": StoneSkin(_("Letters"), _LETTERS, FIRM),
}
