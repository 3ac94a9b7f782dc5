import type { Describer } from '../indexing/describer.ts';
import { fingerprintDescriber } from '../indexing/identity/describer.ts';
import type { Table } from '../library/tables/table.ts';
import { albums } from '../modules/albums/index.ts';
import { backups } from '../modules/backups/index.ts';
import { browse } from '../modules/browse/index.ts';
import { canvas } from '../modules/canvas/index.ts';
import { corrections } from '../modules/corrections/index.ts';
import { culling } from '../modules/culling/index.ts';
import { duplicates } from '../modules/duplicates/index.ts';
import { files } from '../modules/files/index.ts';
import { filing } from '../modules/filing/index.ts';
import { finding } from '../modules/finding/index.ts';
import { folders } from '../modules/folders/index.ts';
import { ingest } from '../modules/ingest/index.ts';
import { models } from '../modules/models/index.ts';
import type { Module } from '../modules/module.ts';
import { moments } from '../modules/moments/index.ts';
import { organise } from '../modules/organise/index.ts';
import { people } from '../modules/people/index.ts';
import { piles } from '../modules/piles/index.ts';
import { places } from '../modules/places/index.ts';
import { regions } from '../modules/regions/index.ts';
import { searches } from '../modules/searches/index.ts';
import { sidecars } from '../modules/sidecars/index.ts';
import { similar } from '../modules/similar/index.ts';
import { suggestions } from '../modules/suggestions/index.ts';
import { videos } from '../modules/videos/index.ts';
import { years } from '../modules/years/index.ts';

/** Every capability. Describers run in this order. */
export const modulesByName = {
  browse,
  finding,
  folders,
  organise,
  culling,
  albums,
  years,
  corrections,
  files,
  filing,
  ingest,
  videos,
  sidecars,
  backups,
  searches,
  similar,
  models,
  regions,
  canvas,
  duplicates,
  moments,
  piles,
  suggestions,
  people,
  places,
};

export const modules = Object.values(modulesByName);

export const describers: readonly Describer[] = [
  fingerprintDescriber,
  ...modules.flatMap((module: Module) => module.describers ?? []),
];

export const moduleTables: readonly Table[] = modules.flatMap((module: Module) => module.tables ?? []);

export const stages = modules.flatMap((module: Module) => module.stage ?? []);

export const fileOperations = modules.flatMap((module: Module) => module.fileOperations ?? []);
