"""One screen to a file. None imports another: the router joins them."""
