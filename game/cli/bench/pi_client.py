"""The script that `bench scripting` runs. It prints its rates as JSON."""

import json
import socket
import sys
import time
from itertools import product

from mcpi.minecraft import Minecraft

CELLS = list(product(range(-25, 25), range(10, 30), range(-25, 25)))
GETS, WOOL = 10_000, 35


def _through_mcpi(mc: Minecraft, colour: int) -> None:
    for x, y, z in CELLS:
        mc.setBlock(x, y, z, WOOL, colour)


def _alone() -> float:
    """What mcpi manages when nothing has to be done with its lines."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        mc = Minecraft.create(*listener.getsockname())
        with listener.accept()[0] as sink:
            started = time.thread_time()
            for count, (x, y, z) in enumerate(CELLS):
                mc.setBlock(x, y, z, WOOL, 1)
                if count % 256 == 0:
                    sink.recv(2**16)
            return len(CELLS) / (time.thread_time() - started)


def measure(port: int) -> dict[str, float]:
    mc, rates = Minecraft.create("127.0.0.1", port), {}
    lines = "".join(f"world.setBlock({x},{y},{z},{WOOL},2)\n" for x, y, z in CELLS).encode()
    for name, colour, send in (
        ("set_block", 1, lambda: _through_mcpi(mc, 1)),
        ("set_block_lines", 2, lambda: mc.conn.socket.sendall(lines)),
    ):
        started = time.perf_counter()
        send()
        if mc.getBlockWithData(*CELLS[-1]).data != colour:
            raise SystemExit("The last block was not set.")
        rates[f"{name}_per_second"] = len(CELLS) / (time.perf_counter() - started)
    started = time.perf_counter()
    if any(mc.getBlock(*cell) != WOOL for cell in CELLS[:GETS]):
        raise SystemExit("A block was not set.")
    rates["get_block_per_second"] = GETS / (time.perf_counter() - started)
    return rates | {"set_block_of_mcpi_alone": _alone()}


if __name__ == "__main__":
    print(json.dumps(measure(int(sys.argv[1]))))
