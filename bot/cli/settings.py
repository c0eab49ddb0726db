"""`praetor settings`: every setting, as a file to copy from."""

import json as json_text
from itertools import groupby
from typing import Any

from bot.cli.common import Config, Json, Overrides, app, print_json


@app.command()
def settings(config: Config = None, overrides: Overrides = None, json: Json = False) -> None:
    """List every setting, with its value, range and meaning."""
    from bot.runtime.settings import load_settings

    plain = load_settings(config, overrides or ()).to_plain()
    if json:
        print_json(plain)
    else:
        print(explained(plain), end="")


def explained(plain: dict[str, Any]) -> str:
    """A settings file, with a comment above each value."""
    from bot.runtime.settings import SETTINGS

    lines = [
        "# Written by `praetor settings`. To change a value, copy it to a file of your own for",
        "# --config, or use --set section.key=value.",
        f"version: {plain['version']}",
    ]
    for section, members in groupby(SETTINGS.values(), lambda setting: setting.section):
        lines += ["", f"{section}:"]
        for setting in members:
            words = ", ".join(word for word in setting.choices if isinstance(word, str))
            allowed = f"{setting.low:g} to {setting.high:g}" if setting.is_number else words
            lines.append(f"  # {setting.meaning}" + f" ({allowed})" * bool(allowed))
            lines.append(f"  {setting.key}: {json_text.dumps(plain[section][setting.key])}")
    return "\n".join(lines) + "\n"
