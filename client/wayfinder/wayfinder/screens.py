"""What the screen shows at each point of a visit."""

import math

from .controls import Controls, icon, text_width
from .directory import Destination, Directory
from .layout import BUTTON, GAP, Box, Colours, Layout, mixed
from .plan import Plan
from .settings import Settings
from .visit import Visit
from .words import Words

MAX_ROWS = 2000  # which fit in one request
MAX_FOUND = 200
MAX_LOGOS = 60  # in a list, since all are read at once
ALL = "all"
TAKE = dict(stairs="Take the stairs", lift="Take the lift", escalator="Take the escalator",
            ramp="Take the ramp")


class Screen(Controls):
    def __init__(self, layout: Layout, settings: Settings, languages: list[str], plan: Plan,
                 directory: Directory, visit: Visit, has_here: bool) -> None:
        super().__init__(layout, Colours(settings))
        self.settings, self.plan, self.directory, self.visit = settings, plan, directory, visit
        self.words = Words(visit.language, settings.translations)
        self.view = layout.map  # what the controls leave of it
        has_route_bar = visit.chosen and has_here and not visit.chosen.is_closed
        has_legs = visit.route and len(visit.route["legs"]) > 1
        route_bar = layout.map.shrunk(GAP, GAP).cut_bottom(BUTTON + 14 + 58 * bool(has_legs))[0]
        if has_route_bar:
            self.view = self.view.cut_bottom(route_bar.height + GAP)[1]
        self.draw_header(languages)
        self.draw_sheet()
        self.draw_map_buttons()
        if visit.chosen:
            self.draw_card(visit.chosen)
        if has_route_bar:
            self.draw_route_bar(route_bar)

    def draw_header(self, languages: list[str]) -> None:
        colours, header = self.colours, self.layout.header
        self.plate("header", header, colours.accent)
        rest = header.shrunk(GAP, (header.height - 38) / 2)
        names = {code: Words(code, self.settings.translations).name() for code in languages}
        if sum(text_width(name, 15) + 30 for name in names.values()) > rest.width / 2:
            names = {code: code.upper() for code in languages}
        for code in reversed(languages) if len(languages) > 1 else []:
            box, rest = rest.cut_right(text_width(names[code], 15) + 30)
            is_on = code == self.visit.language
            self.button(f"language:{code}", box.shrunk(3, 0), names[code], is_on, radius=19,
                        color=colours.accent if is_on else colours.on_accent,
                        background=mixed(colours.accent, colours.on_accent, 1 if is_on else 0.15))
        title = self.words.own.get("title") or self.words(self.settings.title)
        self.text("title", rest.shrunk(6, 0), title, 0.38 * header.height, bold=True,
                  color=colours.on_accent, align="left")

    def draw_sheet(self) -> None:
        layout, visit, colours = self.layout, self.visit, self.colours
        self.plate("sheet-edge", layout.sheet.cut_top(1)[0]._replace(y=layout.sheet.y - 1)
                   if layout.is_portrait else layout.sheet._replace(x=layout.sheet.right, width=1),
                   colours.edge)
        self.plate("sheet", layout.sheet, colours.paper)
        bar, rest = layout.content.cut_top(BUTTON + 2 * GAP - 4)
        bar = bar.shrunk(GAP, GAP - 2)
        if visit.query is not None:
            self.icon_button("back", bar, "back", self.words("Back"), size=16)
            rows = self.rows_of(self.directory.search(visit.query, visit.language)[:MAX_FOUND])
        elif visit.listing:
            self.icon_button("back", bar, "back", visit.listing[0], size=16, bold=True)
            rows = self.rows_of(visit.listing[1][:MAX_ROWS])
        else:
            self.icon_button("search", bar, "search", self.words("Search"), size=16)
            rows = self.category_rows() or self.rows_of(
                [each for _, each in self.directory.in_order(visit.language)[:MAX_ROWS]])
        self.add("list", "list", rest.shrunk(4, 0).cut_bottom(4)[1], rows=rows,
                 size=17 if rows and "detail" in rows[0] else 20, color=colours.ink,
                 background=colours.paper)
        if not self.directory.destinations and self.directory.mistakes:
            self.text("nothing", rest.shrunk(GAP, GAP), str(self.directory.mistakes[0])[:1000], 14,
                      color=colours.warning, height=None)
        elif not rows:
            self.text("nothing", rest.cut_top(80)[0], self.words("Nothing found"), 16,
                      color=colours.faint, align="center")
        if visit.has_keyboard:
            self.draw_keyboard()

    def draw_keyboard(self) -> None:
        rows = self.words.keyboard()
        letters = self.directory.other_letters(self.visit.language, 36)
        if letters and "keyboard" not in self.words.own:
            step = math.ceil(len(letters) / 3)
            rows = [letters[start:start + step] for start in range(0, len(letters), step)]
        self.add("keyboard", "keyboard", self.layout.keyboard, rows=["1234567890", *rows], size=18,
                 text=self.visit.query, color="#ffffff", background="#263040")

    def category_rows(self) -> list[dict[str, object]]:
        categories = self.directory.categories(self.visit.language)
        rows: list[dict[str, object]] = [
            dict(id=f"category:{number}", text=self.words(name), image=group[0].icon)
            for number, (name, group) in enumerate(categories.items())]
        if rows:
            has_icons = any(row["image"] for row in rows)
            rows.append(dict(id=ALL, text=self.words("All places"),
                             image=icon("all") if has_icons else None))
        return rows[:MAX_ROWS]

    def rows_of(self, destinations: list[Destination]) -> list[dict[str, object]]:
        has_logos = len({each.logo for each in destinations}) <= MAX_LOGOS
        return [dict(id=f"destination:{each.number}", text=each.name(self.visit.language)[:80],
                     detail=self.whereabouts(each), image=has_logos and each.logo or each.icon)
                for each in destinations]

    def whereabouts(self, destination: Destination) -> str:
        room = destination.rooms[0]
        where = self.words("Several places") if len(destination.rooms) > 1 else \
            self.words(room.floor or "")
        closed = self.words("Closed") if destination.is_closed else ""
        return " · ".join(filter(None, [closed, where])) or room.name

    def draw_map_buttons(self) -> None:
        names = [self.words(floor) for floor in self.plan.floors] * (len(self.plan.floors) > 1)
        width = min(max([BUTTON, *(text_width(name, 14) + 20 for name in names)]), 130)
        column = self.view.shrunk(GAP, GAP).cut_right(width)[0]
        self.view = self.view.cut_right(width + GAP)[1]
        if self.visit.has_keyboard:
            return
        zooms, column = column.cut_bottom(2 * BUTTON)
        zooms = zooms.cut_right(BUTTON)[0]
        self.floating_plate("zooms", zooms)
        for id, box, sign in zip(("zoom-in", "zoom-out"), zooms.cut_top(BUTTON), "+−"):
            self.button(id, box, sign, size=24, background=self.colours.paper)
        if not names:
            return
        # Of more than fit, those round the one that is shown.
        count = min(len(names), max(int((column.height - GAP) / BUTTON), 3))
        shown = self.plan.floors.index(self.visit.floor or "")
        lowest = min(max(shown - count // 2, 0), len(names) - count)
        column = column.cut_top(count * BUTTON)[0]
        self.floating_plate("floors", column)
        for number in range(lowest, lowest + count):
            box, column = column.cut_bottom(BUTTON)
            more = "▼" * (number == lowest > 0) or "▲" * (number + 1 == lowest + count < len(names))
            self.button(f"floor:{number}", box.shrunk(3, 3), more or names[number], number == shown,
                        size=14, bold=False, padding=2,
                        **({} if number == shown else dict(background=self.colours.paper)))

    def draw_card(self, chosen: Destination) -> None:
        colours, language = self.colours, self.visit.language
        self.plate("card", self.layout.sheet, colours.paper)
        bar, rest = self.layout.sheet.cut_top(BUTTON + 2 * GAP - 4)
        self.icon_button("card-back", bar.shrunk(GAP, GAP - 2), "back", self.words("Back"), size=16)
        head, rest = rest.shrunk(GAP + 6, 4).cut_bottom(GAP - 4)[1].cut_top(64)
        if picture := chosen.logo or chosen.icon:
            box, head = head.cut_left(64 + GAP)
            self.picture("card-logo", box.cut_left(64)[0], image=picture)
        name = chosen.name(language)
        size = min(24, max(17, head.width / text_width(max(name.split(), key=len), 1.12)))
        size = size if text_width(name, size) < 1.5 * head.width else 17
        self.text("card-name", head, name, size, bold=True)
        floor = self.visit.room.floor if self.visit.room else None
        facts = self.directory.category_of(chosen, language), floor or ""
        box, rest = rest.cut_top(36)
        self.text("card-facts", box, " · ".join(map(self.words, filter(None, facts))), 14,
                  color=colours.faint, lines=1)
        if link := chosen.text("link", language):
            rest = self.draw_link(link, rest)
        hours = self.words("Closed") if chosen.is_closed else chosen.text("hours", language)
        if hours:
            lines = sum(math.ceil(text_width(line, 14) / (rest.width - 28))
                        for line in hours.splitlines())
            box, rest = rest.cut_top(min(max(18 * lines, 22), rest.height / 2) + 8)
            self.picture("card-clock", Box(box.x, box.y + 2, 18, 18),
                         image=icon("clock", colours.ink))
            self.text("card-hours", box.cut_left(28)[1].shrunk(0, 2), hours, 15, height=None,
                      bold=chosen.is_closed,
                      color=colours.warning if chosen.is_closed else colours.ink)
        if description := chosen.text("description", language):
            size = next((size for size in (15, 13) if text_width(description, size) * size
                         < 0.8 * rest.width * rest.height), 11)
            self.text("card-description", rest.shrunk(0, 3), description, size, height=None)

    def draw_link(self, link: str, room: Box) -> Box:
        """Returns what it leaves of the room."""
        side = 114 if room.height < 260 and not self.layout.is_portrait else 132
        if self.layout.is_portrait:
            box, rest = room.cut_right(side + GAP)
            code, caption = box.cut_right(side)[0].cut_top(side)
            caption, align = caption.cut_top(22)[0], "center"
        else:
            box, rest = room.cut_bottom(side)
            code, caption = box.cut_left(side)
            caption, align = caption.shrunk(6, 0), "left"
        self.picture("card-link", code, qr=link)
        self.text("card-link-text", caption, self.words("Scan for more"), 13, align=align,
                  color=self.colours.faint)
        return rest

    def draw_route_bar(self, bar: Box) -> None:
        visit, words = self.visit, self.words
        self.floating_plate("route-bar", bar)
        top, steps = bar.shrunk(8, 8).cut_top(BUTTON)
        if len(self.plan.floors) > 1:
            box, top = top.cut_right(text_width(words("Step-free"), 16) + 64)
            self.icon_button("step-free", box.cut_top(BUTTON - 2)[0], "step-free",
                             words("Step-free"), visit.is_step_free)
        self.text("route-summary", top.shrunk(8, 2), self.summary(), 19 if visit.route else 15,
                  bold=True, color=self.colours.ink if visit.route else self.colours.warning)
        legs = visit.route["legs"] if visit.route and visit.chosen else []
        steps = steps.cut_top(4)[1].shrunk(-3, 0)
        width = steps.width / max(len(legs), 1)
        for number, leg in enumerate(legs if len(legs) > 1 else []):
            box, steps = steps.cut_left(width)
            action = words(TAKE.get(leg["via"]["kind"], "Change floors")) if leg["via"] else \
                visit.chosen.name(visit.language) if visit.chosen else ""
            heading = f"{number + 1}.  {words(leg['floor'])}"
            self.button(f"leg:{number}", box.shrunk(3, 0), f"{heading}\n{action}",
                        number == visit.leg and leg["floor"] == visit.floor, size=14, lines=2,
                        bold=False, align="start", padding=9)

    def summary(self) -> str:
        route, words = self.visit.route, self.words
        if not route:
            return words("No step-free route" if self.visit.is_step_free else "No route")
        if route["metres"] is None:
            return words("Your route")
        minutes, metres = max(round(route["seconds"] / 60), 1), max(round(route["metres"] / 5), 1)
        return f"{minutes} {words('min')}  ·  {5 * metres} {words('m')}"
