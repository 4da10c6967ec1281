"""Drags something onto a window, speaking X11's drag-and-drop protocol as a file manager does."""

from contextlib import closing

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage, SelectionNotify

from tests.desktop import wait_for

_VERSION = 5


def drag(window, text, types):
    """Offers the text under these MIME types, and hands it over if the window asks for it."""
    with closing(Display(window.desktop.env["DISPLAY"])) as display:
        atom = display.intern_atom
        source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        target = display.create_resource_object("window", window.id())
        atoms = [atom(name) for name in types]
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        source.change_property(atom("XdndTypeList"), Xatom.ATOM, 32, atoms)

        def send(name, *words):
            data = [source.id, *words, 0, 0, 0, 0][:5]
            target.send_event(ClientMessage(window=target, client_type=atom(name), data=(32, data)))
            display.flush()

        def receive():
            wait_for(display.pending_events, "an answer to the drag")
            return display.next_event()

        send("XdndEnter", _VERSION << 24 | (len(atoms) > 3), *atoms[:3])
        send("XdndPosition", 0, 0, X.CurrentTime, atom("XdndActionCopy"))
        accepted = receive().data[1][1] & 1
        send("XdndDrop", 0, X.CurrentTime)
        if accepted:
            request = receive()
            request.requestor.change_property(request.property, request.target, 8, text.encode())
            fields = ("time", "requestor", "selection", "target", "property")
            answer = SelectionNotify(**{name: getattr(request, name) for name in fields})
            request.requestor.send_event(answer)
        display.sync()
        return bool(accepted)
