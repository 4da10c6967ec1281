"""Scripts that the export runs in Pyodide, so that their bytecode suits the page."""
