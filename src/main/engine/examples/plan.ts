// Which descriptors a search compares.
import { DEFAULT_SUBJECT } from '../../../shared/contract/examples.ts';
import type { FeatureSet } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import { classicLayout, grouperLayout, paperLayout } from '../../features/classic/layouts.ts';
import type { Layout } from '../../features/layout.ts';
import { isInstalled, notInstalled } from '../../models/catalogue.ts';
import { featuresOn } from '../../search/groups/space.ts';
import type { Scope } from '../../search/scope.ts';
import type { EngineContext } from '../context.ts';
import { storeOf, subjectLayout } from './stores.ts';
import type { Query } from './trays.ts';

/** Learned features become the default once this share of the photos has them. */
const LEARNED_ENOUGH = 0.9;

export interface Plan {
  features: FeatureSet;
  /** The largest share first. A layout with none is only shown among the weights. */
  layouts: { layout: Layout; share: number }[];
  /** How many photos in scope have yet to get their learned features. */
  waiting: number;
  notes: string[];
}

function withShares(query: Query, wanted: [Layout, number][]): Plan['layouts'] {
  const isOn = wanted.map(([layout]) => query.off.length === 0 || featuresOn(layout, query.off).length > 0);
  if (!isOn.includes(true))
    throw new TesseraError('invalid-input', 'Every quality is switched off. Switch one back on.');
  return wanted
    .map(([layout, share], index) => ({ layout, share: isOn.includes(false) ? Number(isOn[index]) : share }))
    .sort((a, b) => b.share - a.share);
}

export function planByLook(query: Query, notes: string[] = []): Plan {
  const features = query.features === 'paper' ? 'paper' : 'classic';
  const ofPaper = query.metric === 'imagegrouper' ? grouperLayout : paperLayout;
  return {
    features,
    layouts: withShares(query, [[features === 'paper' ? ofPaper : classicLayout, 1]]),
    waiting: 0,
    notes,
  };
}

export function planFor(context: EngineContext, query: Query, scope: Scope): Plan {
  if (query.features === 'paper' || query.features === 'classic') return planByLook(query);
  const isAsked = query.features === 'learned';
  if (!isInstalled(context.places.models, 'subject')) {
    if (isAsked) throw notInstalled('subject');
    return planByLook(query);
  }

  const subject = query.subject ?? DEFAULT_SUBJECT;
  const layouts = withShares(query, [
    [subjectLayout, subject],
    [classicLayout, 1 - subject],
  ]);
  const usesSubject = layouts.some(({ layout, share }) => layout === subjectLayout && share > 0);
  const learned = usesSubject ? storeOf(context, subjectLayout).countIn(scope) : scope.count;
  const waiting = scope.count - learned;
  if (waiting === 0) return { features: 'learned', layouts, waiting, notes: [] };

  const progress = `Subjects are known for ${learned.toLocaleString('en')} of ${counted(scope.count)} so far`;
  if (learned < (isAsked ? 1 : LEARNED_ENOUGH * scope.count)) {
    return planByLook(query, [`${progress}, so this search compares them all by look.`]);
  }
  return { features: 'learned', layouts, waiting, notes: [`${progress}. The others are placed by look.`] };
}
