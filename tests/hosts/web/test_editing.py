"""The browser's own clipboard, the editing keys, and scrolling under a finger."""

DESKTOP = {"has_touch": False, "is_mobile": False, "viewport": {"width": 1280, "height": 720}}
# As over plain http. The test keeps the real one, to play another program.
NO_CLIPBOARD = """
    window.system = navigator.clipboard;
    delete Navigator.prototype.clipboard;
"""
PERMISSIONS = ["clipboard-read", "clipboard-write"]
RAISED = "document.activeElement.inputMode === 'text'"


def expect_text(web, text):
    shown = "JSON.parse(document.querySelector('[data-label=Text]').dataset.value)"
    web.page.wait_for_function(f"(text) => {shown} === text", arg=text)


def edit(web, label):
    for target in "#menu", "Edit", label:
        web.tap(target)


def test_keys_edit_and_use_the_clipboard_with_no_clipboard_api(new_tab, one_file):
    url = f"{one_file.as_uri()}?app=memo"
    web = new_tab(url, script=NO_CLIPBOARD, permissions=PERMISSIONS, **DESKTOP)
    keyboard = web.page.keyboard
    web.element("New").click()
    keyboard.type("one café")
    for keys in "Control+Shift+ArrowLeft", "Control+x", "Home":
        keyboard.press(keys)
    assert web.page.evaluate("system.readText()") == "café"
    keyboard.type("!")
    web.page.evaluate("system.writeText('from\\r\\noutside ')")
    for keys in "End", "Control+v", "Control+v", "Control+z":
        keyboard.press(keys)
    keyboard.type("x")
    assert web.value("Text") == "!one from\noutside x"


def test_a_finger_copies_pastes_and_scrolls(new_tab, one_file):
    web = new_tab(f"{one_file.as_uri()}?app=memo", permissions=PERMISSIONS)
    web.tap("New")
    web.page.evaluate("navigator.clipboard.writeText('line\\n'.repeat(40))")
    edit(web, "Paste")
    expect_text(web, "line\n" * 40)

    for y in 30, 50, 90:
        web.touch((60, y))
    web.page.wait_for_timeout(200)  # A finger that has come to rest starts no glide.
    web.lift()
    assert web.value("Scroll") == {"first": 26, "last": 31}
    assert not web.page.evaluate(RAISED)

    web.stroke([(2, 23), (12, 23), (60, 23)])
    edit(web, "Copy")
    assert web.page.evaluate("navigator.clipboard.readText()") == "line"


def test_with_no_clipboard_api_paste_offers_a_box_unless_the_text_was_copied_here(
    new_tab, one_file
):
    web = new_tab(f"{one_file.as_uri()}?app=memo", script=NO_CLIPBOARD, permissions=PERMISSIONS)
    web.tap("New")
    web.page.evaluate("system.writeText('ab')")
    edit(web, "Paste")
    assert "Ctrl+V" in web.page.get_by_role("dialog").inner_text()
    web.page.keyboard.press("Control+v")
    expect_text(web, "ab")
    for label in "Select All", "Cut", "Paste", "Paste":
        edit(web, label)
    expect_text(web, "abab")
    assert not web.page.locator("#paste").is_visible()
