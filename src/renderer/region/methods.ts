import type { DeltaName, LayoutQuery, PresetName } from '../../shared/contract/regions.ts';

/** How a search by region compares. Without a preset, Tessera's own matcher runs. */
export type Method = Pick<LayoutQuery, 'preset' | 'delta'>;

export const presetLabels: Record<PresetName, { label: string; about: string }> = {
  jomier: { label: 'Jomier', about: 'Colour moments over a quadtree.' },
  kim: { label: 'Kim', about: 'Region shape over a quadtree. It ignores colour.' },
  lin: { label: 'Lin', about: 'Mean colour at the root of a quadtree, and colour histograms below.' },
  lu: { label: 'Lu', about: 'Colour histograms over a quadtree.' },
  luo: { label: 'Luo', about: 'Colour mean and covariance at the leaves of a nona-tree.' },
  malki: { label: 'Malki', about: 'Colour and texture histograms over a quadtree.' },
  remias: { label: 'Remias', about: 'Wavelet texture over a nona-tree.' },
  adaptive: { label: 'Adaptive', about: 'Colour moments over a tree that stops where the photo is uniform.' },
};

export const deltaLabels: Record<DeltaName, { label: string }> = {
  l1: { label: 'L1, city block' },
  l2: { label: 'L2, Euclidean' },
};

export function methodName({ preset, delta }: Method): string {
  return [preset ? presetLabels[preset].label : 'Tessera’s own', delta?.toUpperCase()].filter(Boolean).join(', ');
}
