"""A robot arm with sliders, a live point cloud and click-to-select.

Run it with:  zstar -- python3 examples/viewer/viewer.py
What it prints goes to the client, and the client's messages come on standard input.
"""

import colorsys
import json
import math
import queue
import shlex
import sys
import threading
import time
from typing import NamedTuple

TICK = 0.05  # seconds
CUBE, CYLINDER, SPHERE, CLOUD, NOTHING = range(5)  # meshes; the last is never defined
ORANGE, STEEL, DARK, CYAN = 0xFF7A1A, 0xD5DAE3, 0x434A59, 0x35D6FF
RINGS, SPOKES = 26, 180


class Joint(NamedTuple):
    name: str
    height: float  # above the joint before it
    axis: int  # which value of a pose it turns: 4 is roll, 5 is spin
    limit: int
    angle: int


# Joint number i is object i, an invisible frame that carries its parts and the next joint.
JOINTS = [
    Joint("Base", 0.2, 5, 180, 10),
    Joint("Shoulder", 0.72, 4, 75, 22),
    Joint("Elbow", 1.5, 4, 130, -92),
    Joint("Wrist", 1.3, 4, 110, -48),
    Joint("Hand", 0.36, 5, 180, 70),
]
# Each part is: its joint, mesh, colour, pose and scale.
PARTS: dict[int, tuple[int, int, int, list[float], list[float]]] = dict(enumerate([
    (0, CYLINDER, STEEL, [0, 0.06, 0], [1.0, 0.12, 1.0]),
    (0, CYLINDER, ORANGE, [0, 0.24, 0], [0.8, 0.24, 0.8]),
    (0, CUBE, ORANGE, [0, 0.52, 0], [0.46, 0.4, 0.54]),
    (1, CYLINDER, DARK, [0, 0, 0, 90], [0.62, 0.64, 0.62]),
    (1, CYLINDER, STEEL, [0, 0, 0, 90], [0.36, 0.7, 0.36]),
    (1, CYLINDER, ORANGE, [0, 0.75, 0], [0.38, 1.5, 0.38]),
    (2, CYLINDER, DARK, [0, 0, 0, 90], [0.5, 0.52, 0.5]),
    (2, CYLINDER, STEEL, [0, 0, 0, 90], [0.3, 0.6, 0.3]),
    (2, CYLINDER, ORANGE, [0, 0.4, 0], [0.32, 0.8, 0.32]),
    (2, CYLINDER, STEEL, [0, 1.0, 0], [0.21, 0.5, 0.21]),
    (3, SPHERE, DARK, [0, 0, 0], [0.36, 0.36, 0.36]),
    (3, CYLINDER, ORANGE, [0, 0.22, 0], [0.23, 0.24, 0.23]),
    (4, CUBE, DARK, [0, 0.02, 0], [0.2, 0.1, 0.46]),
    (4, CUBE, STEEL, [0, 0.22, 0.17], [0.12, 0.32, 0.05]),
    (4, CUBE, STEEL, [0, 0.22, -0.17], [0.12, 0.32, 0.05]),
], start=10))


def send(name: str, *args: object) -> None:
    """JSON spells numbers, strings and arrays just as zstar does."""
    print(name, *(json.dumps(arg, ensure_ascii=False) for arg in args))


def shape(obj: int, mesh: int, color: int, pose: list[float], scale: list[float]) -> None:
    send("object", obj, mesh, pose)
    send("look.color", obj, color)
    send("look.scale", obj, scale)


def turn(number: int, angle: float) -> None:
    pose = [0, JOINTS[number].height, 0, 0, 0, 0]
    pose[JOINTS[number].axis] = angle
    send("object", number, NOTHING, pose)


def reset_arm() -> None:
    for number, joint in enumerate(JOINTS):
        turn(number, joint.angle)
        send("hud.slider", joint.name, joint.name, joint.angle, -joint.limit, joint.limit, 1)


