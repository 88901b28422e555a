"""The colours of every picture, light and dark, and the CSS that uses them."""

import re
from functools import cache

# Each name has a colour for a light page and one for a dark page. CSS knows them as --mp-NAME.
PALETTE: dict[str, tuple[str, str]] = {
    "paper": ("#ffffff", "#1b2238"),
    "ink": ("#1d2642", "#f2f4fb"),
    "quiet": ("#535d7a", "#b4bdd6"),
    "rule": ("#dde1ec", "#36405f"),
    "floor": ("#fffdf7", "#141a2d"),
    "lines": ("#e9e4d6", "#252d48"),
    "ice": ("#dff3fc", "#12293d"),
    "glint": ("#62aed3", "#5ea6c9"),
    "wall": ("#55669f", "#4a5888"),
    "wall-edge": ("#323e6b", "#a9b6e0"),
    "light": ("#fff5c2", "#3d3a1c"),
    "bright": ("#ffe680", "#5e5416"),
    "sun": ("#9a6a00", "#ffdf6b"),
    "route": ("#1769d6", "#7db8ff"),
    "lane": ("#a6d2ff", "#1f5cb8"),
    "start": ("#0d7d6c", "#5fe0c6"),
    "problem": ("#c4232f", "#ff9197"),
    # The parts of the update. Each is an ink, with a tint to go behind it.
    "old": ("#1557b8", "#9cc7ff"),
    "old-tint": ("#e0edff", "#1d3560"),
    "rate": ("#7436b8", "#d7b5ff"),
    "rate-tint": ("#f0e5ff", "#3c2a62"),
    "reward": ("#8f4d00", "#ffc670"),
    "reward-tint": ("#ffedcc", "#4d3512"),
    "gamma": ("#b01d63", "#ffa8d0"),
    "gamma-tint": ("#ffe3f0", "#55223f"),
    "future": ("#09694f", "#7fe6c0"),
    "future-tint": ("#d8f5e8", "#12453a"),
    "new": ("#ffffff", "#141a2d"),
    "new-tint": ("#1d2642", "#f2f4fb"),
}

# From the lowest value to the highest. Blue to orange suits every kind of colour blindness, and the
# lightness changes one way only, so the order survives a black-and-white printer.
HEAT = [
    ("#e9effc", "#1c2547"),
    ("#dfedf3", "#1a3152"),
    ("#d9eddf", "#183d55"),
    ("#dfebbe", "#1b4851"),
    ("#ece598", "#2d5045"),
    ("#f8db72", "#465637"),
    ("#fdcc56", "#615a29"),
    ("#fdb945", "#7b5a1d"),
    ("#faa53c", "#925814"),
    ("#f48f38", "#a8520e"),
]
PALETTE |= {f"heat-{level}": colours for level, colours in enumerate(HEAT)}

# Lines on a chart, after Okabe and Ito's colours for colour-blind readers. Each also has its own dashes.
SERIES = [
    ("#1769d6", "#7db8ff", "none"),
    ("#c9530a", "#ffa55c", "8 5"),
    ("#0a8060", "#5fe0b0", "1 6"),
    ("#b0408c", "#f59ad6", "12 5 1 5"),
    ("#1d2642", "#f2f4fb", "4 6"),
    ("#8a6d00", "#e8d35a", "18 6"),
    ("#7436b8", "#c9a2ff", "none"),
    ("#00798c", "#62d5e8", "8 5"),
    ("#c4232f", "#ff8087", "1 6"),
    ("#557a0a", "#aadd5c", "12 5 1 5"),
    ("#7a4a2b", "#d9ad8c", "4 6"),
    ("#6b7390", "#a3abc4", "18 6"),
]
PALETTE |= {f"series-{index}": (light, dark) for index, (light, dark, _) in enumerate(SERIES)}

ROLES = ("old", "rate", "reward", "gamma", "future", "new")

# The role of each piece of a picture's text form, as a Rich style. Named colours follow the terminal's theme.
TERMINAL: dict[str, str] = {
    "old": "bold bright_blue",
    "rate": "bold medium_purple",
    "reward": "bold dark_orange3",
    "gamma": "bold hot_pink3",
    "future": "bold green",
    "new": "bold reverse",
    "bold": "bold",
    "quiet": "dim",
    "wall": f"{PALETTE['wall'][0]} on {PALETTE['wall'][0]}",
    "pup": "bold white on dark_cyan",  # verbatim
    "start": "bold green",
    "goal": "bold black on gold1",  # verbatim
    "box": "bold dark_orange3",
    "hazard": "bold red",
    "light": "yellow",
    "route": "bold bright_blue",
    "shaded": "cyan",
    "problem": "bold white on red",  # verbatim
    "focus": "reverse",
    **{f"heat-{level}": f"{PALETTE['ink'][0]} on {light}" for level, (light, _) in enumerate(HEAT)},
    **{
        f"series-{index}": name
        for index, name in enumerate(["bright_blue", "dark_orange3", "green", "magenta", "default", "yellow"] * 2)
    },
}

