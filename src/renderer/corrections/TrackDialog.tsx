import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Route } from 'lucide-react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { TrackMatch } from '../../shared/contract/corrections.ts';
import { formatOffset, trackSizeError } from '../../shared/corrections.ts';
import { withFoldedFrames } from '../culling/stacks.ts';
import { engine } from '../engine/client.ts';
import { edit } from '../engine/edits.ts';
import { SmallMap } from '../places/SmallMap.tsx';
import { Button } from '../ui/Button.tsx';
import { Checkbox, Select } from '../ui/controls.tsx';
import { countOf, formatDateTime } from '../ui/format.ts';
import { CorrectionDialog, type Subject, useFinish } from './CorrectionDialog.tsx';
import styles from './corrections.module.css';

const WHOLE_HOURS = Array.from({ length: 27 }, (_, index) => index - 12);
const OTHER_HOURS = [-9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75];
const ZONES = [
  { value: '', label: 'As recorded, or else local time on the track' },
  ...[...WHOLE_HOURS, ...OTHER_HOURS]
    .sort((a, b) => a - b)
    .map((hours) => formatOffset(hours * 3600))
    .map((value) => ({ value, label: `UTC${value}` })),
];

async function readTracks(files: File[]) {
  const error = trackSizeError(files.reduce((sum, { size }) => sum + size, 0));
  if (error) throw new Error(error);
  return Promise.all(files.map(async (file) => ({ name: file.name, text: await file.text() })));
}

function Summary({ match }: { match: TrackMatch }) {
  return (
    <p>
      <strong>{`${countOf(match.placed, 'photo')} will be placed.`}</strong>
      {match.offTrack > 0 && ` ${countOf(match.offTrack, 'photo was', 'photos were')} not taken along the track.`}
      <small>{`It runs from ${formatDateTime(match.from)} to ${formatDateTime(match.to)}, UTC${match.zone}.`}</small>
    </p>
  );
}

export function TrackDialog({ ids, named, onClose }: Subject) {
  const [chosen, setChosen] = useState<{ key: string; names: string; tracks: ReturnType<typeof readTracks> }>();
  const [zone, setZone] = useState('');
  const [replace, setReplace] = useState(false);
  const finish = useFinish(onClose);
  const { data, error, isFetching } = useQuery({
    // Not by the input, which holds megabytes.
    queryKey: ['track', chosen?.key, zone, replace],
    async queryFn() {
      const request = {
        ids: withFoldedFrames(ids),
        tracks: (await chosen?.tracks) ?? [],
        zone: zone || undefined,
        replace,
      };
      return { request, match: await engine.call('tracks.match', request) };
    },
    enabled: chosen !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const isReady = data && !isFetching && data.match.placed > 0;

  function choose(list: FileList | null) {
    const files = [...(list ?? [])];
    if (files.length === 0) return;
    const names = files.length === 1 ? files[0].name : countOf(files.length, 'track');
    setChosen({ key: crypto.randomUUID(), names, tracks: readTracks(files) });
  }

  return (
    <CorrectionDialog
      title={`Place ${named} by a track`}
      action="Place photos"
      onClose={onClose}
      onSubmit={isReady ? () => finish(() => edit('photos.placeByTrack', data.request)) : undefined}
    >
      <p className={styles.outcome}>Each photo gets the position that a phone or watch recorded when it was taken.</p>
      <div className={styles.chooser}>
        <FileTrigger acceptedFileTypes={['.gpx']} allowsMultiple onSelect={choose}>
          <Button icon={Route} autoFocus>
            Choose GPX files…
          </Button>
        </FileTrigger>
        <span>{chosen?.names}</span>
      </div>
      <Select label="Time zone of the camera’s clock" options={ZONES} value={zone} onChange={setZone} />
      {(replace || Boolean(data?.match.alreadyPlaced)) && (
        <Checkbox isSelected={replace} onChange={setReplace}>
          {`Also place ${data ? `the ${countOf(data.match.alreadyPlaced, 'photo')}` : 'photos'} with a position already`}
        </Checkbox>
      )}
      <div role="status" className={styles.outcome} data-error={error ? true : undefined}>
        {error ? <p>{error.message}</p> : data ? <Summary match={data.match} /> : chosen && <p>Reading the track…</p>}
      </div>
      {data && (
        <div inert>
          <SmallMap position={data.match.first} />
        </div>
      )}
    </CorrectionDialog>
  );
}
