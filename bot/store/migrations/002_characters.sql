-- `key` is the folded name. `channel` is where it is fighting, and `lent` is its sheet as that fight took it.
CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    user INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    saved BLOB NOT NULL,
    channel INTEGER,
    lent BLOB,
    revision INTEGER NOT NULL DEFAULT 0,
    UNIQUE (user, key)
);

-- Locks are by channel, so two steps can read one character at once. Only the first may write it.
CREATE TRIGGER characters_in_order BEFORE UPDATE ON characters WHEN NEW.revision != OLD.revision + 1
BEGIN
    SELECT RAISE(ABORT, 'characters.revision is stale');
END;

-- The characters that a user has used in each server. The one with the highest serial is active.
CREATE TABLE used_characters (
    serial INTEGER PRIMARY KEY,
    user INTEGER NOT NULL,
    server INTEGER NOT NULL,
    character INTEGER NOT NULL,
    UNIQUE (user, server, character)
);

CREATE TABLE macros (
    user INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    command TEXT NOT NULL,
    request BLOB NOT NULL,
    PRIMARY KEY (user, key)
);

-- For /data.
CREATE INDEX steps_by_user ON steps (user);
