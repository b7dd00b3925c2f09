-- The latest public cards of each channel's play, so that their controls can be retired.
CREATE TABLE boards (
    channel INTEGER PRIMARY KEY,
    cards BLOB NOT NULL,
    -- Whether some of them still wait for an edit.
    behind INTEGER NOT NULL
);
