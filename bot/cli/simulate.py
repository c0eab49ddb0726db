"""`praetor simulate`: predicts staged fights."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import Config, Json, Overrides, app, console, print_json, progress


@app.command()
def simulate(
    file: Annotated[Path, typer.Argument(help="Fights as JSON; docs/combat.md has the format.")],
    as_json: Json = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Predict the winner of each fight in a file, and what each side has left."""
    from rich.table import Table

    from bot.combat.fight_file import predict, read_fights
    from bot.runtime.settings import load_settings

    load_settings(config, overrides or [])  # none changes a prediction, but mistakes are named
    fights = read_fights(file)
    predictions = []
    with progress("Simulating") as advance:
        for fight in fights:
            predictions.append(predict(fight))
            advance(len(predictions), len(fights))
    if as_json:
        print_json(predictions)
        return
    table = Table("Fight", "Winner", "Side 0 keeps", "Side 1 keeps", box=None)
    for prediction in predictions:
        winner = "tie" if prediction["winner"] is None else f"side {prediction['winner']}"
        shares = (f"{share:.0%}" for share in prediction["valueEnd"])
        table.add_row(ascii(prediction["id"]).strip("'"), winner, *shares)
    console().print(table)
