from hypothesis import Phase, settings


def scaled(count):
    """So many rounds of a soak test. `--long` runs four times as many."""
    return count * settings().max_examples // 100


def soak(examples):
    """The settings of a property test whose examples are slow. `--long` runs four times as many.

    A failure is reported as it was found, because shrinking it would take minutes.
    """
    return settings(max_examples=scaled(examples), phases=[Phase.explicit, Phase.generate])
