"""The data folder, and the store of records in it."""
