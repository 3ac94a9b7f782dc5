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

export function plainNames(connection: Sqlite.Database): void {
  allowSuperseded(connection);
  connection.exec(`
    UPDATE photos SET state = 'superseded' WHERE state = 'succeeded';
    ALTER TABLE photos RENAME COLUMN picture TO picture_key;
    DROP INDEX photos_by_place;
    CREATE INDEX photos_by_path ON photos (folder_id, subpath, stem, state);`);
}
