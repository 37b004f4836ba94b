"""The seed of all random draws. Light enough for `--help` to import."""

from numbers import Integral

from sigaudit.corpus.errors import InputError

DEFAULT_SEED = 12345


def check_seed(seed: object) -> int:
    """Refuse a seed that NumPy would not take, and return it as a plain int."""
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise InputError(f"The seed is {seed!r}. Give a whole number, 0 or more.")
    return int(seed)
