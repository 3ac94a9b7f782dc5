import type { Filter } from '../../../shared/contract/browse.ts';
import type { Client } from '../../../shared/contract/index.ts';
import type { Results } from '../../../shared/contract/query.ts';
import type { Search } from '../../../shared/contract/searches.ts';
import type { QualityWeight } from '../../../shared/contract/similar.ts';
import type { Report } from './context.ts';
import { pathsOf } from './lookup.ts';
import { withCloseOutlines } from './outlines.ts';
import { withProgress } from './progress.ts';
import { bar, table, warn } from './terminal.ts';

interface SearchRequest {
  search: Search;
  filter: Filter;
  top: number;
  showsWeights?: boolean;
}

function weightLines(weights: QualityWeight[]): string[] {
  const rows = weights.map(({ quality, weight, features, cancelled, off }) => [
    `  ${quality.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}`,
    bar(weight, 20),
    off ? 'off' : `${Math.round(weight * 100)}%`,
    cancelled > 0 && !off ? `${cancelled} of ${features} features cancelled` : '',
  ]);
  return ['What matters', ...table(rows), ''];
}

export async function searchReport(engine: Client, request: SearchRequest): Promise<Report> {
  const { search, filter, top, showsWeights } = request;
  // The first search with a preset builds that preset's descriptors.
  const answer: Results & { weights?: QualityWeight[] } = await withProgress(engine, () =>
    engine.call(`search.${search.kind}`, { query: search.query as never, filter, top }),
  );
  const outlined = search.kind === 'pattern' ? await withCloseOutlines(engine, search.query, answer) : answer;
  return resultsReport(engine, outlined, showsWeights ? answer.weights : undefined);
}

export async function resultsReport(engine: Client, results: Results, weights?: QualityWeight[]): Promise<Report> {
  const { matches, good, notes, ms } = results;
  for (const note of notes) warn(note);
  const ids = matches.map(({ id }) => id);
  const paths = await pathsOf(engine, ids);

  return {
    json: {
      results: matches.map(({ id, distance, rect, rects, at }) => ({ path: paths.get(id), distance, rect, rects, at })),
      good,
      ms,
      weights,
    },
    lines() {
      const rows = table(
        matches.map(({ id, distance, strength, rect, rects = rect ? [rect] : [], at }) => [
          bar(strength, 8),
          distance.toPrecision(4),
          paths.get(id) ?? '',
          at === undefined ? '' : `${at.toFixed(1)} s`,
          rects.map((found) => `at ${found.map((side) => side.toFixed(2)).join(',')}`).join(' and '),
        ]),
      );
      if (good < rows.length)
        rows.splice(good, 0, good > 0 ? 'Weaker matches' : 'No close matches. These come nearest:');
      return [...(weights?.length ? weightLines(weights) : []), ...(rows.length > 0 ? rows : ['No matches'])];
    },
  };
}
