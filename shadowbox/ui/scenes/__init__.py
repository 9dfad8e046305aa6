"""One screen to a file. `scene.py` has their base, and the navigation that joins them."""
