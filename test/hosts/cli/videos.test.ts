import { copyFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { writePhoto } from '../../support/pictures.ts';
import { writeVideo } from '../../support/videos.ts';
import { setUpCli } from './conversation.ts';

const { at, ask } = setUpCli();

test('--kind narrows a list and duplicates, and info gives a video’s duration', async () => {
  copyFileSync(await writeVideo(at('photos/a.mp4'), { seconds: 2 }), at('photos/b.mp4'));
  copyFileSync(await writePhoto(at('photos/c.jpg')), at('photos/d.jpg'));
  await ask('index', 'photos', '--features', 'classic');
  const listed = async (kinds: string) =>
    (await ask('list', '--kind', kinds, '--sort', 'name')).photos.map(({ path }) => basename(path));
  expect(await listed('video')).toEqual(['a.mp4', 'b.mp4']);
  expect(await listed('photo')).toEqual(['c.jpg', 'd.jpg']);
  expect(await listed('photo,video')).toHaveLength(4);
  expect((await ask('info', 'photos/a.mp4', 'photos/c.jpg')).photos).toMatchObject([
    { kind: 'video', type: 'mp4', duration: 2 },
    { kind: 'photo', duration: null },
  ]);
  const groups = async (kinds: string) => (await ask('duplicates', '--kind', kinds)).groups.length;
  expect([await groups('exact'), await groups('video'), await groups('copy,video')]).toEqual([2, 1, 0]);
});
