"""An image is shown if all of its pixels are there, and refused if not. Pillow is the reference."""

import base64
import io
import random
import re
import struct
import subprocess
import zlib

import numpy
import pytest
from PIL import Image, ImageOps

from harness import Layer, Map, Tileset, assert_same_picture, view_of
from harness.samples import Sample, picture

INVALID, OVER_LIMIT = 2, 4
SIZE = 64, 48
PHOTO = Tileset(16, 16, columns=4, rows=3).sheet().convert("RGB")
END = b"\xff\xd9"


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def cjpeg(*options, input=saved(PHOTO, "PPM")):
    """For the kinds of JPEG that Pillow does not write."""
    return subprocess.run(["cjpeg", *options], input=input, capture_output=True, check=True).stdout


def starts_of(marker, data):
    return [found.start() for found in re.finditer(marker, data)]


def chunk(kind, data, crc=None):
    return (struct.pack(">I", len(data)) + kind + data +
            struct.pack(">I", zlib.crc32(kind + data) if crc is None else crc))


def png(*chunks):
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", *SIZE, 8, 2, 0, 0, 0)
                                        ) + b"".join(chunks)


@pytest.fixture
def client(start):
    return start("--memory-limit", 32, size="%dx%d" % SIZE).client


@pytest.fixture
def path(tmp_path):
    return tmp_path / "picture"


def assert_shown_as(client, path, data, expected):
    path.write_bytes(data)
    assert client.call("load", path=path)["warnings"] == []
    client.look_at(0, 0)
    assert_same_picture(client.screenshot(), view_of(expected.convert("RGBA"), 0, 0, SIZE), 1)


def assert_refused(client, path, data, note=None):
    path.write_bytes(data)
    error = client.refused("load", path=path)
    assert error.code == INVALID and path.name in error.message, note
    return error.message


JPEGS = {
    "baseline": saved(PHOTO, "JPEG"),
    "own tables": saved(PHOTO, "JPEG", optimize=True),
    "progressive": saved(PHOTO, "JPEG", progressive=True),
    "restarts": cjpeg("-restart", "1B"),
    "cmyk": saved(Image.merge("CMYK", [*PHOTO.split(), PHOTO.convert("L")]), "JPEG", subsampling=2),
}
HARMLESS = {
    "no end": lambda data: data[:-2],
    "half an end": lambda data: data[:-1],
    "zeroes for an end": lambda data: data[:-2] + bytes(999),
    "junk for an end": lambda data: data[:-2] + b"\xff\xc4\0\3junk\xff\xd8",
    "junk after the end": lambda data: data + random.Random(1).randbytes(999),
    "a second image": lambda data: data + data[:500],
    "jfif 2": lambda data: data.replace(b"JFIF\0\1", b"JFIF\0\2"),
    "fill bytes": lambda data: data.replace(b"\xff\xdb", b"\xff\xff\xff\xdb", 1),
    "stray bytes, and no end": lambda data: data.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1)[:-2],
    "many segments": lambda data: data[:2] + b"\xff\xe1\0\4ab\xff\xfe\0\2" * 50_000 + data[2:],
}


@pytest.mark.parametrize("kind", JPEGS)
def test_a_jpeg_that_has_all_its_pixels_is_shown(client, path, kind):
    for change in [bytes, *HARMLESS.values()]:
        assert_shown_as(client, path, change(JPEGS[kind]), Image.open(io.BytesIO(JPEGS[kind])))


def test_a_jpeg_may_have_any_sampling_and_coding(client, path, tmp_path):
    (tmp_path / "scans").write_text("0; 1; 2;")
    samplings = ["4x2", "1x4", "3x1", "2x3", "2x2,2x1,1x2", "1x1,2x2,2x2"]
    for options in [*(["-sample", each] for each in samplings), ["-rgb"], ["-arithmetic"],
                    ["-grayscale", "-sample", "2x2"], ["-scans", tmp_path / "scans"]]:
        data = cjpeg(*options)
        assert_shown_as(client, path, data, Image.open(io.BytesIO(data)))


@pytest.mark.parametrize("transform", [2, 7], ids=["ycck", "unknown"])
def test_inks_are_converted_as_the_adobe_segment_says(client, path, transform):
    data = bytearray(JPEGS["cmyk"])
    data[data.index(b"Adobe") + 11] = transform
    assert_shown_as(client, path, data, Image.open(io.BytesIO(data)))


