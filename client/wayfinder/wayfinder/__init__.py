"""A whole kiosk, from a folder: see docs/wayfinder.md."""
