// A correction that Tessera wrote into a sidecar is not that sidecar's word. Otherwise reading it back would make it
// "what the file says", and neither undo nor a restore could take it back.
import { CORRECTED_FIELDS, type CorrectedField } from '../../shared/corrections.ts';
import type { Metadata } from '../../shared/metadata.ts';
import type { Db } from './db.ts';

export interface WrittenCorrection {
  /** As it is stored in the library. */
  value: unknown;
  /** How the sidecar read afterwards. See `signatureOf`. */
  signature: string | null;
  /** What the sidecar said before, as metadata and as XMP. */
  said: Partial<Metadata>;
  packet: string;
}

export interface SidecarCorrections {
  written: Partial<Record<CorrectedField, WrittenCorrection>>;
  /** When another program gave a field its value. */
  changedAt: Partial<Record<CorrectedField, number>>;
}

const KEYS: Partial<Record<CorrectedField, (keyof Metadata)[]>> = {
  turn: ['orientation'],
  gps: ['gps', 'placeInFile'],
  date: ['takenAt', 'milliseconds', 'offset', 'dateSource', 'dayOnly', 'precision'],
};

/** The first is the one that tells whether the field is stated. */
export const keysOf = (field: CorrectedField) => KEYS[field] ?? [field as keyof Metadata];

export const partOf = (metadata: Partial<Metadata>, field: CorrectedField): Partial<Metadata> =>
  Object.fromEntries(keysOf(field).map((key) => [key, metadata[key]]));

/** The same for a value that a program has only written anew, in its own form. Null where nothing is stated. */
export function signatureOf(metadata: Partial<Metadata>, field: CorrectedField): string | null {
  if (field === 'gps') return metadata.gps ? `${metadata.gps.lat.toFixed(5)} ${metadata.gps.lon.toFixed(5)}` : null;
  return metadata[keysOf(field)[0]]?.toString() ?? null;
}

export const writtenFieldsOf = (corrections: SidecarCorrections | null | undefined) =>
  Object.entries(corrections?.written ?? {}) as [CorrectedField, WrittenCorrection][];

export function withoutCorrections(metadata: Metadata, corrections: SidecarCorrections | null): Metadata {
  const before = writtenFieldsOf(corrections).map(([field, { said }]) => partOf(said, field));
  return Object.assign({}, metadata, ...before);
}

export const orNone = (corrections: SidecarCorrections) =>
  Object.keys({ ...corrections.written, ...corrections.changedAt }).length > 0 ? corrections : null;

/** Programs copy these from the camera into every new sidecar, so they are somebody's work only where they change. */
const COPIED: CorrectedField[] = ['turn', 'date', 'gps'];

/** Sets a sidecar as it is now, modified `at`, against what is known of it. */
export function compareCorrections(
  before: { metadata: Metadata | null; corrections: SidecarCorrections | null } | undefined,
  metadata: Metadata,
  at: number,
): SidecarCorrections | null {
  const intact = writtenFieldsOf(before?.corrections).filter(
    ([field, { signature }]) => signature === signatureOf(metadata, field),
  );
  const written: SidecarCorrections['written'] = Object.fromEntries(intact);
  const times = CORRECTED_FIELDS.flatMap((field) => {
    const signature = signatureOf(metadata, field);
    if (signature === null || written[field]) return [];
    const isChanged = before?.metadata ? signature !== signatureOf(before.metadata, field) : !COPIED.includes(field);
    const time = isChanged ? at : before?.corrections?.changedAt[field];
    return time ? [[field, time]] : [];
  });
  return orNone({ written, changedAt: Object.fromEntries(times) });
}

/** Where another program has changed a value that the library and the sidecar both had, the library follows it. */
export function followOtherProgram(
  db: Db,
  photoId: number,
  before: SidecarCorrections | null | undefined,
  after: SidecarCorrections | null,
): void {
  for (const [field, { value }] of writtenFieldsOf(before)) {
    if (!after?.changedAt[field]) continue;
    const sql = 'DELETE FROM corrections WHERE photo_id = ? AND field = ? AND value = ?';
    if (db.run(sql, photoId, field, JSON.stringify(value))) db.bump('photos');
  }
}
