import type { PositionOffer } from '../../shared/contract/corrections.ts';
import { placeLabel } from '../../shared/places.ts';
import { useCall } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { countOf } from '../ui/format.ts';
import styles from './corrections.module.css';
import { describeInterval, describePosition } from './words.ts';

interface Props {
  offers: PositionOffer[];
  /** Whether one photo is selected. */
  isAlone: boolean;
  onTake(): void;
}

/** Offers photos without a position that of others taken minutes apart. */
export function Offer({ offers, isAlone, onTake }: Props) {
  const [offer] = offers;
  const donor = useCall('photos.details', { ids: [offer?.fromId] }, { enabled: isAlone && offer !== undefined })
    .data?.[0];
  if (!offer || (isAlone && !donor)) return null;
  return (
    <div className={styles.offer}>
      {isAlone && donor ? (
        <p>
          {donor.place ? placeLabel(donor.place) : describePosition(offer.gps)}?
          <small>{`${donor.name} was taken there ${describeInterval(offer.secondsLater)}.`}</small>
        </p>
      ) : (
        <p>{`${countOf(offers.length, 'photo')} without a position can borrow one from a photo taken minutes apart.`}</p>
      )}
      <Button onPress={onTake}>{offers.length === 1 ? 'Use this place' : 'Use those places'}</Button>
    </div>
  );
}
