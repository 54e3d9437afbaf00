"""TMX as Tiled's JSON, near enough for a seed. Tiled itself would take half a minute for them."""

import json

LAYERS = dict(layer="tilelayer", objectgroup="objectgroup", imagelayer="imagelayer", group="group")
LISTS = dict(tileset="tilesets", tile="tiles", object="objects")
FLAGS = "visible infinite repeatx repeaty wrap bold underline".split()


def scalar(name, text):
    try:
        return text == "1" if name in FLAGS else json.loads(text)
    except ValueError:
        return text


def cells(node, encoding):
    if encoding == "base64":
        return node.text.strip()
    if encoding == "csv":
        return json.loads(f"[{node.text}]")
    return [int(tile.get("gid", 0)) for tile in node]


def members(child):
    """What an element that is in no list adds to its parent."""
    own = {name: scalar(name, text) for name, text in child.items()}
    if child.tag == "data" and child.find("chunk") is not None:
        return own | dict(chunks=[to_json(chunk) | dict(data=cells(chunk, own["encoding"]))
                                  for chunk in child])
    if child.tag == "data":
        return own | dict(data=cells(child, own.get("encoding")))
    if child.tag == "image":
        key = dict(transparentcolor=f"#{own['trans']}") if "trans" in own else {}
        return dict(image=own.get("source", "one.png")) | key
    if child.tag in ("polygon", "polyline"):
        return {child.tag: [dict(zip("xy", json.loads(f"[{pair}]")))
                            for pair in own["points"].split()]}
    if child.tag in ("properties", "animation"):
        return {child.tag: [to_json(each) for each in child]}
    return {child.tag: own | dict(text=child.text) if child.tag == "text" else own or True}


def to_json(node):
    result = {name: scalar(name, text) for name, text in node.items()}
    for child in node:
        if node.tag == "template" or (node.tag, child.tag) == ("tile", "objectgroup"):
            result[child.tag] = to_json(child)
        elif node.tag == "property":
            result["value"] = {each.get("name"): each.get("value") for each in child}
        elif child.tag in LAYERS:
            result.setdefault("layers", []).append(to_json(child) | dict(type=LAYERS[child.tag]))
        elif child.tag in LISTS:
            result.setdefault(LISTS[child.tag], []).append(to_json(child))
        else:
            result |= members(child)
    return result
