"""The Python that runs inside the page, under Pyodide."""
