"""A method for each command. `make python-commands` writes this file from protocol/commands.c."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from .values import UNSET, File, Place, Record, Result

LayoutName = Literal["orthogonal", "diamond", "staggered", "slide", "hexagonal"]
AnchorName = Literal["top-left", "top", "top-right", "left", "center", "right", "bottom-left",
                     "bottom", "bottom-right"]
EventName = Literal["tap", "key", "camera", "map", "dropped", "long-press", "idle", "active",
                    "input", "arrive", "enter", "leave", "step", "display", "scan", "text", "floor"]


class Commands:
    """What a connection and a batch have in common. None is null, where a parameter takes that."""

    def call(self, method: str, /, **params: Any) -> Result:
        """Any command, by its name on the wire."""
        raise NotImplementedError

    def _call(self, method: str, given: dict[str, Any]) -> Result:
        return self.call(method, **{name: value for name, value in given.items()
                                    if name != "self" and value is not UNSET})

    def status(self) -> Result:
        """Show the screen, the map, the camera and the input devices.

        Returns version, uptime, screen, map, camera, inputs, idle, error.
        """
        return self._call("status", locals())

    def load(self, path: File, *, layout: LayoutName = UNSET, keep_camera: bool = UNSET,
             keep_items: bool = UNSET, scheme: Literal["xyz", "tms"] = UNSET) -> Result:
        """Show a Tiled map, a picture, an SVG, a site or a tile pyramid; or keep the old one.

        path: the map's file, or a z/x/y folder
        layout: lay the cells out this way, whatever the file says
        keep_camera: stay here instead of going to the new map's centre (false)
        keep_items: keep the markers, lines, panels and other items (false)
        scheme: geographic tiles' rows count from the north, or the south
        Returns the map: path, layout, cols, rows, first_col, first_row, tile_width, tile_height,
        bounds, layers, properties, warnings, levels, geographic, attribution, floors, floor.
        """
        return self._call("load", locals())

    def demo(self, layout: Literal["orthogonal", "diamond", "staggered", "slide"] = UNSET, *,
             keep_camera: bool = UNSET, keep_items: bool = UNSET) -> Result:
        """Show the built-in town.

        layout: the town's grid (diamond)
        keep_camera: stay here instead of going to the new map's centre (false)
        keep_items: keep the markers, lines, panels and other items (false)
        Returns the map: path, layout, cols, rows, first_col, first_row, tile_width, tile_height,
        bounds, layers, properties, warnings, levels, geographic, attribution, floors, floor.
        """
        return self._call("demo", locals())

    def reload(self) -> Result:
        """Read the config file and the map again; a mistake in either changes nothing.

        Returns map, and needs_restart: the options that changed and are not yet in force.
        """
        return self._call("reload", locals())

    def new(self, layout: LayoutName, cols: int, rows: int, tile_width: int, tile_height: int,
            tileset: File, *, keep_camera: bool = UNSET, keep_items: bool = UNSET) -> Result:
        """Show an empty map with the layers ground and actors, for set-tiles to fill.

        layout: the grid
        cols: its columns
        rows: its rows
        tile_width: a cell's width in pixels
        tile_height: a cell's height in pixels
        tileset: an image to cut into tiles of that size, or a Tiled tileset
        keep_camera: stay here instead of going to the new map's centre (false)
        keep_items: keep the markers, lines, panels and other items (false)
        Returns the map: path, layout, cols, rows, first_col, first_row, tile_width, tile_height,
        bounds, layers, properties, warnings, levels, geographic, attribution, floors, floor.
        """
        return self._call("new", locals())

    def set_tiles(self, layer: str | int, col: int, row: int,
                  gids: Sequence[Sequence[int]]) -> Result:
        """Write a block of tiles into a layer.

        layer: the layer's name, or its id
        col: the block's left column
        row: its top row
        gids: its rows, all as long; a gid of 0 empties the cell
        Returns changed: the number of cells that now have another tile.
        """
        return self._call("set-tiles", locals())

    def scroll(self, dx: float, dy: float, *, duration: float = UNSET) -> Result:
        """Move the view by a distance; a running move is extended.

        dx: screen pixels to the right
        dy: screen pixels down
        duration: how long the move takes, in milliseconds (0)
        Returns the camera where it will stop: x, y, zoom, moving; level, lat, lon.
        """
        return self._call("scroll", locals())

    def scroll_to(self, x: float, y: float, *, duration: float = UNSET) -> Result:
        """Bring a map pixel to the screen's top left.

        x: the map pixel's x
        y: the map pixel's y
        duration: how long the move takes, in milliseconds (0)
        Returns the camera where it will stop: x, y, zoom, moving; level, lat, lon.
        """
        return self._call("scroll-to", locals())

    def center(self, at: Place, *, duration: float = UNSET, zoom: float = UNSET,
               level: float = UNSET) -> Result:
        """Bring a place to the middle of the screen.

        at: the place
        duration: how long the move takes, in milliseconds (0)
        zoom: the zoom to end at, instead of the present one
        level: the same as a level of a tile pyramid
        Returns the camera where it will stop: x, y, zoom, moving; level, lat, lon.
        """
        return self._call("center", locals())

    def zoom(self, factor: float = UNSET, x: float = UNSET, y: float = UNSET, *,
             duration: float = UNSET, by: float = UNSET) -> Result:
        """Zoom about a screen pixel, or the middle, within min_zoom and max_zoom.

        factor: screen pixels per map pixel
        x: the x that stays
        y: the y that stays
        duration: how long the move takes, in milliseconds (0)
        by: multiply the zoom by this, instead of a factor
        Returns the camera where it will stop: x, y, zoom, moving; level, lat, lon.
        """
        return self._call("zoom", locals())

    def fit(self, at: Place = UNSET, *, padding: int = UNSET, duration: float = UNSET,
            match: str = UNSET) -> Result:
        """Zoom and move to show the whole map, or all of an object or an item.

        at: the object or item; else the map
        padding: screen pixels to leave on each side (0)
        duration: how long the move takes, in milliseconds (0)
        match: a glob on ids: show all of those items
        Returns the camera where it will stop: x, y, zoom, moving; level, lat, lon.
        """
        return self._call("fit", locals())

    def pick(self, x: int = UNSET, y: int = UNSET, *, at: Place = UNSET) -> Result:
        """Tell what is at a screen pixel, or at a place.

        x: the screen pixel's x
        y: the screen pixel's y
        at: a place, on screen or not, instead of x and y
        Returns col, row, inside, map_x, map_y, tiles, objects, top, item, blocked, floor.
        """
        return self._call("pick", locals())

    def locate(self, at: Place) -> Result:
        """Tell where a place is, on the map and on the screen.

        at: the place
        Returns col, row, inside, map_x, map_y, screen_x, screen_y, visible, floor.
        """
        return self._call("locate", locals())

    def floor(self, name: str = UNSET) -> Result:
        """Show another floor of a site, with the camera where it is; or list them.

        name: the floor, in any letter case
        Returns floors, and floor: the one that is shown.
        """
        return self._call("floor", locals())

    def layer(self, name: str | int, *, visible: bool = UNSET, opacity: float = UNSET) -> Result:
        """Show, hide or fade a layer, or just describe it.

        name: the layer's name, or its id
        visible: whether it is shown
        opacity: from clear to solid
        Returns the layer: id, name, kind, visible, opacity, group, properties.
        """
        return self._call("layer", locals())

    def objects(self, match: str = UNSET) -> Result:
        """List the map's objects.

        match: a glob on the name or the class, in any letter case
        Returns objects: each with id, name, class, layer, shape, visible, col, row, inside, map_x,
        map_y, floor, properties.
        """
        return self._call("objects", locals())

    def marker(self, id: str, at: Place = UNSET, *, image: File | None = UNSET,
               gid: int | None = UNSET, color: str = UNSET, label: str | None = UNSET,
               size: float | None = UNSET, angle: float = UNSET, anchor: AnchorName | None = UNSET,
               layer: str | int | None = UNSET, duration: float = UNSET, z: float = UNSET,
               ttl: float = UNSET, label_size: float = UNSET, label_color: str = UNSET,
               halo: str | None = UNSET, priority: float = UNSET, min_zoom: float | None = UNSET,
               max_zoom: float | None = UNSET) -> Result:
        """Put a dot, an image or a tile at a place, or change or move one.

        id: its name; naming it again changes only what is given
        at: the place; a new marker needs it
        image: a PNG, JPEG, WebP or SVG to show
        gid: a tile of the map to show
        color: the dot's colour (#e8412c)
        label: text to show under it
        size: its longer side in pixels; 0 leaves only the label, null is its own
        angle: degrees clockwise, about its anchor (0)
        anchor: the point of it that is at the place
        layer: stand among this layer's tiles; null floats above the map
        duration: how long the move takes, in milliseconds (0)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        label_size: the label's size in pixels (15)
        label_color: the label's colour (#202124)
        halo: a colour round its letters; null is a plate (null)
        priority: of labels that would overlap, the higher is shown (0)
        min_zoom: it is hidden below this zoom (null)
        max_zoom: and above this (null)
        Returns the item, with its label_rect on the screen.
        """
        return self._call("marker", locals())

    def line(self, id: str, points: Sequence[Place] = UNSET, *, color: str = UNSET,
             width: float = UNSET, z: float = UNSET, ttl: float = UNSET, dash: float = UNSET,
             outline: str | None = UNSET, arrows: bool = UNSET) -> Result:
        """Draw a line through places, or change one.

        id: its name; naming it again changes only what is given
        points: the places; a new line needs two
        color: the line's colour (#1a73e8)
        width: the line's width in screen pixels (6)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        dash: the length of its dashes and gaps; 0 is solid (0)
        outline: the colour of an edge round it (null)
        arrows: show its direction with arrowheads (false)
        Returns the item.
        """
        return self._call("line", locals())

    def area(self, id: str, points: Sequence[Place] = UNSET, *, color: str = UNSET,
             width: float = UNSET, z: float = UNSET, ttl: float = UNSET) -> Result:
        """Fill a polygon or an object's shape, or change such an area.

        id: its name; naming it again changes only what is given
        points: three or more corners, or one object or cell
        color: the fill; the edge is the same, solid (#1a73e860)
        width: the edge's width in screen pixels (0)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        Returns the item.
        """
        return self._call("area", locals())

    def overlay(self, id: str, path: File, *, color: str = UNSET, width: float = UNSET,
                z: float = UNSET, ttl: float = UNSET) -> Result:
        """Draw a GeoJSON or GPX file on a geographic map, or replace such an overlay.

        id: its name; naming it again replaces it
        path: the file
        color: the colour of features that have none (#1a73e8)
        width: the same for the width of lines (3)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        Returns the item, with feature_count and warnings.
        """
        return self._call("overlay", locals())

    def labels(self, id: str, layer: str | int = UNSET, *, text: str | None = UNSET,
               size: float = UNSET, color: str = UNSET, halo: str | None = UNSET,
               priority: float = UNSET, min_zoom: float | None = UNSET, z: float = UNSET,
               ttl: float = UNSET) -> Result:
        """Label each object of a layer or an overlay, as far as there is room.

        id: its name; naming it again changes only what is given
        layer: an object layer's name or id, or an overlay's id; new labels need it
        text: the property to show; null is the name (null)
        size: the text's size in pixels (15)
        color: the text's colour (#202124)
        halo: a colour round the letters; null is a plate (#fff)
        priority: of labels that would overlap, the higher is shown (0)
        min_zoom: it is hidden below this zoom (null)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        Returns the item, with label_count and shown_count.
        """
        return self._call("labels", locals())

    def panel(self, id: str, text: str = UNSET, *, image: File | None = UNSET,
              anchor: AnchorName = UNSET, x: int = UNSET, y: int = UNSET, width: int | None = UNSET,
              size: float = UNSET, color: str = UNSET, background: str = UNSET, z: float = UNSET,
              ttl: float = UNSET, height: int | None = UNSET,
              align: Literal["left", "center", "right", "start"] | None = UNSET,
              padding: int | None = UNSET, radius: int | None = UNSET, bold: bool = UNSET,
              lines: int | None = UNSET,
              image_side: Literal["top", "right", "bottom", "left"] = UNSET,
              pressed: str | None = UNSET, passive: bool = UNSET, qr: str | None = UNSET) -> Result:
        """Fix a caption, a logo or a button to the screen, or change one.

        id: its name; naming it again changes only what is given
        text: its text; a new panel needs this or an image
        image: a PNG, JPEG, WebP or SVG, beside the text
        anchor: where on the screen (top-left)
        x: its margin from that side, or shift from the middle (16)
        y: the same, up and down (16)
        width: its width, at which text wraps; null is as the text needs (null)
        size: the text's size in pixels (24)
        color: the text's colour (#fff)
        background: the colour behind it (#202124e0)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        height: its height; null is as the text needs (null)
        align: where its lines go; start is the right for right-to-left text (null)
        padding: the space inside its edge (null)
        radius: of its corners (null)
        bold: set the text in bold (false)
        lines: cut the text after this many (null)
        image_side: where the image goes (top)
        pressed: the background under a finger; null shades it (null)
        passive: touches go through it (false)
        qr: text to show as a QR code, in place of an image
        Returns the item, with its rect on the screen: x, y, width, height.
        """
        return self._call("panel", locals())

    def list(self, id: str, rows: Sequence[Record] = UNSET, *, anchor: AnchorName = UNSET,
             x: int = UNSET, y: int = UNSET, width: int | None = UNSET, height: int | None = UNSET,
             size: float | None = UNSET, color: str = UNSET, background: str = UNSET,
             z: float = UNSET, ttl: float = UNSET) -> Result:
        """Fix a list that scrolls to the screen, or change one.

        id: its name; naming it again changes only what is given
        rows: its rows
        anchor: where on the screen (top-left)
        x: its margin from that side, or shift from the middle (16)
        y: the same, up and down (16)
        width: its width; null suits its size (null)
        height: its height; null suits its rows (null)
        size: the text's size in pixels; null suits the screen (null)
        color: the text's colour (#fff)
        background: the colour behind it (#202124)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        Returns the item, with its rect on the screen: x, y, width, height; row_count, scroll.
        """
        return self._call("list", locals())

    def keyboard(self, id: str, rows: Sequence[str] = UNSET, *, text: str = UNSET,
                 anchor: AnchorName = UNSET, x: int = UNSET, y: int = UNSET,
                 width: int | None = UNSET, height: int | None = UNSET, size: float | None = UNSET,
                 color: str = UNSET, background: str = UNSET, z: float = UNSET,
                 ttl: float = UNSET) -> Result:
        """Fix a text field and its keys to the screen, or change them.

        id: its name; naming it again changes only what is given
        rows: the characters of each row of keys; a new keyboard has QWERTY
        text: what the field holds
        anchor: where on the screen (bottom)
        x: its margin from that side, or shift from the middle (16)
        y: the same, up and down (16)
        width: its width; null suits its size (null)
        height: its height; null suits its rows (null)
        size: the text's size in pixels; null suits the screen (null)
        color: the text's colour (#fff)
        background: the colour behind it (#202124)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        Returns the item, with its rect on the screen: x, y, width, height; rows, text.
        """
        return self._call("keyboard", locals())

    def remove(self, id: str) -> Result:
        """Remove markers, lines, panels and other items.

        id: an id, or a glob
        Returns removed: how many.
        """
        return self._call("remove", locals())

    def items(self, id: str = UNSET) -> Result:
        """List the markers, lines, panels and other items.

        id: an id, or a glob
        Returns items: each with id, kind, z, ttl, col, row, and what its kind has.
        """
        return self._call("items", locals())

    def route(self, from_: Place, to: Place, *, id: str = UNSET, diagonal: bool = UNSET,
              color: str = UNSET, width: float = UNSET, z: float = UNSET, ttl: float = UNSET,
              dash: float = UNSET, outline: str | None = UNSET, arrows: bool = UNSET,
              over: Literal["paths", "cells"] = UNSET,
              avoid: Sequence[Literal["stairs", "lift", "escalator", "ramp"]] = UNSET,
              smooth: bool = UNSET, clearance: int = UNSET, nearest: bool = UNSET) -> Result:
        """Find the best way along paths or across cells, and draw it if it is given an id.

        from_: where it starts
        to: where it ends
        id: the line to draw it as
        diagonal: also step across corners, where both sides are free (false)
        color: the line's colour (#1a73e8)
        width: the line's width in screen pixels (6)
        z: higher is on top; then the newer (0)
        ttl: milliseconds from its last change until it goes; 0 is never (0)
        dash: the length of its dashes and gaps; 0 is solid (0)
        outline: the colour of an edge round it (null)
        arrows: show its direction with arrowheads (false)
        over: follow the lines of a paths layer, or cross free cells
        avoid: the kinds of portal not to use
        smooth: cross cells in straight runs at any angle (false)
        clearance: cells to keep from walls, where there is room (0)
        nearest: to is a name or a class; take the cheapest to reach (false)
        Returns cells, length, metres, seconds, object, and legs: each with floor, points, length,
        via.
        """
        return self._call("route", locals())

    def walk(self, id: str, to: Place, *, speed: float = UNSET, diagonal: bool = UNSET,
             over: Literal["paths", "cells"] = UNSET,
             avoid: Sequence[Literal["stairs", "lift", "escalator", "ramp"]] = UNSET,
             smooth: bool = UNSET, clearance: int = UNSET, nearest: bool = UNSET) -> Result:
        """Send a marker the way that route would find.

        id: the marker
        to: where to
        speed: cells a second (4)
        diagonal: also step across corners, where both sides are free (false)
        over: follow the lines of a paths layer, or cross free cells
        avoid: the kinds of portal not to use
        smooth: cross cells in straight runs at any angle (false)
        clearance: cells to keep from walls, where there is room (0)
        nearest: to is a name or a class; take the cheapest to reach (false)
        Returns cells, length, metres, seconds, object, and legs: each with floor, points, length,
        via.
        """
        return self._call("walk", locals())

    def block(self, name: str = UNSET, on: bool = UNSET) -> Result:
        """Close a door, a portal, a path or an area to routes, or open it; or list them.

        name: the name of the objects
        on: false opens them again (true)
        Returns blocked: the names of all that are closed.
        """
        return self._call("block", locals())

    def follow(self, id: str | None = UNSET) -> Result:
        """Have the camera keep a marker in view.

        id: the marker; none stops it
        Returns the camera, and id.
        """
        return self._call("follow", locals())

    def steer(self, id: str | None = UNSET, *, speed: float = UNSET,
              diagonal: bool = UNSET) -> Result:
        """Have keys and taps move a marker, which blocked cells stop.

        id: the marker; none stops it
        speed: cells a second (4)
        diagonal: also step across corners, where both sides are free (false)
        Returns id.
        """
        return self._call("steer", locals())

    def wait(self, id: str = UNSET, *, max: float = UNSET) -> Result:
        """Wait until the camera rests and every earlier change is on the display.

        id: a marker that must rest too
        max: give up after this many milliseconds (60000)
        Returns the camera, and done: false if the move was cut short or max ran out.
        """
        return self._call("wait", locals())

    def screenshot(self) -> Result:
        """Take the frame that is on the display, as a PNG.

        Returns width, height, png (base64).
        """
        return self._call("screenshot", locals())

    def redraw(self) -> Result:
        """Drop every reused pixel, and draw the next frame from nothing.

        Returns nothing.
        """
        return self._call("redraw", locals())

    def blank(self, on: bool) -> Result:
        """Turn the display off, or on again.

        on: true blanks the display, false wakes it
        Returns blanked.
        """
        return self._call("blank", locals())

    def stats(self, *, reset: bool = UNSET) -> Result:
        """Count frames, pixels and the time that frames took.

        reset: start again from zero after answering (false)
        Returns frames, late_frames, pixels_drawn, pixels_copied, frame_us, tiles.
        """
        return self._call("stats", locals())

    def set(self, *, clamp: bool = UNSET, background: str | None = UNSET, drag_gain: float = UNSET,
            key_speed: float = UNSET, keys: bool = UNSET, hud: bool = UNSET, animate: bool = UNSET,
            min_zoom: float | None = UNSET, max_zoom: float | None = UNSET,
            filter: Literal["auto", "nearest", "smooth"] = UNSET, gestures: bool = UNSET,
            fling: bool = UNSET, idle_after: float = UNSET, idle_blank: float = UNSET,
            home: Place | None = UNSET, home_zoom: float = UNSET, font: str = UNSET,
            brightness: float | None = UNSET, idle_dim: float = UNSET,
            blank_by: Literal["display", "backlight"] = UNSET, attribution: bool = UNSET,
            declutter: bool = UNSET, inset: Sequence[int] = UNSET) -> Result:
        """Change settings, and list them all.

        clamp: keep the view inside the map (true)
        background: the colour behind the map; null is the map's own, else black (null)
        drag_gain: map movement per finger movement (1)
        key_speed: pixels a second while an arrow key is held (600)
        keys: keys move the camera (true)
        hud: show the frame time and the share of pixels reused (false)
        animate: run animated tiles; false shows their first frame (true)
        min_zoom: how far out it can zoom; null is the whole map, or 1 if that is less (null)
        max_zoom: how far in it can zoom; left alone or null, a plan gets more (8)
        filter: how the map is scaled (auto)
        gestures: fingers, wheels and keys move the camera (true)
        fling: the map glides on after a quick drag (true)
        idle_after: milliseconds without input until the idle event; 0 is never (0)
        idle_blank: milliseconds without input until the display goes off; 0 is never (0)
        home: where to glide when idle; null stays (null)
        home_zoom: the zoom at home (1)
        font: the family of labels and panels (sans)
        brightness: of the backlight; null leaves it alone (null)
        idle_dim: milliseconds without input until the backlight dims; 0 is never (0)
        blank_by: how the screen goes dark (display)
        attribution: show the map's attribution in a corner (true)
        declutter: hide the markers' labels that would overlap others (false)
        inset: screen pixels that controls cover, which the camera avoids (0,0,0,0)
        Returns all settings.
        """
        return self._call("set", locals())

    def dump(self) -> Result:
        """List the requests that rebuild what scripts have set up.

        Returns requests, which tilepanctl prints as lines for tilepanctl - to run.
        """
        return self._call("dump", locals())

    def forget(self) -> Result:
        """Empty the file of --state, so that the next start is from the config.

        Returns nothing.
        """
        return self._call("forget", locals())

    def subscribe(self, events: Sequence[EventName] = UNSET) -> Result:
        """Choose the events that this connection gets.

        events: the events; all of them if left out
        Returns events.
        """
        return self._call("subscribe", locals())

    def touch(self, phase: Literal["down", "move", "up"], x: float, y: float, *,
              slot: int = UNSET) -> Result:
        """Act as a finger on the screen.

        phase: what the finger does
        x: the screen pixel's x
        y: the screen pixel's y
        slot: which finger (0)
        Returns the camera.
        """
        return self._call("touch", locals())

    def key(self, name: str, state: Literal["down", "up", "both"] = UNSET) -> Result:
        """Act as a key on a keyboard.

        name: the key's evdev name without KEY_, in any letter case
        state: press it, release it, or both (both)
        Returns the camera.
        """
        return self._call("key", locals())

    def calibrate(self, *, max: float = UNSET) -> Result:
        """Show five targets to touch, and calibrate the touch panel by them.

        max: give up after this many milliseconds (60000)
        Returns matrix: six numbers, which tilepanctl prints as a line for the config.
        """
        return self._call("calibrate", locals())
