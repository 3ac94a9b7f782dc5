import { readFileSync, renameSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { setUpFiles } from '../../media/card.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { ANN, BOB, withPeople } from './support.ts';

const { exiftool } = setUpFiles();
async function regionsOf(path: string) {
  const tags = await exiftool.readRaw(path, { readArgs: ['-struct', '-RegionInfo', '-RegionInfoMP'] });
  return JSON.parse(JSON.stringify(tags));
}
const near = (rect: number[]) => rect.map((value) => expect.closeTo(value, 3));

const packet = (body: string) => `<x:xmpmeta xmlns:x="adobe:ns:meta/">
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
    xmlns:mwg-rs="http://www.metadataworkinggroup.com/schemas/regions/" xmlns:stArea="http://ns.adobe.com/xmp/sType/Area#"
    xmlns:MP="http://ns.microsoft.com/photo/1.2/" xmlns:MPRI="http://ns.microsoft.com/photo/1.2/t/RegionInfo#"
    xmlns:MPReg="http://ns.microsoft.com/photo/1.2/t/Region#">${body}</rdf:Description></rdf:RDF></x:xmpmeta>`;
const mwg = (...items: string[]) =>
  `<mwg-rs:Regions rdf:parseType="Resource"><mwg-rs:RegionList><rdf:Bag>${items.join('')}</rdf:Bag></mwg-rs:RegionList></mwg-rs:Regions>`;
/** As Lightroom and digiKam write it, in attributes. */
const region = (name: string, [x, y, w, h]: number[], type = 'Face') =>
  `<rdf:li><rdf:Description mwg-rs:Name="${name}" mwg-rs:Type="${type}" mwg-rs:Rotation="0.1">
    <mwg-rs:Area stArea:x="${x}" stArea:y="${y}" stArea:w="${w}" stArea:h="${h}"/></rdf:Description></rdf:li>`;
/** As Picasa does, in elements, and with a wide box. */
const PICASA = mwg(`<rdf:li rdf:parseType="Resource"><mwg-rs:Name>Ann</mwg-rs:Name><mwg-rs:Type>Face</mwg-rs:Type>
  <mwg-rs:Area rdf:parseType="Resource"><stArea:x>0.19</stArea:x><stArea:y>0.37</stArea:y><stArea:w>0.25</stArea:w>
  <stArea:h>0.45</stArea:h><stArea:unit>normalized</stArea:unit></mwg-rs:Area></rdf:li>`);
const windows = (name: string, rectangle: string) => `<MP:RegionInfo><rdf:Description><MPRI:Regions><rdf:Bag><rdf:li>
  <rdf:Description><MPReg:Rectangle>${rectangle}</MPReg:Rectangle><MPReg:PersonDisplayName>${name}</MPReg:PersonDisplayName>
  </rdf:Description></rdf:li></rdf:Bag></MPRI:Regions></rdf:Description></MP:RegionInfo>`;
const FIRST_FACE = [0.1875, 0.375, 0.125, 0.25];

test('other programs’ regions name the faces that they cover and teach the groups, and corrections go back', async () => {
  const library = withPeople(temporaryLibrary());
  const embed = async (name: string, seed: number, xmp: string) =>
    writeFile(library.at(name), await drawScene({ seed }).withXmp(packet(xmp)).jpeg().toBuffer());
  await embed('picasa.jpg', 101, PICASA);
  await embed('windows.jpg', 102, windows('Bob', '0.375, 0.25, 0.125, 0.25'));
  await library.write('sidecar.jpg', { seed: 103 });
  const others = [region('Rex', [0.5, 0.5, 0.1, 0.1], 'Pet'), region('Eve &amp; &lt;Co&gt;', [0.8, 0.8, 0.1, 0.2])];
  const sidecar = writeFile(
    library.at('sidecar.jpg.xmp'),
    packet(
      mwg(region('Cy', FIRST_FACE), region('Nowhere', [Number.NaN]), ...others) +
        windows('Cy', '0.125, 0.25, 0.125, 0.25'),
    ),
  );
  await library.plant({ picasa: [ANN], windows: [ANN, BOB], sidecar: [5] });
  await library.add({ plain: [BOB] });
  expect(await library.people()).toEqual([
    'Ann: picasa windows',
    'Bob: plain windows',
    'Cy: sidecar',
    'Eve & <Co>: sidecar',
  ]);
  expect((await library.face('sidecar', 1)).rect).toEqual(near([0.75, 0.7, 0.1, 0.2]));

  await library.call('faces.name', { ids: [(await library.face('sidecar')).id], name: 'Di' });
  await library.call('faces.reject', { ids: [(await library.face('picasa')).id] });
  await library.call('faces.remove', { ids: [(await library.face('sidecar', 1)).id] });
  expect(await library.call('sidecars.write', {})).toMatchObject({ failures: [], conflicts: [] });
  await library.index();
  const { RegionInfo, RegionInfoMP } = await regionsOf(sidecar);
  expect(RegionInfo.RegionList.map(({ Name }) => Name)).toEqual(['Di', 'Nowhere', 'Rex', undefined]);
  expect(RegionInfo.RegionList[0]).toMatchObject({ Rotation: 0.1, Area: { X: 0.1875 } });
  expect(RegionInfoMP.Regions).toMatchObject([{ PersonDisplayName: 'Di' }]);
  expect(await library.people()).toEqual(['?: picasa windows', 'Bob: plain windows', 'Di: sidecar']);

  // Another program renames the face, and Tessera writes before it has read that.
  writeFile(sidecar, readFileSync(sidecar, 'utf8').replaceAll(/\bDi\b/g, 'Flo'));
  await library.call('sidecars.write', {});
  await library.index();
  expect(await library.face('sidecar')).toMatchObject({ name: 'Flo' });
});

test('a sidecar that was left behind names nobody in the next photo, even once Tessera has written to it', async () => {
  const library = withPeople(temporaryLibrary());
  writeFile(library.at('a.jpg.xmp'), packet(mwg(region('Cy', [0.8, 0.8, 0.1, 0.2]))));
  await library.add({ a: [] });
  renameSync(library.at('a.jpg'), library.at('moved.jpg'));
  await library.add({ a: [BOB] });
  await library.call('faces.name', { ids: [(await library.face('a')).id], name: 'Bob' });
  await library.call('sidecars.write', { ids: [await library.id('a.jpg')] });
  await library.index();
  expect(await library.people()).toEqual(['Bob: a', 'Cy: moved']);
  expect(await library.tagged('People/Cy')).toBe('moved');
});

test('a region that was read or written says nothing new after an undo, a crop or a rename', async () => {
  const library = withPeople(temporaryLibrary());
  const { call } = library;
  const namesIn = async (name: string) => (await library.facesIn(name)).map((face) => face.name);
  async function writeAndRead(name: string) {
    expect(await call('sidecars.write', {})).toMatchObject({ failures: [] });
    await library.index('classic');
    const { RegionInfo } = await regionsOf(library.at(`${name}.jpg.xmp`));
    return RegionInfo.RegionList.map(({ Name, Area }) => `${Name} ${Area.X}`);
  }

  // The tag is renamed before the photo's faces have been looked for.
  await library.write('early.jpg', { seed: 101 });
  writeFile(library.at('early.jpg.xmp'), packet(mwg(region('Cy', FIRST_FACE))));
  await library.index('classic');
  const [{ children }] = await call('tags.list', {});
  await call('tags.rename', { id: children[0].id, to: 'People/Cyrus' });
  await library.add({ both: [ANN, BOB], other: [BOB] });
  await library.plant({ early: [5] });
  expect(await writeAndRead('early')).toEqual(['Cyrus 0.1875']);

  const [ann, bob] = await library.facesIn('both');
  await call('faces.name', { ids: [ann.id], name: 'Ann' });
  await call('faces.name', { ids: [bob.id], name: 'Bob' });
  await writeAndRead('both');
  await call('history.undo', {});
  expect(await namesIn('other')).toEqual([null]);
  expect(await library.tagged('People/Bob')).toBe('');
  await call('history.redo', {});
  expect(await namesIn('other')).toEqual(['Bob']);

  await call('faces.name', { ids: [ann.id], name: 'Bob' });
  expect(await writeAndRead('both')).toEqual(['Bob 0.1875', 'Bob 0.4375']);
  await call('history.undo', {});
  expect(await writeAndRead('both')).toEqual(['Ann 0.1875', 'Bob 0.4375']);
  expect(await namesIn('both')).toEqual(['Ann', 'Bob']);

  // A crop of the same shape leaves Ann out, and puts Bob where she was.
  writeFile(library.at('both.jpg'), await sharp(library.at('both.jpg')).modulate({ brightness: 1.1 }).toBuffer());
  await library.plant({ both: [BOB] });
  expect(await namesIn('both')).toEqual(['Bob']);
  expect(await writeAndRead('both')).toEqual(['Bob 0.1875', 'undefined 0.4375']);

  const { photoId, rect } = await library.face('other');
  await call('faces.remove', { ids: [(await library.face('other')).id] });
  await call('faces.draw', { photoId, rect: [rect[0] + 0.01, rect[1], rect[2], rect[3]], name: 'Di' });
  expect(await namesIn('other')).toEqual(['Di']);
});

test('ExifTool reads each face back where it is stored, in all eight orientations, and so does Tessera', async () => {
  const library = withPeople(temporaryLibrary());
  const names = [...'12345678'];
  const red = {
    input: { create: { width: 48, height: 32, channels: 3, background: 'red' } },
    left: 32,
    top: 16,
  } as const;
  const upright: Rect[] = [];
  for (const name of names) {
    const stored = sharp({ create: { width: 240, height: 160, channels: 3, background: 'black' } }).composite([red]);
    const path = writeFile(
      library.at(`${name}.jpg`),
      await stored.withMetadata({ orientation: +name }).jpeg().toBuffer(),
    );
    // Where the patch shows, as sharp turns it.
    const { data, info } = await sharp(path).autoOrient().extractChannel(0).raw().toBuffer({ resolveWithObject: true });
    const [first, last] = [data.findIndex((value) => value > 128), data.findLastIndex((value) => value > 128)];
    const [x, y] = [first % info.width, Math.floor(first / info.width)];
    const [width, height] = [(last % info.width) + 1 - x, Math.floor(last / info.width) + 1 - y];
    upright.push([x / info.width, y / info.height, width / info.width, height / info.height]);
  }
  await library.plant(Object.fromEntries(names.map((name, at) => [name, [{ who: ANN, rect: upright[at] }]])));
  await library.call('people.name', { id: await library.personIn('1'), name: 'Zoë <&>' });
  for (const _ of ['first', 'again']) await library.call('sidecars.write', {});
  const [X, Y, W, H] = near([56 / 240, 32 / 160, 48 / 240, 32 / 160]);
  for (const name of names) {
    const { RegionInfo } = await regionsOf(library.at(`${name}.jpg.xmp`));
    expect(RegionInfo).toEqual({
      AppliedToDimensions: { W: 240, H: 160, Unit: 'pixel' },
      RegionList: [{ Name: 'Zoë <&>', Type: 'Face', Area: { X, Y, W, H, Unit: 'normalized' } }],
    });
  }

  const fresh = withPeople(temporaryLibrary());
  await fresh.call('folders.add', { path: library.photos });
  await fresh.plant({});
  for (const [at, name] of names.entries()) {
    const [photoId] = await fresh.call('photos.find', { paths: [library.at(`${name}.jpg`)] });
    const faces = await fresh.call('faces.inPhoto', { photoId: photoId as number });
    expect(faces).toMatchObject([{ name: 'Zoë <&>', rect: near(upright[at]) }]);
  }
});
