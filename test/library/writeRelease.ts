// Writes the fixture in `release-0.1.0`: node test/library/writeRelease.ts <a build of that release>/out/main/cli.js
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import Sqlite from 'better-sqlite3';
import { unwrap } from '../../src/shared/errors.ts';
import { drawScene, writeFile, writePhoto } from '../support/pictures.ts';
import { BASE, FIXTURE } from './release.ts';

const base = realpathSync(mkdtempSync(join(tmpdir(), 'tessera-')));
const at = (name) => join(base, name);
const cli = [process.argv[2], '--library', at('library')];
const run = (...args) => execFileSync(process.execPath, [...cli, ...args], { cwd: base });
const size = { width: 72, height: 48 };

const NAMES = [
  'photos/rome',
  'photos/trip/paris',
  'photos/kept',
  'photos/deleted',
  'offline/alps',
  'removed/dog',
  'outside',
];
for (const [index, name] of NAMES.entries())
  await writePhoto(at(`${name}.jpg`), { ...size, seed: index + 1, takenAt: `2024-06-0${index + 1}T14:03:00` });
copyFileSync(at('photos/kept.jpg'), at('photos/trip/kept too.jpg'));
const XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmp:Rating="4">
  <dc:subject><rdf:Bag><rdf:li>Sea</rdf:li><rdf:li>Unwanted</rdf:li></rdf:Bag></dc:subject>
  </rdf:Description></rdf:RDF></x:xmpmeta>`;
writeFile(
  at('photos/cleared.jpg'),
  await drawScene({ ...size, seed: 9 })
    .withXmp(XMP)
    .jpeg()
    .toBuffer(),
);
run('index', 'photos', 'offline', 'removed');

// Through the server, because the command line cannot make all of these.
const server = spawn(process.execPath, [...cli, 'serve']);
const [url] = await once(createInterface(server.stdout), 'line');
/** Untyped, because it speaks the release's contract and not today's. */
async function call(name, input = {}): Promise<any> {
  const address = Object.assign(new URL(url), { pathname: `/api/${name}` });
  return unwrap(await (await fetch(address, { method: 'POST', body: JSON.stringify(input) })).json());
}
const find = (...names) => call('photos.find', { paths: names.map((name) => at(`${name}.jpg`)) });
const [rome, paris, kept, deleted, alps, dog] = await find(...NAMES);
const [keptToo, cleared] = await find('photos/trip/kept too', 'photos/cleared');

for (const [id, rating] of [
  [rome, 5],
  [paris, 3],
  [deleted, 2],
  [alps, 4],
  [dog, 1],
  [cleared, 0],
])
  await call('photos.rate', { ids: [id], rating });
await call('photos.favourite', { ids: [rome, deleted, alps], favourite: true });
for (const [tag, ids] of Object.entries({
  'Places/Italy/Rome': [rome],
  'Places/Zürich': [alps],
  Holiday: [rome, alps],
  holiday: [rome, paris],
  Gone: [deleted, dog],
}))
  await call('tags.add', { ids, tag });
await call('tags.remove', { ids: [cleared], tag: 'Unwanted' });
const best = await call('albums.create', { name: 'Best', ids: [rome, paris, deleted, alps, dog] });
await call('albums.create', { name: 'Empty' });
await call('duplicates.keepAll', { ids: [kept, keptToo] });

const folderId = async (name) => (await call('folders.list')).find(({ path }) => path === at(name)).id;
const tagId = (await call('tags.list')).find(({ path }) => path === 'holiday').id;
const outside = (await call('pictures.import', { file: { path: at('outside.jpg') } })).source;
const source = { photoId: rome };
const save = (name, kind, query, filter) => call('searches.save', { name, search: { kind, query }, filter });
const trays = { like: [{ source }, { source: outside }], unlike: [{ source: { photoId: kept } }], off: ['hue'] };
await save('Examples', 'examples', trays, { albumId: best.id, minRating: 3 });
await save('Layout', 'layout', { source: outside }, { tagIds: [tagId] });
const pattern = { source, region: { quadrants: { '00': 0.9, '01': 0.1 } }, anywhere: true };
const like = [{ photoId: paris, rect: [0, 0, 0.5, 0.5] }];
await save('Pattern', 'pattern', { ...pattern, like }, { folder: { id: await folderId('photos'), subpath: 'trip' } });
await save(
  'Subimage',
  'subimage',
  { source },
  { favourite: true, types: ['jpeg'], from: '2024', to: '2024-06', text: 'alps' },
);

const view = JSON.stringify({ preferences: {}, view: { kind: 'listing', filter: { albumId: best.id } } });
await call('settings.set', { theme: 'dark', pairRawWithJpeg: true, view });
await call('folders.remove', { id: await folderId('removed') });
// The first command made today's backup, of a library without marks. The server makes another as it ends.
rmSync(at('library/backups'), { recursive: true });
server.kill();
await once(server, 'close');

renameSync(at('photos/deleted.jpg'), at('deleted.jpg'));
renameSync(at('offline'), at('unplugged'));
run('index');
run('set', 'write-sidecars', 'on');
// A folder in its place keeps this sidecar from being written.
rmSync(at('photos/kept.jpg.xmp'));
mkdirSync(at('photos/kept.jpg.xmp'));
run('tag', 'add', 'After the backup', 'photos/kept.jpg');
rmSync(at('photos/kept.jpg.xmp'), { recursive: true });
run('export', 'export.json');

function dump(path) {
  const db = new Sqlite(path);
  const schema = db
    .prepare<[], Record<string, string>>(`SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL`)
    .all();
  const pragma = (source) => db.pragma(source) as Record<string, string>[];
  const kinds = new Map(pragma('table_list').map(({ name, type }) => [name, type]));
  const isMadeBySqlite = (name) => kinds.get(name) === 'shadow' || name === 'sqlite_sequence';
  const tables = schema.filter(({ type }) => type === 'table').map(({ name, sql }) => ({ name, sql }));
  const rows = ({ name }) => {
    const values = pragma(`table_info(${name})`).map((column) => `quote("${column.name}")`);
    const select = `SELECT 'INSERT INTO ${name} VALUES (' || concat_ws(', ', ${values}) || ')' FROM ${name}`;
    return [...(isMadeBySqlite(name) ? [`DELETE FROM ${name}`] : []), ...db.prepare(select).pluck().all()];
  };
  const statements = [
    `PRAGMA user_version = ${db.pragma('user_version', { simple: true })}`,
    ...tables.filter(({ name }) => !isMadeBySqlite(name)).map(({ sql }) => sql),
    ...tables
      .filter(({ name }) => kinds.get(name) !== 'virtual')
      .sort((a, b) => Number(isMadeBySqlite(a.name)) - Number(isMadeBySqlite(b.name)))
      .flatMap(rows),
    ...schema.filter(({ type }) => type !== 'table').map(({ sql }) => sql),
  ];
  db.close();
  return `${statements.join(';\n')};\n`;
}

const store = (name, text) => writeFile(join(FIXTURE, name), text.replaceAll(base, BASE));
rmSync(join(FIXTURE, 'library'), { recursive: true, force: true });
for (const name of ['photos', 'unplugged', 'removed', 'deleted.jpg', 'library/thumbnails'])
  cpSync(at(name), join(FIXTURE, name), { recursive: true });
for (const name of ['library.sqlite', 'derived.sqlite', `backups/${readdirSync(at('library/backups'))[0]}`])
  store(`library/${name}.sql`, dump(at(`library/${name}`)));
store('export.json', readFileSync(at('export.json'), 'utf8'));
rmSync(base, { recursive: true });