def test_a_flat_jpeg_is_not_taken_for_padding(client, path):
    data = saved(Image.new("L", (512, 512), 128), "JPEG", optimize=True)
    assert data.endswith(bytes(100) + END)
    for whole in data, data[:-2]:
        assert_shown_as(client, path, whole, Image.open(io.BytesIO(data)))


@pytest.mark.parametrize("kind", JPEGS)
def test_a_jpeg_that_is_cut_off_anywhere_is_refused(client, path, kind):
    data = JPEGS[kind].replace(b"\xff\xdb", b"\0\0\xff\xdb", 1)
    for length in [*range(3, len(data) - 2, 41), len(data) - 3]:
        for tail in b"", END:
            assert_refused(client, path, data[:length] + tail, length)
    assert "cut off" in assert_refused(client, path, data[:-100])


@pytest.mark.parametrize("kind", JPEGS)
@pytest.mark.parametrize("tail", [bytes(9999), bytes(9999) + END, b"\xff" * 9999, b" " * 9999],
                         ids=["zeroes", "zeroes and an end", "ones", "spaces"])
def test_a_jpeg_that_is_cut_off_and_padded_is_refused(client, path, kind, tail):
    for share in 0.6, 0.75, 0.9:
        assert_refused(client, path, JPEGS[kind][:int(len(JPEGS[kind]) * share)] + tail, share)


def test_a_jpeg_is_refused_if_padding_stands_for_just_its_last_blocks(client, path):
    data = saved(PHOTO.convert("L"), "JPEG", optimize=True, quality=10)
    for lost in range(14, 40):
        assert_refused(client, path, data[:-lost] + bytes(999), lost)


def test_a_jpeg_that_lacks_a_scan_or_a_restart_interval_is_refused(client, path, tmp_path):
    (tmp_path / "scans").write_text("0; 1; 2;")
    for data in JPEGS["progressive"], cjpeg("-scans", tmp_path / "scans"):
        for start in starts_of(b"\xff\xda", data):
            end = re.compile(b"\xff[\xc4\xda\xd9]").search(data, start + 2).start()
            assert_refused(client, path, data[:start] + data[end:], start)
            assert_refused(client, path, data[:start] + END, start)
    data = JPEGS["restarts"]
    restarts = starts_of(b"\xff[\xd0-\xd7]", data)
    for lost in 1, 2, 8:
        assert_refused(client, path, data[:restarts[1]] + data[restarts[1 + lost]:], lost)
    assert_refused(client, path, cjpeg("-arithmetic")[:-100])


@pytest.mark.parametrize("before", [b"\xff", b"\0\0", b"\xff\xe1\0\6http"],
                         ids=["fill byte", "stray bytes", "other segment"])
def test_exif_is_found_whatever_stands_before_it(client, path, before):
    exif = Image.Exif()
    exif[0x112] = 6
    data = saved(PHOTO, "JPEG", exif=exif)
    assert_shown_as(client, path, data.replace(b"\xff\xe1", before + b"\xff\xe1", 1),
                    ImageOps.exif_transpose(Image.open(io.BytesIO(data))))


ROWS = b"".join(b"\0" + row.tobytes() for row in numpy.asarray(PHOTO))
PACKED, IEND = zlib.compress(ROWS), chunk(b"IEND", b"")
IDAT = chunk(b"IDAT", PACKED)


def test_a_png_that_has_all_its_pixels_is_shown(client, path):
    bomb = chunk(b"zTXt", b"key\0\0" + zlib.compress(bytes(80 << 20), 1))
    for chunks in [
        [chunk(b"tEXt", b"key\0text") * 5000, IDAT, IEND],
        [bomb, chunk(b"prVt", bytes(9 << 20)), IDAT, IEND],
        [chunk(b"tEXt", b"key\0text", crc=1), chunk(b"pHYs", b""), chunk(b"\0\1\2\3", b"?"),
         chunk(b"tRNS", b"\0"), chunk(b"tRNS", bytes(6), crc=1), chunk(b"PLTE", b"?"), IDAT, IEND],
        [chunk(b"IDAT", b""), chunk(b"IDAT", PACKED[:99]), chunk(b"tIME", bytes(7)),
         chunk(b"IDAT", PACKED[99:]), IEND],
        [IDAT], [IDAT[:-2]], [IDAT[:-7]], [IDAT, IEND[:5]], [IDAT, b"junk" * 99],
        [IDAT, IEND, IDAT],
        [chunk(b"IDAT", PACKED, crc=1), IEND],
        [chunk(b"IDAT", PACKED[:-4] + bytes(4)), IEND],
        [chunk(b"IDAT", zlib.compress(ROWS + bytes(99))), IEND],
    ]:
        assert_shown_as(client, path, png(*chunks), PHOTO)


