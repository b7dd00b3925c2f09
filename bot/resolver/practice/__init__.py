"""The practice fight: the real rules, with opposition that plays itself and a coach."""
