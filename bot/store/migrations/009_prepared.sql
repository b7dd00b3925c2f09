-- A GM's prepared encounters and NPCs. `kind` says which, and `key` is the folded name.
-- `backdrop` is the imported map that an encounter stands on, or empty.
CREATE TABLE prepared (
    user INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    summary TEXT NOT NULL,
    backdrop TEXT NOT NULL,
    saved BLOB NOT NULL,
    PRIMARY KEY (user, kind, key)
);
