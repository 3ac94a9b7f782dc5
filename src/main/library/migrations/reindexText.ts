/** Words are now split differently. Photos that are offline are not read again, so all are indexed again here. */
export const reindexText = 'INSERT INTO stale_words SELECT id FROM photos;';
