"""`remove` and `items` find what a glob names, whichever way they search."""

import fnmatch
import random

import pytest

AT = dict(col=1, row=1)


def add(client, ids):
    client.pipeline([("marker", dict(id=id, at=AT, size=0)) for id in ids])


def listed(client, **params):
    return [item["id"] for item in client.call("items", **params)["items"]]


@pytest.mark.parametrize("count", [300, 6000], ids=["few", "many"])
def test_a_glob_lists_oldest_first_and_removes_what_fnmatch_matches(client, count):
    dice = random.Random(count)
    ids = list(dict.fromkeys("".join(dice.choices("ab-é]", k=dice.randint(1, 8)))
                             for _ in range(count)))
    add(client, ids)
    for _ in range(30):
        glob = "".join(dice.choices(["a", "b", "-", "é", "]", "*", "*", "?", "[ab]", "[!a]"],
                                    k=dice.randint(1, 5)))
        # The C library also tries a name byte by byte, so that `??` matches `é`.
        matched = [id for id in ids if fnmatch.fnmatchcase(id, glob)
                   or fnmatch.fnmatchcase(id.encode(), glob.encode())]
        assert listed(client, id=glob) == matched, glob
        assert client.call("remove", id=glob)["removed"] == len(matched), glob
        ids = sorted(set(ids) - set(matched), key={id: i for i, id in enumerate(ids)}.get)
        assert listed(client) == ids
        add(client, matched)
        ids += matched


@pytest.mark.parametrize("id, lookalike", [("bus[1]", "bus1"), ("what?", "whats"), ("*", "other"),
                                           ("a\\b", "ab")])
def test_an_id_that_exists_names_only_that_item(client, id, lookalike):
    add(client, [id, lookalike])
    assert listed(client, id=id) == [id]
    assert client.call("remove", id=id)["removed"] == 1
    assert listed(client, id=id) == listed(client) == [lookalike]
    assert client.call("remove", id=id)["removed"] == 1
