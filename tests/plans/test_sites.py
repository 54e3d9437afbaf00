"""Site files, floors, and the items on them."""

import re
import shlex

import pytest
from PIL import Image

from harness import BUILD, ROOT, assert_same_picture, random_map, run
from harness.plans import layers, line, rect, write_site, write_svg

RED, BLUE = (255, 0, 0), (0, 0, 255)
FLOORS = dict(
    Ground=layers(Rooms=[rect("Hall", 10, 10, 50, 50, 'fill="#cfc"'), rect("WC", 70, 10, 9, 9)]),
    First=layers(Rooms=[rect("Lab", 120, 40, 50, 50, 'fill="#ccf"'), rect("WC", 90, 10, 9, 9)]),
    Roof=layers(Rooms=[rect("Pool@home", 20, 60, 30, 30, 'fill="#fcc"'), rect("Mast", 0, 0, 5, 5)]))


def colors(client):
    return {color for _, color in client.screenshot().getcolors(1 << 16)} & {RED, BLUE}


def test_a_change_of_floor_keeps_the_camera_and_is_announced(site, daemon):
    client = site(**FLOORS)
    shown = client.call("status")["map"]
    assert (shown["floors"], shown["floor"]) == (list(FLOORS), "Ground")
    assert shown["path"].endswith("building.site")
    client.call("subscribe", events=["floor"])
    camera, before = client.call("zoom", factor=2.5, x=10, y=10), client.screenshot()
    assert daemon.ctl("--json", "floor", "first").json == dict(floors=list(FLOORS), floor="First")
    assert client.event("floor")["floor"] == "First"
    assert client.call("status")["camera"] == camera and client.screenshot() != before
    error = client.refused("floor", name="Cellar")
    assert error.code == 3 and '"Ground", "First", "Roof"' in error.message
    client.call("floor", name="Ground")
    assert_same_picture(client.screenshot(), before)


def test_a_plain_map_has_no_floors(client):
    assert client.call("floor") == dict(floors=[], floor=None)
    assert client.call("pick", x=1, y=1)["floor"] is None
    assert client.refused("locate", at=dict(x=1, y=1, floor="First")).code == 3


def test_floors_may_be_of_any_kind(client, tmp_path):
    Image.new("RGB", (100, 60), RED).save(tmp_path / "a.png")
    tiled = random_map(cols=9, rows=7).write(tmp_path)
    tiled.write_text(tiled.read_text().replace(
        "</map>", '<objectgroup name="Rooms" visible="0">'
        '<object id="7" name="Shop" x="8" y="8" width="16" height="16"/>'
        '<object id="9" gid="1" x="40" y="50"/></objectgroup></map>'))
    write_svg(tmp_path, rect("Desk", 5, 5, 20, 20))
    (tmp_path / "all.site").write_text("[A]\nmap=a.png\ndata=map.tmx\ncell_size=5\n"
                                       "[B]\nmap=map.tmx\ndata=plan.svg\n[C]\nmap=plan.svg\n")
    assert client.call("load", path=tmp_path / "all.site")["cols"] == 20
    assert {color for _, color in client.screenshot().crop((120, 90, 200, 130)).getcolors()} \
        == {RED}
    objects = client.call("objects")["objects"]
    assert [(each["floor"], each["name"]) for each in objects if each["name"]] == \
        [("A", "Shop"), ("B", "Shop"), ("B", "Desk"), ("C", "Desk")]
    assert len({each["id"] for each in objects}) == len(objects)
    for each in objects:
        assert client.call("locate", at=dict(object=each["id"]))["floor"] == each["floor"]


def test_a_name_is_sought_here_and_then_on_the_other_floors(site, daemon):
    client = site(**FLOORS)

    def floor_of(place):
        return client.call("locate", at=place)["floor"]

    assert [floor_of(place) for place in ("WC", "Lab", "WC@first", "Pool@home",
            dict(name="WC", floor="First"), dict(col=1, row=1, floor="Roof"))] == \
        ["Ground", "First", "First", "Roof", "First", "Roof"]
    assert not client.call("locate", at="Lab")["visible"]
    picked = daemon.ctl("--json", "pick", "--at", "130,50px@First").json
    assert picked["objects"][0]["name"] == "Lab"
    assert client.refused("locate", at=dict(name="Lab", floor="Roof")).code == 3
    client.call("floor", name="Roof")
    assert "2 objects are named" in client.refused("locate", at="WC").message


def test_center_fit_follow_and_home_go_to_their_floor(site):
    client = site(**FLOORS)
    client.call("marker", id="m", at="Mast")
    client.call("set", home="Hall")
    for method, params, floor in [("center", dict(at="Lab"), "First"),
                                  ("fit", dict(at="Hall"), "Ground"),
                                  ("fit", dict(match="m*"), "Roof"),
                                  ("key", dict(name="home"), "Ground"),
                                  ("follow", dict(id="m"), "Roof"),
                                  ("marker", dict(id="m", at="Lab", duration=900), "First")]:
        client.call(method, **params)
        assert client.call("floor")["floor"] == floor, method


