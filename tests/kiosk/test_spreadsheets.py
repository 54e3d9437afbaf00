"""destinations.csv and wayfinder.conf, as people save them."""

import pytest
from wayfinder.directory import read_directory
from wayfinder.files import Folder
from wayfinder.plan import Plan
from wayfinder.settings import read_settings

pytestmark = pytest.mark.native

PLAN = Plan(dict(floors=["Ground", "First"], bounds={}, layers=[]), [
    dict(id=id, name=name, floor=floor, layer=layer) for id, (name, floor, layer) in enumerate([
        ("Hall A", "Ground", "Rooms"), ("007", "Ground", "Rooms"), ("WC", "Ground", "Rooms"),
        ("WC", "First", "Rooms"), ("WC", "First", "Doors"), ("Lift.First", "First", "Portals"),
        ("2.1", "First", "Rooms"), ("2.10", "First", "Rooms")])])
CLEAN = """\
room,name,name de,category,description,logo,closed
Hall A,Café Élan,,Food,"Tea, ""cake""; more",pictures/cup.png,
007,Øl & Books,Bücher,Shops,,,yes
WC,Toilets,Toiletten,,,,
Lift,,,,,,yes
"""
BY_SEMICOLON = CLEAN.replace(",", ";").replace("Tea;", "Tea,")
SAVED = {
    "Excel in Germany": "\ufeff" + BY_SEMICOLON.replace("\n", "\r\n").replace("yes", "WAHR"),
    "a line that names the separator": "sep=;\n" + BY_SEMICOLON,
    "tabs and old line ends": CLEAN.replace(",", "\t").replace("Tea\t", "Tea,").replace("\n", "\r"),
    "a title": "Our rooms, by name;;;\n;;;\nRoom\n" + BY_SEMICOLON,
    "letter case": CLEAN.replace("room,name,name de", "ROOM,Name,Name (DE)").replace(
        "Hall A", "hall a").replace("yes", "X").replace("pictures/cup.png", r"Pictures\CUP.png"),
    "spaces": CLEAN.replace(",", " , ").replace("Tea , ", "Tea,").replace("Hall A", "Hall\xa0 A"),
    "empty rows and columns": "\n" + "".join(f",{row},,\n,,,\n\n" for row in CLEAN.splitlines()),
    "short rows and no last line end": CLEAN.replace(",,,,\n", "\n").rstrip(),
    "other headings": CLEAN.replace("room,name,", "Room No.,Room name,").replace(
        "closed", "closed,Category ID").replace("yes", "yes,4"),
    "a language as a heading": CLEAN.replace("name de", "Deutsch"),
    "numbers": CLEAN.replace("007", "7").replace("yes", "1").replace("pictures/cup.png", "cup"),
    "accents apart": CLEAN.replace("é", "e\u0301"),
    "the headings again": CLEAN + CLEAN.splitlines()[0],
    "a column of notes": CLEAN.replace("closed", "closed,No,Notes").replace("yes", "yes,4,call"),
}


@pytest.fixture
def read(tmp_path):
    def read(text):
        data = text.encode() if isinstance(text, str) else text
        (tmp_path / "Destinations.CSV").write_bytes(data)
        return read_directory(Folder(tmp_path), PLAN)
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures/cup.png").touch()
    return read


@pytest.mark.parametrize("text", [CLEAN, *SAVED.values()], ids=["clean", *SAVED])
def test_an_ordinary_spreadsheet_is_read_right(read, text):
    directory = read(text)
    assert (directory.mistakes, directory.closures, directory.languages) == \
        ([], {"Lift"}, ["en", "de"])
    assert [([room.id for room in each.rooms], each.name("en"), each.name("de"), each.is_closed,
             each.text("description", "de"), each.logo and each.logo.name)
            for each in directory.destinations.values()] == [
        ([0], "Café Élan", "Café Élan", False, 'Tea, "cake"; more', "cup.png"),
        ([1], "Øl & Books", "Bücher", True, "", None),
        ([2, 3], "Toilets", "Toiletten", False, "", None)]


MISTAKES = {
    'it is not text in UTF-8. In Excel, choose Save As and "CSV UTF-8"': CLEAN.encode("cp1252"),
    "not text in UTF-8": CLEAN.encode("utf-16"),
    'no row has the heading "room"': CLEAN.replace("room", "place"),
    "row 1: two columns give the name": CLEAN.replace("logo", "Name"),
    'row 2: the plan has no room "Hal A"; is it "Hall A" on Ground?': CLEAN.replace("Hall", "Hal"),
    'row 2: there is no picture "../cup.png"': CLEAN.replace("pictures/", "../"),
    'row 2: a cell that starts with " does not end': CLEAN.replace('more"', "more"),
    'row 3: closed must be yes, no or empty, not "Mondays"': CLEAN.replace("yes", "Mondays", 1),
    'row 3: "2,1" could be the room 2.1 or 2.10': CLEAN.replace("007", '"2,1"'),
    "row 3: it has more cells": CLEAN.replace("Øl &", "Øl,"),
    "row 4: it has no room": CLEAN.replace("WC", ""),
    'row 4: no floor is named "Roof"': CLEAN.replace("WC", "WC@Roof"),
}


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_is_named_with_its_row(read, words):
    assert words in str(read(MISTAKES[words]).mistakes[0])


@pytest.mark.parametrize("query, names", [
    ("CAFE", ["Café Élan"]), ("elan caf", ["Café Élan"]), ("ol", ["Øl & Books"]),
    ("bucher", ["Øl & Books"]), ("o", ["Øl & Books", "Café Élan", "Toilets"]), ("wc", ["Toilets"]),
    ("zz", [])])
def test_a_search_ignores_case_and_accents(read, query, names):
    assert [each.name("en") for each in read(CLEAN).search(query, "en")] == names


def test_names_in_another_alphabet_get_its_letters(read):
    assert read("room,ru\nWC,Туалет").other_letters("ru", 36) == "аелту"
    assert read("room,name\nWC,किताब").other_letters("en", 36) == "".join(sorted("किताब"))


def test_settings_read_as_people_type_them_and_a_mistake_has_its_line(tmp_path):
    path = tmp_path / "Wayfinder.conf"
    path.write_text('\ufeff; ours\r\nTitle = “Shop # 2” # new\r\n COLOR=#F00\r\nidle = 5 ; s\r\n'
                    "Languages = English, DE\r\nhere = 1.5, 2 px @ First\r\n"
                    "[German]\r\nBack = Retour")
    settings, _ = read_settings(Folder(tmp_path))
    assert (settings.title, settings.colour, settings.idle, settings.languages) == \
        ("Shop # 2", "#FF0000", 5, ["en", "de"])
    assert (settings.here, settings.translations) == \
        (dict(x=1.5, y=2, floor="First"), dict(de=dict(back="Retour")))
    for line in "titel = A", "colour = red", "idle = 1,5", "title", "[Klingon]":
        path.write_text(f"here = Hall\n{line}")
        settings, [mistake] = read_settings(Folder(tmp_path))
        assert settings.here == "Hall" and "conf:2: " in str(mistake)
