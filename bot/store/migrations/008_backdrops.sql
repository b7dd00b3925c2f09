-- The picture and the thin walls of an imported map. A state names one by its id.
CREATE TABLE backdrops (
    id TEXT PRIMARY KEY,
    user INTEGER NOT NULL,
    at REAL NOT NULL,
    plan BLOB NOT NULL,
    -- Last, so that reading the other columns need not pass over it.
    picture BLOB NOT NULL
);

-- The channels whose stored states may name a backdrop.
CREATE TABLE backdrop_uses (
    backdrop TEXT NOT NULL,
    channel INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (backdrop, channel)
) WITHOUT ROWID;
