"""Syncs a data folder: through a shared folder, with a paired device, or by the window's button."""
