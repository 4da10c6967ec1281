"""The device as a web page.

`page/` is its shell, `browser/` runs in it, `export/` builds it, and `server/` serves it.
"""
