"""A screen that uses every kind of event and effect, and writes down what reaches it."""

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import join, tag
from mazepup.lab.player import WAIT, Player
from mazepup.lab.screen import Screen, handler
from mazepup.lab.shell.menu import button
from mazepup.lab.shell.parts import part


class Probe(Screen):
    record_key = "Probe"
    title = "Probe"

    def __init__(self, app):
        super().__init__(app)
        self.heard, self.count, self.ticks, self.player, self.level = [], 0, 0, Player(app), "5"

    def view(self):
        grid = {"data_grid": "point", "data_hover": "point", "data_rows": 4, "data_columns": 8}
        keys = {"data_key": "note", "data_keys": "ArrowUp Space w", "data_paste": "note", "data_drop": "take"}
        return join(
            tag("h1", "Probe ", self.app.argument),
            tag("p", self.count, id="count"),
            tag("p", self.ticks, id="ticks"),
            tag("p", self.app.reduced_motion, id="motion"),
            [button(name, name) for name in ("add", "run", "refuse", "crash", "keep", "fetch", "away")],
            tag("input", id="level", type="range", min=0, max=100, value=self.level, data_input="slide"),
            tag("input", id="even", value=self.count, data_change="note"),
            tag("form", tag("input", name="word", id="word"), tag("button", "send"), data_submit="send"),
            tag("form", tag("textarea", name="program", id="program"), tag("button", "execute"), data_submit="execute"),
            tag("details", tag("summary", "more"), self.ticks),
            tag("input", id="file", type="file", data_file="take"),
            tag(
                "svg",
                part("still", tag("rect", id="wall", width=9, height=9), element="g"),
                part("moving", tag("circle", r=4, cx=self.ticks % 160), element="g"),
                id="grid",
                width=160,
                height=80,
                tabindex=0,
                **grid,
                **keys,
            ),
            tag("p", "; ".join(self.heard), id="heard"),
        )

    def ticking(self):
        while True:
            self.ticks += 1
            yield WAIT

    def keep(self):
        return {"count": self.count}

    share = keep

    def restore(self, data):
        self.count = int(data["count"])

    @handler
    def add(self):
        self.count += 1

    @handler
    def run(self):
        self.player.stop() if self.player.mode else self.player.start("tick", self.ticking())

    @handler
    def refuse(self):
        raise BadValueError("Try <b>less</b>.")

    @handler
    def crash(self):
        raise ZeroDivisionError

    @handler
    def fetch(self):
        self.app.download("bytes.bin", bytes(range(256)))
        self.app.focus("word")

    @handler
    def away(self):
        self.app.go("probe/far")

    @handler
    def slide(self, event):
        self.level = event.value

    @handler
    def note(self, event):
        self.heard.append(event.value)

    @handler
    def send(self, event):
        self.heard.append(event.fields["word"])

    @handler
    def execute(self, event):
        exec(event.fields["program"], {"__name__": "__main__", "print": self.heard.append})

    @handler
    def point(self, event):
        self.heard.append(f"{event.phase} {event.cell}")

    @handler
    def take(self, event):
        name, data, picture = event.file
        self.heard.append(f"{name} {(*picture[:2], list(picture.pixels)) if picture else list(data)}")
