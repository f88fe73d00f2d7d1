#!/usr/bin/env python3
"""Measures how far level of detail changes the picture.

For each view of level_views.tsv, prints the percentage of 8x8 blocks of pixels whose mean colour, in any channel,
differs by more than 16/255 from that at --lod 0. Options that it does not know go to the viewer.
"""

import argparse
import csv
import struct
import subprocess
import zlib
from pathlib import Path

WIDTH, HEIGHT, BLOCK, LIMIT = 640, 360, 8, 16


def paeth(left: int, up: int, corner: int) -> int:
    return min(left, up, corner, key=lambda value: abs(left + up - corner - value))


def read_rows(path: Path) -> list[bytearray]:
    """The rows of a PNG as the viewer writes it: 8-bit RGB, not interlaced."""
    data, packed, at = path.read_bytes(), b"", 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            packed += data[at + 8 : at + 8 + size]
        at += size + 12
    filtered, stride = zlib.decompress(packed), 3 * WIDTH + 1
    rows = [bytearray(stride + 2)]  # A row of zeros above, and a pixel of them on the left.
    for start in range(0, len(filtered), stride):
        method, above, row = filtered[start], rows[-1], bytearray(3) + filtered[start + 1 : start + stride]
        for i in range(3, len(row)):
            left, up = row[i - 3], above[i]
            guess = paeth(left, up, above[i - 3]) if method == 4 else (0, left, up, (left + up) // 2)[method]
            row[i] = (row[i] + guess) & 255
        rows.append(row)
    return [row[3:] for row in rows[1:]]


def block_sums(path: Path) -> list[list[int]]:
    rows = read_rows(path)
    return [
        [sum(sum(row[3 * x + channel : 3 * (x + BLOCK) : 3]) for row in rows[y : y + BLOCK]) for channel in range(3)]
        for y in range(0, HEIGHT, BLOCK)
        for x in range(0, WIDTH, BLOCK)
    ]


def percent_changed(first: Path, second: Path) -> float:
    pairs = list(zip(block_sums(first), block_sums(second)))
    changed = sum(any(abs(a - b) > LIMIT * BLOCK * BLOCK for a, b in zip(*pair)) for pair in pairs)
    return 100 * changed / len(pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("viewer", type=Path, help="a build of chunk-viewer")
    parser.add_argument("worlds", type=Path, help="the folder that holds the worlds that the views name")
    parser.add_argument("pictures", type=Path, help="a folder for the pictures; those already in it are used again")
    parser.add_argument("--only", default="", help="only the views with this in their name")
    args, options = parser.parse_known_args()
    args.pictures.mkdir(parents=True, exist_ok=True)

    def render(view: dict[str, str], lod: str) -> Path:
        out: Path = args.pictures / f"{view['name']}{''.join(options)}-lod{lod}.png"
        world = [] if view["world"] == "built-in" else [args.worlds / view["world"]]
        camera = [f"--{name}={view[name]}" for name in ("radius", "eye", "look-at")]
        if not out.exists():
            picture = [f"--size={WIDTH}x{HEIGHT}", f"--lod={lod}", "--out", out]
            subprocess.run(
                [args.viewer, "render", *world, *camera, *picture, *options], check=True, stdout=subprocess.DEVNULL
            )
        return out

    with Path(__file__).with_name("level_views.tsv").open(newline="") as table:
        for view in csv.DictReader(table, delimiter="\t"):
            if args.only in view["name"]:
                share = percent_changed(render(view, "0"), render(view, view["lod"]))
                print(f"{view['name']:20}{share:6.2f}", flush=True)


if __name__ == "__main__":
    main()
