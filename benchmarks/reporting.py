"""Print results in the form that the docs hold."""

import pandas as pd


def markdown(table: pd.DataFrame, corner: str) -> str:
    rows = [[corner, *table.columns], ["---"] * (table.shape[1] + 1), *table.itertuples()]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
