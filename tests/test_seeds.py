import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import OverhangError
from game.seeds import SEEDS, resolve_seed, typed_seed


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        ("0", 0),
        ("+5", 5),
        (" 42 ", 42),
        ("\t-7\r\n", -7),
        ("0" * 5000 + "12", 12),
        ("gargamel", -1623774494),
        ("hello", 99162322),
        ("1_000", 48130338),
        ("9223372036854775807", 2**63 - 1),
        ("-9223372036854775808", -(2**63)),
        ("9223372036854775808", -1773151197),
        ("\N{GRINNING FACE}", 31 * 0xD83D + 0xDE00),
        ("\N{NO-BREAK SPACE}", 0xA0),
        ("  ", None),
    ],
)
def test_typed_seeds_follow_minecrafts_rule(typed, seed):
    assert typed_seed(typed) == seed


@given(st.text() | st.integers().map(str))
def test_the_seed_shown_gives_the_same_seed_when_typed_again(typed):
    seed = resolve_seed(typed)
    assert seed in SEEDS
    assert typed_seed(str(seed)) == seed


def test_an_empty_seed_is_random_in_all_its_bits():
    seeds = {resolve_seed("") for _ in range(64)}
    assert len(seeds) == 64
    assert min(seeds) < -(2**40) < 2**40 < max(seeds)


def test_a_number_that_is_too_large_is_refused():
    with pytest.raises(OverhangError, match="64-bit"):
        resolve_seed(2**63)
