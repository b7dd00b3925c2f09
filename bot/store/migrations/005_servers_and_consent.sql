-- Copies of two fields of the record, to look channels up by. An older row has neither until it is played in.
ALTER TABLE channels ADD COLUMN server INTEGER;
ALTER TABLE channels ADD COLUMN starter INTEGER;
CREATE INDEX channels_by_starter ON channels (starter) WHERE starter IS NOT NULL;

-- Servers that the bot is no longer in, and when it first missed each.
CREATE TABLE departures (
    server INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

-- The GMs who may bring a user's saved characters into a fight.
CREATE TABLE consents (
    user INTEGER NOT NULL,
    gm INTEGER NOT NULL,
    gm_name TEXT NOT NULL,
    PRIMARY KEY (user, gm)
);

-- A character's sheet before and after each of the latest fights that changed it.
CREATE TABLE write_backs (
    character INTEGER NOT NULL,
    step INTEGER NOT NULL,
    at REAL NOT NULL,
    old_sheet BLOB NOT NULL,
    new_sheet BLOB NOT NULL
);
CREATE INDEX write_backs_by_character ON write_backs (character);
