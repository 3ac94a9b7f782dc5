import { expect, test } from 'vitest';
import { isSidecarName, sidecarFinder, typeOfName } from '../../src/main/media/fileNames.ts';

test('a name gives a type in any case', () => {
  const names = ['a.JPG', 'a.b.Jpeg', 'a.HIF', 'a.cr3', 'a.mov', 'jpg', 'a.jpg.xmp'];
  expect(names.map(typeOfName)).toEqual(['jpeg', 'jpeg', 'heic', 'raw', 'mov', undefined, undefined]);
  expect(['a.XMP', 'a.jpg.json', 'a.jpg'].map(isSidecarName)).toEqual([true, true, false]);
});

test('sidecars come weakest first, in any case and normal form', () => {
  const find = sidecarFinder(['ZOË.jpg.xmp', 'zoe\u0308.XMP', 'Zoë.JPG.json', 'Zoë.jpg', 'Zoë.png.xmp', 'b.xmp']);
  expect(find('Zoë.jpg')).toEqual(['Zoë.JPG.json', 'zoe\u0308.XMP', 'ZOË.jpg.xmp']);
  expect(find('c.jpg')).toEqual([]);
});

test('a sidecar with the full name of another picture in the folder is not read', () => {
  const find = sidecarFinder(['a.HEIC', 'a.heic.xmp', 'a.HEIC.jpg', 'b.heic.xmp', 'b.heic.jpg']);
  expect(['a.HEIC', 'a.HEIC.jpg', 'b.heic.jpg'].map(find)).toEqual([['a.heic.xmp'], [], ['b.heic.xmp']]);
});

test('pictures whose names differ only in case keep their own sidecars', () => {
  const twins = ['a.JPG', 'a.jpg'];
  expect(twins.map(sidecarFinder([...twins, 'a.JPG.xmp', 'a.jpg.xmp']))).toEqual([['a.JPG.xmp'], ['a.jpg.xmp']]);
  expect(twins.map(sidecarFinder([...twins, 'a.JPG.xmp']))).toEqual([['a.JPG.xmp'], []]);
});

const LONG = 'Screenshot_2021-03-04-05-06-07-890_com.example.gallery';

test.each([
  ['a.jpg', 'a.jpg.supplemental-metadata.json'],
  ['a.jpg', 'a.json'],
  ['a(1).jpg', 'a.jpg(1).json'],
  ['a(1).jpg', 'a.jpg.supplemental-metadata(1).json'],
  ['a (1).jpg', 'a (1).jpg.json'],
  ['a-edited.jpg', 'a.jpg.json'],
  ['a-modifié.jpg', 'a.jpg.json'],
  ['a-edited(1).jpg', 'a.jpg(1).json'],
  ['a(1)-edited.jpg', 'a.jpg(1).json'],
  ['PXL_20231006_063000139.MP.jpg', 'PXL_20231006_063000139.MP.jpg.supplemental-met.json'],
  [`${LONG.slice(0, 41)}.jpg`, `${LONG.slice(0, 41)}.jpg..json`],
  [`${LONG.slice(0, 44)}.jpg`, `${LONG.slice(0, 44)}.j.json`],
  [`${LONG.slice(0, 47)}.jpg`, `${LONG.slice(0, 46)}.json`],
  [`${LONG.slice(0, 47)}(2).jpg`, `${LONG.slice(0, 46)}(2).json`],
])("Takeout's record of %s is %s", (photo, json) => {
  expect(sidecarFinder([json, 'other.jpg.json'])(photo)).toEqual([json]);
});

test('a numbered photo and its namesake keep their own records', () => {
  expect(sidecarFinder(['a.jpg.json'])('a(1).jpg')).toEqual([]);
  expect(sidecarFinder(['a.jpg(1).json', 'a.png.json'])('a.jpg')).toEqual([]);
});