def build() -> None:
    for mesh, name in enumerate(["cube", "cylinder", "sphere"]):
        send("objectDef", f"std:{name}", mesh)
    send("look.sky", 0x05070D, 0x1A2336, 0x0A0D15)
    send("light", 0, 1, [3, 6, 4])
    send("light", 1, 1, [-5, 2, -3])
    send("look.light", 1, 0x6FB4FF, 0.7)
    send("light", 2, 2, [])
    send("look.shadow", 0)
    send("camera", [2.2, 3.4, 6.4])
    send("look.orbit", [0, 1.6, 0])
    send("look.fov", 42)
    send("look.smooth", 2 * TICK)

    shape(100, CYLINDER, 0x39414F, [0, 0.1, 0], [2.6, 0.2, 2.6])
    shape(101, CYLINDER, CYAN, [0, 0.1, 0], [2.64, 0.03, 2.64])
    send("look.glow", 101, 1)
    send("object", 102, CLOUD, [])
    send("look.points", CLOUD, 1)
    send("look.pointSize", 102, 3)

    send("hud.title", "title", "Robot arm")
    reset_arm()
    send("hud.checkbox", "cloud", "Point cloud", 1)
    send("hud.button", "reset", "Reset pose")
    send("hud.text", "hint", "Click a part to select it")
    send("hud.place", "hint", "topRight")
    send("hud.pick", "click")
    for number in range(1, len(JOINTS)):
        send("look.parent", number, number - 1)
    for obj, (joint, mesh, color, pose, scale) in PARTS.items():
        shape(obj, mesh, color, pose, scale)
        send("look.parent", obj, joint)


def select(part: int | None) -> None:
    """Light up a part and the others on its joint. Anything else selects nothing."""
    chosen = PARTS[part][0] if part is not None and part in PARTS else None
    for obj, (joint, _, color, _, _) in PARTS.items():
        send("fx.color", obj, CYAN if joint == chosen and color != DARK else color, 0.2)
    if chosen is None:
        send("hud.remove", "selected")
    else:
        send("hud.label", "selected", part, JOINTS[chosen].name, [0, 0, 0])


def scan(seconds: float) -> None:
    """Stand in for a sensor: rings of points on a rolling surface, coloured by height."""
    points: list[float] = []
    colors: list[int] = []
    for ring in range(RINGS):
        radius, out = 1.5 + 0.12 * ring, ring / RINGS
        for spoke in range(SPOKES):
            x, z = radius * math.cos(spoke * math.tau / SPOKES), radius * math.sin(spoke * math.tau / SPOKES)
            wave = math.sin(1.5 * x + seconds) * math.cos(1.3 * z - 0.7 * seconds)
            points += round(x, 3), round(0.5 * math.sqrt(out) * wave, 3), round(z, 3)
            rgb = colorsys.hsv_to_rgb(0.6 - 0.2 * wave, 0.75, 255 * (1 - 0.6 * out * out))
            colors.append(int.from_bytes(bytes(map(int, rgb)), "big"))
    send("meshPTS", CLOUD, 0, points)
    send("look.colors", CLOUD, 0, colors)


def handle(line: str) -> None:
    names = [joint.name for joint in JOINTS]
    words = shlex.split(line)
    if words and words[0].isdigit():  # under zstar serve, the number of the visitor
        words = words[1:]
    match words:
        case ["hud.changed", "cloud", checked]:
            send("look.visible", 102, int(checked))
        case ["hud.changed", name, angle]:
            turn(names.index(name), float(angle))
        case ["hud.clicked", "reset"]:
            reset_arm()
        case ["hud.picked", obj, *_]:
            select(int(obj))
        case ["hud.missed"]:
            select(None)
        case ["bye"]:
            sys.exit()


def main() -> None:
    inbox: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            inbox.put(line)
        inbox.put("bye")

    threading.Thread(target=listen, daemon=True).start()
    build()
    start = time.monotonic()
    while True:
        while not inbox.empty():
            handle(inbox.get())
        scan(time.monotonic() - start)
        print("next", flush=True)
        time.sleep(TICK)


if __name__ == "__main__":
    main()
