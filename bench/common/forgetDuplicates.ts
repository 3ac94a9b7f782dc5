import { DescriptorTable } from '../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { CLOSE_LOOKS } from '../../src/main/modules/duplicates/closeLooks.ts';

/** An earlier run has stored them, and a table of another version replaces theirs. */
export function forgetDuplicates(libraryFolder: string): void {
  const db = openDatabase(libraryPathsIn(libraryFolder));
  new DescriptorTable(db, CLOSE_LOOKS, 0);
  db.connection.close();
}