SANS = '"Atkinson Hyperlegible Next","Atkinson Hyperlegible",system-ui,"Segoe UI",Arial,sans-serif'
MONO = 'ui-monospace,Consolas,"DejaVu Sans Mono",Menlo,monospace'

SHAPE_RULES = (
    """
.mp-paper{fill:var(--mp-paper)}
.mp-label{fill:var(--mp-ink);font-size:14px}
.mp-title{fill:var(--mp-ink);font-size:16px;font-weight:700}
.mp-tick{fill:var(--mp-quiet);font-size:13px}
.mp-middle{text-anchor:middle}
.mp-end{text-anchor:end}
.mp-bold{font-weight:700}
.mp-floor{fill:var(--mp-floor)}
.mp-ice{fill:var(--mp-ice)}
.mp-rim{fill:none;stroke:var(--mp-wall-edge);stroke-width:8}
.mp-lines{fill:none;stroke:var(--mp-lines);stroke-width:3}
.mp-glint{fill:none;stroke:var(--mp-glint);stroke-width:3;stroke-linecap:round}
.mp-wall{fill:var(--mp-wall);stroke:var(--mp-wall);stroke-width:24;stroke-linejoin:round}
.mp-wall-edge{fill:var(--mp-wall-edge);stroke:var(--mp-wall-edge);stroke-width:34;stroke-linejoin:round}
.mp-fence{fill:none;stroke:var(--mp-wall-edge);stroke-width:13;stroke-linecap:round}
.mp-light{fill:var(--mp-light)}
.mp-bright{fill:var(--mp-bright)}
.mp-sun{fill:none;stroke:var(--mp-sun);stroke-width:3;stroke-linecap:round}
.mp-start{fill:none;stroke:var(--mp-start);stroke-width:7;stroke-linecap:round;stroke-linejoin:round}
.mp-art{stroke-linecap:round;stroke-linejoin:round}
.mp-arrows{fill:var(--mp-ink);stroke:var(--mp-ink);stroke-width:4;stroke-linejoin:round}
.mp-numbers{fill:var(--mp-ink);font-size:25px;text-anchor:middle}
.mp-tag{fill:var(--mp-ink);font-size:30px;font-weight:700;text-anchor:middle}
.mp-plate{fill:var(--mp-paper);stroke:var(--mp-ink);stroke-width:2}
.mp-route{fill:none;stroke:var(--mp-route);stroke-width:11;stroke-linecap:round;stroke-linejoin:round}
.mp-lane{fill:none;stroke:var(--mp-lane);stroke-width:40;stroke-opacity:.9;stroke-linecap:round}
.mp-shaded{fill:var(--mp-route);fill-opacity:.16}
.mp-hatch{fill:none;stroke:var(--mp-route);stroke-width:3;stroke-opacity:.7}
.mp-mark{fill:none;stroke-width:9}
.mp-mark-problem{stroke:var(--mp-problem);fill:var(--mp-problem);fill-opacity:.14}
.mp-mark-old{stroke:var(--mp-old)}
.mp-mark-future{stroke:var(--mp-future);stroke-dasharray:20 10}
.mp-mark-focus{stroke:var(--mp-ink);stroke-width:6}
.mp-fine .mp-mark{stroke-width:5}
.mp-fine .mp-fence{stroke-width:8}
.mp-rule{fill:none;stroke:var(--mp-rule)}
.mp-axis{fill:none;stroke:var(--mp-quiet)}
.mp-guide{fill:none;stroke:var(--mp-ink);stroke-width:1.5;stroke-dasharray:3 4}
.mp-series{fill:none;stroke-width:2.5;stroke-linecap:round;stroke-linejoin:round}
.mp-thin{stroke-width:1.2;stroke-opacity:.65}
.mp-band{fill-opacity:.16}
"""
    + f".mp-typed{{fill:var(--mp-ink);font:14px {MONO};white-space:pre}}svg.mp-picture{{font-family:{SANS}}}"
    + "".join(f".mp-heat-{level}{{fill:var(--mp-heat-{level})}}" for level in range(len(HEAT)))
    + "".join(
        f".mp-series-{index}{{stroke:var(--mp-series-{index});stroke-dasharray:{dashes}}}"
        f".mp-band-{index}{{fill:var(--mp-series-{index})}}"
        for index, (_, _, dashes) in enumerate(SERIES)
    )
    + ".mp-series.mp-jagged{stroke-width:1.3;stroke-dasharray:none}"
    + "".join(f"tspan.mp-{role}{{fill:var(--mp-{role});font-weight:700}}" for role in ROLES if role != "new")
    + "".join(
        f".mp-fill-{name}{{fill:var(--mp-{name})}}.mp-stroke-{name}{{stroke:var(--mp-{name})}}"
        for name in (
            *("floor", "lines", "wall", "wall-edge", "bright", "paper", "rule", "lane"),
            *("sun", "ink", "quiet", "route", "start", "problem"),
            *(f"heat-{level}" for level in range(len(HEAT))),
        )
    )
    + "tspan.mp-new{font-weight:700;text-decoration:underline}"
)

