import { videoTypes } from '../../shared/fileTypes.ts';
import type { Db } from './db.ts';

/** SQL about a row named `photos`. */
export const IS_VIDEO = `photos.type IN (${videoTypes.map((type) => `'${type}'`)})`;

/** Null for a photo, whose metadata is not looked at. */
export const DURATION = `CASE WHEN ${IS_VIDEO}
  THEN (SELECT facts ->> '$.video.duration' FROM photo_facts WHERE photo_facts.photo_id = photos.id) END`;

export const videoIds = (db: Db) => new Set(db.values<number>(`SELECT id FROM photos WHERE ${IS_VIDEO}`));
