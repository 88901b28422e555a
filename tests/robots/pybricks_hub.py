"""A stand-in for a Pybricks hub's Bluetooth service, with its limits (Pybricks profile 1.5)."""

import asyncio
import struct
from types import SimpleNamespace

from mazepup.robots.links.simulated import SimulatedWire

SLOT = 2


class PybricksHub:
    """`writes` has every write. The program that it runs is the hub's own, on simulated wheels."""

    def __init__(self, largest_write=20):
        self.largest_write, self.inside = largest_write, SimulatedWire()
        self.writes, self.program, self.size = [], b"", 0
        self.running, self.stdin = True, b""  # Somebody's own program is running, to begin with.
        self.ours = self.drop_when_moving = False
        self.firmware = b"4.0.1"

    def capabilities(self):
        return struct.pack("<HIIB", self.largest_write, 0b10, 50_000, 5)

    def write(self, data):
        """Gives the error code, or 0."""
        data = bytes(data)
        self.writes.append(data)
        assert len(data) <= self.largest_write
        if data[0] == 0:
            self.running = self.ours = False
            self.inside.wheels.brake()
        elif data[0] == 6:
            assert b"\x03" not in data
            if len(self.stdin) + len(data) - 1 > 63:
                return 0x81
            self.stdin += data[1:]
        elif self.running:
            return 0x81
        elif data[0] == 3:
            (self.size,) = struct.unpack("<I", data[1:])
            self.program = self.program[: self.size]
        elif data[0] == 4 and self.size == 0 and struct.unpack_from("<I", data, 1) == (len(self.program),):
            self.program += data[5:]
        elif data == bytes([1, SLOT]) and self.size == len(self.program) > 0:
            self.running, self.ours, self.stdin = True, True, b""
            self.inside.restart()
        else:
            return 0x0E
        return 0

    def events(self, seconds):
        """Let time pass, and give the notifications."""
        said = b""
        if self.ours:
            self.inside.write(self.stdin)
            self.inside.wait(seconds)
            said, self.stdin = self.inside.read(), b""
        status = struct.pack("<BIBB", 0, self.running << 6, SLOT, SLOT)
        return [status, *(b"\x01" + said[at : at + 19] for at in range(0, len(said), 19))]

    def download(self):
        """The writes up to the one that starts the program."""
        return self.writes[: self.writes.index(bytes([1, SLOT])) + 1]


def on_the_air(patch):
    """Put a hub called Pup where pybricksdev will find it, by standing in for its Bluetooth library."""
    from bleak.exc import BleakError
    from pybricksdev.ble import pybricks as ids

    hub = PybricksHub()

    async def find_device(name):
        if name != "Pup":
            raise TimeoutError
        return SimpleNamespace(name=name)

    class Client:
        def __init__(self, device, disconnected_callback):
            self.gone, self.task = disconnected_callback, None

        async def connect(self):
            pass

        async def disconnect(self):
            self.task.cancel()
            self.gone(self)

        async def read_gatt_char(self, uuid):
            return {
                ids.FW_REV_UUID: hub.firmware,
                ids.SW_REV_UUID: b"1.5.0",
                ids.PNP_ID_UUID: struct.pack("<BHHH", 1, 0x397, 0x81, 0),
                ids.PYBRICKS_HUB_CAPABILITIES_UUID: hub.capabilities(),
            }[uuid]

        async def write_gatt_char(self, uuid, data, response):
            assert (uuid, response) == ("c5f50002-8280-46da-89f4-6d8051e4aeef", True)
            if self.task.done() or hub.write(data):
                raise BleakError("The write failed.")

        async def start_notify(self, uuid, hear):
            if uuid == ids.PYBRICKS_COMMAND_EVENT_UUID:
                self.task = asyncio.create_task(self.notify(hear))

        async def notify(self, hear):
            while not (hub.drop_when_moving and hub.inside.wheels.speed):
                for event in hub.events(0.02):
                    hear(0, event)
                await asyncio.sleep(0.02)
            hub.drop_when_moving = False
            self.gone(self)

    patch("mazepup.robots.links.bluetooth.find_device", find_device)
    patch("pybricksdev.connections.pybricks.BleakClient", Client)
    return hub
