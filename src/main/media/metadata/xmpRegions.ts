// Named faces, as the Metadata Working Group defines them for digiKam, Lightroom and Picasa, and as Windows has them.
import type { Rect } from '../../../shared/contract/query.ts';
import type { FaceRegion } from '../../../shared/metadata.ts';
import { area, intersection, WHOLE } from '../../../shared/regions.ts';
import { tagKey } from '../../../shared/tagPaths.ts';
import { coverage, isMeasuredUpright, pairUp, type RegionsToWrite, storedRect, uprightRegion } from '../faceRegions.ts';
import { turned } from '../size.ts';
import { keywordOf } from './keywords.ts';
import type { Property, XmpDocument, XmpStructure } from './xmpDocument.ts';

interface StoredRegion extends FaceRegion {
  item: XmpStructure;
  nameField: Property;
}

const MAX_REGIONS = 1000;

const keyOf = (name: string) => tagKey(keywordOf(name));

function appliedSize(xmp: XmpDocument): { width: number; height: number; aspect: number | undefined } {
  const size = xmp.structure('mwg-rs:Regions')?.child('mwg-rs:AppliedToDimensions');
  const [width, height] = [Number(size?.get('stDim:w')), Number(size?.get('stDim:h'))];
  return { width, height, aspect: width > 0 && height > 0 ? width / height : undefined };
}

const withinPicture = (regions: StoredRegion[]) =>
  regions
    .map((region) => ({ ...region, rect: intersection(region.rect, WHOLE) }))
    .filter(({ rect }) => area(rect) > 0)
    .slice(0, MAX_REGIONS);

/** An area gives its centre. */
function mwgRegions(xmp: XmpDocument): StoredRegion[] {
  const { aspect, ...size } = appliedSize(xmp);
  const faces = xmp.structures('mwg-rs:Regions').filter((item) => (item.get('mwg-rs:Type') || 'Face') === 'Face');
  return withinPicture(
    faces.map((item) => {
      const box = item.child('mwg-rs:Area');
      const unit = box?.get('stArea:unit') === 'pixel' ? [size.width, size.height] : [1, 1];
      const [x, y, width, height] = [...'xywh'].map((field, at) => Number(box?.get(`stArea:${field}`)) / unit[at % 2]);
      const rect: Rect = [x - width / 2, y - height / 2, width, height];
      return { item, nameField: 'mwg-rs:Name', name: item.get('mwg-rs:Name') ?? '', rect, aspect };
    }),
  );
}

function windowsRegions(xmp: XmpDocument): StoredRegion[] {
  return withinPicture(
    xmp.structures('MP:RegionInfo').map((item) => {
      const [x, y, width, height] = (item.get('MPReg:Rectangle') ?? '').split(',').map(Number);
      const nameField = 'MPReg:PersonDisplayName';
      return { item, nameField, name: item.get(nameField) ?? '', rect: [x, y, width, height] };
    }),
  );
}

/** digiKam writes each face in both forms. */
export function facesOfXmp(xmp: XmpDocument): FaceRegion[] | null {
  const [mwg, windows] = [mwgRegions(xmp), windowsRegions(xmp)];
  const names = new Set(mwg.map(({ name }) => keyOf(name)));
  const all = [...mwg, ...windows.filter(({ name }) => !names.has(keyOf(name)))];
  if (all.length === 0) return null;
  return all.flatMap(({ name, rect, aspect }) => (keyOf(name) ? { name, rect, ...(aspect && { aspect }) } : []));
}

function addRegion(xmp: XmpDocument, photo: RegionsToWrite, name: string, upright: Rect): void {
  const regions = xmp.makeStructure('mwg-rs:Regions');
  const { aspect } = appliedSize(xmp);
  if (!aspect) {
    const { width, height } = turned(photo.size, photo.orientation);
    regions.add('mwg-rs:AppliedToDimensions').set({ 'stDim:w': width, 'stDim:h': height, 'stDim:unit': 'pixel' });
  }
  const [x, y, w, h] = isMeasuredUpright(aspect, photo) ? upright : storedRect(upright, photo.orientation);
  const digits = (fraction: number) => Number(fraction.toFixed(6));
  const item = regions.addItem('mwg-rs:RegionList');
  item.set({ 'mwg-rs:Name': name, 'mwg-rs:Type': 'Face' });
  item.add('mwg-rs:Area').set({
    ...{ 'stArea:x': digits(x + w / 2), 'stArea:y': digits(y + h / 2), 'stArea:w': digits(w), 'stArea:h': digits(h) },
    'stArea:unit': 'normalized',
  });
}

/**
 * Adds a region for each named face. Other programs' regions keep their boxes and all else, and lose only a name that
 * is no longer among `keywords`, that the user said is not that face's, or that is outdated.
 */
export function setRegions(xmp: XmpDocument, photo: RegionsToWrite, keywords: string[]): void {
  const leavesOf = (keys: string[]) => new Set(keys.map((key) => key.split('/').at(-1)));
  const keys = keywords.map(tagKey);
  // A region is read as a keyword under `People`, so one for any other tag would come back as a new tag.
  const [kept, people] = [leavesOf(keys), leavesOf(keys.filter((key) => key.startsWith('people/')))];
  const faces = photo.faces.map((face) => ({ ...face, name: face.name && people.has(keyOf(face.name)) && face.name }));

  // Not by equality, since the copy that digiKam writes for Windows is rounded differently.
  const isOutdated = (region: FaceRegion) =>
    photo.outdated.some(
      (old) =>
        coverage(uprightRegion(old, photo), uprightRegion(region, photo)) > 0.5 &&
        keyOf(old.name) === keyOf(region.name),
    );

  function rename(regions: StoredRegion[]) {
    const pairs = pairUp(regions, faces, (region, face) => coverage(uprightRegion(region, photo), face.rect));
    for (const region of regions) {
      const [face, key] = [pairs.get(region), keyOf(region.name)];
      const isRespelt = face?.name && face.name !== region.name && keyOf(face.name) === key;
      const isWrong = isOutdated(region) || face?.refused.some((name) => keyOf(name) === key);
      if (kept.has(key) && !isRespelt && !isWrong) continue;
      if (face?.name || key) region.item.set({ [region.nameField]: face?.name || undefined });
    }
    return new Set(pairs.values());
  }

  rename(windowsRegions(xmp));
  const written = rename(mwgRegions(xmp));
  for (const face of faces) if (face.name && !written.has(face)) addRegion(xmp, photo, face.name, face.rect);
}
