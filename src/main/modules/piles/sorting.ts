// Runs in a worker, on a connection of its own: 100,000 vectors take seconds, and more memory than the engine can spare.
import Sqlite from 'better-sqlite3';
import type { FoundPiles, Pile } from '../../../shared/contract/piles.ts';
import { VECTOR_ZERO } from '../../compute/embedding/vector.ts';
import { meanOf } from '../../compute/groups.ts';
import { Db, EACH } from '../../library/db.ts';
import { DescriptorTable } from '../../library/descriptors.ts';
import type { LibraryPaths } from '../../library/libraryPaths.ts';
import { directionOf, makePiles, nearestFirst, splitPile, type VectorOf } from './algorithm/grouping.ts';
import { type PageFacts, pageKindOf } from './algorithm/pages.ts';

export interface SortRequest {
  libraryPaths: LibraryPaths;
  /** Of the kinds of descriptor. `subject` is absent without its model. */
  versions: { print: number; classic: number; subject?: number };
  ids: number[];
}

interface Member extends Omit<PageFacts, 'print'> {
  id: number;
  key: string;
}

/** Subjects are compared once this share of the photos has them. */
const MIN_LEARNED_COVERAGE = 0.9;
const CENTRE_SAMPLE = 2000;

function reading<Result>({ libraryPaths }: SortRequest, read: (db: Db) => Result): Result {
  const connection = new Sqlite(libraryPaths.database, { readonly: true });
  try {
    connection.prepare('ATTACH ? AS derived').run(libraryPaths.derived);
    const db = new Db(connection);
    return db.read(() => read(db));
  } finally {
    connection.close();
  }
}

/** In the order of their keys, which is that of the descriptors' index, and the same however the library was filled. */
const membersOf = (db: Db, ids: number[]) =>
  db.all<Member>(
    `SELECT id, picture_key AS key, name, type, width, height FROM visible_photos WHERE id IN ${EACH} ORDER BY key, id`,
    JSON.stringify(ids),
  );

function describedIn(table: DescriptorTable, members: Member[]) {
  const described = { ids: [] as number[], rows: [] as Uint8Array[] };
  for (const { id, key } of members) {
    const bytes = table.get(key);
    if (!bytes) continue;
    described.ids.push(id);
    described.rows.push(bytes);
  }
  return described;
}

function unitVectors(rows: Uint8Array[], centre: Float32Array): VectorOf {
  const vector = new Float32Array(centre.length);
  const scales = new Float32Array(rows.length);
  return (row) => {
    const bytes = rows[row];
    if (scales[row] === 0) {
      let squares = 0;
      for (let index = 0; index < vector.length; index++) squares += (bytes[index] - centre[index]) ** 2;
      scales[row] = 1 / (Math.sqrt(squares) || 1);
    }
    const scale = scales[row];
    for (let index = 0; index < vector.length; index++) vector[index] = (bytes[index] - centre[index]) * scale;
    return vector;
  };
}

/** The members that can be compared, and their vectors. */
function vectorsOf(db: Db, { versions }: SortRequest, members: Member[]) {
  if (versions.subject) {
    const { ids, rows } = describedIn(new DescriptorTable(db, 'subject', versions.subject), members);
    if (ids.length >= MIN_LEARNED_COVERAGE * members.length) {
      const zero = new Float32Array(rows[0]?.length).fill(VECTOR_ZERO);
      return { features: 'learned' as const, ids, vectorOf: unitVectors(rows, zero) };
    }
  }
  const table = new DescriptorTable(db, 'classic', versions.classic);
  const { ids, rows } = describedIn(table, members);
  // Histograms all point much the same way, so they are compared by how they differ from the library's usual photo.
  const usual = db
    .values<string>('SELECT picture_key FROM visible_photos ORDER BY picture_key LIMIT ?', CENTRE_SAMPLE)
    .flatMap((key) => table.get(key) ?? []);
  const centre = rows.length > 0 ? meanOf([rows[0], ...usual]) : new Float32Array();
  return { features: 'classic' as const, ids, vectorOf: unitVectors(rows, centre) };
}

export async function findPiles(request: SortRequest): Promise<FoundPiles> {
  const { pages, features, ids, vectorOf } = reading(request, (db) => {
    const print = new DescriptorTable(db, 'print', request.versions.print);
    const { photos = [], ...pages } = Object.groupBy(membersOf(db, request.ids), (member) => {
      const hasCamera = () => db.value('SELECT camera FROM photo_metadata WHERE photo_id = ?', member.id) !== null;
      return pageKindOf({ ...member, print: print.get(member.key)?.[0] ?? 0 }, hasCamera) ?? 'photos';
    });
    return { pages, ...vectorsOf(db, request, photos) };
  });
  const piles: Pile[] = [
    ...(await makePiles(ids.length, vectorOf, features)).map((rows) => ({ ids: rows.map((row) => ids[row]) })),
    ...Object.entries(pages).map(([kind, members]) => ({ kind, ids: members.map(({ id }) => id) }) as Pile),
  ].sort((a, b) => b.ids.length - a.ids.length);
  const piled = new Set(piles.flatMap((pile) => pile.ids));
  return { piles, rest: request.ids.filter((id) => !piled.has(id)), features };
}

const vectorsFor = (request: SortRequest, ids: number[]) =>
  reading(request, (db) => vectorsOf(db, request, membersOf(db, ids)));

/** Photos that cannot be compared yet stay with the larger part. */
export function splitInTwo(request: SortRequest): number[][] {
  const { ids, vectorOf } = vectorsFor(request, request.ids);
  if (ids.length < 2) return [request.ids];
  const [larger, ...others] = splitPile([...ids.keys()], vectorOf).map((rows) => rows.map((row) => ids[row]));
  return [[...larger, ...new Set(request.ids).difference(new Set(ids))], ...others];
}

export function rankCovers(request: SortRequest & { covers: number[] }): number[] {
  const { ids, vectorOf } = vectorsFor(request, [...request.ids, ...request.covers]);
  const covers = new Set(request.covers);
  const { own, others = [] } = Object.groupBy(ids.keys(), (row) => (covers.has(ids[row]) ? 'others' : 'own'));
  const ranked = own ? nearestFirst(others, directionOf(own, vectorOf), vectorOf).map((row) => ids[row]) : [];
  return [...new Set([...ranked, ...covers])];
}
