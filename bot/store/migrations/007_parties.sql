-- A channel's standing group, which its threads share. `id` is the step that started it.
CREATE TABLE parties (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL UNIQUE,
    server INTEGER NOT NULL,
    gm INTEGER NOT NULL,
    gm_name TEXT NOT NULL,
    used REAL NOT NULL
);

-- Its saved characters, in the order of joining.
CREATE TABLE party_members (
    party INTEGER NOT NULL,
    character INTEGER NOT NULL,
    user INTEGER NOT NULL,
    user_name TEXT NOT NULL,
    UNIQUE (party, character)
);
CREATE INDEX party_members_by_user ON party_members (user);

-- Locks are by channel, so joins in two threads can each find the last place free.
CREATE TRIGGER parties_have_room AFTER INSERT ON party_members
WHEN (SELECT count(*) FROM party_members WHERE party = NEW.party) > 12
BEGIN
    SELECT RAISE(ABORT, 'parties.members is full');
END;
