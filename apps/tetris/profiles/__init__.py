"""The players of this device, with their options and results, and profiles as files."""
