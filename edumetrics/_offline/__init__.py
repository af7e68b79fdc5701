"""Labs on a page with no Python behind it: a saved lab, or the website."""
