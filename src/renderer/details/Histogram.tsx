import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Photo } from '../../shared/contract/browse.ts';
import { photoUrl } from '../engine/photos.ts';
import { readPixels } from '../ui/readPixels.ts';
import styles from './Details.module.css';

const BINS = 128;
const SAMPLE_SIDE = 256;
/** Where all three overlap, they add up to a neutral grey. */
const CHANNELS = ['#b42020', '#108418', '#10309c'];

/** The outline of each channel, in a box of `BINS - 1` by 1. */
async function outlines(url: string): Promise<string[]> {
  const data = await readPixels(url, SAMPLE_SIDE);
  const counts = CHANNELS.map((_, channel) => {
    const bins = new Array<number>(BINS).fill(0);
    for (let at = channel; at < data.length; at += 4) bins[(data[at] * BINS) >> 8]++;
    return bins;
  });
  // A spike of clipped pixels at either end would flatten all the rest.
  const peak = Math.max(1, ...counts.flatMap((bins) => bins.slice(2, -2)));
  return counts.map(
    (bins) => `M0 1${bins.map((count, bin) => `L${bin} ${1 - Math.min(1, count / peak)}`).join('')}V1z`,
  );
}

export function Histogram({ photo }: { photo: Photo }) {
  const url = photoUrl(photo);
  const { data = [] } = useQuery({
    queryKey: ['histogram', url],
    queryFn: () => outlines(url),
    placeholderData: keepPreviousData,
  });
  return (
    <svg
      className={styles.histogram}
      role="img"
      aria-label="Histogram"
      viewBox={`0 0 ${BINS - 1} 1`}
      preserveAspectRatio="none"
    >
      {data.map((outline, channel) => (
        <path key={CHANNELS[channel]} d={outline} fill={CHANNELS[channel]} />
      ))}
    </svg>
  );
}
