"""Alarms: apps ask for them, and the system keeps and rings them."""
