"""The yardstick: a Textual app of four bordered panes, which every key scrolls by a line."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    CSS = "Screen { layout: grid; grid-size: 2; } Static { border: round gray; height: 1fr; }"
    presses = 0

    def compose(self):
        for _ in range(4):
            yield Static(self.page())

    def page(self):
        return "\n".join(
            f"Line {number} of a pane that is ready"
            for number in range(self.presses, self.presses + 20)
        )

    def on_key(self):
        self.presses += 1
        for pane in self.query(Static):
            pane.update(self.page())


if __name__ == "__main__":
    Bare().run()
