-- What undo leaves alone: GMs, the id counter and tracker messages. `due` is the next deadline.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    record BLOB NOT NULL,
    due REAL
);
CREATE INDEX channels_due ON channels (due) WHERE due IS NOT NULL;

-- The undo stack. The deepest row of a channel is its present state.
CREATE TABLE states (
    channel INTEGER NOT NULL,
    depth INTEGER NOT NULL,
    step INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (channel, depth)
);

-- The log. `id` is the interaction's, so a repeated delivery cannot be stored twice.
CREATE TABLE steps (
    serial INTEGER PRIMARY KEY,
    id INTEGER NOT NULL UNIQUE,
    channel INTEGER NOT NULL,
    fight INTEGER NOT NULL,
    user INTEGER NOT NULL,
    at REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    entry BLOB NOT NULL
);
CREATE INDEX steps_by_fight ON steps (channel, fight);

-- What the buttons of a card outside any encounter need.
CREATE TABLE memos (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    expires REAL NOT NULL,
    memo BLOB NOT NULL
);
CREATE INDEX memos_expires ON memos (expires);
