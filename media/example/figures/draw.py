"""Draws the example paper's charts from its textbook model: python draw.py"""

import math
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

ROOM = 20.0
POURED = 90.0
DRINKABLE = 55.0
# Minutes for the gap to room temperature to shrink by a factor of e.
TIME_CONSTANTS = {"Paper cup": 18.0, "Ceramic mug": 27.0, "Steel tumbler": 75.0}
# The share of the heat that leaves through the open top.
TOP_SHARES = {"Paper cup": 0.35, "Ceramic mug": 0.45, "Steel tumbler": 0.70}
LID_LEAK = 0.3


def temperature(minutes: float, time_constant: float) -> float:
    return ROOM + (POURED - ROOM) * math.exp(-minutes / time_constant)


def minutes_warm(time_constant: float, room: float = ROOM, poured: float = POURED) -> float:
    return time_constant * math.log((poured - room) / (DRINKABLE - room))


def with_lid(cup: str) -> float:
    return TIME_CONSTANTS[cup] / (1 - TOP_SHARES[cup] * (1 - LID_LEAK))


def save(figure: Figure, name: str) -> None:
    figure.savefig(Path(__file__).with_name(name), bbox_inches="tight", metadata={"CreationDate": None})


def draw_cooling() -> None:
    figure, axes = plt.subplots(figsize=(4.8, 2.8))
    minutes = range(0, 61, 5)
    for cup, time_constant in TIME_CONSTANTS.items():
        axes.plot(minutes, [temperature(minute, time_constant) for minute in minutes], label=cup)
    axes.set(xlabel="Time (min)", ylabel="Temperature (°C)")
    axes.legend()
    save(figure, "cooling.pdf")


def draw_lids() -> None:
    figure, axes = plt.subplots(figsize=(4.8, 2.8))
    places = range(len(TIME_CONSTANTS))
    uncovered = [round(minutes_warm(time_constant)) for time_constant in TIME_CONSTANTS.values()]
    covered = [round(minutes_warm(with_lid(cup))) for cup in TIME_CONSTANTS]
    axes.bar([place - 0.2 for place in places], uncovered, 0.4, label="Open")
    axes.bar([place + 0.2 for place in places], covered, 0.4, label="With lid")
    axes.set_xticks(places, list(TIME_CONSTANTS))
    axes.set(ylabel="Time above 55 °C (min)")
    axes.legend()
    save(figure, "lids.pdf")


def draw_sensitivity(name: str, label: str, minutes_by_degrees: dict[int, float]) -> None:
    figure, axes = plt.subplots(figsize=(2.8, 2.2))
    axes.plot(list(minutes_by_degrees), list(minutes_by_degrees.values()), marker="o")
    axes.set(xlabel=label, ylabel="Time above 55 °C (min)")
    save(figure, name)


if __name__ == "__main__":
    plt.rcParams["pdf.fonttype"] = 42
    mug = TIME_CONSTANTS["Ceramic mug"]
    draw_cooling()
    draw_lids()
    rooms = {room: minutes_warm(mug, room=room) for room in range(0, 31, 5)}
    draw_sensitivity("room.pdf", "Room temperature (°C)", rooms)
    pourings = {poured: minutes_warm(mug, poured=poured) for poured in range(70, 101, 5)}
    draw_sensitivity("pouring.pdf", "Pouring temperature (°C)", pourings)