def test_an_item_shows_only_on_its_floor(site):
    client = site(**FLOORS)
    assert client.call("marker", id="m", at="Lab", color="#f00", label="x")["label_rect"] is None
    client.call("area", id="a", points=["Hall"], color="#00f")
    assert [each["floor"] for each in client.call("items")["items"]] == ["First", "Ground"]
    assert colors(client) == {BLUE} and client.call("pick", at=dict(x=145, y=65))["item"] is None
    client.call("floor", name="First")
    assert colors(client) == {RED} and client.call("pick", at="m")["item"] == "m"
    client.call("marker", id="m", at="Hall")
    assert colors(client) == set()
    assert "all on one floor" in client.refused("area", id="b",
                                                points=["Hall", "Lab", "Mast"]).message


def test_labels_are_those_of_the_floor_shown(site):
    client = site(Ground=FLOORS["Ground"], First=layers(Rooms=[rect("Lab", 9, 9, 50, 50)]))
    assert client.call("labels", id="names", layer="Rooms")["label_count"] == 2
    client.call("floor", name="First")
    client.call("wait")
    assert client.call("items")["items"][0]["label_count"] == 1


def test_a_reload_keeps_the_floor_and_each_item_on_the_floor_of_its_name(site, tmp_path):
    client = site(**FLOORS)
    client.batch([("marker", dict(id="m", at="Lab", color="#f00")),
                  ("marker", dict(id="gone", at="Mast")), ("floor", dict(name="First")),
                  ("line", dict(id="l", points=["Hall", "WC@Ground"], color="#00f"))])
    write_site(tmp_path, Cellar="", Ground=FLOORS["Ground"], First=FLOORS["First"])
    assert client.call("reload")["map"]["floor"] == "First" and colors(client) == {RED}
    assert {each["id"]: each["floor"] for each in client.call("items")["items"]} == \
        dict(m="First", l="Ground")
    client.call("floor", name="Cellar")
    assert colors(client) == set()


CLEAN = "metres_per_pixel = 0.5\n[Ground floor]\nmap = art/g.svg\ncell_size = 4\n"
TYPED = [
    "\ufeff" + CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"), CLEAN.rstrip(),
    CLEAN.replace("art/g.svg", r"Art\G.SVG"), CLEAN.replace("art/g.svg", '"art/g.svg" ; new'),
    CLEAN.replace("metres_per_pixel", "Meters per pixel").replace("map =", "\tMAP:"),
    "# Our site\n\n" + CLEAN.replace("[Ground floor]", " [ Ground\u00a0floor ]  # lowest"),
    CLEAN.replace("[Ground floor]", "[“Ground floor”]").replace("cell_size", "Cell-Size"),
]


def test_a_site_file_as_people_type_it_reads_as_the_clean_one(client, tmp_path):
    (tmp_path / "art").mkdir()
    write_svg(tmp_path / "art", "", "g.svg")
    results = []
    for number, text in enumerate([CLEAN, *TYPED]):
        path = tmp_path / ("a.SITE", "a.site.txt")[number % 2]
        path.write_bytes(text.encode())
        results.append((client.call("load", path=path) | dict(path=None), client.call(
            "route", **{"from": dict(col=0, row=0)}, to=dict(col=9, row=0))["metres"]))
    assert results == [results[0]] * len(results)
    assert (results[0][0]["floor"], results[0][1]) == ("Ground floor", 18)


BAD = {
    "[A]\nmap = plan.svg\n[B]\nmap = gone.svg": "bad.site:4: .*gone.svg",
    "[A]\nmap = plan.svg\ndata = gone.svg": "bad.site:3: .*gone.svg",
    "[Étage]\nmap = plan.svg\n\n[étage]\nmap = plan.svg": "bad.site:4: two floors .* line 1",
    "[A]\n[B]\nmap = plan.svg": 'bad.site:1: the floor "A" has no map',
    "map = plan.svg": "bad.site:1: map belongs to a floor",
    "[A]\nmap = plan.svg\nmap = a.svg": "bad.site:3: line 2 has already",
    "[A]\nmpa = plan.svg": 'bad.site:2: a site has no "mpa"',
    "metres_per_pixel = 0,18\n[A]\nmap = plan.svg": "bad.site:1: metres_per_pixel must be",
    "[A]\nmap = plan.svg\ncell_size = 1.5": "bad.site:3: cell_size must be",
    "[A\nmap = plan.svg": r"bad.site:1: the closing \] is missing",
    "[A]\nmap = bad.site": "bad.site:2: .* cannot be a floor",
    "[A]\nmap = plan.svg\ndata = broken.svg": "bad.site:1: .*broken.svg:3: not valid XML",
    "# nothing yet": "bad.site: it has no floors",
}


