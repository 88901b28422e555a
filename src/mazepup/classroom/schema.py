"""The class database's tables, and how a file from an earlier version is brought up to date."""

import sqlite3

VERSION, APPLICATION = 2, 0x4D5A5055
SCHEMA = f"""
BEGIN;
CREATE TABLE teacher (secret TEXT NOT NULL);
CREATE TABLE tasks (id TEXT PRIMARY KEY, title TEXT NOT NULL, stamp INTEGER NOT NULL, has_board INTEGER NOT NULL);
CREATE TABLE proofs (digest TEXT PRIMARY KEY);
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, code TEXT NOT NULL UNIQUE, used TEXT NOT NULL,
    seed INTEGER NOT NULL, is_open INTEGER DEFAULT 1, study TEXT DEFAULT '',
    orders INTEGER DEFAULT 0, go TEXT DEFAULT '', ordered_at REAL DEFAULT 0,
    quizzes INTEGER DEFAULT 0, question INTEGER, is_shown INTEGER DEFAULT 0, warned TEXT DEFAULT ''
);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT, room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    nickname TEXT NOT NULL, pass TEXT NOT NULL UNIQUE, slip TEXT DEFAULT '', checked INTEGER DEFAULT 0,
    UNIQUE (room, nickname)
);
CREATE TABLE seats (
    token TEXT NOT NULL UNIQUE, pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, is_valid INTEGER DEFAULT 1
);
CREATE INDEX seats_of ON seats (pupil);
CREATE TABLE work (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, name TEXT NOT NULL,
    fingerprint INTEGER NOT NULL, letters INTEGER NOT NULL, record TEXT NOT NULL, changed REAL DEFAULT 0,
    PRIMARY KEY (pupil, name)
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, name TEXT NOT NULL,
    kind TEXT NOT NULL, place TEXT NOT NULL, level INTEGER, steps INTEGER, details TEXT NOT NULL, UNIQUE (pupil, name)
);
CREATE INDEX events_of ON events (pupil, kind, place);
CREATE INDEX entries ON events (place, details) WHERE kind = 'entry';
CREATE INDEX unchecked ON events (id) WHERE kind = 'entry' AND level IS NULL;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
"""  # verbatim
UPGRADES = {  # From each version to the next.
    # Version 1 did not note when a class was used, so that is left for the first start to fill in.
    1: """
    ALTER TABLE rooms RENAME COLUMN expires TO used;
    ALTER TABLE rooms ADD COLUMN warned TEXT DEFAULT '';
    UPDATE rooms SET used = '';
    ALTER TABLE work ADD COLUMN changed REAL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN is_valid INTEGER DEFAULT 1;
    UPDATE seats SET is_valid = rowid IN (SELECT max(rowid) FROM seats GROUP BY pupil);
    """,
}


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Do all of it or, if anything stops it, none. Call it inside `with db:`, which commits."""
    steps = "".join(UPGRADES[each] for each in range(version, VERSION))
    db.executescript(f"BEGIN; {steps} PRAGMA user_version = {VERSION};")
