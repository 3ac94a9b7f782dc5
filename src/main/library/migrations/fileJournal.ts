export const fileJournal = `
  -- Operations on the user's files that have begun and not ended, with the process that runs each.
  CREATE TABLE file_journal (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, pid INTEGER NOT NULL, details TEXT NOT NULL);
`;
