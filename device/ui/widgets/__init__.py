"""The controls and containers that a form is built from."""
