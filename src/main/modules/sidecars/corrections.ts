// Which of a photo's corrections go into its sidecar, and what is noted of them afterwards.
import { FIELD_NAMES } from '../../../shared/corrections.ts';
import { type Metadata, NO_METADATA } from '../../../shared/metadata.ts';
import { storedCorrectionsOf } from '../../library/corrections.ts';
import type { Db } from '../../library/db.ts';
import { effectiveMetadataOf } from '../../library/metadata.ts';
import { keysOf, orNone, partOf, signatureOf, writtenFieldsOf } from '../../library/sidecarCorrections.ts';
import { type SidecarState, statementOf } from '../../library/sidecarStates.ts';
import type { CorrectionsToWrite, Replaced } from '../../media/metadata/xmpCorrections.ts';

/** `state` is that of the sidecar as it has just been read, if there is one. */
export function mergeCorrections(db: Db, photoId: number, state: SidecarState | undefined) {
  const metadata = effectiveMetadataOf(db, photoId);
  const said = state ? statementOf(state) : NO_METADATA;
  const { theirs = [], ours = [] } = Object.groupBy(
    storedCorrectionsOf(db, [photoId])(photoId),
    ({ field, changedAt }) => {
      const isNewer = (state?.corrections?.changedAt[field] ?? 0) > changedAt;
      return isNewer && ![null, signatureOf(metadata, field)].includes(signatureOf(said, field)) ? 'theirs' : 'ours';
    },
  );
  const fields = ours.map(({ field }) => field);
  // What another photo left in the sidecar is not this one's to get back.
  const foreign = fields.filter((field) => state?.leftBehind && keysOf(field)[0] in state.leftBehind);
  const replaced: Replaced = Object.fromEntries([
    ...foreign.map((field) => [field, '']),
    ...writtenFieldsOf(state?.corrections).map(([field, { packet }]) => [field, packet]),
  ]);
  return {
    toWrite: { metadata, fields, replaced } satisfies CorrectionsToWrite,
    conflicts: theirs.map(
      ({ field }) => `Another program has since changed its ${FIELD_NAMES[field]}. Set it again to write yours.`,
    ),
    afterWriting(written: Metadata, packets: Replaced) {
      const entries = ours.map(({ field, value }) => [
        field,
        { value, signature: signatureOf(written, field), said: partOf(said, field), packet: packets[field] },
      ]);
      const times = Object.entries(state?.corrections?.changedAt ?? {}).filter(([field]) => !(field in packets));
      return orNone({ written: Object.fromEntries(entries), changedAt: Object.fromEntries(times) });
    },
  };
}
