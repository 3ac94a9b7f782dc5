import type { DeltaName, LayoutQuery, PresetName } from '../../shared/contract/regions.ts';

/** How a search by region compares. Without a preset, Tessera's own matcher runs. */
export type Method = Pick<LayoutQuery, 'preset' | 'delta'>;

export const presetLabels: Record<PresetName, { label: string; about: string }> = {
  jomier: { label: 'Jomier', about: 'The average colour of each part, and how much it varies.' },
  kim: { label: 'Kim', about: 'The shapes in each part. It ignores colour.' },
  lin: { label: 'Lin', about: 'The overall colour, and the mix of colours in each part.' },
  lu: { label: 'Lu', about: 'The mix of colours in each part.' },
  luo: { label: 'Luo', about: 'The colours of small, overlapping parts.' },
  malki: { label: 'Malki', about: 'The mix of colours and the texture of each part.' },
  remias: { label: 'Remias', about: 'The texture of overlapping parts.' },
  adaptive: { label: 'Adaptive', about: 'Colours, in finer parts where the photo is busy.' },
};

export const deltaLabels: Record<DeltaName, { label: string }> = {
  l1: { label: 'L1, city block' },
  l2: { label: 'L2, Euclidean' },
};

export function methodName({ preset, delta }: Method): string {
  return [preset ? presetLabels[preset].label : 'Tessera’s own', delta?.toUpperCase()].filter(Boolean).join(', ');
}
