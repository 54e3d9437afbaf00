"""Files as people, their editors and their systems really save and name them."""

import codecs
import io
import json
import unicodedata

import pytest
from PIL import Image, PngImagePlugin

from harness import Tileset, assert_same_picture, rasterize, view_of

SHEET = Tileset(16, 16, columns=2, rows=1).sheet()
LABEL = "Café – 5 €"
FILES = {
    "map.tmx": """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="{tileset}"/>
 <layer name="ground" width="2" height="1">
  <data encoding="csv">
1,2
</data>
 </layer>
 <objectgroup name="places">
  <object id="1" template="{template}" x="0" y="0"/>
 </objectgroup>
</map>
""",
    "set.tsx": """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="set" tilewidth="16" tileheight="16">
 <image source="{image}"/>
</tileset>
""",
    "shop.tx": f"""<?xml version="1.0" encoding="UTF-8"?>
<template>
 <object name="{LABEL}" width="8" height="8">
  <properties>
   <property name="note">two
lines</property>
  </properties>
 </object>
</template>
""",
}
JSON_FILES = {
    "map.tmj": dict(
        orientation="orthogonal", width=2, height=1, tilewidth=16, tileheight=16,
        tilesets=[dict(firstgid=1, source="set.tsj")],
        layers=[dict(type="tilelayer", name="ground", width=2, height=1, data=[1, 2]),
                dict(type="objectgroup", objects=[dict(id=1, template="shop.tj", x=0, y=0)])]),
    "set.tsj": dict(name="set", tilewidth=16, tileheight=16, image="sheet.png"),
    "shop.tj": dict(type="template", object=dict(
        name=LABEL, width=8, height=8,
        properties=[dict(name="note", type="string", value="two\nlines")])),
}


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def encoded(image, format="PNG", **options):
    image.save(buffer := io.BytesIO(), format, **options)
    return buffer.getvalue()


@pytest.fixture
def client(start):
    return start(size="32x16").client


@pytest.fixture
def write(tmp_path):
    """Writes a map, its tileset, template and sheet. `places` moves them; `names` are as cited."""
    def write_files(save=str.encode, places={}, **names):
        names = dict(tileset="set.tsx", template="shop.tx", image="sheet.png") | names
        texts = {name: text.format(**names) for name, text in FILES.items()}
        texts |= {name: json.dumps(value, indent=1, ensure_ascii=False)
                  for name, value in JSON_FILES.items()}
        for name, text in texts.items():
            put(tmp_path / places.get(name, name), save(text))
        put(tmp_path / places.get("sheet.png", "sheet.png"), encoded(SHEET))
        return tmp_path / places.get("map.tmx", "map.tmx")

    return write_files


def assert_read_in_full(client, path):
    assert client.call("load", path=path)["warnings"] == []
    assert_same_picture(client.screenshot(), SHEET)
    [shop] = client.call("objects")["objects"]
    assert (shop["name"], shop["properties"]) == (LABEL, {"note": "two\nlines"})


def declaring(name, codec, errors="strict", mark=b""):
    return lambda text: mark + text.replace("UTF-8", name).encode(codec, errors)


ANY_SYNTAX = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "tabs": lambda text: text.replace("\n ", "\n\t").encode(),
}
XML_ONLY = {
    "utf-16le": declaring("UTF-16", "utf-16-le", mark=codecs.BOM_UTF16_LE),
    "utf-16be": declaring("UTF-16", "utf-16-be", mark=codecs.BOM_UTF16_BE),
    "latin-1": declaring("ISO-8859-1", "latin-1", "xmlcharrefreplace"),
    "no declaration": lambda text: text.partition("\n")[2].encode(),
    "single quotes": lambda text: text.replace('"', "'").encode(),
    "comment": lambda text: text.replace("?>", "?>\n<!-- ground floor -->").encode(),
    "doctype": lambda text: text.replace("?>", '?><!DOCTYPE map SYSTEM "map.dtd">').encode(),
}


@pytest.mark.parametrize("form", [*ANY_SYNTAX, *XML_ONLY])
def test_xml_reads_the_same_however_it_was_saved(client, write, form):
    assert_read_in_full(client, write((ANY_SYNTAX | XML_ONLY)[form]))


@pytest.mark.parametrize("form", ANY_SYNTAX)
def test_json_reads_the_same_however_it_was_saved(client, write, form):
    assert_read_in_full(client, write(ANY_SYNTAX[form]).with_suffix(".tmj"))


@pytest.mark.parametrize("save, cause", [
    (lambda text: f"\n// ground floor\n{text}".encode(), "map.tmj:2: not valid XML or JSON"),
    (lambda text: f"```json\n{text}\n```".encode(), "begin with < or {"),
    (lambda text: text.encode("utf-16"), "map.tmj:1: JSON in UTF-16; save it as UTF-8"),
    (lambda text: text.replace('"height": 1,', '"height": 1,,').encode(),
     "map.tmj:4: not valid JSON"),
    (lambda text: text.encode("cp1252"), "shop.tj:4: not valid JSON"),
    (lambda text: b"", "map.tmj:1: the file ends too soon"),
], ids=["comment", "fence", "utf-16", "comma", "cp1252", "empty"])
def test_what_is_not_json_is_refused_with_its_place_and_cause(client, write, save, cause):
    assert cause in client.refused("load", path=write(save).with_suffix(".tmj")).message


def test_content_tells_the_syntax_whatever_the_name(client, write):
    assert_read_in_full(client, write(places={"map.tmx": "MAP.JSON", "set.tsx": "set.xml",
                                              "sheet.png": "sheet.jpg"},
                                      tileset="set.xml", image="sheet.jpg"))