PAGE_RULES = (
    f".mp-picture{{font-family:{SANS};color:var(--mp-ink)}}"  # verbatim
    f"pre.mp-picture,.mp-formula .mp-code{{font-family:{MONO};font-size:.9em;white-space:pre-wrap}}"
    """
figure.mp-picture{margin:0;display:block}
svg.mp-picture{display:block;max-width:100%;height:auto}
.mp-picture figcaption{margin-top:.4em;max-width:44em;text-align:left}
.mp-page{display:grid;gap:.9em;grid-template-columns:minmax(0,1fr)}
.mp-gallery{display:flex;flex-wrap:wrap;gap:.6em 1em}
.mp-panels{display:flex;flex-wrap:wrap;gap:1em 1.5em;align-items:flex-start}
.mp-panel{min-width:0;max-width:100%}
.mp-heading{margin:0 0 .3em;font-weight:700;text-align:left}
.mp-words p{margin:0 0 .4em;max-width:44em;white-space:pre-line;text-align:left}
.mp-sheet{overflow-x:auto}
.mp-sheet table{border-collapse:collapse;margin:0;font-size:1em;font-variant-numeric:tabular-nums;color:inherit}
.mp-sheet th,.mp-sheet td{padding:.25em .7em;text-align:left;border-bottom:1px solid var(--mp-rule)}
.mp-sheet thead th{border-bottom:2px solid var(--mp-quiet)}
.mp-sheet table .mp-number{text-align:right}
.mp-formula p{margin:0 0 .4em;line-height:1.75;overflow-wrap:anywhere;text-align:left}
.mp-part{padding:.08em .3em;border-radius:.35em;font-weight:700;white-space:nowrap;print-color-adjust:exact}
"""
    + "".join(
        f".mp-part.mp-{role}{{color:var(--mp-{role});background:var(--mp-{role}-tint);border-bottom:{line}}}"
        for role, line in zip(
            ROLES, ["2px solid", "2px dotted", "4px double", "1px solid", "2px dashed", "0"], strict=True
        )
    )
)


def variables(dark: bool) -> str:
    """Write the palette as CSS variables."""
    return "".join(f"--mp-{name}:{colours[dark]};" for name, colours in PALETTE.items())


# A notebook's theme need not be the computer's, so only a page marked "auto" follows the computer.
DARK_PAGES = ":root[data-theme=dark],:root[theme=dark],body[data-jp-theme-light=false],body.vscode-dark"
CSS = (
    f":root{{{variables(dark=False)}}}"  # verbatim
    f"@media screen{{{DARK_PAGES}{{{variables(dark=True)}}}}}"
    f"@media screen and (prefers-color-scheme:dark){{:root[data-theme=auto]{{{variables(dark=True)}}}}}"
    + (SHAPE_RULES + PAGE_RULES).replace("\n", "")
)


@cache
def standalone_css() -> str:
    """Write the CSS of an SVG file. Colours are spelt out, because drawing programs do not know CSS variables."""

    def spelt_out(dark: bool) -> str:
        rules = re.sub(r"var\(--mp-([\w-]+)\)", lambda found: PALETTE[found[1]][dark], SHAPE_RULES)
        return rules.replace("\n", "")

    return f"{spelt_out(dark=False)}@media screen and (prefers-color-scheme:dark){{{spelt_out(dark=True)}}}"  # verbatim
