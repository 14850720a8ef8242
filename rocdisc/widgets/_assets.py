"""The scripts and styles of the two browser views.

The scripts are joined rather than imported, since a page opened from a file cannot load modules.
"""

from importlib.resources import files

from rocdisc._palette import DARK, LIGHT

_DARK_PAGES = 'html[data-theme="dark"], body[data-jp-theme-light="false"], body.vscode-dark'


def _read(*names: str) -> str:
    folder = files(__package__) / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def live_script() -> str:
    """Return the module that anywidget loads."""
    return _read("elements.js", "plot.js", "view.js", "live.js")


def replay_script() -> str:
    """Return the script that brings every explorer on a static page to life."""
    body = _read("elements.js", "plot.js", "view.js", "controls.js", "replay.js")
    return f'(() => {{\n"use strict";\n{body}}})();\n'


def stylesheet() -> str:
    """Return the styles, with the palette as CSS variables. Paper is always light."""
    light, dark = (
        " ".join(f"--rd-{name}: {color};" for name, color in palette.items())
        for palette in (LIGHT, DARK)
    )
    return (
        f".rocdisc-explorer {{ {light} color-scheme: light; }}\n"
        f"@media screen {{ :is({_DARK_PAGES}) .rocdisc-explorer "
        f"{{ {dark} color-scheme: dark; }} }}\n" + _read("explorer.css")
    )
