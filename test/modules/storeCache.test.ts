import { expect, test } from 'vitest';
import { Kernel } from '../../src/main/compute/kernel.ts';
import { Rows } from '../../src/main/compute/rows.ts';
import type { DescriptorSink } from '../../src/main/compute/store.ts';
import { StoreCache } from '../../src/main/modules/storeCache.ts';

const ROW_BYTES = 100;

function create() {
  const rows = new Rows(new Kernel({ memory: new WebAssembly.Memory({ initial: 1 }) }), ROW_BYTES);
  return { rows, set: rows.set.bind(rows), delete: rows.delete.bind(rows) };
}

/** A cache with room for two stores of one photo. `loads` lists the kinds that it has loaded. */
function smallCache({ photos = 1, bytesPerPhoto = 0, maxBytes = Infinity } = {}) {
  const loads: string[] = [];
  function follow<Sink extends DescriptorSink>(kind: string, sink: Sink) {
    loads.push(kind);
    for (let id = 1; id <= photos; id++) sink.set(id, new Uint8Array(ROW_BYTES));
    return async () => sink;
  }
  const cache = new StoreCache({ follow }, { minBytes: 2 * ROW_BYTES, bytesPerPhoto, maxBytes });
  const get = (kind: string, isPermanent = false) => cache.get({ kind, create, isPermanent });
  async function searchEach(kinds: string, isPermanent = false) {
    for (const kind of kinds) await cache.search(() => get(kind, isPermanent));
  }
  return { cache, get, searchEach, loaded: () => loads.join('') };
}

test('the least recently used store is evicted, and loads again when it is next needed', async () => {
  const { searchEach, loaded } = smallCache();
  await searchEach('abacab');
  expect(loaded()).toBe('abcb');
});

test('the budget grows with the library', async () => {
  const { searchEach, loaded } = smallCache({ photos: 10, bytesPerPhoto: 3 * ROW_BYTES });
  await searchEach('abcabcda');
  expect(loaded()).toBe('abcda');
});

test('the budget stops growing at its limit', async () => {
  const { searchEach, loaded } = smallCache({ photos: 10, bytesPerPhoto: 3 * ROW_BYTES, maxBytes: 20 * ROW_BYTES });
  await searchEach('abca');
  expect(loaded()).toBe('abca');
});

test('a running search keeps its store, however many others end meanwhile', async () => {
  const { cache, get, searchEach } = smallCache();
  const held = await cache.search(async () => {
    const store = await get('a');
    await searchEach('bcde');
    expect(await get('a')).toBe(store);
    return store;
  });
  await searchEach('bc');
  expect(await get('a')).not.toBe(held);
});

test('a search that needs more than the budget can be repeated without loading', async () => {
  const { cache, get, loaded } = smallCache();
  for (let round = 0; round < 3; round++) await cache.search(() => Promise.all([get('a'), get('b'), get('c')]));
  expect(loaded()).toBe('abc');
});

test('room is made before a store loads, and not only when its search ends', async () => {
  const { cache, get, searchEach, loaded } = smallCache();
  await searchEach('ab');
  await cache.search(async () => {
    await get('c');
    await get('a');
  });
  expect(loaded()).toBe('abca');
});

test('a permanent store is never evicted', async () => {
  const { searchEach, loaded } = smallCache();
  await searchEach('p', true);
  await searchEach('abcp');
  expect(loaded()).toBe('pabc');
});

test('a search that fails lets go of its stores', async () => {
  const { cache, get, searchEach, loaded } = smallCache();
  await expect(cache.search(() => get('a').then(() => Promise.reject(new Error('failed'))))).rejects.toThrow('failed');
  await searchEach('bca');
  expect(loaded()).toBe('abca');
});

test('room for other work is made from the least recently used stores', async () => {
  const { cache, searchEach, loaded } = smallCache();
  await searchEach('ab');
  cache.makeRoom(ROW_BYTES);
  await searchEach('ba');
  expect(loaded()).toBe('aba');
});

test('other memory is released when a store is evicted, and not before', async () => {
  const { cache } = smallCache();
  let releases = 0;
  cache.whenShort(() => releases++);
  const counts: number[] = [];
  for (const kind of ['a', 'b', 'c']) {
    await cache.search(() => cache.get({ kind, create }));
    counts.push(releases);
  }
  expect(counts).toEqual([0, 0, 1]);
});
