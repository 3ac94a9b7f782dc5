// The search by a canvas: scans shortlist photos, and every term then measures all of those.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Rect, Results } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { coverageOf, placedPaint } from '../../../shared/paint.ts';
import { isTooSmall } from '../../../shared/regions.ts';
import type { Likeness } from '../../compute/likeness.ts';
import { byDistance } from '../../compute/nearest.ts';
import type { Scope } from '../../compute/scope.ts';
import { grade, typicalDistance } from '../../compute/strength.ts';
import type { EngineContext } from '../context.ts';
import {
  CELLS,
  describeMosaic,
  inColour,
  isColourful,
  loadPartMatching,
  regionLikeness,
  scopeForLook,
} from '../regions/index.ts';
import { coverOf, flatten, toPaint, toWeightedCells } from './algorithm/layers.ts';
import { GOOD, scaleOf, sumOfTerms } from './algorithm/sum.ts';
import { type Part, patchTerm, photoTerm, sketchTerm, type Term } from './terms.ts';

type Query = CheckedInput<'search.canvas'>['query'];

/** How many photos each scan passes on. */
const SHORTLIST = 300;
const BACKGROUND = 24;
/** Less paint than half a cell of the mosaic cannot be seen in one. */
const MIN_COVERAGE = 0.5 / CELLS;

const IGNORED_PAINT = 'Some paint is too small to count, or hidden by a photo. Paint a larger area, or move it.';

const tooSmall = (message: string) => new TesseraError('region-too-small', message);

function checkPhotoPart(context: EngineContext, part: Part): void {
  if (!('source' in part) || !(isTooSmall(part.rect) || (!part.anywhere && isTooSmall(part.at)))) return;
  const { name } = context.pictures.resolve(part.source);
  throw tooSmall(`The part of ${name} is too small to search for. Make its rectangle larger.`);
}

/** The canvas's terms, and all that stays in place as one layer. */
async function termsOf(context: EngineContext, { parts, features }: Query, wanted: Scope, except: number[]) {
  const { mosaicsOf, placedLikeness } = await loadPartMatching();
  const painted = parts.flatMap((part) =>
    'paint' in part ? { part, paint: placedPaint(part), weight: part.weight } : [],
  );
  const strokes = painted.filter(({ part }) => !part.anywhere);
  const paintCells = toWeightedCells(flatten(painted));
  const cutOuts = parts.flatMap((part) =>
    'source' in part ? { source: part.source, region: { rect: part.rect } } : [],
  );
  const scope = isColourful(describeMosaic(paintCells.pixels), paintCells.weights)
    ? await inColour(context, wanted)
    : await scopeForLook(context, cutOuts, wanted);

  const photos = await Promise.all(
    parts
      .filter((part) => 'source' in part)
      .map(async (part) => {
        const { source, rect, at, weight } = part;
        if (part.anywhere) {
          return { part, likeness: await regionLikeness(context, { source, region: { rect } }, scope, features) };
        }
        const { region, ...likeness } = await placedLikeness(context, part, scope, features);
        return { part, likeness: likeness as Likeness, pasted: { paint: toPaint(region, at), weight } };
      }),
  );
  const pasted = photos.flatMap((photo) => photo.pasted ?? []);
  const store = await mosaicsOf(context);
  const within = store.rows.within(scope, except);
  const terms: Term[] = photos.map(({ part, likeness }) => photoTerm(part, likeness));

  const sketch = flatten([...strokes, ...pasted.map(({ paint }) => ({ paint, weight: 0 }))]);
  const hasSketch = coverOf(sketch) >= MIN_COVERAGE;
  if (hasSketch)
    terms.push(
      sketchTerm(
        store,
        strokes.map(({ part }) => part),
        sketch,
      ),
    );
  let ignoresPaint = strokes.length > 0 && !hasSketch;
  for (const { part, paint } of painted.filter(({ part }) => part.anywhere)) {
    if (coverageOf(paint) >= MIN_COVERAGE) terms.push(await patchTerm(store, part, paint, within));
    else ignoresPaint = true;
  }
  if (terms.length === 0) throw tooSmall('There is too little paint to search for. Paint a larger area.');
  const inPlace = hasSketch || pasted.length > 0 ? toWeightedCells(flatten([...strokes, ...pasted])) : undefined;
  return { store, within, terms, inPlace, ignoresPaint, likenesses: photos.map(({ likeness }) => likeness) };
}

export async function searchByCanvas(
  context: EngineContext,
  query: Query,
  scope: Scope,
  top: number,
): Promise<Omit<Results, 'ms'>> {
  const { parts } = query;
  if (parts.length === 0) {
    throw new TesseraError('invalid-input', 'The canvas is empty. Paint a colour on it, or add a part of a photo.');
  }
  for (const part of parts) checkPhotoPart(context, part);
  const except = parts.flatMap((part) => ('source' in part && 'photoId' in part.source ? part.source.photoId : []));
  const { nearestInPlace } = await loadPartMatching();
  const { store, within, terms, inPlace, ignoresPaint, likenesses } = await termsOf(context, query, scope, except);

  const count = Math.max(SHORTLIST, top + except.length);
  const candidates = new Set(inPlace && nearestInPlace(store, inPlace.pixels, inPlace.weights, within, count));
  for (const term of terms) for (const id of await term.candidates(count)) candidates.add(id);
  for (const id of except) candidates.delete(id);
  const sample = store.rows.slots.sample(BACKGROUND);
  const ids = [...new Set([...candidates, ...sample])];
  const measured = await Promise.all(
    terms.map(async (term) => new Map((await term.measure(ids)).map((match) => [match.id, match]))),
  );

  const weights = terms.map(({ weight }) => weight);
  // A photo that a term has left out lies at least as far off as the typical one.
  const matchIn = (term: number, id: number) => measured[term].get(id) ?? { id, distance: 1 };
  const scales = terms.map(({ limit }, term) =>
    scaleOf(limit, typicalDistance(sample.map((id) => matchIn(term, id).distance))),
  );
  const distanceOf = (id: number) =>
    sumOfTerms(
      scales.map((scale, term) => scale(matchIn(term, id).distance)),
      weights,
    );
  const ranked = [...candidates].map((id) => ({ id, distance: distanceOf(id) })).sort(byDistance);
  const { matches, good } = grade(ranked.slice(0, top), sample.map(distanceOf), GOOD);
  return {
    matches: matches.map((match) => {
      const found = new Map<Part, Rect>(terms.flatMap(({ outlines }, term) => outlines(matchIn(term, match.id))));
      return { ...match, rects: parts.map((part) => found.get(part) ?? part.at) };
    }),
    good,
    features: likenesses.some(({ features }) => features === 'learned') ? 'learned' : 'classic',
    notes: [...new Set(likenesses.flatMap(({ notes }) => notes)), ...(ignoresPaint ? [IGNORED_PAINT] : [])],
  };
}
