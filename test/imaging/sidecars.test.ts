import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { readSidecars } from '../../src/main/imaging/metadata/sidecars.ts';
import { NO_METADATA, resolveMetadata } from '../../src/shared/metadata.ts';
import { setUpFiles } from './card.ts';
import { packet, subjects } from './packets.ts';

const { folder, save } = setUpFiles();
afterEach(() => {
  vi.unstubAllEnvs();
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
});

async function resolved(inFile, paths: string[], name = 'a.jpg') {
  const readings = await readSidecars(name, paths);
  return resolveMetadata(
    inFile,
    readings.flatMap((reading) => ('metadata' in reading ? [reading.metadata] : [])),
    name,
  );
}
const takeout = (time: string, rest = {}) =>
  JSON.stringify({ photoTakenTime: { timestamp: `${Date.parse(time) / 1000}` }, ...rest });

describe('reading', () => {
  test('later sidecars win, and a rating of 0 is not silence', async () => {
    const weak = save('a.xmp', packet('xap:Rating="5" xap:CreateDate="2001-02-03T04:05"', subjects('old')));
    const strong = save('a.jpg.xmp', `\uFEFF${packet('xap:Rating="0"', subjects('new'))}`);
    expect(await resolved(NO_METADATA, [weak, strong])).toMatchObject({
      rating: 0,
      keywords: ['new'],
      takenAt: '2001-02-03T04:05:00',
    });
    expect(await resolved(NO_METADATA, [weak, save('silent.xmp', packet(''))])).toMatchObject({
      rating: 5,
      keywords: ['old'],
    });
  });

  test('one that is broken, gone or not about a photo is ignored', async () => {
    const paths = [
      save('a.xmp', packet('xap:Rating="5"').slice(0, -20)),
      save('a.json', '{"description": "An album"}'),
      save('b.json', '['),
      join(folder, 'gone.xmp'),
    ];
    expect(await resolved(NO_METADATA, paths)).toEqual(NO_METADATA);
  });

  test('an emptied list of keywords removes those in the file', async () => {
    const inFile = { ...NO_METADATA, keywords: ['old'] };
    expect((await resolved(inFile, [save('a.xmp', packet('', subjects()))])).keywords).toEqual([]);
    expect((await resolved(inFile, [save('a.xmp', packet(''))])).keywords).toEqual(['old']);
  });

  test("Takeout's record, in this computer's zone", async () => {
    vi.stubEnv('TZ', 'America/St_Johns');
    const json = takeout('2023-10-06T01:30Z', {
      description: 'Paris',
      favorited: true,
      geoData: { latitude: 0, longitude: 0 },
      geoDataExif: { latitude: 48.5, longitude: 2.25 },
      people: [{ name: 'Marie Curie' }],
    });
    expect(await resolved(NO_METADATA, [save('a.jpg.json', json)])).toMatchObject({
      takenAt: '2023-10-05T23:00:00',
      offset: '-02:30',
      caption: 'Paris',
      favourite: true,
      gps: { lat: 48.5, lon: 2.25 },
      keywords: ['People/Marie Curie'],
    });
  });

  test("Takeout's time gives way to the camera's clock, unless the date was corrected", async () => {
    const inFile = { ...NO_METADATA, dateSource: 'original', takenAt: '2023-10-06T08:30:00', offset: '+02:00' };
    const withRecord = async (time: string) => await resolved(inFile, [save('a.json', takeout(time))]);
    expect(await withRecord('2023-10-06T06:30Z')).toEqual(inFile);
    expect((await withRecord('1984-05-15T12:00Z')).takenAt).toMatch(/^1984-05/);
  });

  test("a sidecar that repeats the time without its offset keeps the file's", async () => {
    const inFile = { ...NO_METADATA, dateSource: 'original', takenAt: '2001-02-03T04:05:00', offset: '+01:00' };
    expect(await resolved(inFile, [save('a.xmp', packet('xap:CreateDate="2001-02-03T04:05"'))])).toEqual(inFile);
  });
});
