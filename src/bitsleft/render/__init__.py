"""Results for people: `wording/` says them as `blocks`, which `terminal/` and `notebook/` draw."""