@pytest.mark.parametrize("level", [0, 6])
def test_a_png_that_lacks_pixels_is_refused(client, path, level):
    data = png(chunk(b"IDAT", zlib.compress(ROWS, level)), IEND)
    for length in [*range(4, 60, 3), *range(60, len(data) - 30, 701), len(data) - 30]:
        cut = data[:length]
        for damaged in (cut, cut.ljust(len(data), b"\0"), cut.ljust(len(data) - 14, b"\0"),
                        cut + b"\x55" + data[length + 1:] if length > 60 else cut):
            if damaged != data:
                assert_refused(client, path, damaged, length)
    short = png(chunk(b"IDAT", zlib.compress(ROWS[:-1], level)), IEND)
    assert "cut off" in assert_refused(client, path, short)


def test_a_progressive_jpegs_coefficients_count_against_the_limit(start, path, tmp_path):
    """Its pixels take 15 MiB, and its coefficients 23."""
    daemon, image = start("--memory-limit", 32), Image.new("RGB", (2000, 2000), "teal")
    image.save(path, "JPEG", progressive=True, subsampling=0)
    for method, params in [("load", dict(path=path)), ("panel", dict(id="a", image=path)),
                           ("marker", dict(id="a", at=dict(x=0, y=0), image=path))]:
        error = daemon.client.refused(method, **params)
        assert error.code == OVER_LIMIT and "progressive" in error.message
    image.save(path, "JPEG", subsampling=0)
    daemon.client.call("load", path=path)


def zstd_map(folder, side, window_log):
    """Its one layer is empty. The frame is written by hand, as blocks of repeated zeroes."""
    sizes = [min(4 * side * side - done, 1 << 17) for done in range(0, 4 * side * side, 1 << 17)]
    frame = b"\x28\xb5\x2f\xfd\0" + bytes([window_log - 10 << 3]) + b"".join(
        (size << 3 | 2 | (index == len(sizes))).to_bytes(3, "little") + b"\0"
        for index, size in enumerate(sizes, 1))
    path = Map([Layer([[0]], encoding="zstd")], [Tileset()]).write(folder)
    text = re.sub(' (width|height)="1"', rf' \1="{side}"', path.read_text())
    data = base64.b64encode(frame).decode()
    path.write_text(re.sub(r"(<data.*?>).*</data>", rf"\1 {data}</data>", text, flags=re.DOTALL))
    return path


def test_as_much_of_zstds_window_as_is_used_counts_against_the_limit(client, tmp_path):
    error = client.refused("load", path=zstd_map(tmp_path, 4000, 27))
    assert error.code == OVER_LIMIT and "window" in error.message
    for side, window_log in (4000, 20), (100, 27), (2400, 27), (2400, 27):
        assert client.call("load", path=zstd_map(tmp_path, side, window_log))["cols"] == side


@pytest.mark.parametrize("size", [(1, 1), (3, 2), (1, 700), (100, 37)])
@pytest.mark.parametrize("axes", ["x", "y", "xy"])
def test_a_small_image_repeats_pixel_for_pixel(client, art_folder, size, axes):
    small = PHOTO.resize(size)
    small.save(art_folder / "small.png")
    layer = picture("small.png", offsetx=5, offsety=7, **{f"repeat{axis}": 1 for axis in axes})
    client.call("load", path=Sample(layer).write(art_folder / "sample.tmx"))
    for left, top in (0, 0), (-290, 0), (0, 230), (240, -270):
        y, x = numpy.mgrid[top - 7:top - 7 + SIZE[1], left - 5:left - 5 + SIZE[0]]
        drawn = (("x" in axes) | (x % size[0] == x)) & (("y" in axes) | (y % size[1] == y))
        client.look_at(left, top)
        assert_same_picture(client.screenshot(), Image.fromarray(
            numpy.asarray(small)[y % size[1], x % size[0]] * drawn[..., None]))
