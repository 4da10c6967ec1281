"""The least app that shows, sounds and remembers."""

import msgspec

from device import App, Button, Column, Command, Form, Label, Menu, Tone


class Saved(msgspec.Struct):
    rings: int = 0


class Chime(App[Saved]):
    def form(self) -> Form:
        ring = Command("Ring", self.ring, shortcut="r")
        body = Column(Label(f"Rings: {self.saved.rings}"), Button(ring))
        return Form("Chime", body, menus=[Menu("Bell", ring)])

    def ring(self) -> None:
        self.saved.rings += 1
        self.sound.play(Tone(hz=660, ms=200))
