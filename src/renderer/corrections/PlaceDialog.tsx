import { Route } from 'lucide-react';
import { useState } from 'react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { placeLabel } from '../../shared/places.ts';
import { runCommand } from '../commands/registry.ts';
import { useCall } from '../engine/queries.ts';
import { SpotPicker } from '../places/SpotPicker.tsx';
import { Button } from '../ui/Button.tsx';
import { CorrectionDialog, type Subject, useFinish } from './CorrectionDialog.tsx';
import styles from './corrections.module.css';
import { correct, takeOfferedPositions } from './edits.ts';
import { Offer } from './Offer.tsx';
import { type Spot, TownField } from './TownField.tsx';
import { describePosition } from './words.ts';

/** `photos` are the first of `ids`. */
export function PlaceDialog({ ids, named, photos, onClose }: Subject & { photos: PhotoDetails[] }) {
  const [chosen, setChosen] = useState<Spot>();
  const offers = useCall('positions.offers', { ids }).data ?? [];
  const finish = useFinish(onClose);
  const placed = photos.find(({ gps }) => gps);
  const shown = chosen ?? (placed?.gps && { ...placed.gps, name: placed.place ? placeLabel(placed.place) : undefined });
  const mayHavePlace =
    photos.length < ids.length || photos.some(({ gps, place, placeInFile }) => gps || place || placeInFile);
  const place = (gps: Spot | null) => finish(() => correct(ids, { gps: gps && { lat: gps.lat, lon: gps.lon } }));

  function openTrack() {
    onClose();
    runCommand('placeByTrack', ids);
  }

  return (
    <CorrectionDialog
      title={`Set the place of ${named}`}
      size="medium"
      action="Set place"
      onClose={onClose}
      onSubmit={chosen && (() => place(chosen))}
      others={
        <>
          <Button icon={Route} onPress={openTrack}>
            From a GPX track…
          </Button>
          {mayHavePlace && <Button onPress={() => place(null)}>Remove place</Button>}
        </>
      }
    >
      <Offer offers={offers} isAlone={ids.length === 1} onTake={() => finish(() => takeOfferedPositions(ids))} />
      <TownField onPick={setChosen} />
      <div className={styles.picker}>
        <SpotPicker position={shown ?? null} onPick={setChosen} />
      </div>
      <p role="status" className={styles.outcome}>
        {shown
          ? [shown.name, describePosition(shown)].filter(Boolean).join(' · ')
          : 'Type a town, or click the spot on the map.'}
      </p>
    </CorrectionDialog>
  );
}
