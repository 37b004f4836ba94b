"""The range of values that a printed p-value stands for."""

CONVENTIONAL_LEVEL = 0.05


def p_interval(comparator: str, value: float | None, decimals: int | None) -> tuple[float, float]:
    """The lowest and highest p that the print allows.

    "n.s." has no value and is above .05, "p < .000" is a rounded zero, and no decimals means unrounded.
    """
    if value is None:
        return CONVENTIONAL_LEVEL, 1.0
    if comparator == ">":
        low, high = value, 1.0
    elif comparator == "<" and value > 0:
        low, high = 0.0, value
    elif decimals is None:
        low = high = value
    else:
        half = 0.5 * 10.0**-decimals
        # Rounded, so that .05 starts at .045 and not a hair above it.
        low, high = round(value - half, decimals + 1), round(value + half, decimals + 1)
    return min(max(low, 0.0), 1.0), min(max(high, 0.0), 1.0)
