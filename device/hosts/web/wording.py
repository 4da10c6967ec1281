"""What the page says outside the display, by the names that its scripts use."""

from ...core.events import GAME_BUTTONS, PAD_KEYS
from ...core.keys import key_label
from ...core.text import _

PAGE_WORDS = {
    "backup": _("Backup"),
    "open": _("Restore"),
    "syncFile": _("Save Sync File"),
    "sync": _("Sync", "page button"),
    "lastSync": _("Sync. Last: {when}.", when="{when}"),
    "syncFailed": _("The last try failed."),
    "paired": _("This browser is now paired, and syncs by itself."),
    "notALink": _("That is not a whole pairing link. Scan or copy it again."),
    "enterLink": _("Paste the link that palmtop serve --sync shows."),
    "unpair": _("Unpair"),
    "about": _("Licences"),
    "progress": _("Loading"),
    "typing": _("Type here"),
    "pasteHere": _("Paste into this box: press Ctrl+V, or touch it and hold."),
    "cancel": _("Cancel"),
    "reload": _("Reload"),
    "ok": _("OK"),
    "yes": _("Yes"),
    "no": _("No"),
    "needsBrowser": _(
        "This page needs at least Safari or iOS 16.4, Chrome 112 or Firefox 113, with WebAssembly"
        " switched on."
    ),
    "cannotStart": _("Palmtop could not start. Close other tabs to free memory, and reload."),
    "stopped": _("Palmtop has stopped after an error. Reload to go on from the last save."),
    "stalled": _("Loading is slow or has stalled. Check the connection, and wait or reload."),
    "cutShort": _("A part of this page is missing or damaged. Get it again, and reload."),
    "needsServer": _(
        "This folder needs a web server. For a page that opens from the disk, export to a name"
        " that ends in .html."
    ),
    "otherTab": _("Palmtop is already running in another tab."),
    "useHere": _("Use It Here"),
    "movedAway": _("Palmtop has been opened in another tab, and has stopped here."),
    "mayDelete": _("This browser may delete saves that go unused. Tap Backup now and then."),
    "worksOffline": _("This page now works offline too."),
    "foundData": _(
        "This browser has saves for the same apps, from the page at {path}. Use those here"
        " instead?",
        path="{path}",  # The scripts fill it in.
    ),
    "startsEmpty": _(
        "On the home screen, Palmtop starts without your saves from Safari. To bring them over,"
        " tap Backup on the page in Safari, and then Restore here."
    ),
    "kept": _("Kept in this browser:"),
    "fileReady": _("{name} is ready.", name="{name}"),
    "share": _("Share"),
    "download": _("Download"),
    "fileRefused": _("The browser could not open it."),
    # Why somebody else's app cannot start. The device's alert shows them.
    "sandboxMissing": _(
        "Other people's apps need {n} MB of Python's libraries, which could not be fetched."
        " Connect to the network, and try again.",
        n="{n}",
    ),
    "sandboxDamaged": _("A part that other people's apps need is missing or damaged. Reload."),
    "sandboxFailed": _("The browser could not start the sandbox. Close other tabs to free memory."),
    # Why the storage cannot be read or written. The device's alert has them in brackets.
    "storageFull": _("it is full"),
    "storageRefused": _("the browser refuses, as it may in a private window"),
    "storageSilent": _("it does not answer"),
    "storageEmpty": _("it came up empty; reload to try again"),
    "appStopped": _(
        "A recording lets the app's author see this error. It holds that app's data and your input."
    ),
    "saveRecording": _("Save Recording"),
    # What a screen reader calls the keys of the case.
    "home": _("Home"),
    "menu": _("Menu"),
    "prefs": _("Prefs"),
    "keyboard": _("Keyboard"),
    "power": _("Power"),
    "scroll_up": _("Scroll Up"),
    "scroll_down": _("Scroll Down"),
    **{f"button{number}": _("Button {n}", n=number) for number in range(1, 5)},
    **{name: key_label(name) for name in (*GAME_BUTTONS, *PAD_KEYS)},
}
