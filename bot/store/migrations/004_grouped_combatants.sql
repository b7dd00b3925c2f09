-- A Shadowrun 5 combatant's fields are gathered into groups. The functions are in rewrites.py.
UPDATE states SET state = state_in_format_4(state);
UPDATE memos SET memo = memo_in_format_4(memo);
