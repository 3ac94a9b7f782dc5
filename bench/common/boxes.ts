import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rect } from '../../src/shared/contract/query.ts';
import { area, intersection, WHOLE } from '../../src/shared/regions.ts';
import type { LabelledPhoto } from './libraries.ts';

/** By file name. */
type Boxes = Record<string, { boxes: { label: string; rect: Rect }[] } | undefined>;

const RARE = 10;

/** The labelled boxes of a folder with a boxes.json, and those of them that serve as queries. */
export function objectBoxes(folder: string, photos: readonly LabelledPhoto[]) {
  const annotations: Boxes = JSON.parse(readFileSync(join(folder, 'boxes.json'), 'utf8'));
  const boxesIn = new Map(photos.map(({ id, name }) => [id, annotations[name]?.boxes ?? []]));
  const shown = (id: number, label: string) => boxesIn.get(id)?.filter((box) => box.label === label) ?? [];
  const isCommon = (label: string) => photos.filter(({ id }) => shown(id, label).length > 0).length > RARE;
  const all = photos.flatMap(
    (photo) => boxesIn.get(photo.id)?.map((box) => ({ photo, ...box, rect: intersection(box.rect, WHOLE) })) ?? [],
  );
  const eligible = all.filter(
    ({ label, rect }) => label !== 'person' && area(rect) >= 0.03 && area(rect) <= 0.25 && isCommon(label),
  );
  // Settings were chosen on every second class, in the order of their names.
  const classes = [...new Set(eligible.map(({ label }) => label))].sort();
  const isUnseen = ({ label }: { label: string }) => classes.indexOf(label) % 2 === 1;
  return { all, eligible, shown, isUnseen };
}
