"""Pictures of pages, with OpenCV. It is slow to load, so only what needs these imports them."""
