"""What a suite is made of. Every target compares jobs of one case, since times drift between runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bench.measure import Job, Measurement
from bench.workspace import Workspace

Measurements = Mapping[str, Measurement]


@dataclass(frozen=True)
class Verdict:
    met: bool
    text: str


Target = Callable[[Measurements], Verdict]


@dataclass(frozen=True)
class Case:
    jobs: Mapping[str, Job]
    targets: list[Target]


# Functions, so that only the cases that are chosen make their data and install their tools.
Suite = Mapping[str, Callable[[Workspace], Case]]


def faster_than(ours: str, peers: list[str], least: float) -> Target:
    def judge(measured: Measurements) -> Verdict:
        peer = min(peers, key=lambda name: measured[name].seconds)
        ratio = measured[peer].seconds / measured[ours].seconds
        return Verdict(ratio >= least, f"{ours} is {ratio:.1f} times as fast as {peer} (at least {least})")

    return judge


def takes_at_most(ours: str, baseline: str, most: float) -> Target:
    def judge(measured: Measurements) -> Verdict:
        ratio = measured[ours].seconds / measured[baseline].seconds
        return Verdict(ratio <= most, f"{ours} takes {ratio:.2f} times as long as {baseline} (at most {most})")

    return judge


def memory_under(ours: str, megabytes: int) -> Target:
    def judge(measured: Measurements) -> Verdict:
        peak = measured[ours].megabytes
        return Verdict(peak < megabytes, f"{ours} peaks at {peak:.0f} MB (under {megabytes})")

    return judge
