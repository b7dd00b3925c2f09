-- A user's own weapons. `key` is the folded name, `rules` the game, and `stats` the stat line as typed.
CREATE TABLE gear (
    user INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    stats TEXT NOT NULL,
    PRIMARY KEY (user, key)
);
