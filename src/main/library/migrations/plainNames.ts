import type Sqlite from 'better-sqlite3';

/**
 * ALTER TABLE cannot change a CHECK, and dropping the table to rebuild it would cascade to the user's marks. So this
 * edits the schema's text, as SQLite's documentation of ALTER TABLE allows where the stored rows keep their format.
 */
function allowSuperseded(connection: Sqlite.Database): void {
  const version = connection.pragma('main.schema_version', { simple: true }) as number;
  connection.unsafeMode(true);
  try {
    connection.exec(`
      PRAGMA writable_schema = ON;
      UPDATE main.sqlite_schema SET sql = replace(sql, '''succeeded''', '''superseded''') WHERE name = 'photos';
      PRAGMA main.schema_version = ${version + 1};`);
  } finally {
    connection.pragma('writable_schema = RESET');
    connection.unsafeMode(false);
  }
}

/** FTS5 cannot rename a column, so the index is made anew, and fills at the next search. */
function renameTextIndex(connection: Sqlite.Database): void {
  connection.exec(`
    DROP TABLE photo_words;
    CREATE VIRTUAL TABLE text_index USING fts5 (tokens, content = '', contentless_delete = 1, tokenize = 'ascii');
    ALTER TABLE stale_words RENAME TO stale_texts;
    DELETE FROM stale_texts;
    INSERT INTO stale_texts SELECT id FROM photos;`);
  const triggers = connection.prepare<[], { name: string; sql: string }>(
    "SELECT name, sql FROM main.sqlite_schema WHERE name GLOB 'words_of_*'",
  );
  for (const { name, sql } of triggers.all())
    connection.exec(`DROP TRIGGER ${name}; ${sql.replace('words_of_', 'text_of_')}`);
}

export function plainNames(connection: Sqlite.Database): void {
  allowSuperseded(connection);
  renameTextIndex(connection);
  connection.exec(`
    UPDATE photos SET state = 'superseded' WHERE state = 'succeeded';
    ALTER TABLE photos RENAME COLUMN picture TO picture_key;
    ALTER TABLE photos RENAME COLUMN stem TO sort_key;
    DROP INDEX photos_by_place;
    CREATE INDEX photos_by_path ON photos (folder_id, subpath, sort_key, state);`);
}