def test_a_mistake_in_a_site_names_its_file_and_line(refuse, tmp_path):
    write_svg(tmp_path, "")
    write_svg(tmp_path, "<g>", "broken.svg")
    for text, pattern in BAD.items():
        (tmp_path / "bad.site").write_text(text)
        with pytest.raises(Exception, match=pattern):
            raise refuse(tmp_path / "bad.site")


def test_check_names_what_routes_will_trip_over(tmp_path):
    def floor(*more, **others):
        return layers(Paths=[line("", (10, 50), (100, 50)), *more], **others)

    path = write_site(tmp_path, Ground=floor(
        line("", (150, 50), (190, 50)),
        Rooms=[rect("A", 0, 0, 9, 9), rect("B", 50, 0, 9, 9), rect("Island", 170, 0, 9, 9)],
        Doors=[line("A", (10, 50), (10, 9)), line("Typo", (100, 50), (100, 9))],
        Portals=[line("Lift", (10, 50), (5, 55)), line("Stairs 2", (100, 50), (99, 55))]),
        First=floor(Rooms=[rect("C", 0, 0, 9, 9)], Portals=[line("Lift", (10, 50), (5, 55))]),
        Roof=floor(Rooms=[rect("D", 0, 0, 9, 9)]))
    done = run("tilepand", "--check", path)
    assert done.returncode == 0 and "floors: 3" in done.stdout
    assert [text.replace(f"{tmp_path}/", "") for text in done.stdout.splitlines()
            if text.startswith("warning")] == [
        'warning: Ground.svg:9: the room "Island" cannot be reached from most other rooms',
        'warning: Ground.svg:13: the door "Typo" has no room of its name',
        'warning: Ground.svg:17: the portal "Stairs 2" has no partner of its name on another floor',
        'warning: Roof.svg:6: the room "D" cannot be reached from most other rooms']


def test_the_manual_leads_to_a_route(daemon, tmp_path):
    page = (ROOT / "docs/floor-plans.md").read_text()
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.S))
    for name in "ground.svg", "first.svg":
        (tmp_path / name).write_text(blocks["xml"])
    (tmp_path / "building.site").write_text(blocks["ini"])
    check, *commands = map(shlex.split, blocks["sh"].splitlines())
    assert "warning" not in run(BUILD / check[0], *check[1:], cwd=tmp_path).stdout
    results = [daemon.ctl("--json", *words[1:], cwd=tmp_path).json for words in commands]
    assert results[2]["metres"] == pytest.approx(0.1 * (40 + 280 + 20 + 20 + 80 + 40))


def test_a_leg_on_a_floor_that_has_gone_does_not_come_back_on_another(site, tmp_path):
    client = site(**FLOORS)
    client.call("line", id="way", points=[dict(x=x, y=50, floor=floor)
                                          for floor in ("Ground", "First") for x in (0, 200)])
    for floors in dict(Ground=""), dict(Ground="", Attic="", Tower=""):
        client.call("load", path=write_site(tmp_path, **floors), keep_items=True)
    for floor in "Attic", "Tower":
        client.call("floor", name=floor)
        assert len(client.screenshot().getcolors()) == 1


def test_labels_may_be_for_a_layer_that_only_another_floor_has(site):
    client = site(Ground="", First=FLOORS["First"])
    assert client.call("labels", id="names", layer="Rooms")["label_count"] == 0
    client.batch([("floor", dict(name="First")), ("wait", {})])
    assert client.call("items")["items"][0]["label_count"] == 2


def test_data_gives_a_scale_and_references_lead_to_their_own_floor(client, tmp_path):
    for scale in 2, 3:
        write_svg(tmp_path, "", f"{scale}.svg", attributes=f'data-metres_per_pixel="{scale}"')
    (tmp_path / "map.tmx").write_text(
        '<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8">'
        '<objectgroup><object id="1" name="A"><properties><property name="next" type="object" '
        'value="2"/></properties></object><object id="2" name="B"/></objectgroup></map>')
    (tmp_path / "a.site").write_text("[L]\nmap=map.tmx\ndata=2.svg\n[U]\nmap=map.tmx\ndata=3.svg")
    [warning] = client.call("load", path=tmp_path / "a.site")["warnings"]
    assert warning.startswith("U: its metres_per_pixel is not used")
    assert client.call("route", **{"from": "A"}, to=dict(col=1, row=0))["metres"] == 16
    found = client.call("objects")["objects"]
    assert [each["properties"]["next"] for each in found[::2]] == [b["id"] for b in found[1::2]]
