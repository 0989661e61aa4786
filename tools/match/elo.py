"""The statistics of a match. The two games of an opening are not independent, so each sample is
the mean score of such a pair."""

import math
import statistics

SPRT_BOUND = math.log(0.95 / 0.05)
LEAST_PAIRS_FOR_A_VERDICT = 15
LEAST_VARIANCE = 0.01  # a handful of equal results must not look like certainty


def pair_scores(scores: list[float]) -> list[float]:
    return [(a + b) / 2 for a, b in zip(scores[::2], scores[1::2], strict=False)]


def elo(score: float) -> float:
    score = min(max(score, 0.001), 0.999)
    return 400 * math.log10(score / (1 - score))


def standard_error(pairs: list[float], least_variance: float = LEAST_VARIANCE) -> float:
    return math.sqrt(max(statistics.pvariance(pairs), least_variance) / len(pairs))


def elo_interval(pairs: list[float]) -> tuple[float, float]:
    """With 95% confidence."""
    score, margin = statistics.fmean(pairs), 1.96 * standard_error(pairs)
    return elo(score - margin), elo(score + margin)


def log_likelihood_ratio(pairs: list[float], elo0: float, elo1: float) -> float:
    if len(pairs) < LEAST_PAIRS_FOR_A_VERDICT:
        return 0.0
    low, high = (1 / (1 + 10 ** (-bound / 400)) for bound in (elo0, elo1))
    lead = statistics.fmean(pairs) - (low + high) / 2
    return float((high - low) * lead / standard_error(pairs) ** 2)
