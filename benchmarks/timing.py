from statistics import median, quantiles
from time import perf_counter


def seconds(action):
    began = perf_counter()
    action()
    return perf_counter() - began


def spread(times, percentile=95):
    tail = quantiles(times, n=100, method="inclusive")[percentile - 1]
    return f"median {median(times) * 1000:.2f} ms, p{percentile} {tail * 1000:.2f} ms"


def with_the_mean(times):
    return f"mean {sum(times) / len(times) * 1000:.2f} ms, {spread(times, 99)}"