@pytest.mark.parametrize("on_disk, cited", [
    ("art/floor/a", "art\\floor\\a"),
    ("art/a", ".\\art\\..\\art/a"),
    ("my art/first floor (2) ", "my art/first floor (2) "),
    ("Größe/地図 é", "Größe/地図 é"),
    ("50% & #1/a%20b", "50% &amp; #1/a%20b"),
    ("Art/Floor", "aRT\\FLOOR"),
    ("ÉTAGE/Карта", "étage/карта"),
    (unicodedata.normalize("NFD", "Étage/é"), "Étage/é"),
    ("Étage/é", unicodedata.normalize("NFD", "Étage/é")),
], ids=["backslashes", "dots", "spaces", "non-ascii", "signs", "case", "non-ascii case",
        "accents apart on disk", "accents apart in the file"])
def test_files_are_found_by_the_names_that_other_systems_give(client, write, on_disk, cited):
    beside = cited.replace("\\", "/").rpartition("/")[2]
    places = {name: f"{on_disk}.{name.partition('.')[2]}"
              for name in ("set.tsx", "shop.tx", "sheet.png")}
    assert_read_in_full(client, write(places=places, tileset=f"{cited}.tsx",
                                      template=f"{cited}.tx", image=f"{beside}.png"))


def test_the_maps_own_folder_may_have_any_name(client, write):
    folder = "a\\b é %s/"
    assert_read_in_full(client, write(places={name: folder + name
                                              for name in [*FILES, "sheet.png"]}))


def test_an_absolute_path_may_differ_in_case(client, write, tmp_path):
    assert_read_in_full(client, write(image=tmp_path / "SHEET.PNG"))


def test_the_exact_name_wins_over_one_in_another_case(client, write, tmp_path):
    put(tmp_path / "Sheet.png", encoded(SHEET.rotate(180)))
    assert_read_in_full(client, write())


def test_two_files_that_match_but_for_case_are_an_error_that_names_both(client, write, tmp_path):
    put(tmp_path / "Sheet.png", encoded(SHEET))
    error = client.refused("load", path=write(image="SHEET.png"))
    assert error.code == 1
    assert all(part in error.message for part in ("set.tsx:3", "Sheet.png", "sheet.png", "case"))


@pytest.mark.parametrize("cited, cause", [("art\\gone.png", "art/gone.png: No such file"),
                                          ("C:\\Users\\me\\sheet.png", "on a Windows drive")])
def test_a_file_that_is_not_there_is_named(client, write, cited, cause):
    error = client.refused("load", path=write(image=cited))
    assert error.code == 1 and cause in error.message


def test_a_tint_without_its_hash_is_left_out_with_a_warning(client, write):
    path = write(lambda text: text.replace("<layer", '<layer tintcolor="123456"').encode())
    [warning] = client.call("load", path=path)["warnings"]
    assert "tintcolor" in warning
    assert_same_picture(client.screenshot(), SHEET)


def png_with(chunk, content):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(chunk, content)
    return encoded(SHEET, pnginfo=chunks)


JPEG = encoded(SHEET.convert("RGB"), "JPEG")
IMAGES = {
    "png with a broken profile": png_with(b"iCCP", b"sRGB\0\0not deflated"),
    "png with gamma": png_with(b"gAMA", (100000).to_bytes(4, "big")),
    "png with a tail": encoded(SHEET) + b"\r\n",
    "progressive jpeg": encoded(SHEET.convert("RGB"), "JPEG", progressive=True),
    "grey jpeg": encoded(SHEET.convert("L"), "JPEG"),
    "cmyk jpeg": encoded(Image.merge("CMYK", [*SHEET.split()[:3], SHEET.convert("L")]), "JPEG"),
    "jpeg with a tail": JPEG + bytes(100),
    "jpeg with stray bytes in its header": JPEG.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1),
    "jpeg with stray bytes at its end": JPEG[:-2] + bytes(40) + JPEG[-2:],
}


@pytest.mark.parametrize("kind", IMAGES)
def test_images_are_read_as_cameras_and_print_shops_save_them(client, write, tmp_path, kind):
    put(tmp_path / "picture", IMAGES[kind])
    client.call("load", path=write(image="picture"))
    expected = SHEET if "png" in kind else Image.open(tmp_path / "picture").convert("RGBA")
    assert_same_picture(client.screenshot(), view_of(expected, 0, 0, SHEET.size), 1)


def test_a_jpeg_that_is_cut_short_is_refused(client, write, tmp_path):
    put(tmp_path / "picture", JPEG[:-60])
    assert "picture: unusable JPEG" in client.refused("load", path=write(image="picture")).message


@pytest.mark.parametrize("text, style", [
    ("a\tb\tc", ""),
    ("שלום עולם", 'wrap="1"'),
    ("שלום עולם", 'wrap="1" halign="right"'),
    ("H\n" * 8, ""),
    ("H\n" * 12, 'pixelsize="9"'),
], ids=["tabs", "right to left", "right to left at the right", "lines", "small lines"])
def test_text_as_people_type_it_stands_where_tiled_puts_it(start, tmp_path, text, style):
    path = put(tmp_path / "map.tmx", f"""
        <map orientation="orthogonal" width="1" height="1" tilewidth="200" tileheight="200">
         <objectgroup><object id="1" x="5" y="5" width="190" height="190">
          <text color="#ffffff" {style}>{text}</text>
         </object></objectgroup>
        </map>""".encode())
    pictures = (start(path, size="200x200").client.screenshot(),
                view_of(rasterize(path), 0, 0, (200, 200)))
    ours, theirs = (picture.point(lambda level: level > 60).getbbox() for picture in pictures)
    assert ours[1::2] == theirs[1::2]
    assert ours[0::2] == pytest.approx(theirs[0::2], abs=1)  # Qt puts glyphs between pixels
