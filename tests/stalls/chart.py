"""Draws groups of bars as an SVG."""

WIDTH, LEFT, LONGEST, ROW = 720, 170, 470, 24


def write_chart(path, title, groups):
    """`groups` is {heading: {name: milliseconds}}."""
    most = max(time for bars in groups.values() for time in bars.values())
    parts, y = [f'<text x="16" y="28" font-size="16" font-weight="bold">{title}</text>'], 36
    for heading, bars in groups.items():
        y += ROW + 4
        parts.append(f'<text x="16" y="{y}" font-weight="bold">{heading}</text>')
        for name, time in bars.items():
            y, length = y + ROW, LONGEST * time / most
            parts.append(f'<text x="{LEFT - 10}" y="{y}" text-anchor="end">{name}</text>'
                         f'<rect x="{LEFT}" y="{y - 14}" width="{length:.1f}" height="18" '
                         f'fill="{"#1a73e8" if name == "tilepan" else "#aab4c0"}"/>'
                         f'<text x="{LEFT + length + 8:.1f}" y="{y}">{time:.2g} ms</text>')
    path.write_text("\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 20}" '
        'font-family="sans-serif" font-size="13" fill="#1c2430">',
        '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"]))
